"""Finding a game: by a built-in or installed name, or by a ruleset's file, class or instance."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from pkgutil import iter_modules

from handrank import rulesets
from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import note, option
from handrank.registry import plugins
from handrank.rules.checks import is_ruleset
from handrank.rules.dependencies import Dependencies
from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.game import Game, compiled, identify
from handrank.rules.ruleset import Ruleset
from handrank.rules.snapshots import Snapshot

RulesetLike = str | os.PathLike[str] | Ruleset | type[Ruleset] | Game

COMMANDS = (
    *("advise", "audit", "check", "deal", "diagnose", "edge", "flops", "generate", "grade", "icm"),
    *("list", "narrow", "new", "odds", "play", "review", "study"),
)
_MOST_GAMES_KEPT = 32

writing_rules: set[Dependencies] = set()
"""The rules that the current call has found, if they may change what they depend on.

Such a change, to a memo or a counter, doesn't outdate the rule's answers. So the caller empties
this before a call, and accepts the changes after it.
"""


@cache
def names() -> tuple[str, ...]:
    """Returns the names of the built-in games."""
    files = (module.name for module in iter_modules(rulesets.__path__))
    return tuple(sorted(file.replace("_", "-") for file in files if not file.startswith("_")))


def find(ruleset: RulesetLike, others: Sequence[str] = ()) -> Game:
    """Returns the game for a name, a path, a class or an instance, and gives any notes on it.

    `others` are more words to suggest, if the name is unknown.
    """
    kind = _named(ruleset) if isinstance(ruleset, str) else None
    game = _game_of(kind) if kind else _found(ruleset, others)
    for text in game.notes:
        note(text)
    return game


def _found(ruleset: RulesetLike, others: Sequence[str]) -> Game:
    if isinstance(ruleset, Game):
        return ruleset
    if isinstance(ruleset, os.PathLike):
        ruleset = os.fsdecode(ruleset)
    if isinstance(ruleset, str):
        if plugins.is_path(ruleset):
            return _game_of(plugins.from_path(ruleset))
        if kind := _named(ruleset):
            return _game_of(kind)
        if os.path.isfile(ruleset + ".py"):
            raise InputError(f"there is no ruleset {quoted(ruleset)}; for the file, add .py")
        known = [*names(), *plugins.installed(), *others]
        raise unknown_name("ruleset", ruleset, known, _by_other_name())
    if not (isinstance(ruleset, Ruleset) or is_ruleset(ruleset)):
        raise InputError(f"expected a ruleset's name or a Ruleset, not {type(ruleset).__name__}")
    if not isinstance(ruleset, Hashable):
        raise fault(ruleset, "it can't be hashed; expected no __eq__, or a frozen dataclass")
    return _game_of(ruleset)


def accept_own_changes() -> None:
    """Keeps the answers of the `writing_rules`, whatever they changed during the call."""
    for dependencies in list(writing_rules):
        dependencies.accept_changes()
    writing_rules.clear()


def _by_other_name() -> dict[str, str]:
    others = ((name, vars(built_in(name)).get("_other_names", "")) for name in names())
    return {other: name for name, words in others for other in words.split()}


def listings() -> Iterator[tuple[str, str, str, str | None]]:
    """Each named ruleset's name, source and description; and its error, if it doesn't load."""
    for name in names():
        yield name, "built-in", find(name).description, None
    for name, entries in sorted(plugins.installed().items()):
        for entry in entries:
            try:
                if name in (*names(), *COMMANDS):
                    raise RuleError(
                        f"{entry.value}: the name {name} is taken by a built-in game or command,"
                        " so this plugin isn't used; expected another name"
                    )
                yield name, plugins.package_of(entry), find(name).description, None
            except InputError as error:
                yield name, plugins.package_of(entry), "", str(error)


def parts_of(game: Game, part: int | None = None) -> list[Game]:
    """The game for each part of a puzzle, or for the one part asked for. Other games have one."""
    parts = [_part_of(game, name) for name in game.parts]
    if part is None:
        return parts or [game]
    if part not in range(1, len(parts) + 1):
        expected = " or ".join(str(n + 1) for n in range(len(parts))) or f"no {option('part')}"
        raise InputError(f"{game.name} has no part {part!r:.60}; expected {expected}")
    return [parts[int(part) - 1]]


def _part_of(game: Game, part: str) -> Game:
    """A game in the puzzle's own file comes before any other of that name."""
    if part == game.name:
        return game
    neighbours = plugins.defined_with(type(game.ruleset))
    for kind in neighbours:
        if plugins.is_called(kind, part):
            return find(kind)
    try:
        return find(part, others=[kind.name for kind in neighbours])
    except RuleError:
        raise
    except InputError as error:
        raise fault(game.ruleset, f"parts: {error}") from None


def built_in(name: str) -> type[Ruleset]:
    file = name.replace("-", "_")
    members = vars(import_module(f"{rulesets.__name__}.{file}")).values()
    return next(kind for kind in members if is_ruleset(kind) and kind.name == name)


@lru_cache
def _named(text: str) -> type[Ruleset] | None:
    if (name := text.lower()) in names():
        return built_in(name)
    entries = None if name in COMMANDS or plugins.is_path(name) else plugins.installed().get(name)
    return plugins.from_entries(entries) if entries else None


def _game_of(ruleset: Ruleset | type[Ruleset]) -> Game:
    """A ruleset is compiled, and its tables are built, again only if what it uses has changed."""
    kept = _kept_for(ruleset)  # type: ignore[arg-type]
    for game, is_current in kept:
        if is_current():
            return game
    game = _new_game(ruleset)
    kept[:] = [(game, _check_for(ruleset, game))]
    return game


def _check_for(ruleset: Ruleset | type[Ruleset], game: Game) -> Callable[[], bool]:
    """Returns a test of whether all that the game depends on is still as it is now."""
    kinds = [type(half.ruleset) for half in game.halves]
    if game.identity:  # A built-in game depends only on its classes.
        return Snapshot({base for kind in kinds for base in kind.__mro__[:-1]}).is_current
    dependencies = Dependencies([ruleset, *kinds])
    if not dependencies.may_write:
        return dependencies.is_current
    writing_rules.add(dependencies)
    return partial(_is_current_for_this_call, dependencies)


def _is_current_for_this_call(dependencies: Dependencies) -> bool:
    if not dependencies.is_current():
        return False
    writing_rules.add(dependencies)
    return True


@lru_cache(_MOST_GAMES_KEPT)
def _kept_for(ruleset: object) -> list[tuple[Game, Callable[[], bool]]]:
    """Returns the list that holds a ruleset's latest game and its test. It is empty at first."""
    return []


def _new_game(ruleset: Ruleset | type[Ruleset]) -> Game:
    with running_plugin(ruleset._defined_at, "while it was made"):
        if isinstance(ruleset, Ruleset):
            return compiled(_fresh_copy(ruleset))
        file = plugins.file_of(ruleset)
        remake = partial(_in_file, file, ruleset.__name__) if file else partial(find, ruleset)
        game = compiled(ruleset(), remake)
    identify(game)
    return game


def _fresh_copy(ruleset: Ruleset) -> Ruleset:
    """Returns a copy without what its cached properties hold, which a change may have outdated."""
    fresh = copy(ruleset)
    for name in vars(ruleset):
        if isinstance(getattr(type(ruleset), name, None), cached_property):
            del vars(fresh)[name]
    return fresh


def _in_file(file: plugins.File, class_name: str) -> Game:
    return find(vars(plugins.loaded(file))[class_name])
