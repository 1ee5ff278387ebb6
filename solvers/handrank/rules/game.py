"""The `Game`: a ruleset that has been checked, in the form that the rest of the program uses.

`compile_game` makes a game from a `Ruleset`. Whatever is worked out from a game, such as its lookup
tables, is kept in that game by `kept_in_game` or `cached_in_game`, and so is freed along with it.

A *seat* is a player's hole cards. A *ladder* lists categories, lowest first, and a *rung* is a
category's number, from 0 for the weakest. A split pot has a game for each *half*, high and low.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property, lru_cache, partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from handrank.cards.deck import Deck
from handrank.errors import InputError, counted
from handrank.rules.categories import Category, Ladder
from handrank.rules.checks import problems_of, problems_of_split
from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.habits import Habits, habits_of
from handrank.rules.mistakes import Mistake
from handrank.rules.ruleset import Places as Places
from handrank.rules.ruleset import Ruleset, is_as_written
from handrank.rules.ruleset import Tiebreak as Tiebreak
from handrank.rules.scoring import Scoring
from handrank.rules.shape import Shape
from handrank.rules.unread import UnreadAttributes

if TYPE_CHECKING:  # Most commands need no bet, so `bets.py` is loaded only when one is asked for.
    from handrank.rules.bets import Bet

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A checked ruleset: its deck, how it ranks hands, its bet, and any second half of the pot.

    A game never changes. For a variation, with caches of its own, use `dataclasses.replace`.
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
    refused_labels: Mapping[str, str]
    mistakes: Sequence[Mistake]

    _: KW_ONLY
    ruleset: Ruleset
    """The ruleset that the game was made from, for its author's own code and for error messages."""
    remake: Callable[[], "Game"]
    """Returns this game again. A game is pickled as this function, since it holds lambdas."""
    allows: Callable[[Shape], bool] | None
    """The ruleset's limit on how wild cards may play, or None if it has none."""
    notes: tuple[str, ...]
    """What the ruleset's author should be told, such as that an attribute has no effect."""
    starting_order: str
    """The two-card starting hands from the best, as in `AA KK QQ`, if the ruleset lists them."""
    scoring: Scoring | None
    """The game's points, if it has any. `ladder` and `tiebreak` are then those of the scoring."""
    tells_sides: bool
    """Whether the rule may read which cards are the seat's, and which the board's."""
    habits: Habits
    """What the rule's code does, such as catching errors, that lookup tables must allow for."""
    second_half: "Game | None" = None
    """In a split pot, the game that decides the other half, such as the low."""
    is_second_half: bool = False
    """Whether this is a split pot's second rule, where a hand may fit no category."""
    identity: str = field(default="", init=False)
    """A built-in game's name in the cache on disk. A plugin or a variation has none."""
    caches: dict[object, Any] = field(default_factory=dict, init=False)
    """What has been worked out from this game, by the function that worked it out."""

    @property
    def halves(self) -> tuple["Game", ...]:
        """This game, and then its second half if it splits the pot."""
        return (self, self.second_half) if self.second_half else (self,)

    @property
    def takes_pairs(self) -> bool:
        """Whether ranges are written as in hold'em (`AKs`, `TT+`), since a seat has two cards."""
        return self.dealt_size == 2 and not self.deals_up

    @property
    def breaks_ties_by_ranks(self) -> bool:
        """Whether the ruleset keeps the usual tiebreak, so that equal hands have equal ranks."""
        return getattr(self.ruleset.tiebreak, "__func__", None) is Ruleset.tiebreak

    @cached_property
    def rungs(self) -> Ladder:
        """The categories, weakest first. In lowball that is the ladder reversed."""
        return self.ladder[::-1] if self.lowest_wins else self.ladder

    @cached_property
    def tests(self) -> tuple[tuple[int, Callable[[Shape], bool]], ...]:
        """Each category's rung and test, in the order to try them: from the top of the ladder."""
        # `guarded` keeps a test from catching the error for a fact that was hidden from it.
        tests = [
            (rung, self.habits.guarded(category.fits)) for rung, category in enumerate(self.rungs)
        ]
        # In lowball, the top of the ladder is the weakest rung.
        return tuple(tests if self.lowest_wins else reversed(tests))

    @cached_property
    def bet(self) -> "Bet | None":
        """The game's bet, or None if it has none. A faulty term of the bet raises `RuleError`.

        The bet is checked only when it is first read. So a plugin that inherits a bet which no
        longer fits, such as a paytable longer than its ladder, still works for every other job.
        """
        from handrank.rules.bets import compile_bet

        return compile_bet(self.ruleset)

    @cached_property
    def bet_kind(self) -> "type[Bet] | None":
        """The class of `bet`, or None if there is none. It can be read even if `bet` is faulty."""
        from handrank.rules.bets import kind_of_bet

        return kind_of_bet(self.ruleset)

    def rule_error(self, problem: str) -> RuleError:
        """Returns the error for a problem with the ruleset, which gives its file and line."""
        return fault(self.ruleset, problem)

    def running_rule(self, doing: str) -> AbstractContextManager[None]:
        """Returns a context in which whatever the ruleset's code raises becomes a `RuleError`.

        `doing` goes into the message, as in `in gain`.
        """
        return running_plugin(self.ruleset._defined_at, doing)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the game as a call of `remake`, since its lambdas can't be pickled."""
        return self.remake, ()


def compile_game(ruleset: Ruleset, remake: Callable[[], Game] | None = None) -> Game:
    """Checks a ruleset, and returns its game. A fault raises `RuleError`.

    `remake` is how another process gets the same game. By default it compiles the ruleset again.
    """
    unread = _check_ruleset(ruleset)
    remake = remake or partial(compile_game, ruleset)
    second_half = _compile_second_half(ruleset, remake) if ruleset.split_with else None
    values = _field_values(ruleset, unread)
    if second_half:
        values["notes"] += second_half.notes
    return Game(**values, remake=remake, second_half=second_half)


def _compile_second_half(first: Ruleset, remake_first: Callable[[], Game]) -> Game:
    """Checks the ruleset that `first` splits the pot with, and returns that ruleset's game."""
    _, second = first.halves
    unread = _check_ruleset(second)
    _raise_first_problem(second, problems_of_split(first, second))
    values = _field_values(second, unread)
    values["choices"] = partial(_choices_that_fit, second)
    return Game(**values, remake=partial(_remake_second_half, remake_first), is_second_half=True)


def _check_ruleset(ruleset: Ruleset) -> UnreadAttributes:
    """Refuses a ruleset that has any fault.

    Returns the survey of its attributes that nothing reads, from which the game's notes are made.
    """
    unread = UnreadAttributes(ruleset)
    _raise_first_problem(ruleset, unread.misspellings())
    _raise_first_problem(ruleset, problems_of(ruleset))
    _raise_first_problem(ruleset, unread.ignored_terms())
    return unread


def _raise_first_problem(ruleset: Ruleset, problems: Iterable[str]) -> None:
    for problem in problems:
        raise fault(ruleset, problem)


def _field_values(ruleset: Ruleset, unread: UnreadAttributes) -> dict[str, Any]:
    """Returns the values of the fields of `Game` that come from one ruleset, by name."""
    habits = habits_of(ruleset)
    # The fields before `KW_ONLY` are those that have the same name in a `Ruleset`.
    copied_names = [game_field.name for game_field in fields(Game) if not game_field.kw_only]
    values = {name: getattr(ruleset, name) for name in copied_names}
    values["tiebreak"] = habits.guarded(ruleset.tiebreak)
    scoring = Scoring(ruleset, habits) if ruleset.points else None
    if scoring:
        # The scoring's ladder replaces the ruleset's, so the category `wins_from` is not on it.
        values |= {"ladder": scoring.ladder, "tiebreak": scoring.tiebreak, "wins_from": None}
    limits_wilds = ruleset.deck.wild and ruleset._states("allows")  # It overrides `allows`.
    return values | {
        "ruleset": ruleset,
        "scoring": scoring,
        "habits": habits,
        "tells_sides": ruleset._tells_sides,
        "allows": habits.guarded(ruleset.allows) if limits_wilds else None,
        "starting_order": vars(type(ruleset)).get("_starting_order", ""),  # It is not inherited.
        "notes": tuple(unread.notes()),
    }


def _choices_that_fit(half: Ruleset, hand: Places, board: Places) -> Iterable[Places]:
    """Returns a second half's choices of cards, without those that are larger than its `size`.

    A second half may be given more cards than it was written for, as badugi is in Badacey.
    """
    choices = map(tuple, half.choices(hand, board))
    return (choice for choice in choices if len(choice) <= half.size)


def _remake_second_half(remake_first: Callable[[], Game]) -> Game:
    """Makes a second half again when it is unpickled, by remaking the game that it belongs to."""
    return remake_first().halves[1]


def give_identity(game: Game) -> None:
    """Gives a built-in game its `identity`, so that its lookup tables may be cached on disk.

    A plugin gets none, and neither does a built-in game whose classes a program has changed.
    """
    if all(is_as_written(type(half.ruleset)) for half in game.halves):
        for half in game.halves:
            object.__setattr__(half, "identity", f"{game.name} {half.name}")  # A game is frozen.


def kept_in_game(function: Callable[[Game], T]) -> Callable[[Game], T]:
    """Decorates a function of a game alone, so that the game keeps its result.

    It is quicker than `cached_in_game`, which matters to a question that takes microseconds.
    """

    @wraps(function)
    def kept(game: Game) -> T:
        try:
            return game.caches[function]  # type: ignore[no-any-return]
        except KeyError:
            pass
        # If two threads get here at once, `setdefault` gives both the same result.
        return game.caches.setdefault(function, function(game))  # type: ignore[no-any-return]

    return kept


def cached_in_game(
    most: int | None = None,
) -> Callable[[Callable[Concatenate[Game, P], T]], Callable[Concatenate[Game, P], T]]:
    """Returns a decorator like `lru_cache(most)`, for a function whose first argument is a game.

    Each game keeps its own results, so they are freed along with it.
    """

    def decorate(function: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
        @wraps(function)
        def cached(game: Game, /, *arguments: P.args, **options: P.kwargs) -> T:
            for_this_game = game.caches.get(function)
            if not for_this_game:
                for_this_game = lru_cache(most)(partial(function, game))
                game.caches[function] = for_this_game
            return for_this_game(*arguments, **options)  # type: ignore[no-any-return, arg-type]

        return cached

    return decorate


@kept_in_game
def without_points(game: Game) -> Game:
    """Returns the game without its points, so that it ranks hands by its ladder's categories.

    Paytables need this, since they pay by category. A game with no points is returned as it is.
    """
    if not game.scoring:
        return game
    if not game.scoring.categories:
        raise InputError(
            f"{game.name} has points and no ladder, so it has no categories to pay for"
        )
    return replace(
        game,
        scoring=None,
        ladder=game.scoring.categories,
        tiebreak=lambda shape: shape.ranks,  # The ruleset's own tiebreak is for equal scores.
        wins_from=game.ruleset.wins_from,
    )


def amounts_by_category(game: Game, amounts: Mapping[int, float]) -> dict[str, float]:
    """Relabels amounts by level, such as chances, with names to show to users, best first.

    A level is a rung, or in a game with points, a score. Every category is listed, and those that
    share a name are added up. A score is named like `12 points`, and left out if its amount is 0.
    """
    if game.scoring:
        scores = [score for score, amount in amounts.items() if amount]
        scores.sort(reverse=not game.lowest_wins)
        return {counted(score, "point"): amounts[score] for score in scores}
    totals: dict[str, float] = {}
    for rung, category in reversed(list(enumerate(game.rungs))):
        totals[category.name] = totals.get(category.name, 0.0) + amounts.get(rung, 0.0)
    return totals


def discard_limit(game: Game, cards: int) -> int:
    """Returns how many cards of a hand of this size may be replaced in one draw."""
    return cards if game.most_discards is None else min(cards, game.most_discards)
