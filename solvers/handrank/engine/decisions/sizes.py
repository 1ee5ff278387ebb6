"""Says how many deals a table game has, and what it would cost to work back through its boards.

The cost is estimated before any work is done, so that a game that is too large is refused at once.

The job is a *backward induction*, done by `with_board.py`. It judges every hand on every *full*
board, and adds the results to sums for each *earlier* board on which a decision is made, such as a
flop. There is a sum for each hand and each *node*: a decision or a showdown that the round can
reach. Boards that differ only by a *renaming* of the suits are one class, which is worked out once.
The *stock* is the deck, less the board's cards that are out at the start.
"""

from collections.abc import Mapping
from decimal import Decimal
from math import ceil, comb, perm
from typing import NamedTuple

from handrank.engine.decisions.tree import FIGURE_COUNT
from handrank.errors import InputError
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_per_choice
from handrank.rules.game import Game

MOST_SECONDS = 600
MOST_BYTES = 450_000_000
"""The most memory for the sums. A larger job is done in several passes."""
MOST_SETS = 10_000_000
"""The most full boards, or hands, that may be listed in an array."""
MOST_RENAMED_SETS = 80_000_000
"""The most earlier boards, or hands, that may be listed under every renaming of the suits."""
_BYTES_PER_NODE = 8 * FIGURE_COUNT
"""The size of one hand's sums for one node. Each of its *figures*, such as the gain, is a float."""
_SECONDS_PER_SUBSET = 8e-9
"""The time to judge one hand on one board, for each subset of its cards. The subsets are needed to
count the dealer's hands that share no card with it."""
_SECONDS_PER_ADDITION = 1.5e-9
"""The time to add one hand's figures, for one node, to those of an earlier board."""


def count_hands(game: Game, cards: int, size: int) -> int:
    """Returns how many hands of `size` this many `cards` make, counting orders if they matter."""
    return perm(cards, size) if game.ordered else comb(cards, size)


def count_round_deals(game: Game, *, has_dealer: bool, seen: int = 0) -> int:
    """Returns in how many ways the player's hand, the board and any dealer's hand can be dealt.

    `seen` cards of the board are out already. The order of the board's cards is ignored.
    """
    cards = len(game.deck.cards) - seen
    size = game.dealt_size
    to_come = game.board - seen
    dealer_hands = count_hands(game, cards - size - to_come, size) if has_dealer else 1
    return count_hands(game, cards, size) * comb(cards - size, to_come) * dealer_hands


class InductionSize(NamedTuple):
    """The facts that decide the time and memory of a backward induction over a game's boards."""

    game: Game
    seen: int
    """How many cards of the board are out."""
    has_dealer: bool
    is_one_hand: bool
    """Whether the job is about one of the player's hands, and not all of them."""
    nodes_by_turned: Mapping[int, int]
    """How many nodes have sums on an earlier board, by its number of cards beyond those `seen`."""
    renamings: int
    """In how many ways the suits can be renamed. About this many boards are judged as one."""
    is_compiled: bool
    """Whether lookup tables judge the hands, and not the rule in plain Python."""

    def refuse_if_too_large(self) -> None:
        """Raises `InputError` if the job would take too long, or need too large an array."""
        seconds = self._seconds()
        if seconds > MOST_SECONDS:
            time = f"{Decimal(seconds / 60):,.0f} minutes"
            raise self._error(f"which would take some {time}", f"{MOST_SECONDS // 60} at most")
        earlier_boards = max(comb(self._stock_size, turned) for turned in self.nodes_by_turned)
        renamed_sets = self.renamings * max(self._player_hands, earlier_boards)
        if max(self._full_boards, self._hands) > MOST_SETS or renamed_sets > MOST_RENAMED_SETS:
            raise self._error(f"{self._full_boards:,} boards and {self._hands:,} hands", "fewer")

    def passes(self) -> int:
        """Returns into how many groups the player's hands must be split, for their sums to fit."""
        sums_per_hand = sum(
            ceil(comb(self._stock_size, turned) / self.renamings) * nodes
            for turned, nodes in self.nodes_by_turned.items()
        )
        return ceil(sums_per_hand * self._player_hands * _BYTES_PER_NODE / MOST_BYTES)

    def _seconds(self) -> float:
        """Estimates the time to judge the hands on each class of full boards, and add them up."""
        game = self.game
        subsets = 2**game.dealt_size if self.has_dealer else 1
        seconds_per_hand = _SECONDS_PER_SUBSET * subsets
        if not self.is_compiled:  # Plain Python tries each choice of the cards that may play.
            choices = choices_in(game, game.dealt_size, game.board).sets
            seconds_per_hand += seconds_per_choice(game) * len(choices)
        # The dealer may have any hand, so each pass judges them all again.
        hands_judged = self.passes() * self._hands if self.has_dealer else self._player_hands
        # A full board's figures are added to every earlier board that is among its cards.
        additions = self._player_hands * sum(
            comb(self._to_come, turned) * nodes for turned, nodes in self.nodes_by_turned.items()
        )
        seconds_per_board = hands_judged * seconds_per_hand + additions * _SECONDS_PER_ADDITION
        return self._full_boards / self.renamings * seconds_per_board

    @property
    def _stock_size(self) -> int:
        return len(self.game.deck.cards) - self.seen

    @property
    def _to_come(self) -> int:
        return self.game.board - self.seen

    @property
    def _full_boards(self) -> int:
        return comb(self._stock_size, self._to_come)

    @property
    def _hands(self) -> int:
        return comb(self._stock_size, self.game.dealt_size)

    @property
    def _player_hands(self) -> int:
        """How many hands have sums: all of them, or else each renaming of the one asked about."""
        return self.renamings if self.is_one_hand else self._hands

    def _error(self, details: str, limit: str) -> InputError:
        deals = count_round_deals(self.game, has_dealer=self.has_dealer, seen=self.seen)
        return InputError(
            f"{self.game.name} is too large to count: it has {Decimal(deals):.1e} deals, {details};"
            f" expected {limit}, as with fewer cards for a player, on the board or in the deck"
        )
