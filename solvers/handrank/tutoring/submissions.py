"""A student's file: how to run it, in a folder of its own, and how it takes its input."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring import program
from handrank.tutoring.complaints import lacks_file, missing_names
from handrank.tutoring.folders import StandIn, contents_of, paths_to_copy
from handrank.tutoring.launching import Launcher
from handrank.tutoring.program import Program, Ran
from handrank.tutoring.stopping import Stops

_INTERPRETERS = {
    **dict.fromkeys([".js", ".mjs", ".cjs", ".ts"], "node"),
    **{".py": "python" if os.name == "nt" else "python3", ".pl": "perl", ".rb": "ruby"},
    **{".sh": "bash", ".bash": "bash", ".awk": "awk -f", ".php": "php", ".lua": "lua"},
    **{".java": "java", ".jar": "java -jar", ".kts": "kotlin", ".go": "go run", ".hs": "runghc"},
    **{".r": "Rscript", ".jl": "julia", ".exs": "elixir", ".swift": "swift", ".ps1": "pwsh"},
}
_COMPILERS = {
    **dict.fromkeys([".cpp", ".cc", ".cxx"], "c++ -O2 -std=c++20 SOURCE -o BUILT"),
    ".c": "cc -O2 SOURCE -o BUILT -lm",
    ".rs": "rustc -O --edition 2021 SOURCE -o BUILT",
}
_SECONDS_TO_COMPILE, _MOST_BYTES_READ, _MOST_WAYS = 120, 5_000_000, 6
_PROJECT_FILES = "package.json", "node_modules", "go.mod"
_FILE_NAME = (
    r"""(?<=["'`<\s\0])(?:[\w./\\:-]{1,100}\.(?:txt|in|dat|data|input|csv)"""
    r"""|[\w./-]{0,50}input[\w/-]{0,50}(?=["']))(?![\w.(])"""
)
_NO_INPUT = r"(?i)(?<![a-z])(?:out|result|answer|log|debug)|^[^./]* [^./]*$"
"""A file for output; or a line of our input, which a program that asks for a name has taken."""
_EXAMPLE = r"(?i)example|sample|test|demo"


class NotCompiledError(InputError):
    """Its text is the compiler's."""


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
        copied = paths_to_copy(path.parent, _needed(path, others))
        self._copy = StandIn(scratch, path.parent, path.parent, copied)
        self._copy.write_input(b"", None)
        plain = Program([], [], self._copy, seconds, None, stops)
        words = _command(plain, self._copy.folder / path.name, runner)
        found = re.findall(_FILE_NAME, _text_of(path))
        self._names = sorted(self._usable(found), key=lambda it: bool(re.search(_EXAMPLE, it)))
        self._plain = plain._replace(command=[*words[:-1], path.name], words=words)
        super().__init__(self._plain._replace(input_name=next(iter(self._names), None)))

    def next_way(self, tried: Sequence[Program], last: Ran) -> Program | None:
        """Then come any file that it says is missing, a path, and the other files that it names."""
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

    def _usable(self, names: Sequence[str]) -> list[str]:
        inside = (name for name in names if self._copy.has_room_for(name))
        relative = (os.path.relpath(self._copy.folder / name, self._copy.folder) for name in inside)
        return [name for name in dict.fromkeys(relative) if not re.search(_NO_INPUT, name)]


def _needed(path: Path, others: Collection[Path]) -> list[Path]:
    """Returns what to copy of a program's folder: all of it, if that is the student's own.

    From a folder that the class shares, or the teacher's, it is only what the program names.
    """
    folder, entries = path.parent, contents_of(path.parent)
    if not any(each.is_relative_to(folder) for each in (Path.cwd(), *others) if each != path):
        return entries
    needed = [path, *(each for each in entries if each.name in _PROJECT_FILES)]
    for file in needed:
        words = set(re.findall(r"[\w-]+", _text_of(file)))
        needed += [it for it in entries if it.name.split(".")[0] in words and it not in needed]
    return needed


def _text_of(path: Path) -> str:
    """A compiled program has its strings among its other bytes."""
    if not path.is_file():
        return ""
    with suppress(OSError), path.open("rb") as file:
        return file.read(_MOST_BYTES_READ).decode(errors="replace")
    return ""


def _command(plain: Program, path: Path, runner: Sequence[str]) -> list[str]:
    """Returns the words that run a file. It is compiled first, if it must be."""
    suffix = path.suffix.lower()
    if runner:
        return [*runner, str(path)]
    if suffix == ".py" and not shutil.which(_INTERPRETERS[suffix]):
        return [sys.executable, str(path)]
    if suffix in _INTERPRETERS:
        return [*_INTERPRETERS[suffix].split(), str(path)]
    if suffix in _COMPILERS:
        names = {"SOURCE": str(path), "BUILT": str(plain.workplace.input.with_name("built.exe"))}
        words = [names.get(word, word) for word in _COMPILERS[suffix].split()]
        ran = program.run(plain._replace(words=words, seconds=_SECONDS_TO_COMPILE), b"")
        if ran.status != 0:
            raise NotCompiledError(ran.err)
        return [names["BUILT"]]
    if path.is_dir():
        raise InputError(f"{quoted(path.name)} is a folder; expected the file in it to run")
    if os.access(path, os.X_OK):
        return [str(path)]
    raise InputError(
        f"{quoted(path.name)} is not executable, and its suffix is of no language that is known;"
        f" expected a program, or a {option('runner')} for it"
    )
