"""How the result for one table is shown."""

from collections.abc import Iterable, Iterator, Sequence

from handrank.deals import Spot
from handrank.errors import counted
from handrank.judging.equity.result import Equity, HandEquity, names_in
from handrank.judging.equity.stakes_view import stakes_blocks, stakes_given
from handrank.judging.showdown.places import Showdown
from handrank.judging.showdown.view import common_cards, ranking
from handrank.rules.game import Game
from handrank.showing.blocks import (
    CARDS,
    FIGURES,
    Block,
    CardLine,
    Column,
    Columns,
    Question,
    Sentence,
)
from handrank.showing.results import View

_LONGEST_RANGE, _MOST_SEATS_REPEATED = 24, 30


class EquityView(View[Equity]):
    """It keeps no range's hands, so that a caller may keep many results."""

    def __init__(
        self, game: Game, table: Spot, showdown: Showdown | None = None, explain: bool = False
    ) -> None:
        self.game, self._dead, self._showdown, self._explain = game, table.dead, showdown, explain
        self._stakes = table.stakes
        ranges = () if showdown else (player.range for player in table.players if player.range)
        self._is_weighted = any(0 < weight < 1 for each in ranges for _, weight in each.terms)
        self.working: Sequence[Block] = ()
        """What `explain` adds, if there are cards to come."""

    def question(self, result: Equity) -> Question:
        given = [("Game", self.game.description)]
        # A ranking has every hand's cards itself.
        if not self._showdown or len(result.hands) <= _MOST_SEATS_REPEATED:
            given += zip(
                names_in(result),
                (self.game.deck.joined(it.cards) for it in result.hands),
                strict=True,
            )
        given += [(line.label, line.cards) for line in self._common_cards(result)]
        given += stakes_given(self._stakes) if self._stakes else []
        return Question(
            f"{'A showdown' if self._showdown else 'Equities'} in {self.game.name}", given
        )

    def blocks(self, result: Equity) -> Iterator[Block]:
        yield from self.summary(result, with_counts=True)
        yield from self.working
        if self._stakes:
            yield from stakes_blocks(result, self._stakes)
        if result.exact and result.seed is not None:
            yield Sentence(f"Dealt with seed {result.seed}.")

    def summary(self, result: Equity, with_counts: bool) -> Iterator[Block]:
        if self._showdown:
            yield from ranking(self._showdown, self._explain)
            return
        yield from self._common_cards(result)
        best = max(hand.equity for hand in result.hands)
        leaders = {index for index, hand in enumerate(result.hands) if hand.equity == best}
        yield Columns(list(self._columns(result, with_counts)), leaders)
        deals = counted(result.deals, "deal")
        if result.exact:
            yield Sentence(f"Exact: all {deals}{', weighted' if self._is_weighted else ''}.")
        else:
            yield Sentence(f"Sampled: {deals}, seed {result.seed}. Margins are 95%, in points.")

    def course(self, result: Equity) -> Iterable[str]:
        from handrank.judging.equity.course import table_report

        return table_report(self.game, result, self._showdown)

    def _common_cards(self, result: Equity) -> list[CardLine]:
        deck = self.game.deck
        return common_cards(deck.joined(result.board or ()), deck.write(self._dead))

    def _columns(self, result: Equity, with_counts: bool) -> Iterator[Column]:
        hands = list(result.hands)
        digits = 2 if min(hand.margin or 1 for hand in hands) >= 0.0001 else 4
        yield Column("Hand", names_in(result))
        yield Column("Cards", [_cards(self.game, hand) for hand in hands], CARDS)
        if any(hand.category for hand in hands):
            yield Column("Holds", [hand.category or "" for hand in hands])
        if self.game.scoring and self.game.scoring.categories and any(it.points for it in hands):
            yield Column("Score", [f"{it.score:,}" if it.points else "" for it in hands], FIGURES)
        for key in ("wins", "ties") if with_counts else ():
            yield Column(key.title(), [f"{getattr(hand, key):,}" for hand in hands], FIGURES)
        for key in ("equity", "high", "low") if self.game.second_half else ("equity",):
            shares = [getattr(hand, key) for hand in hands]
            yield Column(key.title(), [f"{it:.{digits}%}" for it in shares], FIGURES, shares)
        if not result.exact:
            yield Column(
                "Margin", [f"±{(it.margin or 0) * 100:.{digits}f}" for it in hands], FIGURES
            )


def _cards(game: Game, hand: HandEquity) -> str:
    text = " ".join(game.deck.joined(hand.cards).split())
    if not hand.combinations:
        return text
    text = text if len(text) <= _LONGEST_RANGE else text[: _LONGEST_RANGE - 3] + "..."
    return f"{text} ({hand.combinations:,})"
