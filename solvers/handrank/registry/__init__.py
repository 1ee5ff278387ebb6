"""Finding a game: by a built-in or installed name, or by a ruleset's file, class or instance.

`find` is the entry point. It compiles a ruleset to a `Game` once, and returns that same game, with
its caches, until a program changes something that the rule uses.

`plugins.py` loads other people's files and packages, `changes.py` tells when a plugin's rule has
changed, and `new_ruleset.py` writes the file that `solve new` starts an author with.

A *plugin* is a ruleset that isn't built in. A *puzzle* is a game with several *parts*, each of
which is a game with its own rules, as Camel Cards has.
"""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from pkgutil import iter_modules

from handrank import rulesets
from handrank.errors import InputError, name_meant, quoted, unknown_name
from handrank.feedback import note, option
from handrank.registry import plugins
from handrank.registry.changes import Dependencies
from handrank.rules.checks import is_ruleset
from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.game import Game, compile_game, give_identity
from handrank.rules.ruleset import Ruleset
from handrank.rules.snapshots import Snapshot

RulesetLike = str | os.PathLike[str] | Ruleset | type[Ruleset] | Game
"""Whatever can name a game in a public function."""

COMMANDS = (
    "advise",
    "audit",
    "check",
    "deal",
    "diagnose",
    "edge",
    "flops",
    "generate",
    "grade",
    "icm",
    "list",
    "narrow",
    "new",
    "odds",
    "play",
    "pushfold",
    "review",
    "study",
    "web",
)
"""The commands of `solve`. A game's name goes in the same place, so no plugin may have these."""

_MOST_GAMES_CACHED = 32

writing_rules: set[Dependencies] = set()
"""The dependencies of the rules in use by the current call, if those rules may write to them.

A rule may keep a memo or a counter of its own, and changing that must not make its game be compiled
again. So a public function empties this set when it starts, and calls `accept_own_changes` when it
ends.
"""


def find(ruleset: RulesetLike, others: Sequence[str] = ()) -> Game:
    """Returns the game for a name, a path, a class or an instance, and gives any notes on it.

    `others` are more words to suggest, if the name is unknown.

    >>> find("holdem") is find(handrank.Holdem)
    True
    """
    # A known name comes first, since `evaluate` of one hand is timed in microseconds.
    named_class = _class_named(ruleset) if isinstance(ruleset, str) else None
    game = _game_of(named_class) if named_class else _find_otherwise(ruleset, others)
    for text in game.notes:
        note(text)
    return game


def _find_otherwise(ruleset: RulesetLike, others: Sequence[str]) -> Game:
    """Returns the game for anything but a known name, or raises an `InputError`."""
    if isinstance(ruleset, Game):
        return ruleset
    if isinstance(ruleset, str | os.PathLike):
        return _game_of(_class_for_text(os.fsdecode(ruleset), others))
    if not (isinstance(ruleset, Ruleset) or is_ruleset(ruleset)):
        raise InputError(f"expected a ruleset's name or a Ruleset, not {type(ruleset).__name__}")
    if not isinstance(ruleset, Hashable):  # The ruleset is the key to its cached game.
        raise fault(ruleset, "it can't be hashed; expected no __eq__, or a frozen dataclass")
    return _game_of(ruleset)


def _class_for_text(text: str, others: Sequence[str]) -> type[Ruleset]:
    """Returns the ruleset in the file that `text` names, or else the ruleset with that name."""
    if plugins.is_path(text):
        return plugins.load_from_path(text)
    named_class = _class_named(text)
    if named_class:
        return named_class
    if os.path.isfile(text + ".py"):
        raise InputError(f"there is no ruleset {quoted(text)}; for the file, add .py")
    known = [*names(), *plugins.installed_entry_points(), *others]
    by_nickname = _names_by_nickname()
    error = unknown_name("ruleset", text, known, by_nickname)
    if name_meant(text, [*known, *by_nickname]):
        raise error
    # With no near miss, the name was probably left out, as in `solve AsKs QdQc`.
    raise InputError(f"{error}\nA ruleset is the game's name. It comes before any cards or file.")


# Names.


@cache
def names() -> tuple[str, ...]:
    """Returns the names of the built-in games. They are those of the files in `rulesets/`."""
    files = [module.name for module in iter_modules(rulesets.__path__)]
    return tuple(sorted(file.replace("_", "-") for file in files if not file.startswith("_")))


@lru_cache
def _class_named(text: str) -> type[Ruleset] | None:
    """Returns the built-in or installed ruleset with this name, in any letter case, or None."""
    name = text.lower()
    if name in names():
        return _built_in_class(name)
    # No installed plugin may have such a name, so the slow search of the packages is skipped.
    if name in COMMANDS or plugins.is_path(name):
        return None
    entry_points = plugins.installed_entry_points().get(name)
    return plugins.load_installed(entry_points) if entry_points else None


def _built_in_class(name: str) -> type[Ruleset]:
    """Imports the file of one built-in game, and returns its ruleset."""
    module = import_module(f"{rulesets.__name__}.{name.replace('-', '_')}")
    return next(
        value for value in vars(module).values() if is_ruleset(value) and value.name == name
    )


def _names_by_nickname() -> dict[str, str]:
    """Returns each built-in game's name by its nicknames, so that `plo` can suggest `omaha`."""
    by_nickname = {}
    for name in names():
        nicknames = vars(_built_in_class(name)).get("_other_names", "")  # They aren't inherited.
        for nickname in nicknames.split():
            by_nickname[nickname] = name
    return by_nickname


def listings() -> Iterator[tuple[str, str, str, str | None]]:
    """Yields a row of `solve list` for each built-in or installed ruleset.

    A row has the ruleset's name, its source (`built-in`, or a package), its description, and the
    reason why it can't be used, or None if it can.
    """
    for name in names():
        yield name, "built-in", find(name).description, None
    for name, entry_points in sorted(plugins.installed_entry_points().items()):
        for entry_point in entry_points:
            source = plugins.distribution_of(entry_point)
            if name in names() or name in COMMANDS:
                clash = (
                    f"{entry_point.value}: the name {name} is taken by a built-in game or command,"
                    " so this plugin isn't used; expected another name"
                )
                yield name, source, "", clash
                continue
            try:
                yield name, source, find(name).description, None
            except InputError as error:
                yield name, source, "", str(error)


# The parts of a puzzle.


def parts_of(game: Game, part: int | None = None) -> list[Game]:
    """Returns the game for each part of a puzzle, or for only the `part` asked for, from 1.

    A game that isn't a puzzle gives a list of just itself, and refuses any `part`.
    """
    parts = [_find_part(game, name) for name in game.parts]
    if part is None:
        return parts or [game]
    numbers = range(1, len(parts) + 1)
    if part not in numbers:
        expected = " or ".join(map(str, numbers)) if parts else f"no {option('part')}"
        raise InputError(f"{game.name} has no part {part!r:.60}; expected {expected}")
    return [parts[int(part) - 1]]


def base_of(game: Game) -> Game | None:
    """Returns the nearest built-in game that a user's own game is derived from, if there is one."""
    own_class, *ancestors = type(game.ruleset).__mro__
    if _is_built_in(own_class):
        return None
    return next((_game_of(ancestor) for ancestor in ancestors if _is_built_in(ancestor)), None)


def _is_built_in(ruleset: type) -> bool:
    name = getattr(ruleset, "name", None)
    return name in names() and _built_in_class(name) is ruleset


def _find_part(puzzle: Game, part: str) -> Game:
    """Returns the game that one of a puzzle's `parts` names, looking first in the puzzle's file."""
    if part == puzzle.name:
        return puzzle
    neighbours = plugins.rulesets_beside(type(puzzle.ruleset))
    for neighbour in neighbours:
        if plugins.is_called(neighbour, part):
            return find(neighbour)
    try:
        return find(part, others=[neighbour.name for neighbour in neighbours])
    except RuleError:  # The part's own ruleset is at fault, and the error says where.
        raise
    except InputError as error:
        raise fault(puzzle.ruleset, f"parts: {error}") from None


# Compiling a ruleset, and knowing when to do so again.


class _CacheEntry:
    """Holds a ruleset's latest game, with the test of whether that game is still current."""

    latest: tuple[Game, Callable[[], bool]] | None = None
    """The two are set together, so that another thread never pairs a game with a newer test."""


@lru_cache(_MOST_GAMES_CACHED)
def _cache_entry_for(ruleset: object) -> _CacheEntry:
    """Returns a ruleset's one entry, which is empty at first, and again if it was evicted."""
    return _CacheEntry()


def _game_of(ruleset: Ruleset | type[Ruleset]) -> Game:
    """Returns a ruleset's game. It is compiled again only if something that it uses has changed."""
    entry = _cache_entry_for(ruleset)  # type: ignore[arg-type]
    if entry.latest:
        game, is_current = entry.latest
        if is_current():
            return game
    game = _compile_game(ruleset)
    entry.latest = (game, _test_for_changes(ruleset, game))
    return game


def _compile_game(ruleset: Ruleset | type[Ruleset]) -> Game:
    """Checks and compiles a ruleset, and tells the game how to make itself again when unpickled."""
    with running_plugin(ruleset._defined_at, "while it was made"):
        if isinstance(ruleset, Ruleset):
            return compile_game(_fresh_copy(ruleset))
        file = plugins.file_of(ruleset)
        # A class that was loaded from a path can't be imported by name, so its file goes instead.
        remake = partial(_find_in_file, file, ruleset.__name__) if file else partial(find, ruleset)
        game = compile_game(ruleset(), remake)
    give_identity(game)  # This lets an unchanged built-in game cache its lookup tables on disk.
    return game


def _fresh_copy(ruleset: Ruleset) -> Ruleset:
    """Returns a copy of a ruleset without its cached properties, whose values may be outdated."""
    fresh = copy(ruleset)
    for name in vars(ruleset):
        if isinstance(getattr(type(ruleset), name, None), cached_property):
            del vars(fresh)[name]
    return fresh


def _find_in_file(file: plugins.PluginFile, class_name: str) -> Game:
    """Returns the game of a class in a plugin's file. Such a game is unpickled by this call."""
    return find(vars(plugins.module_of(file))[class_name])


def _test_for_changes(ruleset: Ruleset | type[Ruleset], game: Game) -> Callable[[], bool]:
    """Returns a test of whether all that the game depends on is still as it is now."""
    # A split-pot game has a ruleset for each half of the pot.
    classes = [type(half.ruleset) for half in game.halves]
    is_built_in = bool(game.identity)
    if is_built_in:  # It depends only on its classes' attributes, which are quicker to check.
        bases = {base for cls in classes for base in cls.__mro__ if base is not object}
        return Snapshot(bases).is_current
    dependencies = Dependencies([ruleset, *classes])
    if not dependencies.may_write:
        return dependencies.is_current
    writing_rules.add(dependencies)
    return partial(_check_writing_rule, dependencies)


def _check_writing_rule(dependencies: Dependencies) -> bool:
    """Whether the dependencies of a rule that may write to them are unchanged.

    If so, the rule is about to be used, and they are added to `writing_rules`.
    """
    if not dependencies.is_current():
        return False
    writing_rules.add(dependencies)
    return True


def accept_own_changes() -> None:
    """Accepts whatever the `writing_rules` changed during a call, so their games stay current."""
    for dependencies in list(writing_rules):
        dependencies.accept_changes()
    writing_rules.clear()
