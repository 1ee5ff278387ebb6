"""This module reads the names that course systems give to students' files.

An *export* is a whole class's work, as Canvas or Moodle gives it. Each of its *entries* is a file
or folder, whose name says whose it is:

>>> entry_of(Path("leeann_LATE_10231_555001_day7.py"))[1:]
(Author(name='leeann', id='10231', system='Canvas'), 'day7.py')
>>> entry_of(Path("Ann Lee_4101_assignsubmission_file"))[1:]
(Author(name='Ann Lee', id='4101', system='Moodle'), '')
>>> entry_of(Path("aoc_2023_12_day7.py")) is None
True
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.classroom.source_files import source_text

CANVAS = "Canvas"
MOODLE = "Moodle"

_NAME_OF_ENTRY = {
    MOODLE: r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)",
    # The second number is the file's ID. It has three digits or more, unlike a day or a month.
    CANVAS: r"(?P<student>[^A-Z]+?)_(?:(?i:late)_)?(?P<id>[1-9]\d*)_[1-9]\d{2,}_(?P<file>.+)",
}
_MARK_OF_REPEAT = r"(?<=.)-(?:\d{1,3}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$|$)"
"""Matches the `-1` or the UUID that Canvas adds to a name that the student has used before."""


class Author(NamedTuple):
    """Whose work a submission is, as far as its name tells."""

    name: str
    id: str | None = None
    system: str | None = None
    """The course system that gave the ID."""


class ExportEntry(NamedTuple):
    """A file or folder of an export."""

    path: Path
    author: Author
    file_name: str
    """What follows the system's prefix. It is empty for a folder that has the student's files."""


def entry_of(path: Path) -> ExportEntry | None:
    """Returns a path as an entry of an export, or None if no course system named it."""
    for system, pattern in _NAME_OF_ENTRY.items():
        match = re.fullmatch(pattern, path.name)
        if match:
            author = Author(match["student"], match["id"], system)
            return ExportEntry(path, author, match["file"])
    return None


def without_repeat_mark(name: str) -> str:
    """Returns a file's name as it was before Canvas made it unique.

    >>> without_repeat_mark("hands-1.py")
    'hands.py'
    """
    return re.sub(_MARK_OF_REPEAT, "", name)


def own_file_names(entries: Sequence[ExportEntry]) -> list[str]:
    """Returns the name that the student gave to each of their entries.

    A number may be the student's own, as in `part-1.js`. So it stays if another file refers to it,
    or if two files would have the same name without it.
    """
    shortened = [without_repeat_mark(entry.file_name) for entry in entries]
    counts = Counter(shortened)
    texts = [source_text(entry.path) for entry in entries]
    names = []
    for entry, short_name in zip(entries, shortened, strict=True):
        is_referred_to = any(Path(entry.file_name).stem in text for text in texts)
        is_own = entry.author.system != CANVAS or counts[short_name] > 1 or is_referred_to
        names.append(entry.file_name if is_own else short_name)
    return names
