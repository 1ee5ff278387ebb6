"""The result of `odds`, and how it is shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from handrank.casino.edge_result import edge_in_words
from handrank.casino.paytables import Paytable, listed
from handrank.engine.margins import NO_MARGIN_FOR_SCORES
from handrank.engine.tally import margin_of, mean_and_variance
from handrank.errors import counted
from handrank.judging.histograms import score_rows
from handrank.rules.game import Game, by_ladder
from handrank.showing.blocks import (
    BARS,
    FIGURES,
    WORDS,
    Block,
    Column,
    Columns,
    Paragraph,
    Question,
    Sentence,
)
from handrank.showing.results import Result, View

K = TypeVar("K")


class Counts(NamedTuple, Generic[K]):
    rows: list[tuple[K, int]]
    """Each category's name and count, best first; or each score and its count, lowest first."""
    hands: int
    """How many hands the game has."""
    exact: bool
    ordered: bool
    """Whether each order of the same cards is a hand of its own."""
    own: int
    board: int
    """The cards of a hand. Those of the board count as its own, if the rule treats them so."""

    @property
    def total(self) -> int:
        return sum(count for _, count in self.rows)

    def margin(self, count: int) -> float:
        """Returns the 95% margin of a sampled category's chance, given its count."""
        return float(margin_of(self.total, count, squares=count))


class HalfOdds(NamedTuple):
    """A game has categories, scores, or both."""

    game: Game
    categories: Counts[str] | None
    scores: Counts[int] | None = None
    score_margin: float | None = None
    """The 95% margin of a sampled mean score, if an honest one can be given."""

    @property
    def counts(self) -> Counts[Any]:
        found = self.scores or self.categories
        assert found
        return found


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Odds(Result):
    exact: bool
    total: int
    cards: int
    """The size of each hand. It includes the board, unless the rule treats that differently."""
    counts: dict[str, int]
    """By category, best first. In a game with points, it goes by the ladder alone, if any."""
    scores: dict[str, int] | None = None
    mean: float | None = None
    """In a game with points: the count of each score, lowest first; and their mean."""
    seed: int | None
    """The seed that repeats a sample, or None if the counts are exact."""
    low: "Odds | None" = None
    """In a split-pot game, the same for the second half."""
    pays: dict[str, float] | None = None
    edge: float | None = None
    """With a paytable, the house's edge as a fraction of the stake."""
    margin: float | None = None
    """The 95% margin of a sampled edge."""
    variance: float | None = None
    wins: float | None = None
    """With a paytable: the variance of the gain on a stake of one, and the chance of a gain."""

    def _rows(self) -> Iterator[dict[str, Any]]:
        rows: list[tuple[str, Any, int]] = [("category", *each) for each in self.counts.items()]
        if self.scores and not self.pays:
            rows = [("score", int(score), count) for score, count in self.scores.items()]
        for key, name, count in rows:
            row = {key: name, "count": count, "chance": count / self.total}
            row |= {"pays": self.pays.get(name)} if self.pays else {}
            yield {"half": "high"} | row if self.low else row
        if self.low:
            yield from ({"half": "low"} | row for row in self.low._rows())


@dataclass
class OddsView(View[Odds]):
    game: Game
    halves: dict[str, HalfOdds]
    """By their titles in a split pot."""
    seed: int
    pays: Paytable | None = None
    has_draw: bool = False
    other_sizes: str = ""
    """A sentence on how to deal hands of another size, if the game takes any."""

    def question(self, result: Odds) -> Question:
        given = [("Game", self.game.description)]
        if self.pays:
            given.append(("It pays, to one", listed(by_ladder(self.game), self.pays)))
        return Question(f"The odds of {self.game.name}", given)

    def blocks(self, result: Odds) -> Iterator[Block]:
        for index, (title, half) in enumerate(self.halves.items()):
            if index:
                yield Sentence()
            yield from self._tables(title, half)
            hands = f"{counted(half.counts.total, 'hand')} of {_dealt(half.counts)}"
            if half.counts.exact:
                yield Sentence(f"Exact: all {hands}.")
            else:
                yield Sentence(f"Sampled: {hands}, seed {self.seed}.")
                yield Sentence("Margins are 95%, in points.")
        if self.other_sizes:
            yield Sentence(self.other_sizes)
        if result.edge is not None:
            yield Sentence(
                f"The bet wins {result.wins:.4%} of hands. Variance: {result.variance:,.4f}."
            )
            title = "House edge with no draw" if self.has_draw else "House edge"
            yield Sentence(f"{title}: {edge_in_words(result.edge, 'stake', result.margin)}")
            if result.margin is not None:
                yield Sentence("That margin allows for payouts that the sample missed.")

    def _tables(self, title: str, half: HalfOdds) -> Iterator[Block]:
        if half.categories:
            yield Columns(list(_columns(title or "Category", WORDS, half.categories, self.pays)))
        if scores := half.scores:
            if half.categories:
                yield Sentence()
            count_of = dict(scores.rows)
            mean, _ = mean_and_variance(scores.rows)
            rows = score_rows(count_of, half.game.lowest_wins).items()
            merged = [(label, sum(map(count_of.__getitem__, row))) for label, row in rows]
            shown = Counts(merged, *scores[1:])
            yield Columns(list(_columns(title or "Score", FIGURES, shown, None)))
            margin = "" if half.score_margin is None else f" ±{half.score_margin:,.4f}"
            yield Sentence(f"Mean score: {mean:,.4f}{margin}.")
            if not (scores.exact or margin):
                yield Paragraph(NO_MARGIN_FOR_SCORES)


def _columns(title: str, kind: str, odds: Counts[str], pays: Paytable | None) -> Iterator[Column]:
    (names, counts), total = zip(*odds.rows, strict=True), odds.total
    yield Column(title, names, kind)
    yield Column("Count", [f"{count:,}" for count in counts], FIGURES)
    yield Column("Chance", [f"{count / total:.4%}" for count in counts], FIGURES)
    yield Column("1 in", [f"{total / it:,.2f}" if it else "-" for it in counts], FIGURES)
    if not odds.exact:
        yield Column("Margin", [f"±{odds.margin(it) * 100:.4f}" for it in counts], FIGURES)
    if pays:
        yield Column("Pays", [*map(str, pays), *["loses"] * (len(counts) - len(pays))], FIGURES)
    yield Column("", (), BARS, [count / max(counts) for count in counts])


def _dealt(odds: Counts[Any]) -> str:
    cards = counted(odds.own, "card")
    if odds.board:
        return f"{cards} and a board of {odds.board}"
    return f"{cards}, in every order" if odds.ordered else cards
