"""This module gets a student's file ready to run, and guesses how the program takes its input.

The program runs in a copy of its folder. On the first try it gets its input on standard input, and
also as the data file that its text seems to name. If that fails, `Submission.next_way` offers the
file under other names, a name typed at a prompt, or a path as an argument. Each such *way* of
giving input is a `Program`.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.classroom.building import Builder
from handrank.tutoring.classroom.handins import Handin
from handrank.tutoring.classroom.main_file import main_file_in
from handrank.tutoring.classroom.source_files import (
    DATA_SUFFIX,
    entries_for_program,
    is_data_file,
    source_text,
)
from handrank.tutoring.running.copying import contents_of, paths_to_copy
from handrank.tutoring.running.folders import FolderCopy
from handrank.tutoring.running.functions import NamedFunction
from handrank.tutoring.running.launching import Launcher, lacks_file, missing_file_names
from handrank.tutoring.running.program import Program, RunResult
from handrank.tutoring.running.stopping import StopSignals

_MAX_WAYS = 7
_NAME_TO_TYPE = "input.txt"
"""What a program is told, if it asks for its file's name."""

# A compiled program is searched too, and its strings lie between NUL characters.
_QUOTED_FILE_NAME = (
    r"""(?P<quote>["'`\0])"""
    rf"""(?P<name>(?:\\['"]|(?!(?P=quote))[^\n\0]){{1,250}}?{DATA_SUFFIX})"""
    r"(?P=quote)"
)
r"""Matches a whole string that names a data file, such as `"Ann Lee.txt"` or `'O\'Neil.txt'`."""
_BARE_FILE_NAME = (
    r"""(?<=["'`<\s\0])"""
    rf"(?:[\w./\\:-]{{1,100}}{DATA_SUFFIX}"  # data/day7.txt, as in `sort < data/day7.txt`
    r"""|[\w./-]{0,50}input[\w/-]{0,50}(?=["']))"""  # inputs/07, as in `open("inputs/07")`
    r"(?![\w.(])"  # It is no attribute or call in the code.
)
_LINE_OF_INPUT = r"[^./]* [^./]*"
"""Matches a line such as `AAAAA 7`. A program that prompts for its file's name reads our first line
in reply, and then complains that there is no such file."""
_NAME_OF_OUTPUT = r"(?i)(?<![a-z])(?:out|output|outfile|results?|answers?|logs?|debug)(?![a-z])"
"""Matches in `out.txt` and `day7_results.csv`, but not in `handout.txt`."""
_NAME_OF_EXAMPLE = r"(?i)example|sample|test|(?<![a-z])demo(?![a-z])"


class RunSettings(NamedTuple):
    """How the teacher wants every program to be run."""

    runner: Sequence[str] = ()
    """The command that runs each program, or nothing if a file's suffix is to decide."""
    timeout: float = 10
    """The limit on each run, in seconds."""
    main: str | None = None
    """The name of the program, in a folder that has several."""
    function: NamedFunction | None = None


class Submission(Launcher):
    """A student's program, with the ways in which it might take its input."""

    def __init__(
        self,
        handin: Handin,
        class_paths: Collection[Path],
        settings: RunSettings,
        scratch: Path,
        signals: StopSignals,
    ) -> None:
        """Copies a student's work into the folder `scratch`, and compiles it if need be.

        `class_paths` are the absolute paths of the whole class's work, this student's among them.
        """
        if handin.path.is_dir():
            top = handin.path
            function_name = settings.function.name if settings.function else None
            given_path = None if handin.author.system else handin.name
            path = main_file_in(top, given_path, settings.main, function_name)
            entries = contents_of(top)
        else:
            path = handin.path
            top = path.parent
            entries = entries_for_program(path, class_paths)
        folder = path.parent
        copied_paths = paths_to_copy(top, entries)
        self._copy = FolderCopy(scratch, top, run_in=folder, paths=copied_paths, signals=signals)
        self._copy.write_input(b"", name=None)  # The first input makes the copy.
        if folder != top:  # An editor lets `src/day7.py` import from the top of its project.
            self._copy.add_to_python_path(self._copy.copy_of(top))
        programs = [path if other == handin.path else other for other in class_paths]
        builder = Builder(self._copy, programs, signals)
        argv = builder.command(path, settings.runner, settings.function)
        self._stdin_way = Program(
            command=[*argv[:-1], path.name],  # Messages have the file's name, not our copy's path.
            argv=argv,
            workplace=self._copy,
            timeout=settings.timeout,
            input_name=None,
            signals=signals,
        )

        names_in_text = self._usable_names(_data_file_names_in(source_text(path)))
        names_in_text.sort(key=_unlikeliness_as_input)
        data_files = [os.path.relpath(file, folder) for file in copied_paths if is_data_file(file)]
        names_beside = self._usable_names(data_files)
        names_beside.sort(key=_unlikeliness_as_input)
        self._input_names = names_in_text + names_beside
        """The names that the program may open, in the order in which to try them."""

        likely_names = (name for name in names_in_text if not re.search(_NAME_OF_OUTPUT, name))
        super().__init__(first_way=self._way_by_name(next(likely_names, None)))

    def next_way(self, tried: Sequence[Program], last_run: RunResult) -> Program | None:
        """Returns the next way to give the program its input, or None if enough have been tried.

        The order is: a file that the `last_run` said was missing; a name typed at a prompt; a path
        as an argument; the other files that the program's text names; and the data files that lie
        beside the program.
        """
        if len(tried) >= _MAX_WAYS:
            return None
        ways = []
        missing_names = self._usable_names(missing_file_names(last_run))
        if missing_names:
            ways.append(self._way_by_name(missing_names[0]))
        if last_run.has_read_stdin:
            ways.append(self._way_by_name(_NAME_TO_TYPE)._replace(asks_for_name=True))
        # When the program is run, `{}` is replaced by the input's path.
        ways.append(self._stdin_way._replace(argv=[*self._stdin_way.argv, "{}"]))
        ways += [self._way_by_name(name) for name in self._input_names]
        return next((way for way in ways if way not in tried), None)

    def advice(self, run: RunResult, *, ignores_input: bool) -> str:
        """Returns a sentence for the report if the program seems not to get its input; or "".

        `ignores_input` says that the program prints the same answer for different inputs.
        """
        if not (ignores_input or lacks_file(run, self.first_way.command)):
            return ""
        return (
            "It should read standard input, or the path that it is given, or one file whose path"
            " is from its own folder."
        )

    def _way_by_name(self, name: str | None) -> Program:
        """Returns the way that gives the input on standard input, and as the file `name` if any."""
        return self._stdin_way._replace(input_name=name)

    def _usable_names(self, names: Iterable[str]) -> list[str]:
        """Returns the names under which an input can be written, as distinct relative paths."""
        folder = self._copy.folder
        relative_names = dict.fromkeys(
            os.path.relpath(folder / name, folder)
            for name in names
            if self._copy.can_take_input(name)
        )
        return [name for name in relative_names if not re.fullmatch(_LINE_OF_INPUT, name)]


def _unlikeliness_as_input(name: str) -> tuple[bool, bool]:
    """Returns a sort key that puts examples after other file names, and output files last.

    No name is ruled out, since an input file is named for its student, who may be called Log.
    """
    looks_like_output = bool(re.search(_NAME_OF_OUTPUT, name))
    looks_like_example = bool(re.search(_NAME_OF_EXAMPLE, name))
    return looks_like_output, looks_like_example


def _data_file_names_in(text: str) -> Iterator[str]:
    """Yields what may be the names of data files in a program's text. Whole strings come first.

    >>> list(_data_file_names_in('lines = open("Ann Lee.txt")'))
    ['Ann Lee.txt', 'Lee.txt']
    """
    for match in re.finditer(_QUOTED_FILE_NAME, text):
        yield match["name"].replace(r"\'", "'").replace(r"\"", '"')
    yield from re.findall(_BARE_FILE_NAME, text)
