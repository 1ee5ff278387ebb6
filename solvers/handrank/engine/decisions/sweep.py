"""Counts, on a full board, the dealer's hands that each of the player's beats, ties and loses to.

Comparing every two hands would take too long. Instead a *sweep* passes the dealer's hands from the
weakest, and keeps count of how many of those passed contain each subset of cards. The hands that
have the cards which the dealer shows, and none of the player's, follow by inclusion and exclusion.

Say that five cards are left, and that the ten hands of two rank like this:

    JT  QT  QJ  KT  KJ  KQ  AT  AJ  AQ  AK

When the sweep reaches AJ it has passed 7 hands. Of those, 1 contains the ace, 3 contain the jack,
and none contains both. So AJ beats 7 - 1 - 3 + 0 = 3 of the dealer's hands: QT, KT and KQ. If the
dealer shows the queen, then 3 of the hands passed contain it, none has the ace too, and 1 has the
jack too. So AJ beats 3 - 0 - 1 = 2 hands: QT and KQ.

A card is its *place* in the stock, and a subset has a *number* to index arrays by, as in
`engine/subsets.py`. A *view* is one of the player's hands together with one set of cards shown.

A *kernel* is a Python function that runs once, to emit machine code (see `engine/jit/__init__.py`).
`loop` and `repeat_while` emit loops, an `Operand` is a value in that code, and a `Variable` is one
that changes. Python's own `for` over a tuple or a list is unrolled while compiling.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handrank.engine.census import ways_from_copies
from handrank.engine.decisions.renaming import HandList, Stock
from handrank.engine.jit.control import loop, repeat_while, vectors
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, Variable, maximum, minimum, runtime_number
from handrank.engine.jit.steps import aligned_zeros, step
from handrank.engine.subsets import subset_starts, subset_terms
from handrank.lookup import multisets
from handrank.lookup.multisets import Array

_RESULT_COUNT = 3
"""A win, a tie and a loss."""


class SortedHands(NamedTuple):
    """A list of hands, sorted from the weakest separately on each of several boards."""

    keys: Array
    """By board, a *key* for each hand: its strength, and then its index in the low `index_bits`.
    The strength of a hand that can't be dealt is 0."""
    index_bits: Operand


class _Cards(NamedTuple):
    """Every hand that the player and the dealer may hold, and every set that may be shown.

    A list of hands is a tuple with an array of places for each card, from the lowest. Unlike an
    array's, a tuple's length is known to the compiler.
    """

    players: tuple[Array, ...]
    dealers: tuple[Array, ...]
    shown_sets: tuple[Array, ...]
    shown_set_count: Operand
    terms: Array
    """What a card adds to a subset's number, by its position in the subset and by its place."""
    dealer_ways: Array | None
    """In how many ways each of the dealer's hands can be dealt, if a place has several copies."""
    subset_shares: Array | None
    """For each subset, 1 over the ways to deal it, if a place has several copies."""


class _Dealers(NamedTuple):
    """The dealer's hands on some boards, and the running counts of those passed."""

    hands: SortedHands
    qualifies: Array
    """By board and hand, 1 if the hand qualifies and 0 if not."""
    columns: tuple[None, ...]
    """An item for each column of counts: two, or one if the dealer always qualifies."""
    increments: Array
    """What a dealer's hand adds to the counts: row 0 if it doesn't qualify, and row 1 if it
    does."""
    passed: Array
    """By subset and column, how many of the hands passed contain the subset."""


class Sweep:
    """Counts the player's wins, ties and losses against the dealer's hands, on any full boards."""

    def __init__(
        self,
        stock: Stock,
        players: HandList,
        dealers: HandList,
        shown_sets: HandList,
        may_fail: bool,
    ) -> None:
        """Prepares a sweep. `may_fail` is whether the dealer may fail to qualify."""
        place_count = len(stock.cards)
        dealer_size = len(dealers.places)
        largest_subset = min(dealer_size, len(players.places) + len(shown_sets.places))
        self._subset_count = subset_starts(place_count, largest_subset)[-1]
        self._view_count = players.hand_count * shown_sets.hand_count
        self._dtype = np.int32 if dealers.ways is None else float
        self._increments = np.array(np.eye(2) if may_fail else np.ones((2, 1)), self._dtype)
        self._cards = _Cards(
            players=tuple(players.places),
            dealers=tuple(dealers.places),
            shown_sets=tuple(shown_sets.places),
            shown_set_count=shown_sets.hand_count,
            terms=subset_terms(place_count, largest_subset),
            dealer_ways=dealers.ways,
            subset_shares=None if dealers.ways is None else _subset_shares(stock, largest_subset),
        )

    def counts(self, players: SortedHands, dealers: SortedHands, qualifies: Array) -> Array:
        """Returns the counts of the dealer's hands, by board, view and case of a showdown.

        `qualifies` is by board and dealer's hand. The counts mean nothing for a view that can't be
        dealt, except that they are 0 if the board has a card that is shown.
        """
        columns = self._increments.shape[1]
        passed = aligned_zeros(self._dtype, self._subset_count, columns)
        swept = _Dealers(
            dealers, qualifies.view(np.uint8), (None,) * columns, self._increments, passed
        )
        counts = np.zeros((len(qualifies), self._view_count, _RESULT_COUNT * columns), self._dtype)
        step(_sweep_boards, self._cards, players, swept, counts).run()
        if self._dtype is float:  # The shares are fractions, but the counts are truly whole.
            counts.round(out=counts)
        return counts


def _subset_shares(stock: Stock, largest: int) -> Array:
    """Returns 1 over the ways to deal each subset. That of a subset with no way is never used."""
    subsets = (multisets.list_all(len(stock.cards), size) for size in range(largest + 1))
    ways = np.hstack([ways_from_copies(stock.copies, places) for places in subsets])
    shares: Array = 1 / np.maximum(ways, 1)
    return shares


def _sweep_boards(cards: _Cards, players: SortedHands, dealers: _Dealers, counts: Array) -> None:
    """The kernel that sweeps each board's hands from the weakest, and fills in `counts`."""
    # The player's hands are taken in runs of equal strength. A run is counted once the weaker of
    # the dealer's hands have been passed, for its wins; and again after the equal ones, for its
    # wins and ties. A last count of all the dealer's hands gives the losses.
    width = len(dealers.columns)
    wins, ties, losses = (Lanes(result * width, width) for result in range(_RESULT_COUNT))
    player_count = players.keys.shape[1]
    for board in loop(counts.shape[0]):
        flat_passed = dealers.passed.view(dealers.passed.dtype)
        for lanes in vectors(flat_passed.shape[0]):
            flat_passed[lanes] = 0
        next_dealer = Variable(0)
        next_player = Variable(0)
        _skip_hands(dealers.hands, board, next_dealer, below=1)  # These can't be dealt.
        _skip_hands(players, board, next_player, below=1)
        with repeat_while(lambda: next_player < player_count):  # noqa: B023
            start = runtime_number(next_player)
            strength = players.keys[board, start].astype(int) >> players.index_bits
            _skip_hands(players, board, next_player, below=strength + 1)
            for result, limit in (wins, strength), (ties, strength + 1):
                for dealer in _pass_hands(dealers.hands, board, next_dealer, below=limit):
                    _add_dealer(cards, dealers, board, dealer)
                for position in loop(next_player, start=start):
                    player = _hand_at(players, board, position)
                    for view, count in _count_views(cards, dealers, player):
                        counts[board, view, result] = count
        for position in loop(dealers.hands.keys.shape[1], start=next_dealer):
            _add_dealer(cards, dealers, board, _hand_at(dealers.hands, board, position))
        for player in loop(player_count):
            for view, total in _count_views(cards, dealers, player):
                of_view = counts[board, view]
                beaten_or_tied = of_view[ties]
                of_view[ties] = beaten_or_tied - of_view[wins]
                of_view[losses] = total - beaten_or_tied


def _hand_at(hands: SortedHands, board: Operand, position: Operand) -> Operand:
    return hands.keys[board, position].astype(int) & ((1 << hands.index_bits) - 1)


def _pass_hands(
    hands: SortedHands, board: Operand, position: Variable, below: Operand
) -> Iterator[Operand]:
    """In a kernel, loops over the hands from `position` on, while their strength is `below` this.

    `position` moves along, and ends at the first hand whose strength is at least `below`.
    """
    keys = hands.keys[board]
    last = keys.shape[0] - 1
    limit = below << hands.index_bits

    def has_more() -> Operand:
        # Both sides of `&` are worked out, so the index must stay in the array even at its end.
        return (position <= last) & (keys[minimum(position, last)].astype(int) < limit)

    with repeat_while(has_more):
        yield _hand_at(hands, board, position)
        position += 1


def _skip_hands(hands: SortedHands, board: Operand, position: Variable, below: Operand) -> None:
    for _ in _pass_hands(hands, board, position, below):
        pass


def _add_dealer(cards: _Cards, dealers: _Dealers, board: Operand, dealer: Operand) -> None:
    """In a kernel, adds one of the dealer's hands to each of its subsets that a view may need."""
    places = [by_hand[dealer] for by_hand in cards.dealers]
    smallest = len(cards.shown_sets)
    sizes = range(smallest, smallest + len(cards.players) + 1)
    numbers = [_number_of(cards, subset) for size in sizes for subset in combinations(places, size)]
    columns = Lanes(0, len(dealers.columns))
    increment = dealers.increments[dealers.qualifies[board, dealer], columns]
    for number in numbers:
        if cards.dealer_ways is None or cards.subset_shares is None:
            dealers.passed[number, columns] += increment
        else:
            # A count is for one particular set of copies, so the ways to deal the hand are shared
            # out among the ways to deal the subset.
            share = cards.dealer_ways[dealer] * cards.subset_shares[number]
            dealers.passed[number, columns] += increment * share


def _count_views(
    cards: _Cards, dealers: _Dealers, player: Operand
) -> Iterator[tuple[Operand, Operand]]:
    """In a kernel, loops over a hand's views, with how many of the hands passed go with each."""
    places = [by_hand[player] for by_hand in cards.players]
    columns = Lanes(0, len(dealers.columns))
    room = len(cards.dealers) - len(cards.shown_sets)
    # With nothing shown there is one set, which is empty, and no loop is needed.
    for shown_set in loop(cards.shown_set_count) if cards.shown_sets else [0]:
        shown = [by_set[shown_set] for by_set in cards.shown_sets]
        count = dealers.passed[_number_of(cards, shown), columns]
        # Inclusion and exclusion: the hands that contain an odd number of the player's cards too
        # are taken away, and those with an even number are added back.
        for size in range(1, room + 1):
            for subset in combinations(places, size):
                containing = dealers.passed[_number_of(cards, _merged(subset, shown)), columns]
                count = count - containing if size % 2 else count + containing
        yield player * cards.shown_set_count + shown_set, count


def _merged(places: Sequence[Operand], more: Sequence[Operand]) -> list[Operand]:
    """In a kernel, returns some rising places with `more` inserted among them."""
    merged = list(places)
    for place in more:
        for position, other in enumerate(merged):
            merged[position] = minimum(other, place)
            place = maximum(other, place)
        merged.append(place)
    return merged


def _number_of(cards: _Cards, places: Sequence[Operand]) -> Operand:
    """In a kernel, returns the number of a subset, given its places from the lowest."""
    return sum(cards.terms[position, place] for position, place in enumerate(places))
