"""This module chooses which of a user's files go into the copy of a folder where a program runs.

Two kinds are left out. *Bulky folders* are version control, Python environments and caches, which
are often large. *Answer files* are the keys that `generate` writes and the reports that `grade`
writes. A teacher may keep those beside the students' programs, and no program may find them there.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from handrank.errors import InputError, quoted

MAX_COPY_BYTES = 500_000_000
MAX_COPY_FILES = 50_000
KEY_NAME = "key.csv"
"""The name of the answer key that `generate` writes."""

_VERSION_CONTROL_FOLDERS = (".git", ".hg", ".svn")
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
"""A folder with one of these in it is a virtual environment, or one of conda's."""
_CACHE_MARKER = "CACHEDIR.TAG"

_KEY_IN_ANY_FORMAT = r"(?i)key\.(?:csv|tsv|xlsx?|ods)"
"""Matches `key.csv`, and what a spreadsheet may save it as, such as `Key.xlsx`."""
_CELL_SEPARATOR = r'[,;\t"]|  +'
"""Matches a comma, a semicolon, a tab, a quote, or the spaces between printed columns."""
_START_OF_REPORT = r".+\n\n(?:(?:Passed|Failed)(?: part \d| and)*[:.]|Not checked: |Not run\.)"
"""Matches a program's name, an empty line, and a verdict such as `Passed part 1 and part 2:`."""
_START_OF_JSON = r'\{\s*"seed": ?\d+,\s*"(?:key|programs)":'
"""Matches `{"seed": 1, "key":` from `generate`, or `{"seed": 1, "programs":` from `grade`."""
_CHARACTERS_INSPECTED = 1000


def paths_to_copy(top: Path, entries: Iterable[Path]) -> list[Path]:
    """Returns the files and folders to copy, given some `entries` of the folder `top`.

    Raises `InputError` as soon as they are too large or too many, naming the entry most to blame.
    """
    paths = []
    total_bytes = 0
    # For each of the entries, how much of the two limits it uses up, so that one can be blamed.
    share_of_limits: dict[str, float] = defaultdict(float)
    for path in _walk(entries, entered=(top,)):
        paths.append(path)
        size = path.stat().st_size if path.is_file() else 0
        total_bytes += size
        entry_name = path.relative_to(top).parts[0]
        share_of_limits[entry_name] += size / MAX_COPY_BYTES + 1 / MAX_COPY_FILES
        if total_bytes > MAX_COPY_BYTES or len(paths) > MAX_COPY_FILES:
            largest = max(share_of_limits, key=lambda name: share_of_limits[name])
            raise InputError(
                f"the program runs in a copy of {quoted(str(top), 300)}, which is too large, above"
                f" all {quoted(largest)}; expected at most {MAX_COPY_BYTES // 10**6} MB and"
                f" {MAX_COPY_FILES:,} files"
            )
    return paths


def _walk(entries: Iterable[Path], entered: tuple[Path, ...]) -> Iterator[Path]:
    """Yields the entries and everything under them, except answer files and bulky folders.

    `entered` are the real paths of the folders on the way here. A link is followed, unless it
    leads to one of those or above one, which would go round in circles.
    """
    with suppress(OSError):  # The rest of a folder that can't be read is left out.
        for path in entries:
            if os.path.isfile(path):
                if not is_answer_file(path):
                    yield path
            elif os.path.isdir(path) and not is_bulky_folder(path):
                real_path = path.resolve()
                leads_back = any(folder.is_relative_to(real_path) for folder in entered)
                if not leads_back:
                    yield path
                    yield from _walk(contents_of(path), (*entered, real_path))


def contents_of(folder: Path) -> list[Path]:
    """Returns the entries of a folder, or an empty list if it can't be read."""
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def is_bulky_folder(folder: Path) -> bool:
    """Whether a folder is version control, a cache or a Python environment."""
    return (
        folder.name in _VERSION_CONTROL_FOLDERS
        or os.path.exists(folder / _CACHE_MARKER)
        or is_python_environment(folder)
    )


def is_python_environment(folder: Path) -> bool:
    """Whether a folder is a virtual environment, or one of conda's."""
    return any(os.path.exists(folder / marker) for marker in _ENVIRONMENT_MARKERS)


def is_answer_file(file: Path) -> bool:
    """Whether a file is a key from `generate`, or a report from `grade`.

    The file may have been renamed, so the start of its text is looked at as well as its name.
    """
    if re.fullmatch(_KEY_IN_ANY_FORMAT, file.name):
        return True
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            opening = stream.read(_CHARACTERS_INSPECTED)
    except OSError:
        return False
    if re.match(_START_OF_REPORT, opening) or re.match(_START_OF_JSON, opening):
        return True
    first_line, _, _ = opening.partition("\n")
    return _is_header_of_key(first_line)


def _is_header_of_key(line: str) -> bool:
    """Whether a line is the header of `key.csv`, even with added columns or other separators.

    >>> _is_header_of_key("name,file,part1,part2"), _is_header_of_key("Name;Email;Wins")
    (True, True)
    """
    headings = {cell.strip().casefold() for cell in re.split(_CELL_SEPARATOR, line)}
    has_students = not headings.isdisjoint({"name", "file"})
    has_answers = not headings.isdisjoint({"part1", "part2", "wins"})
    return has_students and has_answers
