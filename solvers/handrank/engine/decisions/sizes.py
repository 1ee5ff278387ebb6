"""Says how many deals a table game has, and what it would cost to work through them.

The cost is estimated before any work is done, so that a game that is too large is refused at once.

The job, in `induction.py`, judges every hand on every *full* board. It keeps values on each
*earlier* board on which a decision is made, such as a flop. There is one for each *node* of the
round's tree, and each *view*: a hand together with any cards that the dealer shows. Boards that
differ only by a *renaming* of the suits are one class, which is worked out once.
"""

from collections.abc import Mapping
from decimal import Decimal
from math import ceil, comb, perm
from typing import NamedTuple

from handrank.engine.census import count_distinct_hands
from handrank.engine.decisions.choosing import NODES_AT_ONCE
from handrank.engine.decisions.renaming import Stock
from handrank.engine.subsets import subset_starts
from handrank.errors import InputError
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_per_choice
from handrank.rules.game import Game

MOST_SECONDS = 600
"""The longest that a job may be expected to take on one core; or on a cluster, on each core."""
MOST_BYTES = 450_000_000
"""The most memory for the views. A larger job takes some of the hands at a time, in *passes*."""
MOST_BOARDS = 10_000_000
MOST_HANDS = 25_000_000
MOST_SUBSETS = 50_000_000
MOST_RENAMED_SETS = 80_000_000
"""The most earlier boards, or hands, that may be listed under every renaming of the suits."""
_BYTES_PER_VALUE = 8
_BYTES_PER_VIEW = 50
"""What a view needs on the full board that is being judged: its counts, weight and the like."""
_SECONDS_PER_HAND = 1e-8
"""The time to score and sort one hand on one board."""
_SECONDS_PER_SUBSET = 1.5e-9
"""The time to add a hand to the count of one of its subsets, or to read that count."""
_SECONDS_PER_LINK = 1.5e-9
"""The time to pass one view's values, for a group of nodes, to or from an earlier board."""


def count_hands(game: Game, cards: int, size: int) -> int:
    """Returns how many hands of `size` this many `cards` make, counting orders if they matter."""
    return perm(cards, size) if game.ordered else comb(cards, size)


def count_round_deals(game: Game, dealer_size: int) -> int:
    """Returns in how many ways the player's hand, the board and the dealer's hand can be dealt.

    The order of the board's cards is ignored, and so is which of the dealer's cards are shown.
    """
    cards = len(game.deck.cards)
    size = game.dealt_size
    dealer_hands = count_hands(game, cards - size - game.board, dealer_size)
    return count_hands(game, cards, size) * comb(cards - size, game.board) * dealer_hands


def count_listed_hands(game: Game, stock: Stock, size: int) -> int:
    """Returns how many hands `stock.hands` would list; or in a game with orders, at most."""
    copies_of = dict(enumerate(stock.copies.tolist()))
    return count_distinct_hands(copies_of, size) * (perm(size) if game.ordered else 1)


class CardsToDeal(NamedTuple):
    """How many cards each party still gets from the stock."""

    player: int
    dealer: int
    shown: int
    """How many of the dealer's are shown."""
    board: int


class InductionSize(NamedTuple):
    """The facts that decide the time and memory of a job."""

    game: Game
    stock: Stock
    to_deal: CardsToDeal
    dealer_size: int
    """All the dealer's cards, seen or not. It is 0 if there is no dealer's hand."""
    player_hands: int
    """About how many of the player's hands are valued."""
    shown_sets: int
    nodes_by_turned: Mapping[int, int]
    """For each size of partial board, such as 3 for a flop, how many values are kept for one hand
    on one such board."""
    threads: int
    """How many threads share the boards. Each has its own copy of the values, so more threads need
    more memory."""
    is_compiled: bool
    """Whether lookup tables judge the hands, and not the rule in plain Python."""

    def refuse_if_too_large(self, worker_threads: int = 1) -> None:
        """Raises `InputError` if the job would take too long, or need too large an array.

        `worker_threads` is how many passes are run at once.
        """
        # More threads need more passes. That must not refuse a job which one thread may take on.
        seconds = self._replace(threads=1)._seconds() / worker_threads
        if seconds > MOST_SECONDS:
            time = f"{Decimal(seconds / 60):,.0f} minutes"
            raise self._error(f"which would take some {time}", f"{MOST_SECONDS // 60} at most")
        to_deal = self.to_deal
        hands = max(self._listed(to_deal.player), self._listed(to_deal.dealer))
        largest_subset = min(to_deal.dealer, to_deal.player + to_deal.shown)
        renamed = max(self._listed(to_deal.player), *map(self._listed, self.nodes_by_turned))
        if (
            self._listed(to_deal.board) > MOST_BOARDS
            or hands > MOST_HANDS
            or subset_starts(len(self.stock.cards), largest_subset)[-1] > MOST_SUBSETS
            or renamed * len(self.stock.renamings) > MOST_RENAMED_SETS
        ):
            boards = f"{self._listed(to_deal.board):,} boards and " if to_deal.board else ""
            raise self._error(f"with {boards}{hands:,} hands", "fewer")

    def passes(self) -> int:
        """Returns into how many groups the player's hands must be split, for their views to fit."""
        values_per_view = sum(
            self._classes(turned) * nodes for turned, nodes in self.nodes_by_turned.items()
        )
        bytes_per_view = values_per_view * _BYTES_PER_VALUE * self.threads + _BYTES_PER_VIEW
        return ceil(self._views * bytes_per_view / MOST_BYTES)

    def _seconds(self) -> float:
        """Estimates the time to judge the hands on each class of full boards, and to decide."""
        to_deal = self.to_deal
        seconds = self.player_hands * self._seconds_to_judge(self.game.dealt_size)
        if self.dealer_size:  # The dealer may have any hand, so each pass judges them all again.
            adding = 2**to_deal.dealer * _SECONDS_PER_SUBSET
            per_dealer = self._seconds_to_judge(self.dealer_size) + adding
            seconds += self.passes() * self._listed(to_deal.dealer) * per_dealer
            seconds += self._views * 3 * 2**to_deal.player * _SECONDS_PER_SUBSET
        # A full board is linked to every earlier board that is among its cards.
        links = sum(
            comb(to_deal.board, turned) * ceil(nodes / NODES_AT_ONCE)
            for turned, nodes in self.nodes_by_turned.items()
        )
        seconds += self._views * links * _SECONDS_PER_LINK
        # If there are earlier decisions, the boards are gone through once to make them, and again
        # to follow them.
        times = 2 if sum(self.nodes_by_turned.values()) > 1 else 1
        return times * self._classes(to_deal.board) * seconds

    def _seconds_to_judge(self, own: int) -> float:
        if self.is_compiled:
            return _SECONDS_PER_HAND
        choices = choices_in(self.game, own, self.game.board).sets  # Plain Python tries each.
        return seconds_per_choice(self.game) * len(choices)

    @property
    def _views(self) -> int:
        return self.player_hands * self.shown_sets

    def _listed(self, size: int) -> int:
        return count_listed_hands(self.game, self.stock, size)

    def _classes(self, board_size: int) -> int:
        return ceil(self._listed(board_size) / len(self.stock.renamings))

    def _error(self, details: str, limit: str) -> InputError:
        deals = count_round_deals(self.game, self.dealer_size)
        return InputError(
            f"{self.game.name} is too large to count: it has {Decimal(deals):.1e} deals, {details};"
            f" expected {limit}, as with fewer cards dealt, shown or in the deck"
        )
