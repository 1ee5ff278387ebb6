"""The task of totalling bids."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import Self

import numpy as np
from more_itertools import chunked

from handrank.cards.deck import Cards
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tables import Bid
from handrank.tutoring.coverage import Coverage, bids_coverage
from handrank.tutoring.printouts import Place, numbers_in, places_of_totals
from handrank.tutoring.searching import Mistakes, ModelKeys, singles
from handrank.tutoring.solver import TIE_RULES, Showing, Solver, tie_keys
from handrank.tutoring.tasks.bid_inputs import bids_for
from handrank.tutoring.tasks.task import Ask, ModelTotals, Proof, Task

_MOST_TOTAL = 1 << 31


class Totalling(Task[Bid]):
    wanted, tie_rules, tells_much = "its total, as a whole number", TIE_RULES, True
    place: Place | None = None
    """Where the program prints the total."""

    def line(self, item: Bid) -> str:
        return f"{self.game.deck.write(item.cards)} {item.amount}"

    def hands_in(self, items: Sequence[Bid]) -> list[Cards]:
        return [bid.cards for bid in items]

    def coverage(self, items: Sequence[Bid], seed: int = 0) -> Coverage:
        return bids_coverage(self.game, items, seed)

    def total(self, items: Sequence[Bid]) -> int:
        return rank_bids(self.game, items, ignore).total

    def model_totals(self, items: Sequence[Bid]) -> ModelTotals:
        return _ModelTotals(self.game, items).of

    def proof(self, items: Sequence[Bid], right: Solver, wrong: Solver) -> Proof | None:
        """It is the last line, or two that are neighbours in the right order."""
        for lines in chain([[len(items) - 1]], map(sorted, pairwise(right.order(items)))):
            bids = [items[line] for line in lines]
            if right.order(bids) != wrong.order(bids):
                words = self._ranks_in_words(bids, wrong), self._ranks_in_words(bids, right)
                return Proof(lines, *words, wrong.total(bids), right.total(bids))
        return None

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
        return bids_for(parts, seed)

    def by_part(
        self, parts: Sequence[Game], asked: int | None, items: Sequence[Bid], output: str
    ) -> dict[int, Self]:
        places = self._places(parts, asked, items, output)
        tasks = {part: self.for_game(parts[part]) for part in places or [asked or 0]}
        for part, task in tasks.items():
            task.place = places.get(part)
        return tasks

    def answer_in(self, output: str, items: Sequence[Bid]) -> str | None:
        numbers = numbers_in(output)
        found = next((str(each.number) for each in numbers if each.place == self.place), None)
        # The output may take another form for another input. A right total in it is no accident.
        right = self.total(items)
        is_printed = any(each.number == right and each.part is None for each in numbers[-10:])
        return str(right) if found is None and is_printed else found

    def expected(self, items: Sequence[Bid], like: str, solver: Solver | None = None) -> str:
        return str(solver.total(items) if solver else self.total(items))

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """Hands that it takes for equal change places when the file is reversed."""
        hands = list(dict.fromkeys(map(tuple, chain(*pairs))))
        ranks = self._ranks(hands, ask)
        again = ranks and self._ranks(hands[::-1], ask)
        if not (ranks and again):
            return None
        signs = (sum(it[tuple(a)] > it[tuple(b)] for it in (ranks, again)) - 1 for a, b in pairs)
        return list(signs)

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
            if answer is None:
                return None
            digits = int(answer) - base * (base - 1) // 2
            found |= {hand: digits // extra % base for hand, extra in extras.items()}
            if not 0 < digits < base ** len(these) or 0 in found.values():
                return None
        return found

    def _ranks_in_words(self, bids: list[Bid], solver: Solver) -> str:
        ranks = (f"rank {n} for {self.line(bids[i])}" for n, i in enumerate(solver.order(bids), 1))
        return f"{', '.join(ranks) or 'it counts for nothing'}, with no other lines"

    def _places(
        self, parts: Sequence[Game], asked: int | None, bids: Sequence[Bid], output: str
    ) -> dict[int, Place]:
        """Returns where the program prints the total of each part to check."""
        amounts, numbers = sorted(it.amount for it in bids), numbers_in(output)
        rights = {part: self.for_game(game).total(bids) for part, game in enumerate(parts)}
        most = sum(rank * amount for rank, amount in enumerate(amounts, 2))
        places = places_of_totals(numbers, rights, range(most // 4, most + 1))
        if asked is not None:
            place = places.get(asked) or (next(iter(places.values())) if len(places) == 1 else None)
            return {asked: place} if place else {}
        if place := places.get(None):
            got = next(each.number for each in numbers if each.place == place)
            nearest = min(rights, key=lambda part: abs(rights[part] - got))
            fitting = (part for part in rights if _one_mistake_gives(parts[part], bids, got))
            return {next(fitting, nearest): place}
        return {part: place for part, place in places.items() if part is not None}


def _one_mistake_gives(game: Game, bids: Sequence[Bid], got: int) -> bool:
    totals = _ModelTotals(game, bids)
    return any(total == got for mistakes in singles(game) for _, total in totals.of(mistakes))


class _ModelTotals:
    def __init__(self, game: Game, bids: Sequence[Bid]) -> None:
        self._game, self._bids, self._ties = game, bids, cache(self._find_ties)
        self._keys, amounts = ModelKeys(game, [it.cards for it in bids]), [it.amount for it in bids]
        is_small = max(amounts) * len(amounts) ** 2 < 1 << 62
        self._amounts = np.array(amounts, np.int64 if is_small else object)

    def of(self, mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
        """If these mistakes make new ties, there is a total for each way to order them."""
        keys = self._keys.of(mistakes)
        order, ties = _sorted(keys, self._ties(TIE_RULES[0]))
        for rule in TIE_RULES if mistakes and ties > self._right_ties else TIE_RULES[:1]:
            solver = Solver(self._game, mistakes, rule)
            ranked = order if rule == TIE_RULES[0] else _sorted(keys, self._ties(rule))[0]
            if any(isinstance(each, Mistake) and each.ranks for each in mistakes):
                ranked = np.array(solver.reordered(ranked.tolist()), int)
            yield solver, int(self._amounts.take(ranked) @ np.arange(1, len(ranked) + 1))

    @cached_property
    def _right_ties(self) -> int:
        return len(self._bids) - len(np.unique(self._keys.of(())))

    def _find_ties(self, rule: str) -> Array:
        keys = tie_keys(self._game, self._bids, rule)
        return np.array(sorted(range(len(keys)), key=keys.__getitem__))


def _sorted(keys: Array, ties: Array) -> tuple[Array, int]:
    """Returns the keys' indexes from the lowest key, and how many keys equal the one before.

    Equal keys go as their indexes do in `ties`. With a key's place there packed into its low bits,
    NumPy sorts ten times as fast as it finds an order.
    """
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 62:
        keys = np.unique(keys, return_inverse=True)[1]
    packed = np.sort(keys.take(ties) << bits | np.arange(len(keys)))
    repeats = np.count_nonzero(packed[1:] ^ packed[:-1] < 1 << bits)
    return ties.take(packed & (1 << bits) - 1), int(repeats)
