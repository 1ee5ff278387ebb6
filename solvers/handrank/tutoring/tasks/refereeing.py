"""The task of saying who wins each matchup."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from more_itertools import chunked

from handrank.cards.deck import Cards
from handrank.deals import Player, Spot
from handrank.judging.course_steps import course_ranking
from handrank.judging.showdown.places import show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.mistakes import Mistake
from handrank.tutoring.inputs.coverage import Coverage, matchups_coverage
from handrank.tutoring.inputs.matchups import matchups_for
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.misreadings import DROPPED_LINES
from handrank.tutoring.mistakes.readings import in_solvers_order
from handrank.tutoring.mistakes.searching import Mistakes, ModelKeys
from handrank.tutoring.mistakes.solver import Showing, Solver
from handrank.tutoring.output.verdicts import verdicts_in
from handrank.tutoring.tasks.complete_matchups import complete_matchups
from handrank.tutoring.tasks.task import Answered, Ask, ModelTotals, Proof, Task


class Refereeing(Task[Showing]):
    """A file's total is how many the first hand wins."""

    wanted, misreadings, usual_lines = "1, 2 or tie for each line", DROPPED_LINES, 200

    def __init__(self, game: Game, ten: str = "T") -> None:
        """`ten` is how a ten is written."""
        self.game, self._ten = game, ten
        self._board = 0 if game.whole_sizes else game.board

    def line(self, item: Showing) -> str:
        return self._table(item).written(self.game.deck).replace("T", self._ten)

    def hands_in(self, items: Sequence[Showing]) -> list[Cards]:
        return list(chain(*items))

    def coverage(self, items: Sequence[Showing], seed: int = 0) -> Coverage:
        return matchups_coverage(self.game, items, seed, only_clear=self.only_clear)

    def generated(
        self, parts: Sequence[Game], lines: int | None, seed: int
    ) -> Iterator[list[Showing]]:
        return complete_matchups(
            self.game, lines, self.usual_lines, seed, self._matchup, self.only_clear
        )

    def total_name(self, part: int) -> str:
        return "wins"

    def total(self, items: Sequence[Showing]) -> int:
        return sum(show_down(self.game, self._table(hands)).winners == [0] for hands in items)

    def model_totals(self, items: Sequence[Showing]) -> ModelTotals:
        model, starts = (
            ModelKeys(self.game, self.hands_in(items)),
            np.cumsum([0, *map(len, items[:-1])]),
        )

        def totals(mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
            keys = model.of(mistakes)
            firsts, keys[starts] = keys[starts], -1
            wins = firsts > np.maximum.reduceat(keys, starts)
            solver = Solver(self.game, mistakes)
            if any(each in DROPPED_LINES for each in mistakes):
                wins = wins[solver.reordered(list(range(len(items))))]
            yield solver, int(wins.sum())

        return totals

    def proof(self, items: Sequence[Showing], right: Solver, wrong: Solver) -> Proof | None:
        read = set(wrong.reordered(list(range(len(items)))))
        for line, hands in enumerate(items):
            if line not in read and right.winners(hands) == (0,):
                return Proof([line], "it counts for nothing", "hand 1 wins", 0, 1)
            if (theirs := wrong.winners(hands)) != (ours := right.winners(hands)):
                words = ["a tie" if it[1:] else f"hand {it[0] + 1} wins" for it in (theirs, ours)]
                return Proof([line], words[0], words[1], int(theirs == (0,)), int(ours == (0,)))
        return None

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[Showing]]:
        return iter(matchups_for(self.game, seed, self.only_clear))

    def answer_in(self, output: str, items: Sequence[Showing]) -> str | None:
        return verdicts_in(output, len(items))

    def expected(self, items: Sequence[Showing], like: str, solver: Solver | None = None) -> str:
        return "\n".join(self._expected(hands, ";" in like, solver) for hands in items)

    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """It asks both ways round, since some programs give every tie to one side."""
        lines = [*pairs, *(pair[::-1] for pair in pairs)]
        verdicts = []
        for items in chunked(lines, 1) if len(pairs) == 1 else [lines]:
            answer = ask(items)
            if answer is None:
                return None
            verdicts += [line[-1] for line in answer.split("\n")]
        both = zip(verdicts[: len(pairs)], verdicts[len(pairs) :], strict=True)
        return [{("1", "2"): 1, ("2", "1"): -1}.get(each, 0) for each in both]

    def direct_questions(self, items: Sequence[Showing]) -> Iterator[Sequence[Showing]]:
        for hands in items:
            yield [hands]
            yield [hands[::-1]]

    def cut(self, answered: Answered) -> list[Answered]:
        lines = answered.got.split("\n")
        return [Answered([item], got) for item, got in zip(answered.items, lines, strict=True)]

    def allows(self, solver: Solver, answered: Answered, ours: str) -> bool:
        """A mistake that makes a false straight, say, doesn't say which cards that has, or how it
        compares with other straights."""
        [hands], (*our_reports, our_verdict) = answered.items, ours.split("; ")
        judged, (*reports, verdict) = list(map(solver.judge, hands)), answered.got.split("; ")
        keeps = any(isinstance(each, Mistake) and each.keeps for each in solver.mistakes)
        have_cards = (
            a == b or (hand.is_changed and not keeps)
            for a, b, hand in zip(our_reports, reports, judged, strict=False)
        )
        if self.gist(ours) != self.gist(answered.got) or not all(have_cards):
            return False
        return our_verdict == verdict or self._is_left_open(solver, hands)

    def _is_left_open(self, solver: Solver, hands: Showing) -> bool:
        are_alike = len({solver.strength(hand)[0] for hand in hands}) == 1
        return are_alike and any(solver.judge(hand).is_false for hand in hands)

    def gist(self, answer: str) -> list[str]:
        """Returns the categories in a course's report. A bare verdict has none."""
        return [report.split()[0] for report in answer.split("; ")[:-1]]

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

    def _matchup(self, picker: HandPicker) -> Showing:
        return picker.matchup()

    def _table(self, hands: Sequence[Cards]) -> Spot:
        own = len(hands[0]) - self._board
        return Spot(tuple(Player("", tuple(hand[:own])) for hand in hands), tuple(hands[0][own:]))
