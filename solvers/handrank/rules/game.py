"""A checked ruleset, in the form that the rest of the program uses."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache, partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from handrank.cards.deck import Deck
from handrank.rules.categories import Category, Ladder
from handrank.rules.checks import problems_of, problems_of_split
from handrank.rules.faults import fault
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Ruleset, Tiebreak
from handrank.rules.shape import Shape
from handrank.rules.structure import Structure, stated_by

if TYPE_CHECKING:
    from handrank.rules.bets import Bet

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Game(Structure):
    """A ruleset's deck, scoring, second half, bet and caches.

    It never changes. For a variation, with caches of its own, use `dataclasses.replace`.
    """

    # These are copied from the `Ruleset`, which explains them.
    name: str
    description: str
    deck: Deck
    takes_ranges: bool
    numbering: Sequence[str]
    ladder: Ladder
    tiebreak: Callable[[Shape], Tiebreak]
    wheel: bool
    ordered: bool
    lowest_wins: bool
    wins_from: Category | None
    players: int
    parts: Sequence[str]
    example: str
    size_hint: str
    mistakes: Sequence[Mistake]

    _: KW_ONLY
    ruleset: Ruleset
    """What it was made from. Only the author's own code and error messages use it."""
    remake: Callable[[], "Game"]
    """Returns this game again. A game is pickled as this function, since it holds lambdas."""
    second_half: "Game | None" = None
    is_second_half: bool = False
    """Whether this is a split pot's second rule, where a hand may fit no category."""
    caches: dict[object, Any] = field(default_factory=dict, init=False)

    @property
    def halves(self) -> tuple["Game", ...]:
        """The game for each part of the pot."""
        return (self, self.second_half) if self.second_half else (self,)

    @cached_property
    def rungs(self) -> Ladder:
        """The categories, weakest first. In lowball that is the ladder reversed."""
        return self.ladder[::-1] if self.lowest_wins else self.ladder

    @cached_property
    def bet(self) -> "Bet | None":
        """Its bet. It is checked on first use, so an inherited bet that no longer fits harms no
        other job."""
        from handrank.rules.bets import bet_of

        return bet_of(self)

    def __reduce__(self) -> tuple[object, ...]:
        return self.remake, ()


def compiled(ruleset: Ruleset, remake: Callable[[], Game] | None = None) -> Game:
    """Checks a ruleset, and makes its game."""
    _check(ruleset)
    remake, second_half = remake or partial(compiled, ruleset), None
    for other in ruleset.halves[1:]:
        _check(other)
        for problem in problems_of_split(ruleset, other):
            raise fault(other, problem)
        again = partial(_second_half, remake)
        second_half = Game(
            **stated_by(other, Game), ruleset=other, remake=again, is_second_half=True
        )
    return Game(**stated_by(ruleset, Game), ruleset=ruleset, remake=remake, second_half=second_half)


def _check(ruleset: Ruleset) -> None:
    for problem in problems_of(ruleset):
        raise fault(ruleset, problem)


def _second_half(remake: Callable[[], Game]) -> Game:
    return remake().halves[1]


def cached_in_game(
    most: int | None = None,
) -> Callable[[Callable[Concatenate[Game, P], T]], Callable[Concatenate[Game, P], T]]:
    """Like `lru_cache`, for a function of a game. The game keeps the results, and frees them."""

    def decorate(function: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
        @wraps(function)
        def cached(game: Game, /, *arguments: P.args, **options: P.kwargs) -> T:
            if function not in game.caches:
                game.caches[function] = lru_cache(most)(partial(function, game))
            return game.caches[function](*arguments, **options)  # type: ignore[no-any-return]

        return cached

    return decorate
