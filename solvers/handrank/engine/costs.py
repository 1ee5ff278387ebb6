"""Roughly how long each method takes, in seconds on one core. It is infinity if it can't do a job.

These are constants, not measurements, so that the same job is done the same way on every machine.
"""

from collections import Counter
from math import comb, inf, prod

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
from handrank.lookup.keeping import is_kept
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_a_choice
from handrank.rules.game import Game

LOAD_SECONDS = 1.0
"""Importing NumPy, building lookup tables, and loading kernels from the cache."""
_KEPT_LOAD_SECONDS = 0.1
"""The same, for a game whose tables are in the cache."""
_MOST_DEALS = 10**100
"""More would overflow a float."""

# For each hand.
PLAIN_SECONDS = 1e-5
_IN_A_BLOCK, _IN_AN_ARRAY, _BROKEN_DOWN, _IN_A_CENSUS = 5e-9, 1e-8, 7e-8, 5e-8
_SWEPT, _SWEPT_IN_PARTS, _SWEPT_SUBSET, _ON_A_CLASS = 1e-8, 5e-8, 4e-9, 1e-9
# For each deal of the seats, each board, or each draw of a group of ranges.
_WAY, _SPOT, _BOARD, _DRAW = 1e-6, 2.4e-7, 4e-7, 3e-9
_MULTISET = 8e-9
"""One multiset of ranks, in one spot."""
# Once for a job.
_LAYING_OUT, _LAYING_OUT_RANGES, _LAYING_OUT_A_SWEEP = 3e-4, 1e-3, 8e-4
_SORTING_VIEWS, _COUNTING_RANKS = 4e-4, 0.05

_ON_A_CLASS_IN_PARTS = 6e-9
_FLOPS_A_BOARD = 3
"""Adding a deal to each of its flops takes so many times as long as its other sums."""

_KNOWN_SHARE = 0.15
"""A sweep against a known hand takes this share of the time of the general one."""

_HANDS_A_CLASS = 4
"""A range has at least about so many hands for each two ranks that it has."""


def load(game: Game) -> float:
    return _KEPT_LOAD_SECONDS if is_kept(game) else LOAD_SECONDS


def in_python(space: DealSpace, deals: int) -> float:
    """Estimates judging so many deals, by a rule whose answers can be kept for alike hands."""
    return min(deals, _MOST_DEALS) * len(space.hands) * space.effort_a_hand * PLAIN_SECONDS


def plain(job: Job) -> float:
    space = job.space
    if job.is_breakdown or (job.wants == STRENGTHS and runs_compiled(space)):
        return inf
    # Finding out whether there are tables would take longer than a small job.
    if (seconds := in_python(space, space.count)) <= load(space.game) or runs_compiled(space):
        return seconds
    return min(space.count, _MOST_DEALS) * len(space.hands) * _without_tables(space)


def each_deal(job: Job) -> float:
    space = job.space
    if job.is_breakdown:
        each = _in_an_array(space) + _BROKEN_DOWN * (_FLOPS_A_BOARD if job.wants == FLOPS else 1)
    elif job.leads > MOST_LEADS:
        return inf
    else:
        each = space.effort_a_hand**0.5 * _IN_A_BLOCK if runs_compiled(space) else inf
    start = _LAYING_OUT + (_LAYING_OUT_RANGES if space.live else 0)
    return start + max(min(space.count, _MOST_DEALS), 1) * len(space.hands) * each


def a_trial(job: Job) -> float:
    """Estimates sampling one deal."""
    return min(plain(job), each_deal(job)) / min(job.space.count, _MOST_DEALS)


def by_class(job: Job) -> float:
    space, seating = job.space, job.space.seating
    if job.wants == FLOPS or (job.wants == BREAKDOWN and space.next_slots) or job.orders:
        return inf
    if not (seating and runs_compiled(space) and counts_by_class(space.game, seating.seats)):
        return inf
    return prod(by_class_for_each(job, seating))


def by_class_for_each(job: Job, seating: Seating) -> tuple[int, float]:
    """Returns how many ways there are to deal the seats, and the time for each."""
    (_, seats, to_come), space, deck = seating, job.space, job.space.game.deck
    ways = space.count // comb(len(space.stock) - space.slots + to_come, to_come)
    unknown = [sum(card < 0 for card in cards) for cards in seats]
    by_ranks = prod(
        min(len(space.live[seat]) // _HANDS_A_CLASS + 1, _multisets(deck.rank_codes, count))
        if seat in space.live
        else _multisets(deck.rank_codes, count)
        for seat, count in enumerate(unknown)
    )
    # Before the flop there are a few times as many flush classes as multisets; later, fewer.
    views = min(by_ranks * (1 + 2 ** sum(unknown)), ways * (1 + deck.suit_codes))
    pairs = len(space.game.halves) * sum(comb(len(cards), 2) for cards in seats)
    classes = 2 * _multisets(deck.rank_codes, to_come)
    if job.wants == BREAKDOWN:  # Each way is counted by itself, and with its levels.
        return ways, _WAY + classes * pairs * _ON_A_CLASS_IN_PARTS
    return ways, _WAY + views / ways * classes * pairs * _ON_A_CLASS


def views_save_time(ways: int, to_come: int) -> bool:
    """Whether so many ways to deal the seats are worth sorting into views."""
    return ways * (_SPOT + _multisets(len(RANKS), to_come) * _MULTISET) > _SORTING_VIEWS


def sweep(job: Job) -> float:
    space, is_split = job.space, job.space.game.second_half
    if job.wants == STRENGTHS or job.orders or not can_be_swept(space):
        return inf
    if is_split and not job.is_breakdown:
        return inf
    # A sweep takes the halves one at a time, so another method must count who wins both.
    if is_split and job.wants == BREAKDOWN:
        return sweeping(job) + min(cost(Job(space)) for cost in (plain, each_deal, by_class))
    return sweeping(job)


def known_sweep(job: Job) -> float:
    if not job.is_breakdown or (seconds := sweep(job)) == inf:
        return inf
    if not meets_a_known_hand_by_pairs(job.space):
        return inf
    return seconds - sweeping(job) + _LAYING_OUT_A_SWEEP + sweeping(job) * _KNOWN_SHARE


def sweeping(job: Job) -> float:
    space = job.space
    sizes, stock = [len(space.slots_of(seat)) for seat in (0, 1)], len(space.stock)
    hands = [
        len(space.live[seat]) * space.game.deck.decks**size
        if seat in space.live
        else comb(stock, size)
        for seat, size in enumerate(sizes)
    ]
    listed: int = min(sum(hands), comb(stock, sizes[0])) if sizes[0] == sizes[1] > 0 else sum(hands)
    each = _SWEPT_IN_PARTS if job.wants == BREAKDOWN else _SWEPT
    ranking: float = len(space.game.halves) * (each + 2 ** min(sizes) * _SWEPT_SUBSET)
    boards = comb(stock, space.slots - sum(sizes)) / (
        space.symmetry.renamings if sweeps_by_suits(job) else 1
    )
    return _LAYING_OUT_A_SWEEP + boards * (_BOARD + listed * (_in_an_array(space) + ranking))


def sweeps_by_suits(job: Job) -> bool:
    """Whether a sweep takes one board for all that differ from it only in suits."""
    return job.is_breakdown and not job.space.next_slots and runs_compiled(job.space)


def by_census(job: Job) -> float:
    space = job.space
    if not _is_one_hand(job):
        return inf
    from handrank.engine.census import MAX_HANDS, census_size, distinct_sets

    if space.is_any_hand and space.slots == space.game.dealt_size:
        hands = census_size(space.game)
    elif space.game.deck.has_copies and len(space.runs) <= 1:
        hands = distinct_sets(Counter(space.stock), space.slots)
    else:
        return inf
    return _LAYING_OUT + hands * _IN_A_CENSUS if hands <= MAX_HANDS else inf


def by_ranks(job: Job) -> float:
    space = job.space
    if not (_is_one_hand(job) and space.is_any_hand) or job.wants == STRENGTHS:
        return inf
    from handrank.lookup.lifting import lifted_by_ranks

    return _COUNTING_RANKS if lifted_by_ranks(space.game, space.slots) else inf


def drawing(space: DealSpace, trials: int) -> float:
    """Estimates the part of sampling that is spent on finding legal deals of the ranges."""
    return (
        trials * len(space.ranges.groups) / space.ranges.legal_share * _DRAW if space.ranges else 0
    )


def _is_one_hand(job: Job) -> bool:
    """Whether the job has one hand and no board, under a rule that has tables."""
    space = job.space
    is_simple = not (space.board or space.ranged or space.game.second_half or job.is_breakdown)
    return len(space.hands) == 1 and not job.orders and is_simple and runs_compiled(space)


def _in_an_array(space: DealSpace) -> float:
    if runs_compiled(space):
        return float(space.effort_a_hand**0.5) * _IN_AN_ARRAY
    return _without_tables(space)


def _without_tables(space: DealSpace) -> float:
    """Estimates judging one hand by asking the rule about each choice of its cards."""
    own = max(space.sizes) - space.board
    halves = space.game.halves
    return sum(len(choices_in(it, own, space.board).sets) * seconds_a_choice(it) for it in halves)


def _multisets(ranks: int, size: int) -> int:
    return comb(ranks + size - 1, size)
