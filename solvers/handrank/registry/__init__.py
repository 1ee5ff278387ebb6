"""Finding a game: by a built-in or installed name, or by a ruleset's file, class or instance."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from itertools import filterfalse
from pkgutil import iter_modules
from typing import cast

from handrank import rulesets
from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import note, option
from handrank.registry import plugins
from handrank.rules.checks import is_ruleset
from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.game import Game, compiled, identify
from handrank.rules.ruleset import Ruleset, name_for

RulesetLike = str | Ruleset | type[Ruleset] | Game

COMMANDS = ("advise", "audit", "check", "deal", "diagnose", "edge", "list", "new", "odds", "play")
"""No plugin may have one of these names, since the command of that name would hide it."""
LATER_NAMES = ("caribbean-stud", "deuces-wild-machine", "double-double-bonus", "study")
"""Games and commands whose names were once free. An installed plugin keeps such a name."""


@cache
def names() -> tuple[str, ...]:
    """Returns the names of the built-in games."""
    files = (module.name for module in iter_modules(rulesets.__path__))
    return tuple(sorted(file.replace("_", "-") for file in files if not file.startswith("_")))


def is_taken(name: str) -> bool:
    return name.lower() in (*names(), *COMMANDS) and name.lower() not in LATER_NAMES


def is_plugin(name: str) -> bool:
    """Whether an installed plugin hides the game or command of this name."""
    return name in LATER_NAMES and name in plugins.installed()


def find(ruleset: RulesetLike, others: Sequence[str] = ()) -> Game:
    """Returns the game for a name, a path, a class or an instance, and gives any notes on it.

    `others` are more words to suggest, if the name is unknown.
    """
    game = _found(ruleset, others)
    for half in game.halves:
        for text in half.notes:
            note(text)
    return game


def _found(ruleset: RulesetLike, others: Sequence[str]) -> Game:
    if isinstance(ruleset, Game):
        return ruleset
    if isinstance(ruleset, str):
        if plugins.is_path(ruleset):
            return _game_of(_with_free_name(plugins.from_path(ruleset)))
        if found := _named(name := ruleset.lower()):
            if is_plugin(name):
                note(f"{name} is an installed plugin, which hides handrank's own {name}")
            return found
        if os.path.isfile(ruleset + ".py"):
            raise InputError(f"there is no ruleset {quoted(ruleset)}; for the file, add .py")
        raise unknown_name("ruleset", ruleset, [*names(), *plugins.installed(), *others])
    if not (isinstance(ruleset, Ruleset) or is_ruleset(ruleset)):
        raise InputError(f"expected a ruleset's name or a Ruleset, not {type(ruleset).__name__}")
    if not isinstance(ruleset, Hashable):
        raise fault(ruleset, "it can't be hashed; expected no __eq__, or a frozen dataclass")
    return _game_of(ruleset)


def listings() -> Iterator[tuple[str, str, str, str | None]]:
    """Each named ruleset's name, source and description; and its error, if it doesn't load."""
    for name in filterfalse(is_plugin, names()):
        yield name, "built-in", find(name).description, None
    for name, entries in sorted(plugins.installed().items()):
        for entry in entries:
            try:
                if is_taken(name):
                    raise RuleError(f"{entry.value}: the name {name} is taken; expected another")
                yield name, plugins.package_of(entry), find(name).description, None
            except InputError as error:
                yield name, plugins.package_of(entry), "", str(error)


def parts_of(game: Game, part: int | None = None) -> list[Game]:
    """The game for each part of a puzzle, or for the one part asked for. Other games have one."""
    parts = [game if name == game.name else find(name) for name in game.parts]
    if part is None:
        return parts or [game]
    if part not in range(1, len(parts) + 1):
        expected = " or ".join(str(n + 1) for n in range(len(parts))) or f"no {option('part')}"
        raise InputError(f"{game.name} has no part {part!r:.60}; expected {expected}")
    return [parts[int(part) - 1]]


def built_in(name: str) -> type[Ruleset]:
    """Returns a built-in ruleset, by its name or its class name.

    One that is only half of a game, such as `EightOrBetter`, is in a file that starts with `_`.
    """
    name = name_for(name)
    file = "_" * (name not in names()) + name.replace("-", "_")
    members = vars(import_module(f"{rulesets.__name__}.{file}")).values()
    return next(kind for kind in members if is_ruleset(kind) and kind.name == name)


@cache
def _named(name: str) -> Game | None:
    if name in names() and not is_plugin(name):
        return _game_of(built_in(name))
    installed = plugins.installed()
    if name not in installed or is_taken(name):
        return None
    return _game_of(plugins.from_entries(installed[name]))


def _with_free_name(kind: type[Ruleset]) -> type[Ruleset]:
    if is_taken(str(kind.name)):
        raise fault(kind, "this name is taken; expected another class name, or a line name = ...")
    return kind


def _new_game(ruleset: Ruleset | type[Ruleset]) -> Game:
    with running_plugin(ruleset._defined_at, "while it was made"):
        if isinstance(ruleset, Ruleset):
            return compiled(ruleset)
        file = plugins.file_of(ruleset)
        remake = partial(_in_file, file, ruleset.__name__) if file else partial(find, ruleset)
        game = compiled(ruleset(), remake)
    if ruleset.__module__.startswith(f"{rulesets.__name__}."):
        identify(game)
    return game


# Cached, so that each ruleset is compiled once, and its tables are built once.
_game_of = cast(Callable[[Ruleset | type[Ruleset]], Game], lru_cache(maxsize=32)(_new_game))


def _in_file(file: plugins.File, class_name: str) -> Game:
    return find(vars(plugins.loaded(file))[class_name])
