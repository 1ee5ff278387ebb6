"""The task of Project Euler 54: counting the lines that the first hand wins."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, cycle, islice
from typing import Self

from more_itertools import chunked

from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.solver import Showing, Solver
from handrank.tutoring.output.totals import Place, numbers_in, total_at
from handrank.tutoring.output.verdicts import verdicts_in
from handrank.tutoring.tasks.refereeing import Refereeing
from handrank.tutoring.tasks.task import FEW_LINES, Answered, Ask

_LINES = 1000
"""As many as Euler's file has. Some programs read exactly so many."""
_TRIES_FOR_A_LINE = 1000
_FILLERS = 3


class Counting(Refereeing):
    wanted, usual_lines = "how many lines the first hand wins", _LINES
    only_clear = True
    place: Place | None = None
    """Where the program prints its count."""

    def line(self, item: Showing) -> str:
        cards = " ".join(map(self.game.deck.write, item))
        return cards.replace("T", self._ten).upper()

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[Showing]]:
        """As in Euler's file, no line is a tie or has a card twice.

        After the first input, one side wins every line, so that wrong verdicts can't cancel out.
        """
        right = Solver(self.game)
        matchups = chain.from_iterable(super().inputs(parts, seed))
        clear = filter(None, map(comparisons_of(self.game).made_clear, matchups))
        wins = [sorted(pair, key=right.strength, reverse=True) for pair in clear]
        # The count stands out from other numbers, and the lines at each end are among the wins.
        yield [
            pair if number < FEW_LINES or number % 8 in (2, 5, 7) else pair[::-1]
            for number, pair in enumerate(islice(cycle(wins), _LINES))
        ]
        for some in chunked(wins, _LINES):
            for step in 1, -1:
                yield [pair[::step] for pair in islice(cycle(some), _LINES)]

    def by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[Showing],
        output: str,
        ask: Callable[[Self, Sequence[Showing]], str | None],
    ) -> dict[int, Self]:
        """The count is the number nearest to the right one, unless there are only verdicts."""
        right, numbers = self.total(items), numbers_in(output)[::-1]
        if len(items) > FEW_LINES and verdicts_in(output, len(items)):
            numbers = [it for it in numbers[:FEW_LINES] if it.number not in (1, 2, len(items))]
        nearest = min(numbers, key=lambda it: abs((it.number or 0) - right), default=None)
        task = self.for_game(self.game)
        task.place = nearest and nearest.place
        return {0: task}

    def answer_in(self, output: str, items: Sequence[Showing]) -> str | None:
        if not self.place and (verdicts := verdicts_in(output, len(items))):
            return str(sum(line.endswith("1") for line in verdicts.split("\n")))
        return total_at(self.place, output, lambda: self.total(items))

    def expected(self, items: Sequence[Showing], like: str, solver: Solver | None = None) -> str:
        if not solver:
            return str(self.total(items))
        read = solver.reordered(list(range(len(items))))
        return str(sum(solver.winners(items[line]) == (0,) for line in read))

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """Each pair is asked both ways round. Most answers are right, so they come in long runs."""
        right = Solver(self.game)
        steps = [-1 if right.winners(pair) == (1,) else 1 for pair in pairs]
        stronger_first = [pair[::step] for pair, step in zip(pairs, steps, strict=True)]
        wins = _each_win(stronger_first, ask)
        losses = wins and _each_win([pair[::-1] for pair in stronger_first], ask)
        if not (wins and losses):
            return None
        return [step * (a - b) for step, a, b in zip(steps, wins, losses, strict=True)]

    def fillers(self) -> Iterator[Showing]:
        """Yields lines that the second hand wins, since those add nothing to the count."""
        picker = HandPicker(self.game, 0)
        for _ in range(_FILLERS):
            yield sorted(self._matchup(picker), key=Solver(self.game).strength)

    def reads_few_lines(self, filler: Showing, ask: Ask) -> bool:
        """Whether the program counts a short input's wins.

        It may drop the first or last line, but must not count the last again and again.
        """
        win = filler[::-1]
        return ask([filler, win, filler]) == "1" and ask([filler, win]) in ("0", "1")

    def cut(self, answered: Answered) -> list[Answered]:
        return [answered]

    def is_from_an_order(self, answered: Answered) -> bool:
        return answered.got.isdigit() and int(answered.got) <= len(answered.items)

    def allows(self, solver: Solver, answered: Answered, ours: str) -> bool:
        """A mistake that makes a false straight doesn't say how that compares with others."""
        open_lines = sum(self._is_left_open(solver, hands) for hands in answered.items)
        return answered.got.isdigit() and abs(int(answered.got) - int(ours)) <= open_lines

    def _matchup(self, picker: HandPicker) -> Showing:
        made_clear = comparisons_of(self.game).made_clear
        for _ in range(_TRIES_FOR_A_LINE):
            if pair := made_clear(picker.matchup()):
                return pair
        raise InputError(
            f"no two hands of {self.game.name} were found with a winner and no card in common;"
            f" expected {option('layout')} course"
        )


def _each_win(pairs: Sequence[Showing], ask: Ask, count: int | None = None) -> list[int] | None:
    """Returns 1 for each pair that a program counts as a win, and 0 for the others.

    It halves the pairs until the count is all or none. `count` is for these, if it is known.
    """
    if count is None:
        if not (answer := ask(pairs) or "").isdigit():
            return None
        count = int(answer)
    if count in (0, len(pairs)):
        return [int(count > 0)] * len(pairs)
    half = len(pairs) // 2
    if not 0 < count < len(pairs) or not (first := _each_win(pairs[:half], ask)):
        return None
    second = _each_win(pairs[half:], ask, count - sum(first))
    return second and first + second
