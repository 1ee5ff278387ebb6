"""Loading other people's rulesets: from a file that was named, or from an installed package."""

import re
import sys
from collections import defaultdict
from contextlib import redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeGuard

from handrank.errors import quoted
from handrank.rules.faults import RuleError, raised
from handrank.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "handrank.rulesets"
_PATH = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE | re.DOTALL)


def is_path(text: str) -> bool:
    return bool(_PATH.fullmatch(text))


def is_ruleset(value: object) -> TypeGuard[type[Ruleset]]:
    return isinstance(value, type) and issubclass(value, Ruleset)


def from_path(text: str) -> type[Ruleset]:
    """For `my_game.py` or `my_game.py:ClassName`."""
    found = _PATH.fullmatch(text)
    assert found
    path, wanted = found.groups()
    try:
        module = _module(path, Path(path).read_bytes())
    except OSError as error:
        raise RuleError(f"{path}: can't read this ruleset's file: {error.strerror}") from None
    members = vars(module).items()
    own = {k: v for k, v in members if is_ruleset(v) and v.__module__ == module.__name__}
    if wanted in own:
        return own[wanted]
    halves = [kind.split_with for kind in own.values()]
    games = {kind.__name__: kind for kind in own.values() if kind not in halves}
    if not games:
        raise RuleError(f"{path}, line 1: it defines no subclass of handrank.Ruleset; expected one")
    if wanted:
        raise RuleError(
            f"{path}: it has no ruleset {quoted(wanted)}; expected {' or '.join(games)}"
        )
    first, *others = games.values()
    if others:
        raise RuleError(
            f"{others[0]._defined_at}: there are several rulesets here ({', '.join(games)});"
            f" expected one to be named, as in {path}:{others[-1].__name__}"
        )
    return first


@lru_cache(maxsize=16)
def _module(path: str, source: bytes) -> ModuleType:
    """Kept by its text, so an edit is never missed. Its classes pickle whole, having no module."""
    module = ModuleType(f"handrank_plugin_{Path(path).stem}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise raised(error, path, "while loading") from None
    finally:
        del sys.modules[module.__name__]
    return module


def installed() -> dict[str, list["EntryPoint"]]:
    """By name. Looking is slow, so it is left until a name is not a built-in game's."""
    from importlib.metadata import entry_points

    found = defaultdict(list)
    for entry in entry_points(group=GROUP):
        found[entry.name.lower()].append(entry)
    return dict(found)


def from_entries(entries: list["EntryPoint"]) -> type[Ruleset]:
    """`entries` are all those of one name."""
    entry, *others = entries
    if others:
        packages = " and ".join(map(package_of, entries))
        raise RuleError(f"{packages} each install a ruleset {entry.name}; expected only one")
    try:
        with redirect_stdout(sys.stderr):
            kind = entry.load()
    except (Exception, SystemExit) as error:
        raise raised(error, entry.value, "while loading") from None
    if not is_ruleset(kind):
        raise RuleError(f"{entry.value}: expected a subclass of handrank.Ruleset")
    return kind


def package_of(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.module
