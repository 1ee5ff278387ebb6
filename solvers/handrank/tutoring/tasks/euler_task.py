"""Defines the task of Project Euler 54: count the lines that the first hand wins.

A line is two hands in upper case, with only a space between: `AS KS 9D 7C 2H QD QC 8S 5H 3C`. It
is always *clear*: it has a winner, and no card twice. The answer is the count, as text.

A count hides which lines were wrong, and two wrong verdicts may cancel out. So most inputs here put
every winner first, or every winner second. Each error then moves the count the same way.

A *program* is someone's real code, which `ask` runs on some lines to get its answer. A `Solver` is
a model of one, with any known mistakes that it is given. This task has only one *part* to check.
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
"""The length of Euler's own file. Some programs read exactly this many lines."""
_TRIES_FOR_A_LINE = 1000
_FILLERS_TRIED = 3
_NUMBERS_IN_A_SUMMARY = 3
"""If a program prints each line's winner too, its count is sought in this many last numbers."""


class EulerTask(MatchupsTask):
    """The task of counting the matchups that the first hand wins."""

    wanted_output = "how many lines the first hand wins"
    usual_lines = _EULER_LINES
    only_clear = True
    _count_place: NumberPlace | None = None
    """Where in its output the program prints the count, once that is known."""

    def line(self, item: MatchupHands) -> str:
        """Returns a matchup as a line of input. A ten is written as the user asked: T, 0 or 10."""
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

        They have the base class's test matchups, except any that can't be made clear.
        """
        comparisons = comparisons_of(self.game)
        wins = []  # Matchups with the winner first.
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
        """Returns a copy of this task that knows where the program prints its count, as part 0.

        That is learnt from `output`, which the program printed for `items`. The count is taken to
        be the number nearest to the right count; or of several as near, the last. `parts`, `asked`
        and `ask` are unused, since there is only one part.
        """
        right_count = self.total(items)
        numbers = numbers_in(output)
        if len(items) > FEW_LINES and verdicts_in(output, len(items)):
            # The program names each line's winner, as in `1000: player 2`. Those numbers are not
            # its count: 1, 2, and perhaps the number of the last line.
            summary = numbers[-_NUMBERS_IN_A_SUMMARY:]
            numbers = [printed for printed in summary if printed.number not in (1, 2, len(items))]
        task = self.for_game(self.game)
        if numbers:  # A number's value is None if it was printed as `NaN`.
            nearest = min(
                reversed(numbers), key=lambda printed: abs((printed.number or 0) - right_count)
            )
            task._count_place = nearest.place
        return {0: task}

    def answer_in(self, output: str, items: Sequence[MatchupHands]) -> str | None:
        """Returns the count that a program printed, as text, or None if there is none.

        If the program prints only each line's winner, the lines that hand 1 wins are counted here.
        """
        if self._count_place is None:
            verdicts = verdicts_in(output, len(items))
            if verdicts:
                return str(sum(line.endswith("1") for line in verdicts.split("\n")))
        return total_at(self._count_place, output, lambda: self.total(items))

    def expected(
        self, items: Sequence[MatchupHands], like: str, solver: Solver | None = None
    ) -> str:
        """Returns the right count as text; or if a `solver` is given, the count with its mistakes.

        `like`, the program's own answer, is unused, since a count has only one form.
        """
        if not solver:
            return str(self.total(items))
        lines = solver.lines_read(len(items))  # A mistake may drop the first or last line.
        return str(sum(solver.winners(items[line]) == FIRST_HAND_ALONE for line in lines))

    def compare_pairs(self, pairs: Sequence[MatchupHands], ask: Ask) -> list[int] | None:
        """Finds how a program ranks each pair: 1 if its first hand is higher, -1 if lower, or 0.

        It asks with the truly stronger hands first, and then with them second. A program that is
        mostly right then counts nearly all or nearly none, which takes few runs to sort out.
        The result is None if its counts make no sense.
        """
        right = Solver(self.game)
        is_reversed = [right.winners(pair) == (1,) for pair in pairs]  # The second hand wins.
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
        # Each value is 1 for a win, or else 0. A sign is the first hand's less the second hand's.
        return [
            weaker - stronger if reverse else stronger - weaker
            for stronger, weaker, reverse in zip(
                stronger_wins, weaker_wins, is_reversed, strict=True
            )
        ]

    def fillers(self) -> Iterator[MatchupHands]:
        """Yields lines that can pad a short input, for a program that reads exactly 1,000.

        The second hand wins each, so they add nothing to the count.
        """
        dealer = HandDealer(self.game, seed=0)
        for _ in range(_FILLERS_TRIED):
            yield sorted(self._deal_matchup(dealer), key=Solver(self.game).strength)

    def reads_few_lines(self, filler: MatchupHands, ask: Ask) -> bool:
        """Whether the program can count the wins in a short input, so that it needs no padding.

        `filler` is a line that the second hand wins. The program may drop the first or last line,
        so a win at the end may count 0 or 1. But the program must not count that win again and
        again, as it would if it read on past the end.
        """
        win = filler[::-1]
        return ask([filler, win, filler]) == "1" and ask([filler, win]) in ("0", "1")

    def is_from_an_order(self, answered: Answered) -> bool:
        """Whether some ranking of the hands would give the answer that the program `got`.

        Any count from 0 to the number of lines is taken to be possible. Any other answer shows a
        fault that is not in comparing hands.
        """
        return answered.got.isdigit() and int(answered.got) <= len(answered.items)

    def split_answer(self, answered: Answered) -> list[Answered]:
        """Returns the input whole, since a count can't be split among its lines."""
        return [answered]

    def could_explain(self, solver: Solver, answered: Answered, model_answer: str) -> bool:
        """Whether a program could have the solver's mistakes, though their counts differ.

        The mistakes may leave some lines' winners open: one that sees a false straight doesn't
        settle how that compares with another straight. The program's count may differ from the
        solver's, `model_answer`, by one for each such line.
        """
        open_lines = sum(leaves_winner_open(solver, hands) for hands in answered.items)
        return answered.got.isdigit() and abs(int(answered.got) - int(model_answer)) <= open_lines


def _repeat_to_length(matchups: Sequence[MatchupHands]) -> list[MatchupHands]:
    """Repeats or cuts the matchups to the length of Euler's file."""
    return list(islice(cycle(matchups), _EULER_LINES))


def _is_win_in_first_input(line: int) -> bool:
    """Whether the first hand wins the first input's line of this index.

    It wins about three lines in eight, so that the count stands out from other numbers, such as the
    losses. It wins the first few lines and the last (999 % 8 is 7), so that a program that drops a
    line at either end gets the count wrong.
    """
    return line < FEW_LINES or line % 8 in (2, 5, 7)


def _ask_for_wins(
    pairs: Sequence[MatchupHands], ask: Ask, count: int | None = None
) -> list[int] | None:
    """Returns 1 for each pair that a program counts as a win, and 0 for the others.

    A program gives only a count, so the pairs are halved until it counts all or none of them.
    `count` is its count for `pairs`, if that is known already. The result is None if its counts
    make no sense.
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
