"""The two things that a program may be asked: to total bids, and to judge matchups."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, Protocol

from more_itertools import chunked

from handrank.cards.deck import Cards
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.judging.course_steps import course_ranking
from handrank.judging.showdown import show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.layouts import Bid, Player, Table
from handrank.rules.memo import memo_of
from handrank.tutoring.comparisons import comparisons_of
from handrank.tutoring.coverage import bids_coverage, matchups_coverage
from handrank.tutoring.picking import HandPicker
from handrank.tutoring.printouts import Place, numbers_in, verdicts_in
from handrank.tutoring.readings import in_solvers_order
from handrank.tutoring.solver import Showing, Solver

MOST_LINES = 1000
"""As long as a puzzle's input, since some programs have room for no more."""
_MOST_TOTAL = 1 << 31

Ask = Callable[[Sequence[Any]], str | None]
"""Runs the program on some items, and returns its answer."""


class Exercise(Protocol):
    """A kind of task for a program. An *item* is a bid or a matchup. An *answer* is text."""

    game: Game

    def line(self, item: Any) -> str: ...

    def answer_in(self, output: str, items: Sequence[Any]) -> str | None: ...

    def expected(self, items: Sequence[Any], like: str, solver: Solver | None = None) -> str:
        """Returns the right answer, or the solver's if one is given, in the form of `like`."""

    def hands_in(self, items: Sequence[Any]) -> list[Cards]: ...

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """Returns 1 for each pair whose first hand the program puts higher; or 0, or -1."""


class Totalling:
    """The exercise of totalling bids. `place` is where the program prints the total."""

    def __init__(self, game: Game, place: Place | None = None) -> None:
        self.game, self.place = game, place

    def line(self, item: Bid) -> str:
        return f"{self.game.deck.write(item.cards)} {item.amount}"

    def answer_in(self, output: str, items: Sequence[Bid]) -> str | None:
        numbers = numbers_in(output)
        found = next((str(each.number) for each in numbers if each.place == self.place), None)
        # The output may take another form for another input. A right total in it is no accident.
        right = int(self.expected(items, ""))
        is_printed = any(each.number == right and each.part is None for each in numbers[-10:])
        return str(right) if found is None and is_printed else found

    def expected(self, items: Sequence[Bid], like: str, solver: Solver | None = None) -> str:
        return str(solver.total(items) if solver else rank_bids(self.game, items, ignore).total)

    def hands_in(self, items: Sequence[Bid]) -> list[Cards]:
        return [bid.cards for bid in items]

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
        """Most bids are 1. Each other is 1 more than a power, so its rank is one digit of a sum."""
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


def bids_for(parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
    """Yields inputs that decide every part's comparisons and show its mistakes; then random ones.

    The first is as long as a puzzle's. No two hands of one input tie.
    """
    picker, hands = HandPicker(parts[0], seed), list[Cards]()
    for part in parts:
        hands += [bid.cards for bid in bids_coverage(part, [], seed).bids]
        hands += [
            hand for pairs in comparisons_of(part).examples.values() for hand in chain(*pairs)
        ]

    def as_bids(hands: list[Cards], count: int) -> list[Bid]:
        for part in parts:
            strength = memo_of(part).strength
            hands = list({strength(hand): hand for hand in reversed(hands)}.values())[::-1]
        return picker.bids(picker.random.sample(hands[:count], len(hands[:count])))

    for aimed in chunked(dict.fromkeys(map(tuple, hands)), MOST_LINES) if hands else [[]]:
        filled = [*aimed, *(picker.hand() for _ in range(MOST_LINES))]
        yield _telling_parts_apart(parts, as_bids(filled, MOST_LINES))
    for count in 5, 100, MOST_LINES, MOST_LINES:
        yield as_bids([picker.hand() for _ in range(count)], count)
    cards, size = parts[0].deck.cards, parts[0].size
    yield as_bids([picker.random.choices(cards, k=size) for _ in range(MOST_LINES)], MOST_LINES)


def _telling_parts_apart(parts: Sequence[Game], bids: list[Bid]) -> list[Bid]:
    """Gives the highest bids to the hands that rise most from the first part to the last.

    So the parts' totals are far apart, and a wrong total is nearest to the one that was meant.
    """
    if len(parts) == 1:
        return bids
    first, last = (
        {i: n for n, i in enumerate(Solver(it).order(bids))} for it in (parts[0], parts[-1])
    )
    rising = sorted(first, key=lambda index: (last[index] - first[index], bids[index].amount))
    amounts = dict(zip(rising, sorted(bid.amount for bid in bids), strict=True))
    return [Bid(bid.cards, amounts[index]) for index, bid in enumerate(bids)]


class Judging:
    """The exercise of judging matchups. `ten` is how a ten is written for the program."""

    def __init__(self, game: Game, ten: str = "T") -> None:
        self.game, self.ten = game, ten
        self._board = 0 if game.whole_sizes else game.board

    def inputs(self, seed: int) -> Iterator[list[Showing]]:
        """Yields an input that decides every comparison and shows every mistake; then others."""
        picker, comparisons = HandPicker(self.game, seed), comparisons_of(self.game)
        aimed = matchups_coverage(self.game, [], seed, by_winners=True).matchups
        for pairs in comparisons.examples.values():
            aimed += [*pairs[::2], *(pair[::-1] for pair in pairs[1::2])]
        if aimed:
            yield aimed
        for count in 1, 100, 300, 300:
            yield [picker.matchup() for _ in range(count)]
        ladder = comparisons.ladder
        starts = (
            picker.random.sample(range(len(ladder) - 1), min(len(ladder) - 1, 300))
            if ladder
            else []
        )
        near = (comparisons.dealt(picker.random.sample(ladder[at : at + 2], 2)) for at in starts)
        if neighbours := [pair for pair in near if pair]:
            yield list(neighbours)

    def line(self, item: Showing) -> str:
        table, write = self._table(item), self.game.deck.write
        parts = [write(player.cards) for player in table.players]
        line = "; ".join(parts + [f"board: {write(table.board)}"] * bool(table.board))
        return line.replace("T", self.ten)

    def answer_in(self, output: str, items: Sequence[Showing]) -> str | None:
        return verdicts_in(output, len(items))

    def expected(self, items: Sequence[Showing], like: str, solver: Solver | None = None) -> str:
        return "\n".join(self._expected(hands, ";" in like, solver) for hands in items)

    def hands_in(self, items: Sequence[Showing]) -> list[Cards]:
        return list(chain(*items))

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        answer = ask(pairs)
        return (
            None
            if answer is None
            else [{"1": 1, "2": -1}.get(it[-1], 0) for it in answer.split("\n")]
        )

    def _expected(self, hands: Showing, in_full: bool, solver: Solver | None) -> str:
        game, shown = self.game, list[tuple[str, tuple[str, ...]]]()
        if solver and in_full:
            winners, rungs, best = solver.verdict(hands)
            shown += zip((game.rungs[rung].name for rung in rungs), best, strict=True)
        elif solver:
            winners = solver.winners(hands)
        else:
            winners = tuple(show_down(game, self._table(hands)).winners)
            judged = (Hand(game, in_solvers_order(game, each)) for each in hands if in_full)
            shown += [(hand.category, hand.best) for hand in judged]
        verdict = "tie" if len(winners) > 1 else str(winners[0] + 1)
        reports = [
            f"{course_ranking(name)} {' '.join(best).replace('T', '0')}" for name, best in shown
        ]
        return "; ".join([*reports, verdict])

    def _table(self, hands: Sequence[Cards]) -> Table:
        own = len(hands[0]) - self._board
        return Table(tuple(Player("", tuple(hand[:own])) for hand in hands), tuple(hands[0][own:]))
