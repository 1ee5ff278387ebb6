"""Finding a ruleset: a built-in game, an installed plugin, a file, a class or an instance."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple, cast

from handrank import rulesets
from handrank.errors import InputError, quoted, unknown_name
from handrank.registry import plugins
from handrank.rules.checks import problems_of
from handrank.rules.faults import RuleError, fault, running_plugin
from handrank.rules.ruleset import Ruleset

RulesetLike = str | Ruleset | type[Ruleset]

COMMANDS = ("advise", "audit", "check", "deal", "diagnose", "edge", "list", "new", "odds", "play")
"""Kept for the command, so that no plugin is ever hidden by one."""


class Listing(NamedTuple):
    name: str
    source: str
    description: str
    error: str = ""


@cache
def names() -> tuple[str, ...]:
    """Those of the built-in games."""
    files = (module.name for module in iter_modules(rulesets.__path__))
    return tuple(sorted(file.replace("_", "-") for file in files if not file.startswith("_")))


def is_taken(name: str) -> bool:
    return name.lower() in (*names(), *COMMANDS)


def find(ruleset: RulesetLike, others: Sequence[str] = ()) -> Ruleset:
    """The ruleset that a name, a path, a class or an instance stands for.

    `others` are words that the user could have meant, besides the rulesets' names.
    """
    if isinstance(ruleset, str):
        if plugins.is_path(ruleset):
            return _instance(_with_free_name(plugins.from_path(ruleset)))
        if found := _named(ruleset.lower()):
            return found
        if os.path.isfile(ruleset + ".py"):
            raise InputError(f"there is no ruleset {quoted(ruleset)}; for the file, add .py")
        raise unknown_name("ruleset", ruleset, [*names(), *plugins.installed(), *others])
    if isinstance(ruleset, Ruleset):
        return _checked(ruleset)
    if plugins.is_ruleset(ruleset):
        return _instance(ruleset)
    raise InputError(f"expected a ruleset's name or a Ruleset, not {type(ruleset).__name__}")


def listings() -> Iterator[Listing]:
    """Every ruleset that has a name. A plugin that doesn't load is listed with its error."""
    for name in names():
        yield Listing(name, "built-in", find(name).description)
    for name, entries in sorted(plugins.installed().items()):
        for entry in entries:
            try:
                if is_taken(name):
                    raise RuleError(f"{entry.value}: the name {name} is taken; expected another")
                yield Listing(name, plugins.package_of(entry), find(name).description)
            except InputError as error:
                yield Listing(name, plugins.package_of(entry), "", str(error))


def parts_of(ruleset: Ruleset, part: int | None = None) -> list[Ruleset]:
    """The ruleset of each part of a puzzle, or of the one part asked for. Other games have one."""
    parts = [ruleset if name == ruleset.name else find(name) for name in ruleset.parts]
    if part is None:
        return parts or [ruleset]
    if not 1 <= part <= len(parts):
        expected = " or ".join(str(n + 1) for n in range(len(parts))) or "no --part"
        raise InputError(f"{ruleset.name} has no part {part}; expected {expected}")
    return [parts[part - 1]]


def built_in(name: str) -> type[Ruleset]:
    """The file of one that is no game by itself starts with an underscore."""
    file = "_" * (name not in names()) + name.replace("-", "_")
    members = vars(import_module(f"{rulesets.__name__}.{file}")).values()
    return next(kind for kind in members if plugins.is_ruleset(kind) and kind.name == name)


@cache
def _named(name: str) -> Ruleset | None:
    if name in names():
        return _instance(built_in(name))
    installed = plugins.installed()
    if name not in installed or is_taken(name):
        return None
    return _instance(plugins.from_entries(installed[name]))


def _with_free_name(kind: type[Ruleset]) -> type[Ruleset]:
    if is_taken(str(kind.name)):
        raise fault(kind, "this name is taken; expected another class name, or a line name = ...")
    return kind


def _new(kind: type[Ruleset]) -> Ruleset:
    with running_plugin(kind._defined_at, "while it was made"):
        ruleset = kind()
        file = plugins.file_of(kind)
        remake = partial(_in_file, file, kind.__name__) if file else partial(find, kind)
        vars(ruleset)["_remake"] = remake
        return _checked(ruleset)


def _in_file(file: plugins.File, class_name: str) -> Ruleset:
    return find(vars(plugins.loaded(file))[class_name])


# One instance a class, because the memo and the tables are kept for an instance.
_instance = cast(Callable[[type[Ruleset]], Ruleset], lru_cache(maxsize=64)(_new))


def _checked(ruleset: Ruleset) -> Ruleset:
    for problem in problems_of(ruleset):
        raise fault(ruleset, problem)
    if ruleset.split_with and not plugins.is_ruleset(ruleset.split_with):
        raise fault(ruleset, "expected split_with to be a Ruleset class, or None")
    for half in ruleset.halves[1:]:
        for problem in problems_of(half):
            raise fault(half, problem)
        if half.split_with or set(half.ranks) != set(ruleset.ranks):
            raise fault(half, f"expected the ranks of {ruleset.name}, in any order, and no split")
    return ruleset
