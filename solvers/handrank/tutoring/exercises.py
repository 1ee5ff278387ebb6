"""The two things that a program may be asked: to total bids, and to judge matchups."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Protocol

from handrank.cards.deck import Cards
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.judging.course_steps import course_ranking
from handrank.judging.showdown import show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.layouts import Bid, Player, Table
from handrank.tutoring.coverage import bids_coverage, matchups_coverage
from handrank.tutoring.picking import HandPicker
from handrank.tutoring.solver import Showing, Solver, in_solvers_order

_VERDICT = re.compile(
    r"^\s*(?:(?:hand )?([12])(?: wins!?)?|(tie))\s*$", re.IGNORECASE | re.MULTILINE
)
_COURSE = re.compile(r"ranking: *(\w+)\s+- 5 cards used for hand:(.*)")


class Exercise(Protocol):
    """A kind of task for a program. An *item* is a bid or a matchup. An *answer* is text."""

    def inputs(self, seed: int) -> Iterator[Sequence[Any]]:
        """Yields an input that shows every known mistake, and then random inputs."""

    def line(self, item: Any) -> str: ...

    def answer_in(self, output: str) -> str | None: ...

    def expected(self, items: Sequence[Any], like: str, solver: Solver | None = None) -> str:
        """Returns the right answer, or the solver's if one is given, in the form of `like`."""


class Totalling:
    """The exercise of totalling bids."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def inputs(self, seed: int) -> Iterator[list[Bid]]:
        picker = HandPicker(self.game, seed)
        if aimed := bids_coverage(self.game, [], seed).bids:
            yield aimed
        for count in 1, 2, 5, 20, 100, 300, 1000, 1000:
            yield picker.bids([picker.hand() for _ in range(count)])

    def line(self, item: Bid) -> str:
        return f"{self.game.deck.write(item.cards)} {item.amount}"

    def answer_in(self, output: str) -> str | None:
        numbers = re.findall(r"(?<![0-9.])[0-9]+(?![0-9]|\.[0-9])", output[-10_000:])
        return (numbers[-1].lstrip("0") or "0") if numbers else None

    def expected(self, items: Sequence[Bid], like: str, solver: Solver | None = None) -> str:
        return str(solver.total(items) if solver else rank_bids(self.game, items, ignore).total)


class Judging:
    """The exercise of judging matchups. `ten` is how a ten is written for the program."""

    def __init__(self, game: Game, ten: str = "T") -> None:
        self.game, self.ten = game, ten
        self._board = 0 if game.whole_sizes else game.board

    def inputs(self, seed: int) -> Iterator[list[Showing]]:
        picker = HandPicker(self.game, seed)
        if aimed := matchups_coverage(self.game, [], seed, by_winners=True).matchups:
            yield aimed
        for count in 1, 10, 100, 200, 200:
            yield [picker.matchup() for _ in range(count)]

    def line(self, item: Showing) -> str:
        table, write = self._table(item), self.game.deck.write
        parts = [write(player.cards) for player in table.players]
        line = "; ".join(parts + [f"board: {write(table.board)}"] * bool(table.board))
        return line.replace("T", self.ten)

    def answer_in(self, output: str) -> str | None:
        """Returns a line for each verdict. For a course's report, it has both hands' results
        too."""
        verdicts = [number or "tie" for number, _ in _VERDICT.findall(output)]
        hands = [
            f"{ranking} {' '.join(cards.split())}" for ranking, cards in _COURSE.findall(output)
        ]
        if hands and len(hands) == 2 * len(verdicts):
            verdicts = list(map("; ".join, zip(hands[::2], hands[1::2], verdicts, strict=True)))
        return "\n".join(verdicts) or None

    def expected(self, items: Sequence[Showing], like: str, solver: Solver | None = None) -> str:
        return "\n".join(self._expected(hands, ";" in like, solver) for hands in items)

    def _expected(self, hands: Showing, in_full: bool, solver: Solver | None) -> str:
        game = self.game
        if solver:
            winners, rungs, best = solver.verdict(hands)
            shown = [
                (game.rungs[rung].name, cards) for rung, cards in zip(rungs, best, strict=True)
            ]
        else:
            winners = tuple(show_down(game, self._table(hands)).winners)
            judged = (Hand(game, in_solvers_order(game, each)) for each in hands if in_full)
            shown = [(hand.category, hand.best) for hand in judged]
        verdict = "tie" if len(winners) > 1 else str(winners[0] + 1)
        reports = [
            f"{course_ranking(name)} {' '.join(best).replace('T', '0')}" for name, best in shown
        ]
        return "; ".join(reports * in_full + [verdict])

    def _table(self, hands: Sequence[Cards]) -> Table:
        own = len(hands[0]) - self._board
        return Table(tuple(Player("", tuple(hand[:own])) for hand in hands), tuple(hands[0][own:]))


def mostly_explains(answer: str, got: str, right: str) -> bool:
    """Whether `answer` has at least half of the wrong lines of `got`.

    A line counts if its rankings and verdict are wrong in the same way, even with other best cards.
    """
    explained = []
    for lines in zip_longest(*map(str.splitlines, (answer, got, right)), fillvalue=""):
        ours, theirs, truth = (re.sub(r" \w[cdhs]\b", "", line) for line in lines)
        if lines[1] != lines[2]:
            explained.append(lines[0] == lines[1] or ours == theirs != truth)
    return 2 * sum(explained) >= len(explained)
