"""This module finds the program among one student's files: the one to run, which uses the rest."""

import ast
import re
from collections.abc import Callable
from pathlib import Path

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring.classroom.building import PYTHON_SUFFIXES, is_source
from handrank.tutoring.classroom.c_sources import CPP_SUFFIXES, has_main
from handrank.tutoring.classroom.exports import without_repeat_mark
from handrank.tutoring.classroom.java_sources import JavaFile
from handrank.tutoring.classroom.source_files import (
    References,
    source_text,
    without_comments_and_strings,
)
from handrank.tutoring.running.copying import contents_of, paths_to_copy

_MOST_FILES_NAMED = 5
_MOST_SOURCES = 500
_FOLDER_OF_TOOLS = r"\..*|__MACOSX|node_modules|CMakeFiles"
_NOT_THE_PROGRAM = r"(?i)tests?(?:_.*)?|.*[._-](?:test|spec|config)|conftest|setup|gradle-wrapper"
"""Matches the stem of a test or a tool's settings, which may import the program, or have a main."""
_MAIN_IN_RUST_OR_GO = r"\b(?:fn|func)\s+main\s*\("


def main_file_in(folder: Path, name: str | None, main: str | None, function: str | None) -> Path:
    """Returns the program in a student's folder, or raises `InputError` unless just one could be.

    `name` is the path by which the teacher gave the folder, or None if it came from an export.
    `main` is the program's name, if the teacher gave it. `function` is the name of a function that
    the program must define, if any.
    """
    files = _own_files(folder)
    candidates = _files_called(main, files) if main else []
    if not candidates:  # A student who chose another name may still have only one program.
        candidates = _possible_programs(files, function)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        found = f"only {_listed(files, folder)}" if files else "no files"
        raise InputError(f"it has {found}; expected a program")
    advice = f"Choose one, as in {option('main')} {main or candidates[0].name}"
    if name:
        advice += f"; or if each is a student's, give {Path(name, '*')}"
    raise InputError(f"the program could be any of {_listed(candidates, folder)}. {advice}")


def _own_files(folder: Path) -> list[Path]:
    """Returns the files under a folder, without those that are hidden or that a tool put there."""
    return sorted(
        path
        for path in paths_to_copy(folder, contents_of(folder))
        if path.is_file()
        and not any(re.fullmatch(_FOLDER_OF_TOOLS, step) for step in path.relative_to(folder).parts)
    )


def _files_called(name: str, files: list[Path]) -> list[Path]:
    """Returns the files whose paths end in `name`, in any case. Canvas may have renamed them."""
    for spelling in name, without_repeat_mark(name):
        ending = f"/{Path(spelling).as_posix()}".casefold()
        found = [file for file in files if file.as_posix().casefold().endswith(ending)]
        if found:
            return found
    return []


def _possible_programs(files: list[Path], function: str | None) -> list[Path]:
    """Returns the files that could be the program.

    Each test drops some files, unless it would leave none. A lone file is then still run, and its
    own error tells the student more than a refusal would.
    """
    sources = list(filter(is_source, files)) or [file for file in files if _is_executable(file)]
    if len(sources) > _MOST_SOURCES:
        return sources
    sources = _preferring(sources, lambda file: not re.fullmatch(_NOT_THE_PROGRAM, file.stem))
    references = {file: References(file) for file in sources}

    def is_top(file: Path) -> bool:
        return not any(references[other].uses(file) for other in sources if other != file)

    if function:
        candidates = _preferring(sources, lambda file: _defines(file, function))
    else:
        candidates = _preferring(sources, _can_start)
    return _preferring(candidates, is_top)


def _preferring(files: list[Path], test: Callable[[Path], bool]) -> list[Path]:
    return list(filter(test, files)) or files


def _is_executable(file: Path) -> bool:
    return bool(file.stat().st_mode & 0o100) and file.suffix in ("", ".exe", ".out")


def _defines(file: Path, function: str) -> bool:
    definition = rf"(?m)^(?:def\s+{function}\s*\(|{function}\s*=)"
    return file.suffix.lower() in PYTHON_SUFFIXES and bool(re.search(definition, source_text(file)))


def _can_start(file: Path) -> bool:
    """Whether a source has a `main`, or in a language that needs none, may do something if run."""
    suffix = file.suffix.lower()
    if suffix == ".c" or suffix in CPP_SUFFIXES:
        return has_main(file)
    if suffix == ".java":
        return bool(JavaFile(file).main_methods)
    if suffix in (".rs", ".go"):
        code = without_comments_and_strings(source_text(file))
        return bool(re.search(_MAIN_IN_RUST_OR_GO, code))
    return suffix not in PYTHON_SUFFIXES or not _only_defines(source_text(file))


def _only_defines(python: str) -> bool:
    """Whether Python code calls nothing outside its functions and classes.

    >>> _only_defines("ORDER = 'AKQ'\\ndef key(hand): return len(hand)"), _only_defines("main()")
    (True, False)
    """
    try:
        statements = ast.parse(python).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not any(
        isinstance(node, ast.Call)
        for statement in statements
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for node in ast.walk(statement)
    )


def _listed(files: list[Path], folder: Path) -> str:
    names = [quoted(str(file.relative_to(folder)), 100) for file in files[:_MOST_FILES_NAMED]]
    return ", ".join(names) + (", ..." if len(files) > _MOST_FILES_NAMED else "")
