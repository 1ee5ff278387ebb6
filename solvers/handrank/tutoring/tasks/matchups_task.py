"""Defines the task of a programming course's exercise: say who wins each matchup of hands.

A *program* is someone's real code, which `ask` runs on some matchups to get its answer. A `Solver`
is a model of one, with any known mistakes that it is given.

An answer has a line for each matchup. The line is a *verdict*, which is `1`, `2` or `tie`. If the
program prints the course's full *report*, each hand's category and best cards come first, with 0
for a ten:

    PAIR 9c 9s Ah Kd 4h; NOTHING Ac Qd 0s 7h 3c; 1

A file's total, for `diagnose` and for an answer key, is how many matchups the first hand wins.
"""

from collections.abc import Iterator, Sequence

from handrank.cards.deck import Cards
from handrank.deals import Player, Spot
from handrank.judging.course import course_ranking
from handrank.judging.showdown.places import show_down
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.mistakes import Mistake
from handrank.tutoring.inputs.coverage import Coverage, matchups_coverage
from handrank.tutoring.inputs.matchups import matchups_to_check, matchups_to_hand_out
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.parsing_mistakes import DROPPED_LINES
from handrank.tutoring.mistakes.readings import in_solvers_order
from handrank.tutoring.mistakes.searching import WinCounts
from handrank.tutoring.mistakes.solver import MatchupHands, Solver
from handrank.tutoring.output.verdicts import verdicts_in
from handrank.tutoring.tasks.task import Answered, Ask, ModelTotals, Proof, Task

FIRST_HAND_ALONE = (0,)
"""A matchup's winners, when its first hand wins outright."""
_SIGN_OF_VERDICTS = {("1", "2"): 1, ("2", "1"): -1}
"""Whether a program ranks a pair's first hand higher (1) or lower (-1), by its verdicts on the pair
and on the pair reversed."""


class MatchupsTask(Task[MatchupHands]):
    """The task of giving a verdict on each matchup."""

    wanted_output = "1, 2 or tie for each line"
    usual_lines = 200
    parsing_mistakes = DROPPED_LINES

    def __init__(self, game: Game, ten: str = "T") -> None:
        """`ten` is how the input writes a ten: `T`, `0` or `10`."""
        super().__init__(game)
        self._ten = ten
        self._board_size = 0 if game.whole_sizes else game.board
        """How many cards at the end of each hand are written once, as the board. There are none
        in a game with `whole_sizes`, such as hold'em, where each hand is written whole."""

    def line(self, item: MatchupHands) -> str:
        """Returns a matchup as a line of input, such as `As Ks 9d 7c 2h; Qd Qc 8s 5h 3c`."""
        return self._spot(item).written(self.game.deck).replace("T", self._ten)

    def hands_in(self, items: Sequence[MatchupHands]) -> list[Cards]:
        return [hand for hands in items for hand in hands]

    def total(self, items: Sequence[MatchupHands]) -> int:
        """Returns how many matchups the first hand wins outright."""
        return sum(self._right_winners(hands) == FIRST_HAND_ALONE for hands in items)

    def _right_winners(self, hands: MatchupHands) -> tuple[int, ...]:
        """Returns the indexes of the hands that `solve` would name as winners."""
        return tuple(show_down(self.game, self._spot(hands)).winners)

    def _spot(self, hands: MatchupHands) -> Spot:
        """Returns a matchup as `solve` takes it: each player's own cards, and any shared board."""
        seat_size = len(hands[0]) - self._board_size
        players = tuple(Player("", tuple(hand[:seat_size])) for hand in hands)  # They are unnamed.
        board = tuple(hands[0][seat_size:])
        return Spot(players, board)

    def coverage(self, items: Sequence[MatchupHands]) -> Coverage:
        """Returns the mistakes that a test file catches and misses, and the lines that it lacks."""
        return matchups_coverage(self.game, items, only_clear=self.only_clear)

    def handouts(
        self, parts: Sequence[Game], lines: int | None, seed: int
    ) -> Iterator[list[MatchupHands]]:
        """Yields an input for each student, without end. `parts` is unused: there is one game."""
        return matchups_to_hand_out(
            self.game, lines, self.usual_lines, seed, self._deal_matchup, only_clear=self.only_clear
        )

    def _deal_matchup(self, dealer: HandDealer) -> MatchupHands:
        """Returns a random matchup to fill up a handout. A subclass may allow only some."""
        return dealer.matchup()

    def total_name(self, part: int) -> str:
        """Returns the heading of the totals in an answer key, which is the same for any `part`."""
        return "wins"

    def model_totals(self, items: Sequence[MatchupHands]) -> ModelTotals:
        """Returns a function that quickly counts the first hand's wins under any given mistakes."""
        return WinCounts(self.game, items).with_mistakes

    def proof(self, items: Sequence[MatchupHands], right: Solver, wrong: Solver) -> Proof | None:
        """Returns the first line that shows the wrong solver's mistake, or None if none does.

        The solver either gets that line's winner wrong, or drops it though the first hand wins.
        """
        lines_read = set(wrong.lines_read(len(items)))
        for line, hands in enumerate(items):
            right_winners = right.winners(hands)
            if line not in lines_read and right_winners == FIRST_HAND_ALONE:
                return Proof(
                    [line], "it counts for nothing", "hand 1 wins", wrong_total=0, right_total=1
                )
            wrong_winners = wrong.winners(hands)
            if wrong_winners != right_winners:
                return Proof(
                    [line],
                    _winners_in_words(wrong_winners),
                    _winners_in_words(right_winners),
                    wrong_total=int(wrong_winners == FIRST_HAND_ALONE),
                    right_total=int(right_winners == FIRST_HAND_ALONE),
                )
        return None

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[MatchupHands]]:
        """Yields the inputs to test a program on, first the one aimed at mistakes.

        `parts` is unused, since there is one game.
        """
        return iter(matchups_to_check(self.game, seed, only_clear=self.only_clear))

    def answer_in(self, output: str, items: Sequence[MatchupHands]) -> str | None:
        """Returns a program's verdicts or reports, or None unless there is one for each matchup."""
        return verdicts_in(output, len(items))

    def expected(
        self, items: Sequence[MatchupHands], like: str, solver: Solver | None = None
    ) -> str:
        """Returns the right answer; or if a `solver` is given, the answer with its mistakes.

        It has the same form as `like`, the program's own answer: full reports if that has a `;`,
        and otherwise bare verdicts.
        """
        write_line = self._full_report if ";" in like else self._bare_verdict
        return "\n".join(write_line(hands, solver) for hands in items)

    def _bare_verdict(self, hands: MatchupHands, solver: Solver | None) -> str:
        """Returns the solver's verdict on a matchup, or with no solver, the right one."""
        return _verdict(solver.winners(hands) if solver else self._right_winners(hands))

    def _full_report(self, hands: MatchupHands, solver: Solver | None) -> str:
        """Returns the solver's report on a matchup, or with no solver, the right one."""
        game = self.game
        if solver:
            winners, rungs, best_cards = solver.report(hands)
            categories = [game.rungs[rung].name for rung in rungs]
        else:
            winners = self._right_winners(hands)
            # Sorting as a solver does makes both choose the same cards, where several would do.
            judged = [Hand(game, in_solvers_order(game, cards)) for cards in hands]
            categories = [hand.category for hand in judged]
            best_cards = tuple(hand.best for hand in judged)
        reports = [
            f"{course_ranking(category)} {' '.join(cards).replace('T', '0')}"
            for category, cards in zip(categories, best_cards, strict=True)
        ]
        return "; ".join([*reports, _verdict(winners)])

    def compare_pairs(self, pairs: Sequence[MatchupHands], ask: Ask) -> list[int] | None:
        """Finds how a program ranks each pair: 1 if its first hand is higher, -1 if lower, or 0.

        Each pair is asked both ways round, since some programs give every tie to the same hand. The
        result is None if the program gives no answer.
        """
        lines = [*pairs, *(pair[::-1] for pair in pairs)]
        # A lone pair is run one line at a time, so that no other line can affect the verdict.
        is_direct_question = len(pairs) == 1
        inputs = [[line] for line in lines] if is_direct_question else [lines]
        verdicts = []
        for items in inputs:
            answer = ask(items)
            if answer is None:
                return None
            # In a full report, the verdict comes last.
            verdicts += [line.split("; ")[-1] for line in answer.split("\n")]
        forward = verdicts[: len(pairs)]
        backward = verdicts[len(pairs) :]
        return [_SIGN_OF_VERDICTS.get(both, 0) for both in zip(forward, backward, strict=True)]

    def direct_questions(self, items: Sequence[MatchupHands]) -> Iterator[Sequence[MatchupHands]]:
        """Yields the smallest inputs that test these matchups: each alone, both ways round."""
        for hands in items:
            yield [hands]
            yield [hands[::-1]]

    def split_answer(self, answered: Answered) -> list[Answered]:
        """Returns each matchup with its own line of the answer, as a separate piece of evidence."""
        lines = answered.got.split("\n")
        return [Answered([item], line) for item, line in zip(answered.items, lines, strict=True)]

    def could_explain(self, solver: Solver, answered: Answered, model_answer: str) -> bool:
        """Whether a program could have the solver's mistakes, though they differ on one matchup.

        The categories must be the same as in `model_answer`, which is the solver's. But a mistake
        that sees a false straight, say, doesn't settle which cards are in it, or how it compares
        with another straight.
        """
        [hands] = answered.items
        if self.gist(answered.got) != self.gist(model_answer):
            return False
        *reports, verdict = answered.got.split("; ")
        *model_reports, model_verdict = model_answer.split("; ")
        for hand, report, model_report in zip(hands, reports, model_reports, strict=False):
            if report != model_report and not _leaves_cards_open(solver, hand):
                return False
        return verdict == model_verdict or leaves_winner_open(solver, hands)

    def gist(self, answer: str) -> list[str]:
        """Returns the categories in a report on one matchup. A bare verdict has none.

        All programs with the same mistakes agree on these, even if not on the cards or the winner.
        """
        *reports, _ = answer.split("; ")
        return [report.split()[0] for report in reports]


def _verdict(winners: tuple[int, ...]) -> str:
    """Returns `tie`, or the winner's number from 1, given the indexes of the best hands."""
    return "tie" if len(winners) > 1 else str(winners[0] + 1)


def _winners_in_words(winners: tuple[int, ...]) -> str:
    return "a tie" if len(winners) > 1 else f"hand {winners[0] + 1} wins"


def _leaves_cards_open(solver: Solver, hand: Cards) -> bool:
    """Whether programs with the solver's mistakes could report different best cards for a hand.

    They could if a mistake changes how the hand is read. But a mistake that has a `keeps` function
    says exactly which cards are kept, so then they couldn't.
    """
    if any(isinstance(mistake, Mistake) and mistake.keeps for mistake in solver.mistakes):
        return False
    return solver.judge(hand).is_changed


def leaves_winner_open(solver: Solver, hands: MatchupHands) -> bool:
    """Whether programs with the solver's mistakes could name different winners for a matchup.

    They could if the solver puts all the hands in one category, and sees that category in some
    cards that don't make it. The mistake doesn't say how a false straight, say, breaks a tie.
    """
    categories = {category for category, _ in map(solver.strength, hands)}
    return len(categories) == 1 and any(solver.judge(hand).has_false_category for hand in hands)
