"""Roughly how long each method takes to count a job, in seconds on one core.

A *method* is a way to go through a job's deals (`planner.py` lists them). Each has a function here
with its name, except "by runouts", whose estimate is in its own file. The function returns infinity
if the method can't do the job. The figures are constants, not measurements, so that a job is done
the same way on every machine. They need only be good enough to rank the methods.

A job's `space` is all its deals. The unknown cards are *slots*, written as numbers below 0, and the
cards left to fill them are the *stock*. A *seat* is a player's hole cards, and `live_combos` has
the hands left in each seat's range. A game has two `halves` if it splits the pot, and otherwise
one. The *kernels* are compiled loops, which need the game's lookup tables.

Besides who wins, a job may want a *breakdown*, which is the winnings by combo and next card
(`BREAKDOWN`) or by flop (`FLOPS`); a count of each exact strength (`STRENGTHS`); or, if it has
`orders`, who is ahead of whom, for side pots.
"""

from collections import Counter
from math import comb, inf
from typing import TYPE_CHECKING

from handrank.cards.spelling import RANKS
from handrank.engine.abilities import (
    MOST_LEADS,
    can_be_swept,
    counts_by_class,
    meets_a_known_hand_by_pairs,
    runs_compiled,
)
from handrank.engine.deal_space import DealSpace, Seating
from handrank.engine.job import BREAKDOWN, FLOPS, STRENGTHS, Job
from handrank.lookup.disk_cache import is_cached_on_disk
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_per_choice
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.engine.ranges.drawing import RangeDeals

# Seconds, once for a process.
LOAD_SECONDS = 1.0
"""Importing NumPy, building lookup tables, and loading kernels from the cache."""
_LOAD_FROM_CACHE = 0.1
"""Importing NumPy, and loading a built-in game's lookup tables and kernels from the cache."""

# Seconds, once for a job.
_SETTING_UP = 3e-4
_SETTING_UP_RANGES = 1e-3
_SETTING_UP_A_SWEEP = 8e-4
_SORTING_INTO_VIEWS = 4e-4
_COUNTING_BY_RANKS = 0.05

# Seconds for each hand that is judged, by where that is done.
PLAIN_SECONDS = 1e-5
_IN_A_KERNEL = 5e-9
_IN_AN_ARRAY = 1e-8
_IN_A_CENSUS = 5e-8
_ON_A_BOARD_CLASS = 1e-9
_ON_A_BOARD_CLASS_IN_A_BREAKDOWN = 6e-9

# Seconds for each hand, beyond judging it.
_ADDING_TO_A_BREAKDOWN = 7e-8
_SWEEPING = 1e-8
_SWEEPING_IN_A_BREAKDOWN = 5e-8
_SWEEPING_A_SUBSET = 4e-9
"""A sweep keeps a total for each subset of a seat's cards."""

# Seconds for each of some other step.
_LISTING_A_DEAL_OF_THE_SEATS = 1e-6
_STARTING_A_RUNOUT_COUNT = 2.4e-7
_COUNTING_A_MULTISET_OF_RANKS = 8e-9
_STARTING_A_BOARD_OF_A_SWEEP = 4e-7
_DRAWING_A_GROUP_OF_RANGES = 3e-9

_FLOPS_FACTOR = 3
"""Adding a deal to each of its flops takes this many times as long as adding it to a breakdown."""
_KNOWN_SWEEP_SHARE = 0.15
"""A sweep against a known hand takes this share of the time of the general sweep."""
_COMBOS_FOR_TWO_RANKS = 4
"""About the fewest combos that a range has for any two ranks that are in it: `AKs` has four."""
_MOST_DEALS = 10**100
"""Counts are cut down to this, since far larger ones would overflow a float."""


def load(game: Game) -> float:
    """Estimates getting ready to use the kernels, in a process that hasn't yet."""
    return _LOAD_FROM_CACHE if is_cached_on_disk(game) else LOAD_SECONDS


def in_python(space: DealSpace, deals: int) -> float:
    """Estimates judging this many deals in Python, if the rule's answers can be remembered."""
    return min(deals, _MOST_DEALS) * len(space.hands) * space.cost_per_hand * PLAIN_SECONDS


def one_trial(job: Job) -> float:
    """Estimates sampling one deal, by the quicker of the methods that can sample."""
    return min(plain(job), each_deal(job)) / min(job.space.count, _MOST_DEALS)


def one_legal_draw(ranges: "RangeDeals") -> float:
    """Estimates drawing a combo from every range, again and again until no card is dealt twice.

    The ranges are drawn in `groups`, and `legal_share` is the chance that one attempt succeeds.
    """
    return len(ranges.groups) / ranges.legal_share * _DRAWING_A_GROUP_OF_RANGES


def plain(job: Job) -> float:
    """Estimates judging one deal at a time, in Python."""
    space = job.space
    # This method makes no breakdown. Nor does it number strengths as lookup tables do, which is
    # what callers expect of a game that has them.
    if job.is_breakdown or (job.wants == STRENGTHS and runs_compiled(space)):
        return inf
    seconds = in_python(space, space.count)
    # Finding out whether there are lookup tables would take longer than a small job does.
    if seconds <= load(space.game) or runs_compiled(space):
        return seconds
    return min(space.count, _MOST_DEALS) * len(space.hands) * _hand_without_tables(space)


def each_deal(job: Job) -> float:
    """Estimates dealing every deal in the kernels, a batch at a time."""
    space = job.space
    if job.is_breakdown:
        factor = _FLOPS_FACTOR if job.wants == FLOPS else 1
        per_hand = _hand_in_an_array(space) + _ADDING_TO_A_BREAKDOWN * factor
    elif job.lead_count <= MOST_LEADS and runs_compiled(space):
        # `cost_per_hand` is for Python, with hold'em as 1. Its square root is a rule of thumb for
        # compiled code: an Omaha hand costs 31, but takes only 6 lookups.
        per_hand = space.cost_per_hand**0.5 * _IN_A_KERNEL
    else:
        return inf
    setting_up = _SETTING_UP + (_SETTING_UP_RANGES if space.live_combos else 0)
    deals = max(min(space.count, _MOST_DEALS), 1)
    return setting_up + deals * len(space.hands) * per_hand


def by_class(job: Job) -> float:
    """Estimates counting the boards by classes that score alike, for each deal of the seats."""
    space = job.space
    # A class mixes boards with different flops and next cards, and side pots aren't recorded.
    if job.wants == FLOPS or (job.wants == BREAKDOWN and space.next_slots) or job.orders:
        return inf
    seating = space.seating
    if not (seating and runs_compiled(space) and counts_by_class(space.game, seating.seats)):
        return inf
    return _count_seat_deals(space, seating) * by_class_for_one_seat_deal(job, seating)


def by_class_for_one_seat_deal(job: Job, seating: Seating) -> float:
    """Estimates the share of a count by class that falls to one way to deal the seats.

    The method also sizes its chunks by this. `_estimate_views` says what a *view* is.
    """
    space = job.space
    # Each pair of a seat's cards is looked up on each class of boards.
    pairs = len(space.game.halves) * sum(comb(len(cards), 2) for cards in seating.seats)
    # There is a class for each multiset of ranks to come, and more for flushes: say, as many again.
    classes = 2 * _count_multisets(space.game.deck.rank_codes, seating.to_come)
    if job.wants == BREAKDOWN:
        # Each deal of the seats is counted by itself, so none can share a view with another.
        judging = classes * pairs * _ON_A_BOARD_CLASS_IN_A_BREAKDOWN
    else:
        seat_deals = _count_seat_deals(space, seating)
        views = _estimate_views(space, seating, seat_deals)
        judging = views / seat_deals * classes * pairs * _ON_A_BOARD_CLASS
    return _LISTING_A_DEAL_OF_THE_SEATS + judging


def _count_seat_deals(space: DealSpace, seating: Seating) -> int:
    """Counts the ways to deal the seats, without the board."""
    to_come = seating.to_come
    left_for_board = len(space.stock) - space.slot_count + to_come
    return space.count // comb(left_for_board, to_come)


def _estimate_views(space: DealSpace, seating: Seating, seat_deals: int) -> int:
    """Estimates how many deals of the seats are distinct, if only one suit is told from the rest.

    Seen from spades, `AsKh` and `AsKd` are one *view*. A count by class judges each view only once.
    """
    deck = space.game.deck
    rank_patterns = 1
    unknown_cards = 0
    for seat, cards in enumerate(seating.seats):
        unknown = sum(card < 0 for card in cards)
        patterns = _count_multisets(deck.rank_codes, unknown)
        if seat in space.live_combos:
            patterns = min(len(space.live_combos[seat]) // _COMBOS_FOR_TWO_RANKS + 1, patterns)
        rank_patterns *= patterns
        unknown_cards += unknown
    # There is a view that ignores suits, and one for each set of the cards that may be in the suit.
    views: int = rank_patterns * (1 + 2**unknown_cards)
    # Each deal of the seats has one view for each suit, and the one that ignores suits.
    return min(views, seat_deals * (1 + deck.suit_codes))


def views_save_time(seat_deals: int, to_come: int) -> bool:
    """Whether to merge this many deals of the seats by view, before their boards are counted.

    Merging has a fixed cost, so a few deals are quicker to count one by one. `to_come` is how many
    of the board's cards are unknown. `_estimate_views` says what a *view* is.
    """
    multisets = _count_multisets(len(RANKS), to_come)
    seconds_each = _STARTING_A_RUNOUT_COUNT + multisets * _COUNTING_A_MULTISET_OF_RANKS
    return seat_deals * seconds_each > _SORTING_INTO_VIEWS


def sweep(job: Job) -> float:
    """Estimates a *sweep*, which counts two seats by sorting their combos on each board."""
    space = job.space
    if job.wants == STRENGTHS or job.orders or not can_be_swept(space):
        return inf
    # A report by flop has only equities, which can be summed over the halves of a split pot.
    if not space.game.second_half or job.wants == FLOPS:
        return sweep_alone(job)
    # A sweep takes the halves of a pot one at a time, so another method must count who wins both.
    # That leaves the sweep nothing to add, unless the job wants a breakdown.
    if job.wants != BREAKDOWN:
        return inf
    claims_only = Job(space)
    return sweep_alone(job) + min(cost(claims_only) for cost in (plain, each_deal, by_class))


def known_sweep(job: Job) -> float:
    """Estimates a sweep against one known hand, in which only pairs of cards are scored."""
    if not job.is_breakdown:
        return inf
    general_seconds = sweep(job)
    if general_seconds == inf or not meets_a_known_hand_by_pairs(job.space):
        return inf
    sweeping = sweep_alone(job)
    other_work = general_seconds - sweeping
    return other_work + _SETTING_UP_A_SWEEP + sweeping * _KNOWN_SWEEP_SHARE


def sweep_alone(job: Job) -> float:
    """Estimates a sweep, without any count by another method that must go with it."""
    space = job.space
    stock_size = len(space.stock)
    unknown = [len(space.slots_of(seat)) for seat in (0, 1)]

    combos = _estimate_combos(space, 0) + _estimate_combos(space, 1)
    if unknown[0] == unknown[1] > 0:
        # A combo that both seats may hold is listed only once.
        combos = min(combos, comb(stock_size, unknown[0]))

    per_half = _SWEEPING_IN_A_BREAKDOWN if job.wants == BREAKDOWN else _SWEEPING
    per_half += 2 ** min(unknown) * _SWEEPING_A_SUBSET
    per_combo: float = _hand_in_an_array(space) + len(space.game.halves) * per_half

    boards: float = comb(stock_size, space.slot_count - sum(unknown))
    if sweeps_by_suits(job):
        boards /= space.symmetry.renamings  # The ways to exchange suits that are alike: up to 24.
    return _SETTING_UP_A_SWEEP + boards * (_STARTING_A_BOARD_OF_A_SWEEP + combos * per_combo)


def _estimate_combos(space: DealSpace, seat: int) -> int:
    """Estimates the ways to deal one seat. With several decks, a combo has several."""
    unknown = len(space.slots_of(seat))
    if seat not in space.live_combos:
        return comb(len(space.stock), unknown)
    ways_each: int = space.game.deck.decks**unknown
    return len(space.live_combos[seat]) * ways_each


def sweeps_by_suits(job: Job) -> bool:
    """Whether a sweep lets one board stand for all that differ from it only in their suits.

    That is only for a breakdown with no sums by the next card, as before the flop.
    """
    return job.is_breakdown and not job.space.next_slots and runs_compiled(job.space)


def by_census(job: Job) -> float:
    """Estimates counting one hand's deals by judging each distinct hand once."""
    if not _is_one_hand(job):
        return inf
    from handrank.engine.census import MAX_HANDS, census_size, count_distinct_hands

    space = job.space
    is_dealt_as_one_set = len(space.draws) <= 1
    if space.is_any_hand and space.slot_count == space.game.dealt_size:
        hands = census_size(space.game)  # The *census* is every distinct hand that the game deals.
    elif space.game.deck.has_copies and is_dealt_as_one_set:
        hands = count_distinct_hands(Counter(space.stock), space.slot_count)
    else:
        return inf
    return _SETTING_UP + hands * _IN_A_CENSUS if hands <= MAX_HANDS else inf


def by_ranks(job: Job) -> float:
    """Estimates counting one hand's deals by judging each multiset of ranks once.

    The hand must be wholly unknown, and the game must have lookup tables for all its cards at once,
    such as for seven in hold'em.
    """
    space = job.space
    if not (_is_one_hand(job) and space.is_any_hand) or job.wants == STRENGTHS:
        return inf
    from handrank.lookup.lifting import lifted_tables_for_ranks

    return _COUNTING_BY_RANKS if lifted_tables_for_ranks(space.game, space.slot_count) else inf


def _is_one_hand(job: Job) -> bool:
    """Whether the job is to count how one hand ends, in kernels, with no board, range or split."""
    space = job.space
    if len(space.hands) != 1 or job.orders or job.is_breakdown:
        return False
    if space.board_size or space.range_slot_count or space.game.second_half:
        return False
    return runs_compiled(space)


def _hand_in_an_array(space: DealSpace) -> float:
    """Estimates judging one hand of an array, with lookup tables if the rule has them."""
    if runs_compiled(space):
        # `cost_per_hand` is for Python, with hold'em as 1. Its square root is a rule of thumb for
        # compiled code: an Omaha hand costs 31, but takes only 6 lookups.
        return float(space.cost_per_hand**0.5) * _IN_AN_ARRAY
    return _hand_without_tables(space)


def _hand_without_tables(space: DealSpace) -> float:
    """Estimates judging one hand by asking the rule about each choice of its cards."""
    seat_size = max(space.hand_sizes) - space.board_size
    return sum(
        len(choices_in(half, seat_size, space.board_size).sets) * seconds_per_choice(half)
        for half in space.game.halves
    )


def _count_multisets(ranks: int, size: int) -> int:
    """Counts the ways to choose `size` ranks, if they may repeat and their order doesn't matter."""
    return comb(ranks + size - 1, size)
