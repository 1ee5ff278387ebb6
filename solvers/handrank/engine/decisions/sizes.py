"""How large a table game is, and the refusal of one that is too large."""

from collections.abc import Mapping
from decimal import Decimal
from math import ceil, comb, perm
from typing import NamedTuple

from handrank.engine.decisions.tree import FIGURES
from handrank.errors import InputError
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_a_choice
from handrank.rules.game import Game

MOST_SETS, MOST_RENAMED_SETS, MOST_SECONDS = 10_000_000, 80_000_000, 600
MOST_BYTES = 450_000_000
"""For the sums that are kept at one time."""
_BYTES_A_NODE = 8 * len(FIGURES)
_SECONDS_A_SUBSET, _SECONDS_A_MOVE = 8e-9, 1.5e-9


def hands_in(game: Game, cards: int, size: int) -> int:
    return (perm if game.ordered else comb)(cards, size)


def deals_in(game: Game, has_dealer: bool, seen: int = 0) -> int:
    """Returns how many there are, once `seen` cards are out. The board's order is ignored."""
    cards, size, to_come = len(game.deck.cards) - seen, game.dealt_size, game.board - seen
    dealers = hands_in(game, cards - size - to_come, size) if has_dealer else 1
    return hands_in(game, cards, size) * comb(cards - size, to_come) * dealers


class Size(NamedTuple):
    game: Game
    seen: int
    has_dealer: bool
    is_one_hand: bool
    kept: Mapping[int, int]
    """How many nodes have sums, by how many more cards are out."""

    def passes(self, renamings: int, is_compiled: bool) -> int:
        """Returns into how many parts the player's hands must be cut, to fit in memory.

        It refuses a job that would take too long.
        """
        game, seat, to_come = self.game, self.game.dealt_size, self.game.board - self.seen
        cards = len(game.deck.cards) - self.seen
        boards, hands = comb(cards, to_come), comb(cards, seat)
        players = renamings if self.is_one_hand else hands
        sums = sum(ceil(comb(cards, n) / renamings) * nodes for n, nodes in self.kept.items())
        passes = ceil(sums * players * _BYTES_A_NODE / MOST_BYTES)
        judging = _SECONDS_A_SUBSET * (2**seat if self.has_dealer else 1)
        if not is_compiled:
            judging += seconds_a_choice(game) * len(choices_in(game, seat, game.board).sets)
        judged = passes * hands if self.has_dealer else players
        moves = players * sum(comb(to_come, n) * nodes for n, nodes in self.kept.items())
        seconds = boards / renamings * (judged * judging + moves * _SECONDS_A_MOVE)
        renamed = renamings * max(players, *(comb(cards, n) for n in self.kept))
        if seconds > MOST_SECONDS:
            time = f"{Decimal(seconds / 60):,.0f} minutes"
            raise self._too_large(
                f", which would take some {time}", f"{MOST_SECONDS // 60} at most"
            )
        if max(boards, hands) > MOST_SETS or renamed > MOST_RENAMED_SETS:
            raise self._too_large(f", {boards:,} boards and {hands:,} hands", "fewer")
        return passes

    def _too_large(self, details: str, limit: str) -> InputError:
        deals = Decimal(deals_in(self.game, self.has_dealer, self.seen))
        return InputError(
            f"{self.game.name} is too large to count: it has {deals:.1e} deals{details}; expected"
            f" {limit}, as with fewer cards in a seat, on the board or in the deck"
        )
