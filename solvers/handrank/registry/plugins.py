"""Loading other people's rulesets: from a file that was named, or from an installed package.

A plugin's file may import *helpers*: modules that lie beside it. The file is run once, and again
whenever it or a helper has been edited, so a notebook always sees the rule as it is on disk.

The file never stays in `sys.modules`, and its helpers stay only if their folder is on `sys.path`
anyway. So two plugins may each have a `helpers.py`, and a cluster is sent their code, and not names
that its workers couldn't import.

A *puzzle* is a ruleset whose `parts` name several games, as Camel Cards has one for each part.
"""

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

_ENTRY_POINT_GROUP = "handrank.rulesets"
_PATH = re.compile(r"(?P<path>.+\.py)(?::(?P<class_name>\w*))?", re.IGNORECASE | re.DOTALL)
"""Matches `games/my_game.py` and `my_game.py:ClassName`."""


class PluginFile(NamedTuple):
    """A plugin's file, with the text that it had when it was read.

    An edited file makes an unequal `PluginFile`, so it isn't found in `_MODULES`, and is run again.
    """

    path: str
    """The path as the user gave it, for messages."""
    folder: Path
    """The absolute path of the folder that holds it and its helpers."""
    source: bytes


_MODULES: dict[PluginFile, ModuleType] = {}
"""The module that each file gave when it was run."""
_HELPERS: defaultdict[Path, dict[Path, bytes | None]] = defaultdict(dict)
"""For each folder, the helpers that its plugins import, with the text that each had then."""


# Choosing a ruleset from a file.


def is_path(text: str) -> bool:
    """Whether a ruleset is given by its file, and not by its name."""
    return bool(_PATH.fullmatch(text))


def load_from_path(text: str) -> type[Ruleset]:
    """Returns the ruleset that `my_game.py` or `my_game.py:ClassName` names."""
    match = _PATH.fullmatch(text)
    assert match
    path = match["path"]
    try:
        file = PluginFile(path, Path(path).absolute().parent, Path(path).read_bytes())
        module = module_of(file)
    except OSError as error:
        raise RuleError(f"{path}: can't read this ruleset's file: {error.strerror}") from None
    return _choose_ruleset(path, _rulesets_in(module), match["class_name"])


def _choose_ruleset(
    path: str, rulesets: dict[str, type[Ruleset]], class_name: str | None
) -> type[Ruleset]:
    """Returns the ruleset called `class_name`, or if no name is given, the file's only game.

    A ruleset that another splits the pot with, such as a low, doesn't count as a game here. If the
    file has only a puzzle and its parts, the puzzle is chosen.
    """
    if class_name in rulesets:
        return rulesets[class_name]
    second_halves = [ruleset.split_with for ruleset in rulesets.values()]
    games = {
        ruleset.__name__: ruleset for ruleset in rulesets.values() if ruleset not in second_halves
    }
    if not games:
        raise RuleError(
            f"{path}, line 1: it defines no subclass of handrank.Ruleset; expected one. For a"
            " working example to edit, run: solve new my-game"
        )
    if class_name:
        expected = " or ".join(games)
        raise RuleError(f"{path}: it has no ruleset {quoted(class_name)}; expected {expected}")
    puzzles = [game for game in games.values() if _has_as_parts(game, games.values())]
    first, *others = puzzles or games.values()
    if others:
        raise RuleError(
            f"{others[0]._defined_at}: there are several rulesets here ({', '.join(games)});"
            f" expected one to be named, as in {path}:{others[-1].__name__}"
        )
    return first


def _has_as_parts(puzzle: type[Ruleset], games: Iterable[type[Ruleset]]) -> bool:
    """Whether each of the games is this puzzle, or one of its parts."""
    # The ruleset hasn't been checked yet, so its `parts` could be anything.
    parts = puzzle.parts if isinstance(puzzle.parts, tuple | list) else ()
    return all(game is puzzle or any(is_called(game, part) for part in parts) for game in games)


def is_called(ruleset: type[Ruleset], part: object) -> bool:
    """Whether an item of a puzzle's `parts` is this ruleset: its name, class or class's name."""
    return part in (ruleset.name, ruleset.__name__, ruleset)


def file_of(ruleset: type[Ruleset]) -> PluginFile | None:
    """Returns the file that defines the class, if it was loaded by its path."""
    return vars(ruleset).get("_file")  # A subclass in another module must not inherit the file.


def rulesets_beside(ruleset: type[Ruleset]) -> list[type[Ruleset]]:
    """Returns all the rulesets in this one's file or module, where a puzzle's parts may be."""
    file = file_of(ruleset)
    module = module_of(file) if file else sys.modules.get(ruleset.__module__)
    return list(_rulesets_in(module).values()) if module else []


def _rulesets_in(module: ModuleType) -> dict[str, type[Ruleset]]:
    """Returns the rulesets that a module defines, and doesn't just import, by their names in it."""
    return {
        name: value
        for name, value in vars(module).items()
        if is_ruleset(value) and value.__module__ == module.__name__
    }


# Running a file.


def module_of(file: PluginFile) -> ModuleType:
    """Returns a plugin's module. The file is run if it is new, or if a helper has been edited."""
    helpers = _HELPERS[file.folder]
    if any(_contents_of(path) != text for path, text in helpers.items()):
        _forget_folder(file.folder)
    if file not in _MODULES:
        _MODULES[file] = _run_file(file)
    return _MODULES[file]


def _run_file(file: PluginFile) -> ModuleType:
    """Runs a plugin's source as a new module, and records the helpers that it imports."""
    _record_imports(file.folder, file.source)
    module = ModuleType(f"handrank_plugin_{Path(file.path).stem}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    try:
        with _importing_from(file.folder), _loading(file.path):
            code = compile(file.source, file.path, "exec", dont_inherit=True)
            exec(code, vars(module))
    finally:
        del sys.modules[module.__name__]
    for ruleset in _rulesets_in(module).values():
        ruleset._file = file
    return module


@contextmanager
def _loading(place: str) -> Iterator[None]:
    """Makes any error a `RuleError` that blames the plugin, and sends its printing to stderr."""
    with running_plugin(place, "while loading"), redirect_stdout(sys.stderr):
        yield


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Lets code import from this folder, and records what it imports, by whatever means.

    The folder is searched last, so it hides no installed module. If Python searches it anyway, its
    modules are left in `sys.modules`, since the caller's own code may be using them.
    """
    was_on_path = any(Path(entry).absolute() == folder for entry in sys.path)
    if not was_on_path:
        sys.path.append(str(folder))
    modules_before = set(sys.modules)
    # Python reuses bytecode if a file has the same size, and the same time to the second. That
    # could hide a quick edit, so none is written.
    usual_setting = sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.dont_write_bytecode = usual_setting
        helpers = _modules_from(folder, set(sys.modules) - modules_before)
        for name in helpers:
            _record_helper(folder, _path_of(sys.modules[name]))
        if not was_on_path:
            sys.path.remove(str(folder))
            sys.path_importer_cache.pop(str(folder), None)
            for name in helpers:
                del sys.modules[name]


def _modules_from(folder: Path, names: set[str]) -> list[str]:
    """Picks the names of the loaded modules that are in the folder, or in a package there."""
    top_level = {name for name in names if _is_directly_in(folder, sys.modules[name])}
    return [name for name in names if name.partition(".")[0] in top_level]


def _is_directly_in(folder: Path, module: ModuleType) -> bool:
    """Whether a module's file, or a package's own folder, is in this folder."""
    paths = [*vars(module).get("__path__", []), vars(module).get("__file__") or ""]
    return any(Path(path).parent == folder for path in paths)


# Noticing an edit to a helper.


def _record_imports(folder: Path, source: bytes) -> None:
    """Records as helpers the folder's modules and packages that this source imports.

    Reading the source finds even those that were imported earlier, which running it wouldn't show.
    """
    for name in _imports_in(source) - {"handrank"}:
        _record_helper(folder, folder / f"{name}.py")
        for path in (folder / name).rglob("*.py"):
            _record_helper(folder, path)


def _record_helper(folder: Path, path: Path) -> None:
    """Records a helper's text, if there is such a file, and then that of the helpers it imports."""
    if path not in _HELPERS[folder] and path.is_file():
        text = _contents_of(path)
        _HELPERS[folder][path] = text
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


def _forget_folder(folder: Path) -> None:
    """Makes the folder's plugins, and their helpers, be run afresh when they are next wanted."""
    helpers = _HELPERS.pop(folder)
    for file in list(_MODULES):
        if file.folder == folder:
            del _MODULES[file]
    for name, module in list(sys.modules.items()):
        # The running program stays loaded, even if a plugin imports its file.
        if name != "__main__" and _path_of(module) in helpers:
            del sys.modules[name]
            # The caller's own import may have left bytecode, which can hide a quick edit.
            with suppress(OSError):
                Path(cache_from_source(str(module.__file__))).unlink()


def _path_of(module: ModuleType) -> Path:
    """Returns a module's file. It reads `__dict__`, since `sys.modules` may hold any object."""
    return Path(getattr(module, "__dict__", {}).get("__file__") or "").absolute()


def _contents_of(path: Path) -> bytes | None:
    """Returns a file's contents, or None if it can't be read."""
    try:
        return path.read_bytes()
    except OSError:
        return None


# Installed packages.


def installed_entry_points() -> dict[str, list["EntryPoint"]]:
    """Returns the installed plugins' entry points, by lower-case name.

    This is slow, so try the built-in names first.
    """
    from importlib.metadata import entry_points

    by_name = defaultdict(list)
    for entry_point in entry_points(group=_ENTRY_POINT_GROUP):
        by_name[entry_point.name.lower()].append(entry_point)
    return dict(by_name)


def load_installed(entry_points: list["EntryPoint"]) -> type[Ruleset]:
    """Returns an installed ruleset, given all the entry points with its name.

    If several packages install that name, it is refused.
    """
    entry_point = entry_points[0]
    if len(entry_points) > 1:
        packages = " and ".join(map(distribution_of, entry_points))
        raise RuleError(f"{packages} each install a ruleset {entry_point.name}; expected only one")
    with _loading(entry_point.value):
        ruleset = entry_point.load()
    if not is_ruleset(ruleset):
        raise RuleError(f"{entry_point.value}: expected a subclass of handrank.Ruleset")
    return ruleset


def distribution_of(entry_point: "EntryPoint") -> str:
    """Returns the name of the package that installed an entry point, as pip knows it."""
    return entry_point.dist.name if entry_point.dist else entry_point.module
