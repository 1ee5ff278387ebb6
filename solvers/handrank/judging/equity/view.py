"""How one spot's result is shown: as a ranking if every card is known, or else as equities.

A *spot* is one situation: the hands or ranges, the board, dead cards and stakes. It has a
*showdown* if every card is known. A *block* is a piece of the display, such as a sentence or some
columns, which is rendered as text or as HTML.
"""

from collections.abc import Iterable, Iterator, Sequence

from handrank.deals import Spot
from handrank.errors import counted
from handrank.judging.equity.result import Equity, HandEquity, hand_names
from handrank.judging.showdown.places import Showdown
from handrank.judging.showdown.view import board_and_dead_lines, ranking_blocks
from handrank.rules.game import Game
from handrank.showing.blocks import (
    ABOUT_MARGINS,
    CARDS,
    FIGURES,
    Block,
    CardLine,
    Column,
    Columns,
    Question,
    Sentence,
)
from handrank.showing.results import COURSE_TRIALS, View

_LONGEST_RANGE_SHOWN = 24
_MOST_HANDS_IN_A_QUESTION = 30
"""A showdown with more hands doesn't list them as inputs, since its ranking shows them anyway."""
_FINE_MARGIN = 0.0001
"""A sample with a margin below this is shown to four decimals, not two."""
_LARGEST_COUNT_SHOWN = 999_999_999
"""If some hand has more wins or ties than this, they are all shown as percentages."""


class EquityView(View[Equity]):
    """The view of an `Equity`. It keeps no range's combos, so a caller may keep many results."""

    explanation: Sequence[Block] = ()
    """What `explain` adds, if there are cards to come."""

    def __init__(
        self, game: Game, spot: Spot, showdown: Showdown | None = None, explain: bool = False
    ) -> None:
        self._game = game
        self._dead = spot.dead
        self._stakes = spot.stakes
        self._showdown = showdown
        self._explain = explain
        has_range = not showdown and any(player.range for player in spot.players)
        self._is_weighted = has_range and _has_weighted_range(spot)
        self._range_notes = spot.range_notes if has_range else ()

    def question(self, result: Equity) -> Question:
        """Returns the title and the inputs that open an HTML page: the game, cards and stakes."""
        given = [("Game", self._game.description)]
        if not self._showdown or len(result.hands) <= _MOST_HANDS_IN_A_QUESTION:
            cards = [self._game.deck.join_spellings(hand.cards) for hand in result.hands]
            given += zip(hand_names(result), cards, strict=True)
        given += [(line.label, line.cards) for line in self._board_and_dead(result)]
        if self._stakes:
            from handrank.judging.equity.stakes import stakes_as_given

            given += stakes_as_given(self._stakes)
        subject = "A showdown" if self._showdown else "Equities"
        return Question(f"{subject} in {self._game.name}", given, self._range_notes)

    def blocks(self, result: Equity) -> Iterator[Block]:
        """Yields the summary, any explanation and stakes, and the seed of any shuffle."""
        yield from self.summary(result, with_counts=True)
        yield from self.explanation
        if self._stakes:
            from handrank.judging.equity.stakes import stakes_blocks

            yield from stakes_blocks(result, self._stakes)
        if _was_shuffled(result):
            yield Sentence(f"Dealt with seed {result.seed}.")

    def summary(self, result: Equity, with_counts: bool) -> Iterator[Block]:
        """Yields a row for each hand, and then whether the deals were counted or sampled.

        The rows have wins and ties if `with_counts`. A study shows this summary too, without them.
        """
        if self._showdown:
            yield from ranking_blocks(self._showdown, self._explain)
            return
        yield from self._board_and_dead(result)
        best = max(hand.equity for hand in result.hands)
        leaders = {index for index, hand in enumerate(result.hands) if hand.equity == best}
        columns = [*self._hand_columns(result), *self._figure_columns(result, with_counts)]
        yield Columns(columns, leaders)
        deals = counted(result.deals, "deal")
        if result.exact:
            yield Sentence(f"Exact: all {deals}{', weighted' if self._is_weighted else ''}.")
        else:
            yield Sentence(f"Sampled: {deals}, seed {result.seed}. {ABOUT_MARGINS}")

    def course(self, result: Equity) -> Iterable[str]:
        """Returns the lines of `--format course`: the text that a programming course expects.

        One poker hand of three cards is described as a lab exercise does. Anything else gets a C
        course's report of how often each hand won.
        """
        from handrank.judging.course import is_three_card_lab, three_card_report, wins_report

        if self._showdown and is_three_card_lab(self._showdown):
            return three_card_report(self._showdown.hands[0])
        # The course's program always runs `COURSE_TRIALS` trials. A round from `solve deal` was
        # judged once, and would come out the same in each of them.
        repeats = COURSE_TRIALS if _was_shuffled(result) else 1
        wins = (hand.wins * repeats for hand in result.hands)
        return wins_report(wins, ties=result.ties * repeats, deals=result.deals * repeats)

    def _board_and_dead(self, result: Equity) -> list[CardLine]:
        deck = self._game.deck
        return board_and_dead_lines(deck.join_spellings(result.board or ()), deck.write(self._dead))

    def _hand_columns(self, result: Equity) -> Iterator[Column]:
        """Yields the columns that say who holds what."""
        hands = result.hands
        yield Column("Hand", hand_names(result))
        yield Column("Cards", [self._cards_cell(hand) for hand in hands], CARDS)
        if any(hand.category for hand in hands):
            yield Column("Holds", [hand.category or "" for hand in hands])
        # In a game with points and no categories, the column `Holds` has the score already.
        scoring = self._game.scoring
        if scoring and scoring.categories and any(hand.points for hand in hands):
            scores = [f"{hand.score:,}" if hand.points else "" for hand in hands]
            yield Column("Score", scores, FIGURES)

    def _cards_cell(self, hand: HandEquity) -> str:
        """Returns a hand's cards; or its range, cut short, with the number of its combos."""
        text = " ".join(self._game.deck.join_spellings(hand.cards).split())
        if not hand.combinations:
            return text
        if len(text) > _LONGEST_RANGE_SHOWN:
            text = text[: _LONGEST_RANGE_SHOWN - 3] + "..."
        return f"{text} ({hand.combinations:,})"

    def _figure_columns(self, result: Equity, with_counts: bool) -> Iterator[Column]:
        """Yields the columns that say how each hand fares."""
        hands = result.hands
        is_fine = any(hand.margin and hand.margin < _FINE_MARGIN for hand in hands)
        decimals = 4 if is_fine else 2
        if with_counts:
            yield from _wins_and_ties(result, decimals)
        fields = ["equity", "high", "low"] if self._game.second_half else ["equity"]
        for field in fields:
            shares = [getattr(hand, field) for hand in hands]
            cells = [f"{share:.{decimals}%}" for share in shares]
            yield Column(field.title(), cells, FIGURES, shares=shares)
        if not result.exact:
            margins = [f"±{(hand.margin or 0) * 100:.{decimals}f}" for hand in hands]
            yield Column("Margin", margins, FIGURES)


def _wins_and_ties(result: Equity, decimals: int) -> Iterator[Column]:
    """Yields the columns of wins and ties: as counts, or if those are too long, as percentages."""
    counts_by_title = {
        "Wins": [hand.wins for hand in result.hands],
        "Ties": [hand.ties for hand in result.hands],
    }
    are_too_long = max(map(max, counts_by_title.values())) > _LARGEST_COUNT_SHOWN
    for title, counts in counts_by_title.items():
        if are_too_long:
            cells = [f"{count / result.deals:.{decimals}%}" for count in counts]
        else:
            cells = [f"{count:,}" for count in counts]
        yield Column(title, cells, FIGURES)


def _has_weighted_range(spot: Spot) -> bool:
    """Whether some range has combos with a weight between 0 and 1, which the summary mentions."""
    return any(player.range.is_weighted for player in spot.players if player.range)


def _was_shuffled(result: Equity) -> bool:
    """Whether the result is from `handrank.deal`, the only exact result that has a seed."""
    return result.exact and result.seed is not None
