"""A student's file, in a folder of its own, and how it takes its input."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from handrank.tutoring.classroom.building import Builder
from handrank.tutoring.classroom.source_files import (
    DATA_SUFFIX,
    files_named_by,
    has_own_folder,
    text_of,
)
from handrank.tutoring.running.complaints import lacks_file, missing_names
from handrank.tutoring.running.folders import StandIn, contents_of, paths_to_copy
from handrank.tutoring.running.launching import Launcher
from handrank.tutoring.running.program import Program, Ran
from handrank.tutoring.running.stopping import Stops

_MOST_WAYS = 6
_QUOTED_NAME = rf"""(["'`\0])((?:\\['"]|(?!\1)[^\n\0]){{1,250}}?{DATA_SUFFIX})\1"""
_BARE_NAME = (
    rf"""(?<=["'`<\s\0])(?:[\w./\\:-]{{1,100}}{DATA_SUFFIX}"""
    r"""|[\w./-]{0,50}input[\w/-]{0,50}(?=["']))(?![\w.(])"""
)
_LINE_OF_INPUT = r"[^./]* [^./]*"
"""Matches a line of our input, which a program that asks for its file's name takes for that
name."""
_OUTPUT = r"(?i)(?<![a-z])(?:out|output|outfile|results?|answers?|logs?|debug)(?![a-z])"
_EXAMPLE = r"(?i)example|sample|test|(?<![a-z])demo(?![a-z])"


class Submission(Launcher):
    """It is first given standard input, and the file that its text seems to name."""

    def __init__(
        self,
        path: Path,
        others: Collection[Path],
        runner: Sequence[str],
        scratch: Path,
        seconds: float,
        stops: Stops,
    ) -> None:
        """`path` and the class's `others` are absolute."""
        folder = path.parent
        is_own = has_own_folder(path, others)
        entries = contents_of(folder) if is_own else files_named_by(path, others)
        copied = paths_to_copy(folder, entries)
        self._copy = StandIn(scratch, folder, folder, copied, stops)
        self._copy.write_input(b"", None)
        plain = Program([], [], self._copy, seconds, None, stops)
        words = Builder(plain, self._copy, others).command(path, runner)
        in_text = self._likeliest_first(_names_in(text_of(path)))
        data_files = (file for file in copied if re.fullmatch(DATA_SUFFIX, file.suffix))
        beside = self._likeliest_first(os.path.relpath(file, folder) for file in data_files)
        self._names = [*in_text, *beside]
        self._plain = plain._replace(command=[*words[:-1], path.name], words=words)
        likely = (name for name in in_text if not re.search(_OUTPUT, name))
        super().__init__(self._plain._replace(input_name=next(likely, None)))

    def next_way(self, tried: Sequence[Program], last: Ran) -> Program | None:
        """Returns the next way to give the program its input, or None if all have been tried.

        The order is: a file that it says is missing, a path, the other files that it names, and
        those that lie beside it.
        """
        plain, missing = self._plain, self._usable(missing_names(last))[:1]
        ways = [plain._replace(input_name=name) for name in [*missing, *self._names]]
        ways.insert(len(missing), plain._replace(words=[*plain.words, "{}"]))
        return next((it for it in ways if it not in tried and len(tried) < _MOST_WAYS), None)

    def advice(self, ran: Ran, is_unread: bool) -> str:
        if not (is_unread or lacks_file(ran, self.first.command)):
            return ""
        return (
            "It should read standard input, or the path that it is given, or one file whose path"
            " is from its own folder."
        )

    def _likeliest_first(self, names: Iterable[str]) -> list[str]:
        """Sorts file names, with those that look like output or examples last.

        None is ruled out, since a handout is named for its student, who may be called Log.
        """

        def unlikeliness(name: str) -> tuple[bool, bool]:
            return bool(re.search(_OUTPUT, name)), bool(re.search(_EXAMPLE, name))

        return sorted(self._usable(names), key=unlikeliness)

    def _usable(self, names: Iterable[str]) -> list[str]:
        inside = (name for name in names if self._copy.has_room_for(name))
        relative = (os.path.relpath(self._copy.folder / name, self._copy.folder) for name in inside)
        return [name for name in dict.fromkeys(relative) if not re.fullmatch(_LINE_OF_INPUT, name)]


def _names_in(text: str) -> Iterator[str]:
    """Yields what may be the names of data files in a program's text. Whole strings come first."""
    for _, name in re.findall(_QUOTED_NAME, text):
        yield re.sub(r"""\\(['"])""", r"\1", name)
    yield from re.findall(_BARE_NAME, text)
