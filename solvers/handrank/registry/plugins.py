"""Loading other people's rulesets: from a file that was named, or from an installed package."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from handrank.errors import quoted
from handrank.rules.checks import is_ruleset
from handrank.rules.faults import RuleError, running_plugin
from handrank.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "handrank.rulesets"
_PATH = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE | re.DOTALL)


class File(NamedTuple):
    """A plugin's file, with the text that it had when it was read."""

    path: str
    folder: Path
    source: bytes


_LOADED: dict[File, tuple[ModuleType, dict[ModuleType, bytes | None]]] = {}


def is_path(text: str) -> bool:
    return bool(_PATH.fullmatch(text))


def from_path(text: str) -> type[Ruleset]:
    """Returns the ruleset that `my_game.py` or `my_game.py:ClassName` names."""
    found = _PATH.fullmatch(text)
    assert found
    path, wanted = found.groups()
    try:
        module = loaded(File(path, Path(path).absolute().parent, Path(path).read_bytes()))
    except OSError as error:
        raise RuleError(f"{path}: can't read this ruleset's file: {error.strerror}") from None
    own = _defined_in(module)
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


def loaded(file: File) -> ModuleType:
    """Returns a plugin's module. It is run again whenever it or a module beside it is edited."""
    module, beside = _LOADED.get(file, (None, {}))
    if module is None or any(_text_of(each) != text for each, text in beside.items()):
        for each in beside:
            if sys.modules.get(each.__name__) is each:
                del sys.modules[each.__name__]
        module, beside = _LOADED[file] = _run(file)
    return module


def _run(file: File) -> tuple[ModuleType, dict[ModuleType, bytes | None]]:
    """Returns the file's module, and the text of each module beside it that it imports.

    None of them stays in `sys.modules`. So two plugins may each have a `helpers.py`, and a cluster
    is sent their code, not their names.
    """
    module = ModuleType(f"handrank_plugin_{Path(file.path).stem}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with _importing_from(file.folder) as beside, _loading(file.path):
            exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[module.__name__]
    for kind in _defined_in(module).values():
        kind._file = file
    return module, {each: _text_of(each) for each in beside}


def _text_of(module: ModuleType) -> bytes | None:
    try:
        return Path(vars(module).get("__file__") or "").read_bytes()
    except OSError:
        return None


def file_of(kind: type[Ruleset]) -> File | None:
    """The file that defines the class, if it was loaded by its path."""
    return vars(kind).get("_file")


def _defined_in(module: ModuleType) -> dict[str, type[Ruleset]]:
    members = vars(module).items()
    return {k: v for k, v in members if is_ruleset(v) and v.__module__ == module.__name__}


@contextmanager
def _loading(place: str) -> Iterator[None]:
    with running_plugin(place, "while loading"), redirect_stdout(sys.stderr):
        yield


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[ModuleType]]:
    """Lets code import from this folder. Yields a list, and at the end fills it with those modules.

    The folder is searched last, so it hides no installed module. If Python searches it anyway, its
    modules are left in `sys.modules`, since the caller's own code may be using them.
    """
    is_on_path = folder in (Path(entry).absolute() for entry in sys.path)
    before, beside = set(sys.modules), list[ModuleType]()
    sys.path += [] if is_on_path else [str(folder)]
    # Bytecode goes by a file's size and its time to the second, so it could hide a quick edit.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield beside
    finally:
        sys.dont_write_bytecode = usual
        new = set(sys.modules) - before
        tops = {name for name in new if _is_directly_in(folder, sys.modules[name])}
        names = [name for name in new if name.partition(".")[0] in tops]
        beside += [sys.modules[name] for name in names]
        if not is_on_path:
            sys.path.remove(str(folder))
            sys.path_importer_cache.pop(str(folder), None)
            for name in names:
                del sys.modules[name]


def _is_directly_in(folder: Path, module: ModuleType) -> bool:
    places = [*vars(module).get("__path__", []), vars(module).get("__file__") or ""]
    return any(Path(place).parent == folder for place in places)


def installed() -> dict[str, list["EntryPoint"]]:
    """Returns the installed plugins' entry points, by name. It is slow, so call it late."""
    from importlib.metadata import entry_points

    found = defaultdict(list)
    for entry in entry_points(group=GROUP):
        found[entry.name.lower()].append(entry)
    return dict(found)


def from_entries(entries: list["EntryPoint"]) -> type[Ruleset]:
    """Loads an installed ruleset. `entries` are all the entry points with its name."""
    entry, *others = entries
    if others:
        packages = " and ".join(map(package_of, entries))
        raise RuleError(f"{packages} each install a ruleset {entry.name}; expected only one")
    with _loading(entry.value):
        kind = entry.load()
    if not is_ruleset(kind):
        raise RuleError(f"{entry.value}: expected a subclass of handrank.Ruleset")
    return kind


def package_of(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.module
