"""The result of `odds`, the counts that it is made from, and how it is shown.

A *half* is the high or the low of a split pot, or else the whole game. A *block* is a piece of the
display, such as a sentence or some columns, which is rendered as text or as HTML.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from handrank.casino.edge_result import edge_in_words
from handrank.casino.paytables import Paytable, paytable_in_words
from handrank.engine.margins import NO_MARGIN_FOR_SCORES
from handrank.engine.tally import margin_of, mean_and_variance
from handrank.errors import counted
from handrank.judging.histograms import group_scores
from handrank.rules.game import Game, without_points
from handrank.showing.blocks import (
    ABOUT_MARGINS,
    BARS,
    FIGURES,
    WORDS,
    Block,
    Column,
    Columns,
    Paragraph,
    Question,
    Sentence,
    Verdict,
)
from handrank.showing.results import Result, View

K = TypeVar("K")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Odds(Result):
    """How many hands have each category or score. A field that doesn't apply is None."""

    exact: bool
    """Whether every hand was counted, and not a sample."""
    total: int
    """How many hands were counted or sampled."""
    cards: int
    """The size of each hand. A board is included if it plays like any other cards, as in hold'em;
    but not if the rule sets it apart, as in Omaha."""
    counts: dict[str, int]
    """The hands in each category, best first. It is empty if the game has only points."""
    scores: dict[str, int] | None = None
    """In a game with points, the hands with each score, lowest first."""
    mean: float | None = None
    """In a game with points, the mean score."""
    seed: int | None
    """The seed that repeats a sample, or None if the counts are exact."""
    low: "Odds | None" = None
    """In a split-pot game, the odds of the second half."""
    pays: dict[str, float] | None = None
    """The payouts of a bet, to one, by category."""
    edge: float | None = None
    """The house's edge on that bet, as a fraction of the stake."""
    margin: float | None = None
    """The 95% margin of a sampled edge."""
    variance: float | None = None
    """The variance of the bet's gain, for a stake of 1."""
    wins: float | None = None
    """The chance that the bet gains something."""

    def _csv_rows(self) -> Iterator[dict[str, Any]]:
        """Yields the rows of CSV. In a split pot, each row starts with its half."""
        if not self.low:
            yield from self._rows_of_half()
            return
        for half, odds in ("high", self), ("low", self.low):
            for row in odds._rows_of_half():
                yield {"half": half} | row

    def _rows_of_half(self) -> Iterator[dict[str, Any]]:
        """Yields a row for each category; or in a game with points and no bet, for each score."""
        if self.scores and not self.pays:
            for score, count in self.scores.items():
                yield {"score": int(score), "count": count, "chance": count / self.total}
            return
        for name, count in self.counts.items():
            row: dict[str, Any] = {"category": name, "count": count, "chance": count / self.total}
            if self.pays:
                row["pays"] = self.pays.get(name)
            yield row


class HandCounts(NamedTuple, Generic[K]):
    """How many hands were dealt with each category, or each score, and what a hand was."""

    rows: list[tuple[K, int]]
    """Each category's name and count, best first; or each score and its count, lowest first."""
    hands: int
    """How many hands the game has, which is more than a sample's `total`."""
    exact: bool
    ordered: bool
    """Whether each order of the same cards is a hand of its own."""
    own: int
    """How many cards a hand has of its own, with any board that the rule doesn't set apart."""
    board: int
    """How many cards a hand has from a board that the rule does set apart, as Omaha's does."""

    @property
    def total(self) -> int:
        """How many hands were counted or sampled."""
        return sum(count for _, count in self.rows)

    def margin(self, count: int) -> float:
        """Returns the 95% margin of a sampled row's chance, given the row's count.

        Each hand is a 1 or a 0 for the row, so the sum of their squares is the count too.
        """
        return float(margin_of(self.total, count, squares=count))

    def with_rows(self, rows: list[tuple[str, int]]) -> "HandCounts[str]":
        """Returns the counts of the same hands, in rows that are named or grouped differently."""
        return HandCounts(rows, self.hands, self.exact, self.ordered, self.own, self.board)


class HalfOdds(NamedTuple):
    """The counts for a game, or for one half of a split pot: by category, by score, or both."""

    game: Game
    categories: HandCounts[str] | None
    scores: HandCounts[int] | None = None
    score_margin: float | None = None
    """The 95% margin of a sampled mean score. There is none if the largest score is unknown."""

    @property
    def counts(self) -> HandCounts[Any]:
        """Either set of counts, for reading what both have, such as the number of hands."""
        counts = self.scores or self.categories
        assert counts
        return counts


@dataclass
class OddsView(View[Odds]):
    """Shows `Odds` as columns of counts for each half, and then the edge of any bet."""

    game: Game
    halves: Mapping[str, HalfOdds]
    """The halves by their titles, `High` and `Low`. A game with no split has the title `""`."""
    seed: int
    pays: Paytable | None = None
    has_draw: bool = False
    """Whether the game has a draw, which the bet's edge leaves out."""
    other_sizes: str = ""
    """A sentence on how to deal hands of another size, if the game takes any."""

    def question(self, result: Odds) -> Question:
        """Returns the title and the inputs that open an HTML page: the game, and any paytable."""
        given = [("Game", self.game.description)]
        if self.pays:
            by_category = without_points(self.game)  # A bet pays by category, never by score.
            given.append(("It pays, to one", paytable_in_words(by_category, self.pays)))
        return Question(f"The odds of {self.game.name}", given)

    def blocks(self, result: Odds) -> Iterator[Block]:
        """Yields each half's counts, with a blank line between, and then the bet's figures."""
        for index, (title, half) in enumerate(self.halves.items()):
            if index:
                yield Sentence()
            yield from self._half_blocks(title, half)
        if self.other_sizes:
            yield Sentence(self.other_sizes)
        yield from self._bet_blocks(result)

    def _half_blocks(self, title: str, half: HalfOdds) -> Iterator[Block]:
        """Yields one half's categories, its scores, and which hands those were counted over."""
        if half.categories:
            yield _count_columns(title or "Category", WORDS, half.categories, self.pays)
        if half.categories and half.scores:
            yield Sentence()
        if half.scores:
            yield from _score_blocks(title or "Score", half.game, half.scores, half.score_margin)
        hands = f"{counted(half.counts.total, 'hand')} of {_hand_in_words(half.counts)}"
        if half.counts.exact:
            yield Sentence(f"Exact: all {hands}.")
        else:
            yield Sentence(f"Sampled: {hands}, seed {self.seed}.")
            yield Sentence(ABOUT_MARGINS)

    def _bet_blocks(self, odds: Odds) -> Iterator[Block]:
        """Yields the sentences on the bet, if there is one."""
        if odds.edge is None:
            return
        yield Sentence(f"The bet wins {odds.wins:.4%} of hands. Variance: {odds.variance:,.4f}.")
        title = "House edge with no draw" if self.has_draw else "House edge"
        yield Verdict(f"{title}: {edge_in_words(odds.edge, 'stake', odds.margin)}")
        if odds.margin is not None:
            yield Sentence("That margin allows for payouts that the sample missed.")


def _score_blocks(
    title: str, game: Game, scores: HandCounts[int], margin: float | None
) -> Iterator[Block]:
    """Yields the counts by score, put in ranges if there are many, and then the mean score."""
    count_by_score = dict(scores.rows)
    rows = [
        (label, sum(count_by_score[score] for score in scores_in_row))
        for label, scores_in_row in group_scores(count_by_score, game.lowest_wins).items()
    ]
    yield _count_columns(title, FIGURES, scores.with_rows(rows))
    mean, _ = mean_and_variance(scores.rows)
    margin_text = "" if margin is None else f" ±{margin:,.4f}"
    yield Sentence(f"Mean score: {mean:,.4f}{margin_text}.")
    if not scores.exact and margin is None:
        yield Paragraph(NO_MARGIN_FOR_SCORES)


def _count_columns(
    title: str, label_kind: str, hand_counts: HandCounts[str], pays: Paytable | None = None
) -> Columns:
    """Returns columns with each row's label, count and chance, any margin and payout, and a bar.

    The labels go under `title`. `label_kind` aligns them: `WORDS` for categories, or `FIGURES` for
    scores.
    """
    labels, counts = zip(*hand_counts.rows, strict=True)
    total = hand_counts.total
    columns = [
        Column(title, labels, label_kind),
        Column("Count", [f"{count:,}" for count in counts], FIGURES),
        Column("Chance", [f"{count / total:.4%}" for count in counts], FIGURES),
        Column("1 in", [f"{total / count:,.2f}" if count else "-" for count in counts], FIGURES),
    ]
    if not hand_counts.exact:
        margins = [f"±{hand_counts.margin(count) * 100:.4f}" for count in counts]
        columns.append(Column("Margin", margins, FIGURES))
    if pays:  # A paytable runs from the best category down, and may stop short of the weakest.
        losing_rows = ["loses"] * (len(counts) - len(pays))
        columns.append(Column("Pays", [*map(str, pays), *losing_rows], FIGURES))
    bar_lengths = [count / max(counts) for count in counts]
    columns.append(Column(title="", cells=(), kind=BARS, shares=bar_lengths))
    return Columns(columns)


def _hand_in_words(counts: HandCounts[Any]) -> str:
    """Returns what each hand was, as in `5 cards` or `4 cards and a board of 1`."""
    cards = counted(counts.own, "card")
    if counts.board:
        return f"{cards} and a board of {counts.board}"
    return f"{cards}, in every order" if counts.ordered else cards
