"""Roughly how long each way to do a job takes, in seconds on one core.

These are constants, not measurements, so that the same job is done the same way on every machine.
"""

from math import comb, prod

from handrank.engine.deal import Deal, Seating

LOAD_SECONDS = 1.0
"""Importing NumPy, building lookup tables, and loading kernels from the cache."""
PLAIN_SECONDS, COMPILED_SECONDS = 1e-5, 5e-9
"""Judging one hand."""
_PLAIN_DRAW, _COMPILED_DRAW = 5e-8, 3e-9
"""Drawing one group of ranges."""
_WAY, _CLASS = 1.5e-6, 2e-9
"""For a count by class: preparing one deal of the seats; judging one hand on one class."""


def sampling(deal: Deal, trials: int, compiled: bool) -> float:
    return trials * _judging(deal, compiled) + drawing(deal, trials, compiled)


def drawing(deal: Deal, trials: int, compiled: bool) -> float:
    """Estimates the part of sampling that is spent on finding legal deals of the ranges."""
    if not deal.ranges:
        return 0
    draws = trials * len(deal.ranges.groups) / deal.ranges.legal_share
    return draws * (_COMPILED_DRAW if compiled else _PLAIN_DRAW)


def counting(deal: Deal, compiled: bool) -> float:
    """Estimates going through the deals one by one."""
    deals = min(deal.count, 10**100)  # More would overflow a float.
    return deals * _judging(deal, compiled)


def _judging(deal: Deal, compiled: bool) -> float:
    each = (
        COMPILED_SECONDS * deal.effort_a_hand**0.5
        if compiled
        else PLAIN_SECONDS * deal.effort_a_hand
    )
    return len(deal.hands) * each


def counting_boards(deal: Deal, seating: Seating) -> tuple[int, float]:
    """Returns how many ways there are to deal the seats, and the time for each, by class."""
    (board, seats), deck = seating, deal.game.deck
    to_come = sum(card < 0 for card in board)
    ways = deal.count // comb(len(deal.stock) - deal.slots + to_come, to_come)
    unknown = [sum(card < 0 for card in cards) for cards in seats]
    by_ranks = prod(
        len({(deck.rank_of(a), deck.rank_of(b)) for a, b in deal.live[seat]})
        if seat in deal.live
        else _multisets(deck.rank_codes, count)
        for seat, count in enumerate(unknown)
    )
    # Before the flop there are a few times as many flush classes as multisets; later, fewer.
    views = min(by_ranks * (1 + 2 ** sum(unknown)), ways * (1 + deck.suit_codes))
    pairs = len(deal.game.halves) * sum(comb(len(cards), 2) for cards in seats)
    return ways, _WAY + views / ways * 2 * _multisets(deck.rank_codes, to_come) * pairs * _CLASS


def _multisets(ranks: int, size: int) -> int:
    return comb(ranks + size - 1, size)
