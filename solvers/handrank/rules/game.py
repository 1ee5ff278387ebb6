"""A checked ruleset, in the form that the rest of the program uses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property, lru_cache, partial, wraps
from itertools import chain
from typing import Any, Concatenate, ParamSpec, TypeVar

from handrank.cards.deck import Deck
from handrank.errors import InputError, counted
from handrank.rules.categories import Category, Ladder
from handrank.rules.checks import problems_of, problems_of_split
from handrank.rules.faults import fault
from handrank.rules.habits import Habits, habits_of
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Places as Places
from handrank.rules.ruleset import Ruleset, is_as_written
from handrank.rules.ruleset import Tiebreak as Tiebreak
from handrank.rules.scoring import Scoring
from handrank.rules.shape import Shape
from handrank.rules.surprises import surprises_in
from handrank.rules.unread import StatedNames

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A ruleset's deck, scoring, second half and caches.

    It never changes. For a variation, with caches of its own, use `dataclasses.replace`.
    """

    # These are copied from the `Ruleset`, which explains them.
    name: str
    description: str
    deck: Deck
    takes_ranges: bool
    numbering: Sequence[str]
    size: int
    spare: int
    most_discards: int | None
    hole: Sequence[int]
    board: int
    deals_up: bool
    dealt_size: int
    whole_sizes: range
    choices: Callable[[Places, Places], Iterable[Places]]
    plays_any: bool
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
    pays_hint: str
    mistakes: Sequence[Mistake]

    _: KW_ONLY
    ruleset: Ruleset
    """What it was made from. Only the author's own code and error messages use it."""
    remake: Callable[[], "Game"]
    """Returns this game again. A game is pickled as this function, since it holds lambdas."""
    allows: Callable[[Shape], bool] | None
    """The ruleset's limit on wild cards, or None if it has none."""
    notes: tuple[str, ...]
    """What its author should be told, such as that an attribute has no effect."""
    starting_order: str
    scoring: Scoring | None
    """Its points, if it has any. `ladder` and `tiebreak` are then those of the scoring."""
    tells_sides: bool
    """Whether the rule may read which cards are the seat's, and which the board's."""
    habits: Habits
    second_half: "Game | None" = None
    is_second_half: bool = False
    """Whether this is a split pot's second rule, where a hand may fit no category."""
    identity: str = field(default="", init=False)
    """For a built-in game, its name in the cache. A variation has none."""
    caches: dict[object, Any] = field(default_factory=dict, init=False)

    @property
    def halves(self) -> tuple["Game", ...]:
        """The game for each part of the pot."""
        return (self, self.second_half) if self.second_half else (self,)

    @property
    def takes_pairs(self) -> bool:
        """Whether a range's terms are those for seats of two cards, such as `AKs`."""
        return self.dealt_size == 2 and not self.deals_up

    @cached_property
    def rungs(self) -> Ladder:
        """The categories, weakest first. In lowball that is the ladder reversed."""
        return self.ladder[::-1] if self.lowest_wins else self.ladder

    @cached_property
    def tests(self) -> tuple[tuple[int, Callable[[Shape], bool]], ...]:
        """Each category's rung and test, in the order to try them: from the ladder's top."""
        rungs = range(len(self.ladder))[:: -1 if self.lowest_wins else 1]
        tests = [self.habits.guarded(category.fits) for category in self.ladder]
        return tuple(zip(rungs, tests, strict=True))[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        return self.remake, ()


def kept_in_game(make: Callable[[Game], T]) -> Callable[[Game], T]:
    """Like `cached_in_game`, and quicker, for a function of only a game."""

    @wraps(make)
    def kept(game: Game) -> T:
        try:
            return game.caches[make]  # type: ignore[no-any-return]
        except KeyError:
            pass
        return game.caches.setdefault(make, make(game))  # type: ignore[no-any-return]

    return kept


def by_category(game: Game, amounts: Mapping[int, float]) -> dict[str, float]:
    """Names an amount for each level, best first. Rungs with one name are added up.

    Every rung is named, but only the scores that have an amount.
    """
    if game.scoring:
        scores = sorted(filter(amounts.get, amounts), reverse=not game.lowest_wins)
        return {counted(score, "point"): amounts[score] for score in scores}
    found: dict[str, float] = {}
    for rung, category in reversed(list(enumerate(game.rungs))):
        found[category.name] = found.get(category.name, 0.0) + amounts.get(rung, 0.0)
    return found


def discard_limit(game: Game, cards: int) -> int:
    """Returns how many cards of a hand of this size may be replaced in one draw."""
    return cards if game.most_discards is None else min(cards, game.most_discards)


def compiled(ruleset: Ruleset, remake: Callable[[], Game] | None = None) -> Game:
    """Checks a ruleset, and makes its game."""
    names = _checked_names(ruleset)
    remake, second_half = remake or partial(compiled, ruleset), None
    for other in ruleset.halves[1:]:
        other_names = _checked_names(other)
        _refuse_any(other, problems_of_split(ruleset, other))
        stated = _stated_by(other, other_names)
        stated["choices"] = partial(_choices_that_fit, other)
        second_half = Game(**stated, remake=partial(_second_half, remake), is_second_half=True)
    stated = _stated_by(ruleset, names)
    stated["notes"] += second_half.notes if second_half else ()
    return Game(**stated, remake=remake, second_half=second_half)


def identify(game: Game) -> None:
    """Gives a built-in game its `identity`, unless a program has changed its classes."""
    if all(is_as_written(type(half.ruleset)) for half in game.halves):
        for half in game.halves:
            object.__setattr__(half, "identity", f"{game.name} {half.name}")


def _refuse_any(ruleset: Ruleset, problems: Iterable[str]) -> None:
    for problem in problems:
        raise fault(ruleset, problem)


def _checked_names(ruleset: Ruleset) -> StatedNames:
    """Refuses a ruleset that has any fault, and returns the names that it states."""
    names = StatedNames(ruleset)
    _refuse_any(ruleset, chain(names.misspellings(), problems_of(ruleset), names.ignored_terms()))
    return names


def _stated_by(ruleset: Ruleset, names: StatedNames) -> dict[str, Any]:
    """Returns the fields of `Game` that come from the ruleset."""
    habits = habits_of(ruleset)
    limits_wilds = ruleset.deck.wild and ruleset._states("allows")
    stated = {each.name: getattr(ruleset, each.name) for each in fields(Game) if not each.kw_only}
    stated["tiebreak"] = habits.guarded(ruleset.tiebreak)
    if scoring := Scoring(ruleset, habits) if ruleset.points else None:
        stated |= {"ladder": scoring.ladder, "tiebreak": scoring.tiebreak, "wins_from": None}
    return stated | {
        "ruleset": ruleset,
        "scoring": scoring,
        "habits": habits,
        "tells_sides": ruleset._tells_sides,
        "allows": habits.guarded(ruleset.allows) if limits_wilds else None,
        "starting_order": vars(type(ruleset)).get("_starting_order", ""),
        "notes": tuple(surprises_in(ruleset, names)),
    }


def _choices_that_fit(half: Ruleset, hand: Places, board: Places) -> Iterable[Places]:
    """A second half may be given more cards than it was written for, as badugi is in Badacey."""
    return (each for each in map(tuple, half.choices(hand, board)) if len(each) <= half.size)


def _second_half(remake: Callable[[], Game]) -> Game:
    return remake().halves[1]


def cached_in_game(
    most: int | None = None,
) -> Callable[[Callable[Concatenate[Game, P], T]], Callable[Concatenate[Game, P], T]]:
    """Like `lru_cache`, for a function of a game. The game keeps the results, and frees them."""

    def decorate(function: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
        @wraps(function)
        def cached(game: Game, /, *arguments: P.args, **options: P.kwargs) -> T:
            if not (found := game.caches.get(function)):
                found = game.caches[function] = lru_cache(most)(partial(function, game))
            return found(*arguments, **options)  # type: ignore[no-any-return, arg-type]

        return cached

    return decorate


@kept_in_game
def by_ladder(game: Game) -> Game:
    """Returns the game without its points. A paytable is for the categories of its own ladder."""
    if not (scoring := game.scoring):
        return game
    if not scoring.categories:
        raise InputError(
            f"{game.name} has points and no ladder, so it has no categories to pay for"
        )
    stated: dict[str, Any] = {"ladder": scoring.categories, "wins_from": game.ruleset.wins_from}
    return replace(game, scoring=None, tiebreak=lambda shape: shape.ranks, **stated)
