"""The task of totalling bids."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise, permutations, starmap
from operator import mul
from threading import Lock
from typing import Self

from more_itertools import all_unique, chunked, one

from handrank.cards.deck import Cards
from handrank.deals import Bid, Bids
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.rules.game import Game, cached_in_game
from handrank.tutoring.inputs.bids import bids_for
from handrank.tutoring.inputs.coverage import Coverage, bids_coverage
from handrank.tutoring.mistakes.bid_totals import BidTotals
from handrank.tutoring.mistakes.searching import singles
from handrank.tutoring.mistakes.solver import TIE_RULES, Showing, Solver, mistakes_of
from handrank.tutoring.output.totals import Place, numbers_in, total_at, totals_by_part
from handrank.tutoring.tasks.complete_bids import complete_bids
from handrank.tutoring.tasks.task import Answered, Ask, ModelTotals, Proof, Task

_MOST_TOTAL, _MOST_LINES_PERMUTED, _PAIRS_TO_TELL_PARTS = 1 << 31, 6, 3
_FrozenBids = tuple[tuple[Cards, int], ...]


class Totalling(Task[Bid]):
    wanted, tie_rules, tells_much = "its total, as a whole number", TIE_RULES, True
    place: Place | None = None
    """Where the program prints the total."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._searching = Lock()
        """A lock that all copies of the task share, so that only one of `grade`'s threads works out
        the totals that known mistakes give."""

    def line(self, item: Bid) -> str:
        return f"{_written(self.game, tuple(item.cards))} {item.amount}"

    def hands_in(self, items: Sequence[Bid]) -> list[Cards]:
        return [bid.cards for bid in items]

    def coverage(self, items: Sequence[Bid], seed: int = 0) -> Coverage:
        return bids_coverage(self.game, items, seed)

    def generated(self, parts: Sequence[Game], lines: int | None, seed: int) -> Iterator[list[Bid]]:
        return complete_bids(parts, lines, self.usual_lines, seed)

    def total_name(self, part: int) -> str:
        return f"part{part + 1}"

    def total(self, items: Sequence[Bid]) -> int:
        return _right_total(self.game, _frozen(items))

    def model_totals(self, items: Sequence[Bid]) -> ModelTotals:
        return BidTotals(self.game, items).of

    def proof(self, items: Sequence[Bid], right: Solver, wrong: Solver) -> Proof | None:
        """It is the last line, the first, or two that are neighbours in the right order."""
        has_first = 0 in wrong.reordered(list(range(len(items))))
        ends = [[len(items) - 1 if has_first else 0]]
        for lines in chain(ends, map(sorted, pairwise(right.order(items)))):
            bids = [items[line] for line in lines]
            if (right.order(bids), right.total(bids)) != (wrong.order(bids), wrong.total(bids)):
                words = self._ranks_in_words(bids, wrong), self._ranks_in_words(bids, right)
                return Proof(lines, *words, wrong.total(bids), right.total(bids))
        return None

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
        return bids_for(parts, seed)

    def by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[Bid],
        output: str,
        ask: Callable[[Self, Sequence[Bid]], str | None],
    ) -> dict[int, Self]:
        rights = {part: self.for_game(game).total(items) for part, game in enumerate(parts)}
        most = sum(rank * it for rank, it in enumerate(sorted(bid.amount for bid in items), 2))
        totals = totals_by_part(numbers_in(output), rights, range(most // 4, most + 1))
        if len(asked) == 1 == len(totals):
            totals = {asked[0]: one(totals.values())}
        elif total := totals.pop(None, None):
            probe = partial(ask, self._at(self.game, total.place))
            totals[self._part_meant(parts, items, total.number or 0, probe)] = total
        places = {part: total.place for part, total in totals.items() if part is not None}
        return {part: self._at(parts[part], places.get(part)) for part in asked or places or [0]}

    def answer_in(self, output: str, items: Sequence[Bid]) -> str | None:
        return total_at(self.place, output, lambda: self.total(items))

    def expected(self, items: Sequence[Bid], like: str, solver: Solver | None = None) -> str:
        """Equal hands may be ranked either way, so `like` is right if some order gives it."""
        if solver:
            return str(solver.total(items))
        if like == (right := str(self.total(items))) or not like:
            return right
        has_ties = len(set(map(Solver(self.game).strength, self.hands_in(items)))) < len(items)
        others = (Solver(self.game, (), rule).total(items) for rule in TIE_RULES)
        return like if has_ties and like in map(str, others) else right

    def is_from_an_order(self, answered: Answered) -> bool:
        amounts = [bid.amount for bid in answered.items]
        totals = (sum(map(mul, it, amounts)) for it in permutations(range(1, len(amounts) + 1)))
        return len(amounts) > _MOST_LINES_PERMUTED or answered.got in map(str, totals)

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """Hands that it takes for equal change places when the file is reversed."""
        hands = list(dict.fromkeys(map(tuple, chain(*pairs))))
        ranks = self._ranks(hands, ask)
        again = ranks and self._ranks(hands[::-1], ask)
        if not (ranks and again):
            return None
        signs = (sum(it[tuple(a)] > it[tuple(b)] for it in (ranks, again)) - 1 for a, b in pairs)
        return list(signs)

    def direct_questions(self, items: Sequence[Bid]) -> Iterator[Sequence[Bid]]:
        """Yields each two bids that are neighbours in the right order, each way round.

        Any wrong order exchanges at least one such pair.
        """
        if len(items) == 1:
            yield items
        for weak, strong in pairwise(items[line] for line in Solver(self.game).order(items)):
            yield [weak, strong]
            yield [strong, weak]

    def _ranks(self, hands: list[tuple[int, ...]], ask: Ask) -> dict[Cards, int] | None:
        """Returns the rank that the program gives each hand, by decoding its totals.

        With three hands, the bids are 1 + 1, 1 + 4 and 1 + 16. The 1s add 1 + 2 + 3, whatever the
        order. What is left of the total, written in base 4, has a digit for each hand's rank.
        """
        base, found = len(hands) + 1, dict[Cards, int]()
        at_once = max(n for n in range(1, base) if n == 1 or 2 * base**n < _MOST_TOTAL)
        for these in chunked(hands, at_once):
            extras = {hand: base**power for power, hand in enumerate(these)}
            answer = ask([Bid(hand, 1 + extras.get(hand, 0)) for hand in hands])
            if answer is None or not answer.isdigit():
                return None
            digits = int(answer) - base * (base - 1) // 2
            found |= {hand: digits // extra % base for hand, extra in extras.items()}
            if not 0 < digits < base ** len(these) or 0 in found.values():
                return None
        return found if all_unique(found.values()) else None

    def _ranks_in_words(self, bids: list[Bid], solver: Solver) -> str:
        read = list(map(Bid, self.hands_in(bids), solver.amounts([it.amount for it in bids])))
        order = enumerate(solver.order(bids), 1)
        ranks = (f"rank {rank} for {self.line(read[i])}" for rank, i in order if i < len(read))
        return f"{', '.join(ranks) or 'it counts for nothing'}, with no other lines"

    def _at(self, game: Game, place: Place | None) -> Self:
        task = self.for_game(game)
        task.place = place
        return task

    def _part_meant(self, parts: Sequence[Game], bids: Sequence[Bid], got: int, ask: Ask) -> int:
        """Returns the index of the part that a wrong total with no label is most likely for."""
        if len(parts) == 1:
            return 0
        with self._searching:
            known = [_known_totals(game, _frozen(bids)) for game in parts]
        for totals in zip(*known, strict=True):
            if fitting := [part for part, each in enumerate(totals) if got in each]:
                return fitting[0]
        # Otherwise, ask it about hands that the parts put in different orders.
        solvers = list(map(Solver, parts))
        pairs = (pair for pair in chunked(self.hands_in(bids), 2) if len(pair) == 2)
        telling = (pair for pair in pairs if len({it.winners(pair) for it in solvers}) > 1)
        asked = list(islice(telling, _PAIRS_TO_TELL_PARTS))
        signs = (asked and self.compared(asked, ask)) or []

        def fit(solver: Solver) -> tuple[int, int]:
            ours = (1 if solver.winners(pair) == (0,) else -1 for pair in asked)
            return sum(map(mul, ours, signs)), -abs(solver.total(bids) - got)

        return solvers.index(max(solvers, key=fit))


def _frozen(bids: Sequence[Bid]) -> _FrozenBids:
    return tuple([(tuple(cards), amount) for cards, amount in bids])


# A class's programs all get the same inputs, so these three keep their results.
@cached_in_game(1 << 15)
def _written(game: Game, cards: Cards) -> str:
    return game.deck.write(cards)


@cached_in_game(128)
def _right_total(game: Game, bids: _FrozenBids) -> int:
    return rank_bids(game, Bids.of(starmap(Bid, bids)), ignore).total


@cached_in_game(1)
def _known_totals(game: Game, bids: _FrozenBids) -> list[set[int]]:
    """Returns the totals that the game's own mistakes give; and those that any one mistake does."""
    search = BidTotals(game, list(starmap(Bid, bids)))
    return [
        {total for mistakes in candidates for _, total in search.of(mistakes)}
        for candidates in ([*zip(mistakes_of(game))], singles(game))
    ]
