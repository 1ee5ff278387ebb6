"""Loading other people's rulesets: from a file that was named, or from an installed package."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.util import cache_from_source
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


_LOADED: dict[File, ModuleType] = {}
_HELPERS: defaultdict[Path, dict[Path, bytes | None]] = defaultdict(dict)
"""For each folder, the files there that its plugins import, with the text that each had then."""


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
    puzzles = [kind for kind in games.values() if _has_as_parts(kind, games.values())]
    first, *others = puzzles or games.values()
    if others:
        raise RuleError(
            f"{others[0]._defined_at}: there are several rulesets here ({', '.join(games)});"
            f" expected one to be named, as in {path}:{others[-1].__name__}"
        )
    return first


def _has_as_parts(puzzle: type[Ruleset], games: Iterable[type[Ruleset]]) -> bool:
    """Whether each of the games is this puzzle, or one of its parts."""
    parts = puzzle.parts if isinstance(puzzle.parts, tuple | list) else ()
    return all(game is puzzle or any(is_called(game, part) for part in parts) for game in games)


def is_called(kind: type[Ruleset], part: object) -> bool:
    """Whether one of a puzzle's `parts` is this game: by its name, or by its class."""
    return part in (kind.name, kind.__name__, kind)


def loaded(file: File) -> ModuleType:
    """Returns a plugin's module. It is run again whenever it or a module beside it is edited."""
    helpers = _HELPERS[file.folder]
    if any(_text_of(path) != text for path, text in helpers.items()):
        _forget(file.folder)
    if file not in _LOADED:
        _LOADED[file] = _run(file)
    return _LOADED[file]


def _forget(folder: Path) -> None:
    """Makes the folder's plugins, and the modules that they import from it, be run afresh."""
    helpers = _HELPERS.pop(folder)
    for file in [file for file in _LOADED if file.folder == folder]:
        del _LOADED[file]
    for name, module in list(sys.modules.items()):
        if name != "__main__" and _path_of(module) in helpers:
            del sys.modules[name]
            # Bytecode goes by a file's size and its time to the second, so it can hide an edit.
            with suppress(OSError):
                Path(cache_from_source(str(module.__file__))).unlink()


def _run(file: File) -> ModuleType:
    """Returns the file's module, and records the modules beside it that it imports.

    None of them stays in `sys.modules`. So two plugins may each have a `helpers.py`, and a cluster
    is sent their code, not their names.
    """
    _record_imports(file.folder, file.source)
    module = ModuleType(f"handrank_plugin_{Path(file.path).stem}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with _importing_from(file.folder), _loading(file.path):
            exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[module.__name__]
    for kind in _defined_in(module).values():
        kind._file = file
    return module


def _record_imports(folder: Path, source: bytes) -> None:
    """Records the folder's files that this source imports, even those that Python already has."""
    for name in _imports_in(source) - {"handrank"}:
        for path in [folder / f"{name}.py", *(folder / name).rglob("*.py")]:
            _record_helper(folder, path)


def _record_helper(folder: Path, path: Path) -> None:
    if path not in _HELPERS[folder] and path.is_file():
        text = _HELPERS[folder][path] = _text_of(path)
        _record_imports(folder, text or b"")


def _imports_in(source: bytes) -> set[str]:
    """Returns the top-level modules that the source's `import` statements name."""
    names = []
    # Running the source will report any error in it.
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _path_of(module: ModuleType) -> Path:
    return Path(getattr(module, "__dict__", {}).get("__file__") or "").absolute()


def _text_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def file_of(kind: type[Ruleset]) -> File | None:
    """The file that defines the class, if it was loaded by its path."""
    return vars(kind).get("_file")


def defined_with(kind: type[Ruleset]) -> list[type[Ruleset]]:
    """Returns the rulesets that the class's own file or module defines."""
    file = file_of(kind)
    module = loaded(file) if file else sys.modules.get(kind.__module__)
    return list(_defined_in(module).values()) if module else []


def _defined_in(module: ModuleType) -> dict[str, type[Ruleset]]:
    members = vars(module).items()
    return {k: v for k, v in members if is_ruleset(v) and v.__module__ == module.__name__}


@contextmanager
def _loading(place: str) -> Iterator[None]:
    with running_plugin(place, "while loading"), redirect_stdout(sys.stderr):
        yield


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Lets code import from this folder, and records what it imports, by whatever means.

    The folder is searched last, so it hides no installed module. If Python searches it anyway, its
    modules are left in `sys.modules`, since the caller's own code may be using them.
    """
    is_on_path = folder in (Path(entry).absolute() for entry in sys.path)
    before = set(sys.modules)
    sys.path += [] if is_on_path else [str(folder)]
    # Bytecode goes by a file's size and its time to the second, so it could hide a quick edit.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = usual
        new = set(sys.modules) - before
        tops = {name for name in new if _is_directly_in(folder, sys.modules[name])}
        names = [name for name in new if name.partition(".")[0] in tops]
        for name in names:
            _record_helper(folder, _path_of(sys.modules[name]))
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
