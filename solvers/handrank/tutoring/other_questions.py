"""Lists the other questions that a solver may be answering rightly, in place of the one asked."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from handrank.registry import base_of, parts_of
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.tasks.task import Answered, Task


class OtherQuestion(NamedTuple):
    """A question that wasn't asked, and the mistake of answering it."""

    mistake: Mistake
    games: Sequence[Game]
    """The game whose answer the solver gives; or several, if it adds up their totals."""

    def total(self, task: Task[Any], items: Sequence[Any]) -> int:
        return sum(task.for_game(game).total(items) for game in self.games)

    def is_answered(self, task: Task[Any], answered: Answered) -> bool:
        """Whether a program's answer for some items is the right one for this question."""
        items, answer = answered
        if len(self.games) > 1:
            return str(self.total(task, items)) == answer
        return task.for_game(self.games[0]).expected(items, answer) == answer


def other_questions(parts: Sequence[Game], asked: int) -> Iterator[OtherQuestion]:
    """Yields what a solver may answer in place of the part whose index is `asked`."""
    for other, game in enumerate(parts):
        if other != asked:
            does = f"It gives the right answer to part {other + 1}."
            fix = f"Switch it to the rules of part {asked + 1}."
            yield OtherQuestion(Mistake("other-part", does, fix), [game])
    if asked > 0:
        does = f"It adds part {asked + 1}'s total to the total before it."
        fix = "Set the total to 0 before each part."
        yield OtherQuestion(Mistake("total-not-reset", does, fix), parts[: asked + 1])
    variant = parts[asked]
    for game in _games_behind(variant):
        if game not in parts:
            does = f"It gives the right answer for {game.name}, which {variant.name} is based on."
            fix = f"Change it to the rules of {variant.name}."
            yield OtherQuestion(Mistake("base-game", does, fix), [game])


def _games_behind(variant: Game) -> list[Game]:
    """Returns the game that a variant is derived from, or its parts, if they read its input."""
    base = base_of(variant)
    if base is None:
        return []
    return [game for game in parts_of(base) if _takes_same_hands(game, variant)]


def _takes_same_hands(game: Game, variant: Game) -> bool:
    sizes = ("dealt_size", "board", "whole_sizes")
    has_same_sizes = all(getattr(game, size) == getattr(variant, size) for size in sizes)
    return has_same_sizes and variant.deck.codes.items() <= game.deck.codes.items()
