"""Roughly how long each way to do a job takes, in seconds on one core.

These are constants, not measurements, so that the same job is done the same way on every machine.
"""

from math import comb, prod

from handrank.cards.spelling import RANKS
from handrank.engine.deal import Deal, Seating
from handrank.lookup.keeping import is_kept
from handrank.rules.game import Game

LOAD_SECONDS = 1.0
"""Importing NumPy, building lookup tables, and loading kernels from the cache."""
_KEPT_LOAD_SECONDS = 0.1
"""The same, for a game whose tables are in the cache."""
PLAIN_SECONDS, COMPILED_SECONDS = 1e-5, 5e-9
"""Judging one hand."""
_START = 3e-4
"""Laying out the arrays to go through a job's deals one by one."""
_DRAW = 3e-9
"""Drawing one group of ranges."""
_WAY, _CLASS = 1e-6, 1e-9
"""For a count by class: preparing one deal of the seats; judging one hand on one class."""
_SORTING, _SPOT, _MULTISET = 4e-4, 2.4e-7, 8e-9
"""Sorting into views; and without views, starting each spot, and each multiset of ranks in it."""
_HANDS_A_CLASS = 4
"""A range has at least about so many hands for each two ranks that it has."""
_BOARD, _SWEPT = 4e-7, 2e-8
"""For a sweep: preparing one board; and each hand on it."""
_SCORED, _BROKEN, _RANKED, _SUBSET, _SUBSET_START = 1e-8, 7e-8, 5e-8, 6e-9, 2e-3
"""For a breakdown: scoring a hand in an array; the rest of its time, deal by deal or in a subset
sweep; what each subset adds to that; and starting such a sweep."""


def load(game: Game) -> float:
    return _KEPT_LOAD_SECONDS if is_kept(game) else LOAD_SECONDS


def plain(deal: Deal, deals: int) -> float:
    return min(deals, 10**100) * len(deal.hands) * deal.effort_a_hand * PLAIN_SECONDS


def compiled(deal: Deal) -> float:
    """Estimates going through the deals one by one."""
    deals = min(deal.count, 10**100)  # More would overflow a float.
    each = len(deal.hands) * float(deal.effort_a_hand**0.5) * COMPILED_SECONDS
    return _START + deals * each


def drawing(deal: Deal, trials: int) -> float:
    """Estimates the part of sampling that is spent on finding legal deals of the ranges."""
    return trials * len(deal.ranges.groups) / deal.ranges.legal_share * _DRAW if deal.ranges else 0


def sweeping(deal: Deal, seating: Seating) -> float:
    hands = sum(
        len(deal.live[seat]) if seat in deal.live else comb(len(deal.stock), (a < 0) + (b < 0))
        for seat, (a, b) in enumerate(seating.seats)
    )
    return comb(len(deal.stock), seating.to_come) * (_BOARD + hands * _SWEPT)


def breaking_down(deal: Deal, compiled: bool) -> float:
    """Estimates a breakdown, deal by deal."""
    return min(deal.count, 10**100) * len(deal.hands) * (_scoring(deal, compiled) + _BROKEN)


def sweeping_subsets(deal: Deal, compiled: bool) -> float:
    sizes, stock = [len(deal.slots_of(seat)) for seat in (0, 1)], len(deal.stock)
    hands = [
        len(deal.live[seat]) * deal.game.deck.decks**size
        if seat in deal.live
        else comb(stock, size)
        for seat, size in enumerate(sizes)
    ]
    listed: int = min(sum(hands), comb(stock, sizes[0])) if sizes[0] == sizes[1] > 0 else sum(hands)
    ranking: float = len(deal.game.halves) * (_RANKED + 2 ** min(sizes) * _SUBSET)
    boards = comb(stock, deal.slots - sum(sizes))
    return _SUBSET_START + boards * (_BOARD + listed * (_scoring(deal, compiled) + ranking))


def _scoring(deal: Deal, compiled: bool) -> float:
    effort = deal.effort_a_hand
    return float(effort**0.5) * _SCORED if compiled else effort * PLAIN_SECONDS


def counting_boards(deal: Deal, seating: Seating) -> tuple[int, float]:
    """Returns how many ways there are to deal the seats, and the time for each, by class."""
    (_, seats, to_come), deck = seating, deal.game.deck
    ways = deal.count // comb(len(deal.stock) - deal.slots + to_come, to_come)
    unknown = [sum(card < 0 for card in cards) for cards in seats]
    by_ranks = prod(
        min(len(deal.live[seat]) // _HANDS_A_CLASS + 1, _multisets(deck.rank_codes, count))
        if seat in deal.live
        else _multisets(deck.rank_codes, count)
        for seat, count in enumerate(unknown)
    )
    # Before the flop there are a few times as many flush classes as multisets; later, fewer.
    views = min(by_ranks * (1 + 2 ** sum(unknown)), ways * (1 + deck.suit_codes))
    pairs = len(deal.game.halves) * sum(comb(len(cards), 2) for cards in seats)
    return ways, _WAY + views / ways * 2 * _multisets(deck.rank_codes, to_come) * pairs * _CLASS


def views_save_time(ways: int, to_come: int) -> bool:
    """Whether so many ways to deal the seats are worth sorting into views."""
    return ways * (_SPOT + _multisets(len(RANKS), to_come) * _MULTISET) > _SORTING


def _multisets(ranks: int, size: int) -> int:
    return comb(ranks + size - 1, size)
