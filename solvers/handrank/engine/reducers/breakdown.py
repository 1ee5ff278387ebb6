"""Breaking deals down by what each seat holds and by the next card, or by the flop, in NumPy."""

from collections.abc import Sequence

import numpy as np

from handrank.engine.abilities import runs_compiled
from handrank.engine.breakdown_sums import Entries, Piece, combo_count, combo_numbers, flop_count
from handrank.engine.job import FLOPS, Job
from handrank.engine.kernels.dealer import Dealing
from handrank.engine.strengths import scored
from handrank.engine.tally import amount, amounts
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.pots import every_claim, share

_HANDS_IN_A_CHUNK, _PLAIN_HANDS_IN_A_CHUNK = 1 << 17, 1 << 12


class Breakdown:
    keeps_deals = True

    def __init__(self, job: Job) -> None:
        self.space, self.compiled, hands = job.space, runs_compiled(job.space), len(job.space.hands)
        self.most_deals = (_HANDS_IN_A_CHUNK if self.compiled else _PLAIN_HANDS_IN_A_CHUNK) // hands
        self._claims = every_claim(hands, is_split=bool(job.space.game.second_half))
        self._by_flop = job.wants == FLOPS
        self._shares = np.array(list(map(share, self._claims)))

    def tally(self, dealing: Dealing, weights: Array | float) -> Piece:
        slots, weights = np.hstack(list(dealing.blocks())), np.full(dealing.deals, weights)
        space, game, codes = self.space, self.space.game, self.space.game.deck.card_codes
        hands = [
            np.array([slots[~c] if c < 0 else np.full(len(weights), c, np.uint8) for c in hand])
            for hand in space.hands
        ]
        (highs, levels), *others = (scored(half, hands, space.board) for half in game.halves)
        piece = Piece(len(weights), amount(weights.sum()))
        sets = space.flop_slots(dealing.is_sample) if self._by_flop else []
        flops = [multisets.number_of(codes, slots[list(each)]) for each in sets]
        for seat, claims in enumerate(_claims_of(highs, *(lows for lows, _ in others))):
            for claim, count in zip(self._claims, np.bincount(claims, weights), strict=False):
                if count and any(claim):
                    piece.pots[seat, claim] = amount(count)
            piece.levels[seat] = amounts(levels.counted(highs[seat], weights))
            shares = self._shares.take(claims)
            sums = weights, weights * shares, shares * shares
            if self._by_flop:
                piece.by_flop.append(_entries(flops, flop_count(space), sums))
                continue
            numbers = combo_numbers(space, seat, slots[space.slots_of(seat)])
            piece.by_holding.append(_entries([numbers], combo_count(space, seat), sums))
            piece.by_next.append(_entries(list(slots[space.next_slots]), codes, sums))
        return piece


def _claims_of(highs: list[Array], lows: list[Array] | None = None) -> list[Array]:
    """Returns each seat's claim in each deal, as an index into `every_claim`."""
    if lows is None:
        return _sharers(highs)
    base, is_divided = len(highs) + 1, np.any(lows, axis=0)
    return [
        np.where(is_divided, high * base + low, base * base + high)
        for high, low in zip(_sharers(highs), _sharers(lows), strict=True)
    ]


def _sharers(strengths: list[Array]) -> list[Array]:
    """Returns how many seats win with each, or 0 where it loses."""
    wins = strengths == np.max(strengths, axis=0)
    return list(wins * wins.sum(axis=0, dtype=np.int32))


def _entries(columns: list[Array], width: int, sums: Sequence[Array]) -> Entries:
    """Adds `sums` at each of the `columns`. A narrow array's are added up here, on this thread."""
    if len(columns) == 1 and width > len(columns[0]):
        return Entries(columns[0], sums)
    if width == 1:
        return Entries(np.arange(1), [row.sum(keepdims=True) for row in sums])
    totals = np.zeros((len(sums), width))
    for each in columns:
        indexes = each.astype(np.intp)
        totals += [np.bincount(indexes, row, width) for row in sums]
    return Entries(np.arange(width), list(totals))
