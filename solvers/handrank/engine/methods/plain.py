"""The method that judges one deal at a time, in Python.

It runs any rule, and needs no lookup tables, so it is also the quickest for a small job.

Each unknown card is a numbered *slot*, and the *stock* is the cards that are left to fill the
slots. A deal is given here as its *filling*: the card in each slot, with the ranges' slots first.
A pot has two *halves* in a game such as hi-lo, and otherwise one. A hand's *claim* is what it wins
in one deal, such as the whole pot, and its *level* is its category or its score.
"""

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
from handrank.engine.tally import Tally
from handrank.rules.evaluator import Strength, level_of
from handrank.rules.memo import memo_of
from handrank.rules.pots import WHOLE, Claim, claims, outcome_in

if TYPE_CHECKING:
    from handrank.engine.kernels.dealing_steps import DealSource

_HANDS_IN_A_CHUNK = 20_000

WeightedFilling = tuple[float, tuple[int, ...]]
"""A deal's weight, and its filling."""


class Plain:
    """Samples a job with `chunk_size` and `sample`, or counts it with `chunks` and `count`."""

    compiled = False

    def __init__(self, job: Job) -> None:
        self._job = job
        self._space = job.space
        cost_per_deal = len(job.space.hands) * job.space.cost_per_hand
        self._most_deals = _HANDS_IN_A_CHUNK // cost_per_deal + 1
        """The size of a chunk, which is at least one deal, however costly."""

    def chunk_size(self, trials: int) -> int:
        """Returns how many deals should make a chunk, in a sample of `trials` deals."""
        # The planner may give a brief job to either this method or the kernels. So it is cut up as
        # the kernels would cut it, and one seed gives the same sample with both.
        is_brief = costs.in_python(self._space, trials) <= costs.LOAD_SECONDS
        return self._source.sample_chunk_size(trials) if is_brief else self._most_deals

    def sample(self, chunk: Sample) -> Tally:
        """Returns the tally of one chunk of random deals."""
        batches = self._source.random_deals(chunk).batches()
        return self._tally(filling for cards in batches for filling in cards.T.tolist())

    @cached_property
    def _source(self) -> "DealSource":
        """The kernels' source of random deals. It needs NumPy, so only a sample imports it."""
        from handrank.engine.kernels.dealing_steps import DealSource

        return DealSource(self._space)

    def chunks(self) -> Iterator[list[WeightedFilling]]:
        """Cuts an exact count into lists of deals, which together have every deal once."""
        return chunked(self._every_deal(), self._most_deals)

    def count(self, chunk: list[WeightedFilling]) -> Tally:
        """Returns the tally of one of the `chunks`, in which each deal counts for its weight."""
        # Deals of one weight are counted together, so that few fractions need be multiplied.
        total = Tally()
        weight_of = itemgetter(0)
        for weight, deals in groupby(sorted(chunk, key=weight_of), weight_of):
            total += self._tally(filling for _, filling in deals).weighted(weight)
        return total

    def _every_deal(self) -> Iterator[WeightedFilling]:
        """Yields every deal: each way to deal the ranges, with each way to fill the other slots."""
        space = self._space
        if space.game.deck.endless:  # As with dice, a card that is dealt can be dealt again.
            for filling in product(space.stock, repeat=space.slot_count):
                yield 1, filling
            return
        # A draw is a set of slots whose order doesn't matter, such as the rest of the board.
        sizes = [draw.size for draw in space.draws]
        for weight, places in self._range_deals():
            in_ranges = tuple([space.stock[place] for place in places])
            cards_left = space.stock.copy()
            for place in sorted(places, reverse=True):
                del cards_left[place]
            for rest in _ways_to_draw(cards_left, sizes):
                yield weight, in_ranges + rest

    def _range_deals(self) -> Iterator[tuple[float, list[int]]]:
        """Yields each legal deal of the ranges: its weight, and its cards' places in the stock."""
        if not self._space.ranges:
            yield 1.0, []
            return
        for weight, deals in self._space.ranges.by_weight(_HANDS_IN_A_CHUNK):
            for places in deals.tolist():
                yield weight, places

    def _tally(self, fillings: Iterable[Cards]) -> Tally:
        """Judges the deals, and counts whatever the job wants."""
        job = self._job
        game = self._space.game
        deals = 0
        sole_wins = [0] * len(self._space.hands)
        other_claims: Counter[tuple[int, Claim]] = Counter()
        levels: Counter[tuple[int, Any]] = Counter()
        outcomes: Counter[tuple[int, ...]] = Counter()
        for halves in self._strengths(fillings):
            deals += 1
            highs = halves[0]
            best = max(highs)
            # Most deals have one winner, and `claims` would take several times as long to say so.
            if len(halves) == 1 and highs.count(best) == 1:
                sole_wins[highs.index(best)] += 1
            else:
                other_claims.update(claims(halves).items())
            if job.orders:  # Side pots need to know who is ahead of whom, as well as who is best.
                outcomes[outcome_in(job.orders, halves)] += 1
            if job.wants == STRENGTHS:
                levels.update(enumerate(highs))
            elif job.wants == LEVELS:
                levels.update(enumerate([level_of(game, strength) for strength in highs]))

        claims_by_hand = [Counter[Claim]({WHOLE: wins}) for wins in sole_wins]
        for (hand, claim), count in other_claims.items():
            claims_by_hand[hand][claim] += count
        tally = Tally.of_claims(deals, deals, claims_by_hand)
        for (hand, level), count in levels.items():
            tally.levels.setdefault(hand, {})[level] = count
        tally.outcomes.update(outcomes)
        return tally

    def _strengths(self, fillings: Iterable[Cards]) -> Iterator[list[list[Strength]]]:
        """Yields, for each deal, the strengths by half of the pot and hand."""
        space = self._space
        judges = [memo_of(half).strength for half in space.game.halves]
        board_sizes = [space.board_size] * len(space.hands)
        every_card = list(range(space.game.deck.card_codes))
        for filling in fillings:
            # A known card is its own index in this list. Slot `s` is written `~s`, which is an
            # index from the end. So one lookup serves both, with no test in this hot loop.
            card_at = [*every_card, *filling[::-1]].__getitem__
            hands = [list(map(card_at, hand)) for hand in space.hands]
            yield [list(map(judge, hands, board_sizes)) for judge in judges]


def _ways_to_draw(cards: Cards, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Yields every way to take sets of these sizes from the cards, one set after another.

    >>> list(_ways_to_draw([7, 8, 9], sizes=[1, 2]))
    [(7, 8, 9), (8, 7, 9), (9, 7, 8)]
    """
    if len(sizes) <= 1:
        yield from combinations(cards, sum(sizes))
        return
    for first_set in combinations(cards, sizes[0]):
        cards_left = list(cards)
        for card in first_set:
            cards_left.remove(card)
        for rest in _ways_to_draw(cards_left, sizes[1:]):
            yield first_set + rest
