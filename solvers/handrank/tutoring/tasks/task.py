"""What the tutor needs to know of a task.

An *item* is what one line of its input holds. An *answer* is what a program prints for some items,
as text. A *total* is the one number that a whole file gives.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, Self, TypeVar

from handrank.cards.deck import Cards
from handrank.errors import InputError
from handrank.feedback import option
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.inputs.coverage import Coverage
from handrank.tutoring.mistakes.searching import Mistakes
from handrank.tutoring.mistakes.solver import TIE_RULES, Showing, Solver

FEW_LINES = 3
"""So many of the first input's lines are enough to tell whether a program can read them."""
Item = TypeVar("Item")
Ask = Callable[[Sequence[Any]], str | None]
"""Runs the program on some items, and returns its answer."""
ModelTotals = Callable[[Mistakes], Iterator[tuple[Solver, int]]]
"""Yields each model solver that has these mistakes, with its total."""


class Answered(NamedTuple):
    items: Sequence[Any]
    got: str


class Proof(NamedTuple):
    """The fewest lines of a file that come out differently with a mistake."""

    lines: Sequence[int] = ()
    """Their indexes."""
    wrong: str = ""
    right: str = ""
    """How they come out, in words."""
    wrong_total: int = 0
    right_total: int = 0


class Task(ABC, Generic[Item]):
    wanted: str
    """What a program should print."""
    tie_rules: Sequence[str] = TIE_RULES[:1]
    """The ways in which a solver might order the hands that it takes for equal."""
    tells_much = False
    """Whether a total says so much that it is worth trying pairs of the common mistakes too."""
    misreadings: Sequence[Mistake] = ()
    """Mistakes in reading that could change its total, beside the game's own."""
    usual_lines = 1000
    """The length of an input to hand out."""
    only_clear = False
    """Whether its layout has no tie, and no card twice in a line."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def for_game(self, game: Game) -> Self:
        other = copy(self)
        other.game = game
        return other

    @abstractmethod
    def line(self, item: Item) -> str: ...

    @abstractmethod
    def hands_in(self, items: Sequence[Item]) -> list[Cards]: ...

    @abstractmethod
    def coverage(self, items: Sequence[Item], seed: int = 0) -> Coverage: ...

    @abstractmethod
    def generated(
        self, parts: Sequence[Game], lines: int | None, seed: int
    ) -> Iterator[list[Item]]:
        """Yields inputs without end. Each is complete, as `audit` judges that, for every part."""

    @abstractmethod
    def total_name(self, part: int) -> str:
        """Returns the heading of a part's column in an answer key."""

    # These are for someone's total of a file.

    @abstractmethod
    def total(self, items: Sequence[Item]) -> int:
        """Returns the right total."""

    @abstractmethod
    def model_totals(self, items: Sequence[Item]) -> ModelTotals: ...

    @abstractmethod
    def proof(self, items: Sequence[Item], right: Solver, wrong: Solver) -> Proof | None: ...

    # These are for a program that is run.

    @abstractmethod
    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[Sequence[Item]]:
        """Yields inputs that decide every comparison and show every mistake; then random ones."""

    def by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[Item],
        output: str,
        ask: Callable[[Self, Sequence[Item]], str | None],
    ) -> dict[int, Self]:
        """Returns a task for each part to check, by its index, given the first input's output.

        Those are the parts `asked`; or if none is, those that it answers.
        """
        return {part: self.for_game(parts[part]) for part in asked or [0]}

    @abstractmethod
    def answer_in(self, output: str, items: Sequence[Item]) -> str | None: ...

    @abstractmethod
    def expected(self, items: Sequence[Item], like: str, solver: Solver | None = None) -> str:
        """Returns the right answer, or the solver's if one is given, in the form of `like`."""

    @abstractmethod
    def compared(self, pairs: Sequence[Showing], ask: Ask) -> list[int] | None:
        """Returns 1 for each pair whose first hand the program puts higher; or 0, or -1.

        A single pair is a *direct question*: its hands are all that each input holds.
        """

    @abstractmethod
    def direct_questions(self, items: Sequence[Item]) -> Iterator[Sequence[Item]]:
        """Yields the smallest inputs that compare hands of these items, each way round."""

    def fillers(self) -> Iterator[Item]:
        """Yields items whose copies can fill up an input, and leave its answer as it is."""
        return iter(())

    def reads_few_lines(self, filler: Item, ask: Ask) -> bool:
        """Whether the program makes sense of a short input, with this filler among its lines."""
        return True

    def is_from_an_order(self, answered: Answered) -> bool:
        """Whether some order of the hands gives this answer. If none does, it shows no belief."""
        return True

    def cut(self, answered: Answered) -> list[Answered]:
        """Returns the smallest pieces of the input that have answers of their own."""
        return [answered]

    def allows(self, solver: Solver, answered: Answered, ours: str) -> bool:
        """Whether an answer differs from the solver's only in what its mistakes leave open."""
        return False

    def gist(self, answer: str) -> object:
        """Returns the part of an answer that a mistake always settles."""
        return answer


def too_few_lines(asked: int, needed: int) -> InputError:
    return InputError(
        f"{option('lines')} is {asked}, too few to show every mistake; expected at least {needed}"
    )
