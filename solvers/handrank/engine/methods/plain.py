"""Judging one deal at a time, in Python. It runs any rule, and is the quickest for small jobs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from more_itertools import chunked

from handrank.cards.deck import Cards
from handrank.engine import costs
from handrank.engine.job import LEVELS, STRENGTHS, Job, Sample
from handrank.engine.tally import Amount, Tally
from handrank.rules.evaluator import level_of
from handrank.rules.memo import memo_of
from handrank.rules.pots import WHOLE, Claim, claims, outcome_in

if TYPE_CHECKING:
    from handrank.engine.kernels.dealer import Dealer

_HANDS_IN_A_CHUNK = 20_000

Weighted = tuple[float, tuple[int, ...]]
"""A weight, and cards for the slots."""


class Plain:
    compiled = False

    def __init__(self, job: Job) -> None:
        self.space, self._wants, self._orders = job.space, job.wants, job.orders
        self._most_deals = _HANDS_IN_A_CHUNK // (len(job.space.hands) * job.space.effort_a_hand) + 1

    def chunk_size(self, trials: int) -> int:
        """A brief job is cut up as the kernels would cut it, so that its sample is theirs."""
        is_brief = costs.in_python(self.space, trials) <= costs.LOAD_SECONDS
        return self._dealer.sample_size(trials) if is_brief else self._most_deals

    def sample(self, chunk: Sample) -> Tally:
        blocks = self._dealer.sampling(chunk).blocks()
        return self._tally(filling for cards in blocks for filling in cards.T.tolist())

    @cached_property
    def _dealer(self) -> "Dealer":
        from handrank.engine.kernels.dealer import Dealer

        return Dealer(self.space)

    def chunks(self) -> Iterator[list[Weighted]]:
        return chunked(self._every_deal(), self._most_deals)

    def count(self, chunk: list[Weighted]) -> Tally:
        tallies = (
            self._tally(filling for _, filling in alike).weighted(weight)
            for weight, alike in groupby(sorted(chunk, key=itemgetter(0)), itemgetter(0))
        )
        return sum(tallies, Tally())

    def _every_deal(self) -> Iterator[Weighted]:
        space = self.space
        if space.game.deck.endless:
            yield from ((1, filling) for filling in product(space.stock, repeat=space.slots))
            return
        sizes = [size for size, _ in space.runs]
        for weight, batch in (
            space.ranges.by_weight(_HANDS_IN_A_CHUNK) if space.ranges else [(1.0, None)]
        ):
            for held, left in map(self._held_and_left, [[]] if batch is None else batch.tolist()):
                yield from ((weight, held + rest) for rest in _fillings(left, sizes))

    def _held_and_left(self, places: list[int]) -> tuple[tuple[int, ...], Cards]:
        """Returns the cards at these places in the stock, and the others."""
        stock, left = self.space.stock, self.space.stock.copy()
        for place in sorted(places, reverse=True):
            del left[place]
        return tuple([stock[place] for place in places]), left

    def _tally(self, fillings: Iterable[Cards]) -> Tally:
        deals, pots, levels = 0, Counter[tuple[int, Claim]](), Counter[tuple[int, Any]]()
        space, wins, outcomes = self.space, [0] * len(self.space.hands), Counter[tuple[int, ...]]()
        first, *others = (memo_of(half).strength for half in space.game.halves)
        # Slot `s` is written `~s`, an index from the end. So the filling goes last, reversed.
        deck, boards = list(range(space.game.deck.card_codes)), [space.board] * len(space.hands)
        for filling in fillings:
            card_at = [*deck, *filling[::-1]].__getitem__
            hands = [list(map(card_at, hand)) for hand in space.hands]
            high = list(map(first, hands, boards))
            halves = [high, *[list(map(each, hands, boards)) for each in others]]
            if not others and high.count(best := max(high)) == 1:
                wins[high.index(best)] += 1
            else:
                pots.update(claims(halves).items())
            if self._orders:
                outcomes[outcome_in(self._orders, halves)] += 1
            if self._wants == STRENGTHS:
                levels.update(enumerate(high))
            elif self._wants == LEVELS:
                levels.update(enumerate([level_of(space.game, each) for each in high]))
            deals += 1
        pots.update({(hand, WHOLE): count for hand, count in enumerate(wins) if count})
        by_hand: dict[int, dict[Any, Amount]] = {}
        for (hand, level), count in levels.items():
            by_hand.setdefault(hand, {})[level] = count
        return Tally(deals, deals, {**pots}, by_hand, {**outcomes})


def _fillings(stock: Cards, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to take sets of these sizes from the stock."""
    if len(sizes) <= 1:
        yield from combinations(stock, sum(sizes))
        return
    for first in combinations(stock, sizes[0]):
        left = list(stock)
        for card in first:
            left.remove(card)
        yield from (first + rest for rest in _fillings(left, sizes[1:]))
