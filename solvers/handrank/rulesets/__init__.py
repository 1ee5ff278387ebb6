"""The registry. Each file here is one game: `camel_jokers.py` holds the ruleset `camel-jokers`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from handrank.errors import InputError, unknown_name
from handrank.rules.ruleset import Ruleset

RulesetLike = str | Ruleset | type[Ruleset]

_instances: dict[type[Ruleset], Ruleset] = {}


@cache
def names() -> tuple[str, ...]:
    """The rulesets' names, found without importing any."""
    return tuple(sorted(module.name.replace("_", "-") for module in iter_modules(__path__)))


def find(ruleset: RulesetLike) -> Ruleset:
    """The ruleset that a name, a class or an instance stands for."""
    if isinstance(ruleset, Ruleset):
        return ruleset
    if isinstance(ruleset, type) and issubclass(ruleset, Ruleset):
        return _instance(ruleset)
    if not isinstance(ruleset, str):
        raise InputError(f"expected a ruleset's name or a Ruleset, not {type(ruleset).__name__}")
    return _named(ruleset.lower())


def parts_of(ruleset: Ruleset, part: int | None = None) -> list[Ruleset]:
    """The ruleset of each part of a puzzle, or of the one part asked for. Other games have one."""
    parts = [find(name) for name in ruleset.parts]
    if part is None:
        return parts or [ruleset]
    if not 1 <= part <= len(parts):
        expected = " or ".join(str(n + 1) for n in range(len(parts))) or "no --part"
        raise InputError(f"{ruleset.name} has no part {part}; expected {expected}")
    return [parts[part - 1]]


@cache
def _named(name: str) -> Ruleset:
    if name not in names():
        raise unknown_name("ruleset", name, names())
    members = vars(import_module(f"{__name__}.{name.replace('-', '_')}")).values()
    classes = (item for item in members if isinstance(item, type) and issubclass(item, Ruleset))
    return _instance(next(kind for kind in classes if kind.name == name))


def _instance(kind: type[Ruleset]) -> Ruleset:
    """One instance a class, because the memo and the tables are kept for an instance."""
    return _instances.setdefault(kind, kind())
