"""The plain simulator: it runs any rule, and serves jobs too small to repay loading Numba."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from random import Random

from handrank.engine.deal import Deal
from handrank.engine.tally import Tally, Task
from handrank.rules.deck import Cards
from handrank.rules.evaluator import Strength
from handrank.rules.memo import memo_of


class PlainSimulator:
    """`strength` judges a hand; by default, the plain evaluator with its memo."""

    chunk_size = 10_000
    releases_gil = False

    def __init__(self, deal: Deal, strength: Callable[[Cards], Strength] | None = None) -> None:
        self.deal = deal
        self.strength = strength or memo_of(deal.ruleset).strength

    def sample(self, seed: int, chunk: int, trials: int) -> Tally:
        random = Random(f"{seed}/{chunk}")
        draw = random.choices if self.deal.ruleset.deck.endless else random.sample
        return self._tally(draw(self.deal.stock, k=self.deal.slots) for _ in range(trials))

    def counts(self) -> Iterable[Task]:
        deal = self.deal
        if deal.ruleset.deck.endless:
            return [lambda: self._tally(product(deal.stock, repeat=deal.slots))]
        return [lambda: self._tally(_fillings(deal.stock, [size for size, _ in deal.runs]))]

    def _tally(self, fillings: Iterable[Cards]) -> Tally:
        deals, pots = 0, Counter[tuple[int, int]]()
        for filling in fillings:
            strengths = [
                self.strength([card if card >= 0 else filling[~card] for card in hand])
                for hand in self.deal.hands
            ]
            best = max(strengths)
            winners = strengths.count(best)
            for hand, strength in enumerate(strengths):
                if strength == best:
                    pots[hand, winners] += 1
            deals += 1
        return Tally(deals, pots)


def _fillings(stock: Cards, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to take sets of these sizes from the stock."""
    if len(sizes) <= 1:
        yield from combinations(stock, sum(sizes))
        return
    for first in combinations(stock, sizes[0]):
        left = [card for card in stock if card not in first]
        yield from (first + rest for rest in _fillings(left, sizes[1:]))
