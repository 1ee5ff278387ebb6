"""The kernels that deal random cards into a batch.

A deal's unknown cards are its *slots*, and the cards left to fill them are the *stock*. A shuffle
moves cards in memory, one deal at a time, which vectors can't speed up. So each slot is first given
a *pick*: an index among the cards that the earlier slots have left. Picks are independent random
numbers, and `picks_to_cards` turns them into cards with nothing but comparisons.

Say that the stock begins 2c 2h 2s 3c, because 2d is dead. Then the picks 1, 1, 0 mean:

    slot   cards left      pick   card
    0      2c 2h 2s 3c     1      2h
    1      2c 2s 3c        1      2s
    2      2c 3c           0      2c

>>> from handrank.engine.jit.steps import step
>>> from handrank.engine.kernels import batch_array, gaps_in
>>> picks = batch_array(uint8, 3)
>>> picks[:, 0] = 1, 1, 0
>>> step(picks_to_cards, False, gaps_in([0, 2, 3, 4], end=5), picks).run()
>>> picks[:, 0].tolist()  # The codes of 2h, 2s and 2c.
[2, 3, 0]

The Python of a kernel runs only once, to emit machine code (see `jit/__init__.py`): `loop` and
`when` are that code's `for` and `if`, `where` chooses between two values, and `vectors` goes
through a row 64 items at a time. `scratch` gives a temporary array.

The kernels here share these arguments:

- `picks[slot, lane]` is a slot's pick in one deal. A *lane* is one of the batch's `LANES` deals.
- `weights[lane]` is 1 if the lane has a deal, and 0 if it is to be ignored.
- `left[0]` is how many deals are still wanted. Each batch's deals are taken from it.
- `first_slot` is how many slots the ranges have. If they have any, `range_dealing.py` has already
  filled those, and has set the weights.
- `is_endless` is 1 if a card can be dealt any number of times, as in Camel Cards, and otherwise 0.
"""

from math import ceil

from numpy import int16, uint8, uint16, uint32, uint64

from handrank.engine.jit.control import loop, repeat_while, vectors, when
from handrank.engine.jit.memory import WIDTH, Lanes, scratch
from handrank.engine.jit.operands import Operand, Variable, runtime_number, where
from handrank.engine.kernels import LANES, look_up
from handrank.engine.kernels.generators import GENERATORS, Generators, generate, outputs
from handrank.lookup.multisets import Array
from handrank.rules.checks import MAX_DECKS, MAX_JOKERS, MAX_RANKS, MAX_SUITS

DRAW_VALUES = 1 << 16
"""A pick is made from a *draw* of 16 random bits, which has this many values."""

_VECTORS_AT_ONCE = 4
"""A pick's comparisons wait for each other, so it takes several vectors to keep the CPU busy."""

_LARGEST_STOCK = ceil((MAX_RANKS * MAX_SUITS * MAX_DECKS + MAX_JOKERS) / WIDTH) * WIDTH
"""The most cards that a deck may have, rounded up to whole vectors."""

_SHUFFLE_DRAWS = 2 * GENERATORS
"""A shuffle uses draws of 32 bits, and one turn of the generators gives this many."""


def draw_picks(
    cards_left: Array,
    extra_draws: Array,
    random: Generators,
    first_slot: Operand,
    picks: Array,
    weights: Array,
    left: Array,
) -> None:
    """Draws a random pick, in every lane, for each slot from `first_slot` on.

    `cards_left` has how many cards each of those slots is picked from, and `extra_draws` has the
    remainder of `DRAW_VALUES` by that.
    """
    _start_weights(first_slot, weights)
    for turn, bits, first_generator in outputs(random, turns=cards_left.shape[0]):
        draws = bits.view(uint16)
        lanes = Lanes(first_generator * (LANES // GENERATORS), draws.width)
        pick, is_extra = draws_to_picks(draws, cards_left[turn], extra_draws[turn])
        picks[first_slot + turn, lanes] = pick
        weights[lanes] = where(is_extra, 0, weights[lanes])  # That is quicker than drawing again.
    _take_from_left(left, weights)


def draws_to_picks(
    draws: Operand, cards_left: Operand, extra_draws: Operand
) -> tuple[Operand, Operand]:
    """Returns a pick for each 16-bit draw, and whether that must be ignored (Lemire's method).

    The pick is the high half of `draw * cards_left`. With 47 cards, 65,536 is 47 * 1,394 + 18, so
    18 picks would each have one draw too many. The extra draws are just those whose product has a
    low half below 18.
    """
    product = draws.astype(uint32) * runtime_number(cards_left, width=draws.width)
    low_half = draws * cards_left  # Both have 16 bits, so the high half is lost.
    return (product >> 16).astype(uint16), low_half < extra_draws


def picks_to_cards(is_endless: Operand, gaps: Array, picks: Array) -> None:
    """Replaces each pick by its card.

    A pick is raised by 1 for each earlier pick that it reaches, from the nearest slot back to the
    first, which makes it an index into the stock. It is then raised past the `gaps`, which are the
    runs of codes that the stock lacks: each row has a first code and a length. With no gaps, the
    result is the index into the stock.
    """
    # The last slot goes first, because it needs the earlier ones while they are still picks.
    for slot in loop(-1, start=picks.shape[0] - 1, step=-1):
        for start in loop(LANES, step=_VECTORS_AT_ONCE * WIDTH):
            all_lanes = [Lanes(start + n * WIDTH, WIDTH) for n in range(_VECTORS_AT_ONCE)]
            cards = [Variable(picks[slot, lanes]) for lanes in all_lanes]
            slots_to_skip = where(is_endless == 0, slot, 0)  # An endless deck loses no cards.
            for earlier in loop(-1, start=slots_to_skip - 1, step=-1):
                for card, lanes in zip(cards, all_lanes, strict=True):
                    card += card >= picks[earlier, lanes]
            for gap in loop(gaps.shape[0]):
                for card in cards:
                    card += where(card >= gaps[gap, 0], gaps[gap, 1], 0)
            for card, lanes in zip(cards, all_lanes, strict=True):
                picks[slot, lanes] = card


def look_up_cards(stock: Array, stock_indexes: Array, cards: Array) -> None:
    """Turns a batch of indexes into the stock into cards.

    Unlike the gaps of `picks_to_cards`, this can deal from a stock that has copies of a card.
    """
    for slot in loop(stock_indexes.shape[0]):
        look_up(stock, stock_indexes[slot], cards[slot])


def shuffle_and_deal(
    is_endless: Operand,
    random: Generators,
    first_slot: Operand,
    order: Array,
    stock_indexes: Array,
    weights: Array,
    left: Array,
) -> None:
    """Gives each slot from `first_slot` on a random index into the stock, a lane at a time.

    This is for very many slots, since the time of `picks_to_cards` grows with their square. `order`
    has each index into the stock once. A lane shuffles only as much of it as it needs (Fisher and
    Yates's method), and passes over the cards that its ranges hold.
    """
    bits = scratch(uint64, GENERATORS)
    is_in_a_range = scratch(uint8, _LARGEST_STOCK)  # By index into the stock, for the current lane.
    draws = bits.view(uint32)
    draws_used = Variable(_SHUFFLE_DRAWS)
    slot = Variable(0)
    shuffled = Variable(0)  # The lane has taken `order[:shuffled]`.

    def mark_cards_of_ranges(lane: Operand, mark: int) -> None:
        for range_slot in loop(first_slot):
            is_in_a_range[stock_indexes[range_slot, lane]] = mark

    _start_weights(first_slot, weights)
    for lanes in vectors(_LARGEST_STOCK):
        is_in_a_range[lanes] = 0
    _take_from_left(left, weights)
    for lane in loop(LANES):
        mark_cards_of_ranges(lane, 1)
        slot.set(first_slot)
        shuffled.set(0)
        with repeat_while(lambda: slot < stock_indexes.shape[0]):
            with when(draws_used == _SHUFFLE_DRAWS):
                generate(random, bits)
                draws_used.set(0)
            cards_left = order.shape[0] - shuffled
            product = draws[draws_used] * cards_left  # Its high half is below `cards_left`.
            draws_used += 1
            with when(_is_fair(product, cards_left)):
                chosen = shuffled + (product >> 32)  # Swap a random card to the front of the rest.
                card = order[chosen]
                order[chosen] = order[shuffled]
                stock_indexes[slot, lane] = card
                order[shuffled] = card
                shuffled += is_endless == 0  # In an endless deck, the card can come again.
                # If a range holds the card, the same slot is dealt again.
                slot.set(slot + (is_in_a_range[card] == 0))
        mark_cards_of_ranges(lane, 0)


def _is_fair(product: Operand, cards_left: Operand) -> Operand:
    """Returns whether to keep a 32-bit draw, given `draw * cards_left`.

    The few draws that would make some cards likelier than others are refused, as in
    `draws_to_picks`.
    """
    is_fair = Variable(True)
    low_half = product & 0xFFFFFFFF
    with when(low_half < cards_left):  # This is rare, so the slow division is seldom needed.
        is_fair.set(low_half >= (1 << 32) % cards_left)
    return is_fair


def _start_weights(first_slot: Operand, weights: Array) -> None:
    """Gives every lane weight 1, unless there are ranges, whose kernel has set the weights."""
    for lanes in vectors(where(first_slot == 0, LANES, 0)):  # With ranges, this is skipped.
        weights[lanes] = 1


def _take_from_left(left: Array, weights: Array) -> None:
    """Subtracts the number of deals in the batch from `left[0]`.

    If the batch has more deals than are still wanted, its last lanes are first given weight 0.
    """
    sums = Variable(int16(0), WIDTH)
    last_lane = Variable(LANES)
    for lanes in vectors(LANES):
        sums += weights[lanes]
    deals = Variable(sums.sum())
    with repeat_while(lambda: deals > left[0]):
        last_lane += -1
        deals.set(deals - weights[last_lane])
        weights[last_lane] = 0
    left[0] -= deals
