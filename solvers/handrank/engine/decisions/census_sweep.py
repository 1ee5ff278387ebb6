"""Counts, in a game with no board, the dealer's hands that are weaker than each of the player's.

The *census* is every hand of the game. A *sweep* passes the dealer's hands from the weakest, and
keeps count of how many of those passed contain each subset of cards. The hands that have the cards
which the dealer shows, and none of the player's, follow by inclusion and exclusion.

Say that the deck has five cards, and that the ten hands of two rank like this:

    JT  QT  QJ  KT  KJ  KQ  AT  AJ  AQ  AK

The player has KJ, and the dealer shows the queen. Of the four hands passed, 2 contain the queen. Of
those, none contains the king too, and 1 contains the jack too. So KJ beats 2 - 0 - 1 = 1 hand: QT.

Here a card is its *kind*: its index among the deck's different cards, which its copies share. Each
subset of cards has a *number* to index arrays by, which is a sum of `terms`, one for each card. A
dealer's hand has a *key*, by which the sweep is ordered: its strength, or 0 to be counted apart.

A *kernel* is a Python function that runs once, to emit machine code (see `engine/jit/__init__.py`).
`loop` and `repeat_while` emit loops, an `Operand` is a value in that code, and a `Variable` is one
that changes. Python's own `for` over a `range` or a list is unrolled while compiling.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from handrank.engine.census import Census
from handrank.engine.jit.control import loop, repeat_while
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, Variable, minimum, runtime_number
from handrank.engine.jit.steps import step
from handrank.engine.subsets import Subsets, subset_numbers
from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.multisets import Array

_COUNTS_AT_ONCE = 1 << 17
"""About how many pairs of a player's hand and a set of cards shown are counted in one run."""
_LIMIT_COUNT = 3
"""How many *limits* a player's hand has. The dealer's hands with keys below each are counted."""
_ALL_LIMITS = Lanes(0, 4)
"""The counts for the three limits, padded to make a vector."""


class _DealerSweep(NamedTuple):
    """The dealer's hands in the order of their keys, and how far the sweep has come."""

    kinds: Array
    """A row for each hand, with its cards from the lowest."""
    keys: Array
    ways: Array | None
    """In how many ways each hand can be dealt, or None if the deck has no copies of a card."""
    subset_shares: Array | None
    """For each subset, 1 over the ways to deal it; or None if the deck has no copies."""
    reached: Array
    """By limit, how many hands have been passed."""
    passed: Array
    """By subset and limit, how many of the hands passed contain the subset."""


class _ShownSets(NamedTuple):
    """Every set of cards that the dealer may show."""

    kinds: Array
    """A row for each set."""
    one_per_card: tuple[None, ...]
    """An item for each card shown. Unlike an array's, a tuple's length is known to the compiler."""
    with_card_added: Array
    """By a subset's number and a kind, the number of the subset with that card added."""


def count_weaker_hands(
    subsets: Subsets, census: Census, keys: Array, player_hands: Array, shown: int
) -> Iterator[tuple[slice, Array]]:
    """Yields a slice of the `player_hands` at a time, with counts of the dealer's hands.

    `player_hands` index the census, from the weakest. `keys` has a number for each hand of the
    census as the dealer's: its strength, or 0 to set it apart, as for a hand that doesn't qualify.
    The dealer shows `shown` cards.

    The counts are by the player's hand, the set of cards shown, and limit. The three limits take in
    the keys that are 0, those below the player's strength, and those up to it. A fourth is unused.
    """
    hand_size = len(census.cards)
    one_per_card = (None,) * hand_size
    dealer = _start_sweep(subsets, census, keys)
    shown_sets = _ShownSets(
        kinds=multisets.list_all(subsets.kind_count, shown).T.copy(),
        one_per_card=(None,) * shown,
        # This array is read only if cards are shown, so otherwise it is kept as small as can be.
        with_card_added=subsets.numbers_with_card_added(hand_size - 1 if shown else 0),
    )
    hands_at_once = max(_COUNTS_AT_ONCE // len(shown_sets.kinds), 1)
    for start in range(0, len(player_hands), hands_at_once):
        done = start / len(player_hands)
        listener().progress(Progress(done, "playing each hand against the dealer"))
        some = slice(start, start + hands_at_once)
        hands = player_hands[some]
        kinds = subsets.kinds_of(census.cards[:, hands]).T.copy()
        strengths = census.strengths[hands].astype(np.int64)
        limits = np.column_stack([np.ones_like(strengths), strengths, strengths + 1])
        counts = np.zeros((len(hands), len(shown_sets.kinds), _ALL_LIMITS.width))
        terms = subsets.terms
        step(_sweep_census, terms, one_per_card, dealer, shown_sets, kinds, limits, counts).run()
        yield some, counts


def _start_sweep(subsets: Subsets, census: Census, keys: Array) -> _DealerSweep:
    """Returns the census sorted by its keys, with no hand passed yet."""
    order = keys.argsort(stable=True)
    ways = None
    subset_shares = None
    if census.ways is not None:
        ways = census.ways[order]
        subset_shares = 1 / subsets.ways_up_to(len(census.cards))
    return _DealerSweep(
        kinds=subsets.kinds_of(census.cards).T.take(order, axis=0),
        keys=keys[order].astype(np.uint32),
        ways=ways,
        subset_shares=subset_shares,
        reached=np.zeros(_LIMIT_COUNT, np.int64),
        passed=np.zeros((subsets.starts[-1], _ALL_LIMITS.width)),
    )


def _sweep_census(
    terms: Array,
    one_per_card: tuple[None, ...],
    dealer: _DealerSweep,
    shown_sets: _ShownSets,
    player_kinds: Array,
    limits: Array,
    counts: Array,
) -> None:
    """The kernel that carries the sweep on past some of the player's hands, and fills in `counts`.

    `one_per_card` has an item for each card of a hand, which tells the compiler the hand's size.
    """
    # Three sweeps run side by side, one for each limit, so that one vector holds a subset's counts:
    #
    #     player_kinds[hand]        the cards of one of the player's hands, which come weakest first
    #     limits[hand]              1               | its strength    | its strength + 1
    #     dealer.passed[subset]     keys of 0       | keys below it   | keys up to it    | unused
    #     counts[hand, shown set]   the same, for the hands that the dealer can have
    hand_size = len(one_per_card)
    shown_count = len(shown_sets.one_per_card)

    def subsets_of(hand: Array) -> list[Operand]:
        """Returns the number of each subset of a hand. A subset's index is its bit mask."""
        kinds = [hand[position] for position in range(hand_size)]
        return subset_numbers(terms, kinds, runtime_number(0, np.uint32))

    for hand in loop(player_kinds.shape[0]):
        for limit in loop(_LIMIT_COUNT):
            # Pass the dealer's hands that are below this limit, from where the last hand left off.
            dealer_hand = Variable(dealer.reached[limit])
            with repeat_while(partial(_is_below, dealer, dealer_hand, limits[hand, limit])):
                for subset in subsets_of(dealer.kinds[dealer_hand]):
                    dealer.passed[subset, limit] += _weight(dealer, dealer_hand, subset)
                dealer_hand += 1
            dealer.reached[limit] = dealer_hand
        player_subsets = subsets_of(player_kinds[hand])
        for shown_set in loop(shown_sets.kinds.shape[0]):
            # Inclusion and exclusion: for each subset of the player's cards, add or take away the
            # hands passed that contain both it and the cards shown.
            total = Variable(0.0, _ALL_LIMITS.width)
            for bits, subset in enumerate(player_subsets):
                size = bits.bit_count()
                if size + shown_count > hand_size:  # No hand has room for all those cards.
                    continue
                for position in range(shown_count):
                    shown_kind = shown_sets.kinds[shown_set, position]
                    subset = shown_sets.with_card_added[subset, shown_kind]
                total += dealer.passed[subset, _ALL_LIMITS] * (-1.0) ** size
            counts[hand, shown_set, _ALL_LIMITS] = total


def _is_below(dealer: _DealerSweep, hand: Operand, limit: Operand) -> Operand:
    """In a kernel, whether the dealer has a hand at this index, with a key below the limit."""
    last = dealer.keys.shape[0] - 1
    # Both sides of `&` are worked out, so the index must stay in the array even at its end.
    return (hand <= last) & (dealer.keys[minimum(hand, last)] < limit)


def _weight(dealer: _DealerSweep, hand: Operand, subset: Operand) -> Operand:
    """In a kernel, returns what one of the dealer's hands adds to the count of one of its subsets.

    That is 1, unless the deck has copies. A count is then for one particular set of copies, so the
    ways to deal the hand are shared out among the ways to deal the subset.
    """
    if dealer.ways is None or dealer.subset_shares is None:
        return 1.0
    return dealer.ways[hand] * dealer.subset_shares[subset]
