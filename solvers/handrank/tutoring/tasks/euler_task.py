"""Defines the task of Project Euler 54: count the lines that the first hand wins.

A line is two hands in upper case, with nothing between them: `AS KS 9D 7C 2H QD QC 8S 5H 3C`. It
is always *clear*: it has a winner, and no card twice. The answer is the count, as text.

A count hides which lines were wrong, and two wrong verdicts may cancel out. So most inputs here put
every winner first, or every winner second. Each error then moves the count the same way.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Self

from more_itertools import chunked

from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.solver import MatchupHands, Solver
from handrank.tutoring.output.totals import NumberPlace, numbers_in, total_at
from handrank.tutoring.output.verdicts import verdicts_in
from handrank.tutoring.tasks.matchups_task import FIRST_HAND_ALONE, MatchupsTask, leaves_winner_open
from handrank.tutoring.tasks.task import FEW_LINES, Answered, Ask

_EULER_LINES = 1000
"""The length of Euler's own file. Some programs read exactly so many lines."""
_TRIES_FOR_A_LINE = 1000
_FILLERS_TRIED = 3
_NUMBERS_IN_A_SUMMARY = 3
"""If a program prints a verdict for each line, any count is among its last so many numbers."""


class EulerTask(MatchupsTask):
    """The task of counting the matchups that the first hand wins."""

    wanted_output = "how many lines the first hand wins"
    usual_lines = _EULER_LINES
    only_clear = True
    _count_place: NumberPlace | None = None
    """Where in its output the program prints the count, once that is known."""

    def line(self, item: MatchupHands) -> str:
        cards = " ".join(self.game.deck.write(hand) for hand in item)
        return cards.replace("T", self._ten).upper()

    def _deal_matchup(self, dealer: HandDealer) -> MatchupHands:
        """Returns a random matchup that has a winner, and no card twice."""
        comparisons = comparisons_of(self.game)
        for _ in range(_TRIES_FOR_A_LINE):
            pair = comparisons.make_clear(dealer.matchup())
            if pair:
                return pair
        raise InputError(
            f"no two hands of {self.game.name} were found with a winner and no card in common;"
            f" expected {option('layout')} course"
        )

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[MatchupHands]]:
        """Yields inputs of Euler's length: one of wins and losses, and then all wins or all losses.

        They have the matchups that a course's program would get, as far as those can be made clear.
        """
        comparisons = comparisons_of(self.game)
        wins = []
        for matchups in super().inputs(parts, seed):
            for matchup in matchups:
                pair = comparisons.make_clear(matchup)
                if pair:
                    wins.append(sorted(pair, key=comparisons.strength, reverse=True))
        yield [
            pair if _is_win_in_first_input(line) else pair[::-1]
            for line, pair in enumerate(_repeat_to_length(wins))
        ]
        for some_wins in chunked(wins, _EULER_LINES):
            lines = _repeat_to_length(some_wins)
            yield lines
            yield [pair[::-1] for pair in lines]

    def tasks_by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[MatchupHands],
        output: str,
        ask: Callable[[Self, Sequence[MatchupHands]], str | None],
    ) -> dict[int, Self]:
        """Returns the one task to check, which knows where the program prints its count.

        The count is taken to be the number that is nearest to the right one, or the last of those.
        """
        right_count = self.total(items)
        numbers = numbers_in(output)
        if len(items) > FEW_LINES and verdicts_in(output, len(items)):
            # A verdict's own numbers are no count: 1, 2, and perhaps the number of the last line.
            summary = numbers[-_NUMBERS_IN_A_SUMMARY:]
            numbers = [printed for printed in summary if printed.number not in (1, 2, len(items))]
        task = self.for_game(self.game)
        if numbers:
            nearest = min(
                reversed(numbers), key=lambda printed: abs((printed.number or 0) - right_count)
            )
            task._count_place = nearest.place
        return {0: task}

    def answer_in(self, output: str, items: Sequence[MatchupHands]) -> str | None:
        """Returns the count that a program printed; or if it prints only verdicts, counts those."""
        if self._count_place is None:
            verdicts = verdicts_in(output, len(items))
            if verdicts:
                return str(sum(line.endswith("1") for line in verdicts.split("\n")))
        return total_at(self._count_place, output, lambda: self.total(items))

    def expected(
        self, items: Sequence[MatchupHands], like: str, solver: Solver | None = None
    ) -> str:
        """Returns the right count, or the solver's, as text."""
        if not solver:
            return str(self.total(items))
        lines = solver.lines_read(len(items))
        return str(sum(solver.winners(items[line]) == FIRST_HAND_ALONE for line in lines))

    def compare_pairs(self, pairs: Sequence[MatchupHands], ask: Ask) -> list[int] | None:
        """Asks which pairs the program counts as wins, and returns 1, -1 or 0 for each first hand.

        It asks with the truly stronger hands first, and then with them second. A program that is
        mostly right then counts nearly all or nearly none, which takes few runs to sort out.
        """
        right = Solver(self.game)
        is_reversed = [right.winners(pair) == (1,) for pair in pairs]
        stronger_first = [
            pair[::-1] if reverse else pair
            for pair, reverse in zip(pairs, is_reversed, strict=True)
        ]
        stronger_wins = _ask_for_wins(stronger_first, ask)
        if not stronger_wins:
            return None
        weaker_wins = _ask_for_wins([pair[::-1] for pair in stronger_first], ask)
        if not weaker_wins:
            return None
        return [
            weaker - stronger if reverse else stronger - weaker
            for stronger, weaker, reverse in zip(
                stronger_wins, weaker_wins, is_reversed, strict=True
            )
        ]

    def fillers(self) -> Iterator[MatchupHands]:
        """Yields lines that the second hand wins, since those add nothing to the count."""
        dealer = HandDealer(self.game, seed=0)
        for _ in range(_FILLERS_TRIED):
            yield sorted(self._deal_matchup(dealer), key=Solver(self.game).strength)

    def reads_few_lines(self, filler: MatchupHands, ask: Ask) -> bool:
        """Whether the program counts a short input's wins.

        It may drop the first or last line. But it must not count the last again and again, as a
        program does if it reads on past the end.
        """
        win = filler[::-1]
        return ask([filler, win, filler]) == "1" and ask([filler, win]) in ("0", "1")

    def is_from_an_order(self, answered: Answered) -> bool:
        """Whether the answer could be a count of the input's lines."""
        return answered.got.isdigit() and int(answered.got) <= len(answered.items)

    def split_answer(self, answered: Answered) -> list[Answered]:
        """Returns the input whole, since a count can't be split among its lines."""
        return [answered]

    def could_explain(self, solver: Solver, answered: Answered, model_answer: str) -> bool:
        """Whether the count is off the solver's by no more than the lines that it leaves open.

        A mistake that makes a false straight, say, doesn't settle how that compares with another.
        """
        open_lines = sum(leaves_winner_open(solver, hands) for hands in answered.items)
        return answered.got.isdigit() and abs(int(answered.got) - int(model_answer)) <= open_lines


def _repeat_to_length(matchups: Sequence[MatchupHands]) -> list[MatchupHands]:
    """Repeats or cuts the matchups to the length of Euler's file."""
    return list(islice(cycle(matchups), _EULER_LINES))


def _is_win_in_first_input(line: int) -> bool:
    """Whether the first hand wins the first input's line of this index.

    It wins about three lines in eight, so that the count stands out from other numbers, such as the
    losses. It wins the lines at each end, so that a program that drops one gets the count wrong.
    """
    return line < FEW_LINES or line % 8 in (2, 5, 7)


def _ask_for_wins(
    pairs: Sequence[MatchupHands], ask: Ask, count: int | None = None
) -> list[int] | None:
    """Returns 1 for each pair that a program counts as a win, and 0 for the others.

    It halves the pairs until the count is all or none. `count` is the program's count for `pairs`,
    if that is known already. The result is None if its counts make no sense.
    """
    if count is None:
        answer = ask(pairs)
        if answer is None or not answer.isdigit():
            return None
        count = int(answer)
    if count == 0:
        return [0] * len(pairs)
    if count == len(pairs):
        return [1] * len(pairs)
    if not 0 < count < len(pairs):
        return None
    middle = len(pairs) // 2
    first_half = _ask_for_wins(pairs[:middle], ask)
    if first_half is None:
        return None
    second_half = _ask_for_wins(pairs[middle:], ask, count - sum(first_half))
    if second_half is None:
        return None
    return first_half + second_half
