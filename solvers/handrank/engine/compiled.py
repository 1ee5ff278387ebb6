"""The compiled simulator: it lays a deal out as arrays, and hands chunks of it to the kernels."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import comb

import numpy as np
from more_itertools import nth_combination_with_replacement

from handrank.engine import kernels
from handrank.engine.deal import Deal
from handrank.engine.tables import CARD_BITS, Array, Tables
from handrank.engine.tally import Tally, Task

# Long enough to hide the cost of starting a chunk, and short enough for Ctrl-C to be prompt.
_HANDS_IN_A_CHUNK = 1 << 22


class CompiledSimulator:
    releases_gil = True

    def __init__(self, deal: Deal, tables: Tables) -> None:
        self.deal = deal
        self.tables = tables
        self.plan = _plan(deal, tables)
        self.chunk_size = _HANDS_IN_A_CHUNK // len(deal.hands)

    def sample(self, seed: int, chunk: int, trials: int) -> Tally:
        seeds = np.random.SeedSequence(seed, spawn_key=(chunk,))
        state = seeds.generate_state(3 * kernels.GENERATORS, np.uint64).reshape(3, -1)
        return self._run(kernels.sample, state, trials)

    def counts(self) -> Iterator[Task]:
        for start in range(0, self.deal.count, self.chunk_size):
            deals = min(self.chunk_size, self.deal.count - start)
            yield partial(self._run, kernels.count, _odometer(self.deal, start), deals)

    def _run(self, kernel: Callable[..., None], state: Array, deals: int) -> Tally:
        hands, lanes, strength = len(self.deal.hands), kernels.LANES, self.tables.strengths.dtype
        block = kernels.Block(
            picks=np.zeros((self.deal.slots, lanes), np.uint8),
            shared_keys=np.zeros(lanes, np.uint64),
            own_keys=np.zeros(lanes, np.uint64),
            flush_lanes=np.zeros(lanes, np.uint16),
            strengths=np.zeros((hands, lanes), strength),
            best=np.zeros(lanes, strength),
            winners=np.zeros(lanes, np.uint16),
        )
        pots = np.zeros((hands, hands + 1), np.int64)
        kernel(self.tables, self.plan, block, state, deals, pots)
        won = {(hand, n): int(pots[hand, n]) for hand, n in np.argwhere(pots).tolist()}
        return Tally(deals, Counter(won))


def _plan(deal: Deal, tables: Tables) -> kernels.Plan:
    # Positions with the same keys are one, so that a card shared out of order is still shared.
    first_with_keys: dict[bytes, int] = {}
    alike = [first_with_keys.setdefault(keys.tobytes(), i) for i, keys in enumerate(tables.keys)]
    held = [{(~card, alike[i]) for i, card in enumerate(hand) if card < 0} for hand in deal.hands]
    shared = set.intersection(*held)
    groups = [sorted(shared), *(sorted(terms - shared) for terms in held)]
    slots, positions = np.array([term for group in groups for term in group]).reshape(-1, 2).T
    known = [[(i, card) for i, card in enumerate(hand) if card >= 0] for hand in deal.hands]
    return kernels.Plan(
        slots=deal.slots,
        endless=deal.ruleset.deck.endless,
        stock_bits=CARD_BITS[deal.stock],
        known_keys=np.array(
            [sum((tables.keys[at] for at in each), tables.start) for each in known]
        ),
        known_bits=np.array([CARD_BITS[[card for _, card in each]].sum() for each in known]),
        spare=np.array([len(hand) - deal.ruleset.size for hand in deal.hands], np.uint32),
        term_slots=slots.astype(np.uint32),
        term_keys=np.ascontiguousarray(tables.keys[positions][:, deal.stock]),
        term_starts=np.cumsum([len(group) for group in groups]),
    )


def _odometer(deal: Deal, index: int) -> Array:
    """The odometer of `kernels.count`, set to the deal with this index."""
    wheels: list[tuple[int, int, bool]] = []
    for size, left in reversed(deal.runs):
        index, place = divmod(index, comb(left, size))
        picks = nth_combination_with_replacement(range(left - size + 1), size, place)
        wheels[:0] = [(pick, left - size, i > 0) for i, pick in enumerate(picks)]
    return np.array(wheels, np.uint8).T.copy()
