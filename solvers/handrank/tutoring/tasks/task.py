"""Defines `Task`: all that the tutor needs to know about one kind of program.

These words are used of every task:

| word   | meaning                                | for bids          | for matchups             |
| ------ | -------------------------------------- | ----------------- | ------------------------ |
| item   | what one line of the input holds       | a `Bid`           | a list of hands          |
| total  | the one number that a whole file gives | sum of rank * bid | the first hand's wins    |
| answer | what a program prints for some items   | the total         | `1`, `2` or `tie` a line |

An answer is always text, in a standard form, so that two answers can be compared. A puzzle may
have several *parts*, which rank the same input by different games. A *direct question* is an input
of just two hands, so that its answer shows how a program ranks them.

A *program* is someone's real code. A `Solver` is a model of one, which makes any known mistakes
that it is given. If the two answer alike, the program probably has those mistakes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, Self, TypeVar

from handrank.cards.deck import Cards
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.inputs.coverage import Coverage
from handrank.tutoring.mistakes.searching import Mistakes
from handrank.tutoring.mistakes.solver import FILE_ORDER, MatchupHands, Solver

FEW_LINES = 3
"""How many of the first input's lines are enough to tell whether a program can read them."""

Item = TypeVar("Item")
Ask = Callable[[Sequence[Any]], str | None]
"""Runs the program on some items, and returns its answer, or None if it gave none."""
ModelTotals = Callable[[Mistakes], Iterator[tuple[Solver, int]]]
"""Takes some mistakes, and yields each model solver that has them, with its total for a file."""


class Answered(NamedTuple):
    """An input, and the answer that a program gave to it."""

    items: Sequence[Any]
    got: str


class Proof(NamedTuple):
    """The fewest lines of a file that come out differently with a mistake.

    `Proof()` stands for a mistake that no few lines show.
    """

    lines: Sequence[int] = ()
    """The lines' indexes among the file's items."""
    wrong: str = ""
    """How the lines come out with the mistake, in words."""
    right: str = ""
    """How they should come out, in words."""
    wrong_total: int = 0
    """The total of a file of just these lines, with the mistake."""
    right_total: int = 0


class Task(ABC, Generic[Item]):
    """One kind of program for one game: its inputs, its answers, and how to question it."""

    wanted_output: str
    """What a program should print, in words that follow "It should print"."""
    usual_lines = 1000
    """The length of an input to hand out."""
    only_clear = False
    """Whether the task's inputs have no tie, and no card twice in a line."""
    tie_rules: Sequence[str] = (FILE_ORDER,)
    """The ways in which a solver might order the hands that it takes for equal."""
    parsing_mistakes: Sequence[Mistake] = ()
    """Mistakes in parsing a file that could change its total, and that the game doesn't list."""
    has_distinctive_total = False
    """Whether different mistakes rarely give the same total. A count of wins has too few values."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def for_game(self, game: Game) -> Self:
        """Returns a copy of this task for another game, such as another part of the puzzle."""
        task = copy(self)
        task.game = game
        return task

    @abstractmethod
    def line(self, item: Item) -> str:
        """Returns an item as a line of input, with no newline."""

    @abstractmethod
    def hands_in(self, items: Sequence[Item]) -> list[Cards]:
        """Returns every hand of these items, in order, without any bids' amounts."""

    @abstractmethod
    def total(self, items: Sequence[Item]) -> int:
        """Returns the right total for a file of these items."""

    # For `audit` and `generate`.

    @abstractmethod
    def coverage(self, items: Sequence[Item]) -> Coverage:
        """Returns the mistakes that a file catches and misses, and the items that it lacks."""

    @abstractmethod
    def handouts(self, parts: Sequence[Game], lines: int | None, seed: int) -> Iterator[list[Item]]:
        """Yields inputs to hand out, without end. In each, `audit` finds nothing lacking.

        `lines` is their length, or None for about `usual_lines`.
        """

    @abstractmethod
    def total_name(self, part: int) -> str:
        """Returns the heading of a part's column in an answer key. `part` counts from 0."""

    # For `diagnose`, which has only a file and someone's total for it.

    @abstractmethod
    def model_totals(self, items: Sequence[Item]) -> ModelTotals:
        """Returns a function that finds any model solver's total for these items, quickly."""

    @abstractmethod
    def proof(self, items: Sequence[Item], right: Solver, wrong: Solver) -> Proof | None:
        """Returns the fewest items on which two solvers differ, or None if no few items show it."""

    # For `check` and `grade`, which run a program.

    @abstractmethod
    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[Sequence[Item]]:
        """Yields the inputs to test a program on: first aimed ones, and then random ones.

        The aimed ones show every likely mistake, and test each of the rule's comparisons, such as a
        flush against a straight.
        """

    def tasks_by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[Item],
        output: str,
        ask: Callable[[Self, Sequence[Item]], str | None],
    ) -> dict[int, Self]:
        """Returns a task for each part to check, by the part's index.

        The parts to check are those `asked` for; or if none is, those that the program answers.
        `output` is what the program printed for `items`, from which a task may learn where the
        answer is printed. `ask` runs the program on other items, and returns the answer as the
        given task reads it. By default nothing is learnt, and the first part is assumed.
        """
        return {part: self.for_game(parts[part]) for part in asked or [0]}

    @abstractmethod
    def answer_in(self, output: str, items: Sequence[Item]) -> str | None:
        """Returns the answer in a program's output for these items, or None if there is none."""

    @abstractmethod
    def expected(self, items: Sequence[Item], like: str, solver: Solver | None = None) -> str:
        """Returns the right answer; or if a `solver` is given, the answer with its mistakes.

        `like` is the program's own answer. If an answer has several forms, the result is in the
        same form as `like`, so that the two can be compared.
        """

    @abstractmethod
    def compare_pairs(self, pairs: Sequence[MatchupHands], ask: Ask) -> list[int] | None:
        """Asks a program how it ranks each pair of hands.

        A pair gets 1 if the program puts its first hand higher, -1 if lower, and 0 if neither. The
        result is None if the answers make no sense. A single pair is asked as a direct question.
        """

    @abstractmethod
    def direct_questions(self, items: Sequence[Item]) -> Iterator[Sequence[Item]]:
        """Yields the smallest inputs that compare hands of these items, each way round.

        They are for telling apart two mistakes that both explain a program's wrong answer.
        """

    def fillers(self) -> Iterator[Item]:
        """Yields items whose copies can lengthen an input, and leave its answer as it is.

        They pad a short input for a program that reads a fixed number of lines. Most tasks have
        none.
        """
        return iter(())

    def reads_few_lines(self, filler: Item, ask: Ask) -> bool:
        """Whether the program can take a short input unpadded. `filler` is one of `fillers`."""
        return True

    def is_from_an_order(self, answered: Answered) -> bool:
        """Whether some ranking of the hands gives this answer.

        If none does, the program's fault is not in how it compares hands, so it isn't questioned
        about that. By default, any answer is taken to be possible.
        """
        return True

    def split_answer(self, answered: Answered) -> list[Answered]:
        """Splits an input and its answer into the smallest pieces that have their own answers.

        Each piece is then separate evidence for or against a mistake. By default there is only one.
        """
        return [answered]

    def could_explain(self, solver: Solver, answered: Answered, model_answer: str) -> bool:
        """Whether a program could have the solver's mistakes, though the two answer differently.

        A mistake leaves some things open, such as how a false straight compares with a real one.
        `model_answer` is the solver's answer to the same input. By default, nothing is left open.
        """
        return False

    def gist(self, answer: str) -> object:
        """Returns the piece of an answer on which all programs with the same mistakes must agree.

        It is used only to compare two answers. By default it is the whole answer.
        """
        return answer
