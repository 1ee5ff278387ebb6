"""Counting who wins."""

from typing import NamedTuple

from numpy import int16, int32, uint8, uint16, uint64

from handrank.engine.kernels import LANES, helper
from handrank.lookup.multisets import Array


class Scores(NamedTuple):
    counts: Array
    """A row for each hand: its count of each claim, and from `first_rung` on, of each rung."""
    first_rung: int
    rungs: Array
    """Each strength's rung; empty, if they aren't to be counted."""
    best: Array
    winners: Array
    is_split: Array
    listed: Array
    """These four are scratch space."""


@helper
def share_pots(strengths: Array, weights: Array, lanes: int, scores: Scores, low: object) -> None:
    """Adds the first `lanes` lanes to `scores.counts`. `low` is None unless pots are halved."""
    hands = len(scores.counts)
    _find_winners(strengths[:hands], lanes, scores.best[0], scores.winners[0])
    if low is None:
        _share_whole(strengths, weights, lanes, scores)
    if low is not None:
        _find_winners(strengths[hands : 2 * hands], lanes, scores.best[1], scores.winners[1])
        _share_halves(strengths, weights, lanes, scores)
    for hand in range(hands if len(scores.rungs) else 0):
        row, on_rung = strengths[hand], scores.counts[hand, scores.first_rung :]
        for lane in range(lanes):
            on_rung[scores.rungs[row[lane]]] += weights[lane]


@helper
def _find_winners(strengths: Array, lanes: int, best: Array, winners: Array) -> None:
    for lane in range(lanes):
        best[lane] = winners[lane] = 0
    for hand in range(len(strengths)):
        row = strengths[hand]
        for lane in range(lanes):
            strength, so_far, sharing = row[lane], best[lane], winners[lane]
            sharing = uint16(0) if strength > so_far else sharing
            winners[lane] = uint16(sharing + uint16(strength >= so_far))
            best[lane] = max(so_far, strength)


@helper
def _share_halves(strengths: Array, weights: Array, lanes: int, scores: Scores) -> None:
    """Counts a split pot. The claim `(a, b)` is counted in column `a * (hands + 1) + b`."""
    hands, columns = len(scores.counts), scores.listed[0]
    best, best_low, winners, low_winners = (
        scores.best[0],
        scores.best[1],
        scores.winners[0],
        scores.winners[1],
    )
    for hand in range(hands):
        high, low, counts = strengths[hand], strengths[hands + hand], scores.counts[hand]
        for lane in range(lanes):
            first = uint16(winners[lane] * (high[lane] == best[lane]))
            second = uint16(low_winners[lane] * (low[lane] == best_low[lane]))
            columns[lane] = first * (hands + 1) + (second if best_low[lane] else first)
        for lane in range(lanes):
            counts[columns[lane]] += weights[lane]


@helper
def _share_whole(strengths: Array, weights: Array, lanes: int, scores: Scores) -> None:
    """Counts a whole pot. Each of `n` winners is counted in column `n - 1`."""
    counts, best, winners, hands = (
        scores.counts,
        scores.best[0],
        scores.winners[0],
        len(scores.counts),
    )
    for hand in range(hands):
        row, won = strengths[hand], int32(0)
        for lane in range(lanes):
            alone = (row[lane] == best[lane]) & (winners[lane] == uint16(1))
            won = int32(won + int16(weights[lane] & -int16(alone)))
        counts[hand, 0] += won
    split = scores.listed[1, : _list_split_lanes(winners, lanes, scores.is_split, scores.listed)]
    for hand in range(hands):
        row, shares = strengths[hand], counts[hand]
        for lane in split:
            shares[uint16(winners[lane] - 1)] += weights[lane] * (row[lane] == best[lane])


@helper
def _list_split_lanes(winners: Array, lanes: int, is_split: Array, listed: Array) -> int:
    """Lists the lanes with a tie, and returns how many. Ties are rare, so it tests 8 at once."""
    for lane in range(LANES):
        is_split[lane] = uint8(winners[lane] > uint16(1))
    is_split[lanes:] = 0
    eights, busy, split = is_split.view(uint64), listed[0], listed[1]
    found = count = uint64(0)
    for eight in range(LANES // 8):
        busy[found] = eight
        found += uint64(eights[eight] != 0)
    for eight in busy[:found]:
        for offset in range(8):
            split[count] = at = uint16(8 * eight + offset)
            count += uint64(is_split[at])
    return int(count)
