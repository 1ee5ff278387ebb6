"""The command that runs a student's file. The file is compiled first, if it must be."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring.classroom.c_sources import CPP_SUFFIXES, CProject
from handrank.tutoring.classroom.java_sources import JavaFile, java_attempts
from handrank.tutoring.running import program
from handrank.tutoring.running.folders import StandIn
from handrank.tutoring.running.program import Program

_INTERPRETERS = {
    **dict.fromkeys([".js", ".mjs", ".cjs", ".ts"], "node"),
    **{".py": "python" if os.name == "nt" else "python3", ".pl": "perl", ".rb": "ruby"},
    **{".sh": "bash", ".bash": "bash", ".awk": "awk -f", ".php": "php", ".lua": "lua"},
    **{".jar": "java -jar", ".kts": "kotlin", ".go": "go run", ".hs": "runghc"},
    **{".r": "Rscript", ".jl": "julia", ".exs": "elixir", ".swift": "swift", ".ps1": "pwsh"},
}
_C_COMPILERS = {".c": "cc -O2", **dict.fromkeys(CPP_SUFFIXES, "c++ -O2 -std=c++20")}
_RUST_COMPILER = "rustc -O --edition 2021 --crate-name main"
"""`--crate-name` stops rustc from making one of the file's name, which may have a space or a
dot."""
_JAVA_COMPILER = "java -m jdk.compiler/com.sun.tools.javac.Main -encoding UTF-8 -proc:none"
"""This is `javac`, and surely of the same version as the `java` that runs what it makes."""
_NOT_LINKED = r"(?i)undefined|ld returned|linker command"
_SECONDS_TO_COMPILE = 120


class NotCompiledError(InputError):
    """A student's program didn't compile. The message is the compiler's own."""


class Builder:
    def __init__(self, plain: Program, copy: StandIn, programs: Collection[Path]) -> None:
        """Prepares to build in `copy`, the temporary copy of a student's folder.

        `plain` says how to run a command there. `programs` are all the class's files.
        """
        self._plain = plain
        self._copy = copy
        self._programs = programs
        self._built = copy.input.with_name("built.exe")

    def command(self, path: Path, runner: Sequence[str]) -> list[str]:
        """Returns the words that run the copy of a student's file."""
        suffix = path.suffix.lower()
        copied = str(self._copy.folder / path.name)
        if runner:
            return [*runner, copied]
        if suffix == ".py" and not shutil.which(_INTERPRETERS[suffix]):
            return [sys.executable, copied]
        if suffix in _INTERPRETERS:
            return [*_INTERPRETERS[suffix].split(), copied]
        if suffix == ".java":
            return self._built_java(path)
        if suffix in _C_COMPILERS:
            self._compile(self._c_commands(path), try_next_if=_NOT_LINKED)
            return [str(self._built)]
        if suffix == ".rs":
            self._compile([[*_RUST_COMPILER.split(), copied, "-o", str(self._built)]])
            return [str(self._built)]
        if path.is_dir():
            raise InputError(f"{quoted(path.name)} is a folder; expected the file in it to run")
        if os.access(copied, os.X_OK):
            return [copied]
        raise InputError(
            f"{quoted(path.name)} is not executable, and its suffix is of no language that is"
            f" known; expected a program, or a {option('runner')} for it"
        )

    def _c_commands(self, path: Path) -> Iterator[list[str]]:
        compiler = _C_COMPILERS[path.suffix.lower()].split()
        project = CProject(path, self._programs)
        searched = [f"-iquote{self._copy.copy_of(folder)}" for folder in project.folders]
        for sources in project.attempts():
            self._copy.add([*sources.compiled, *sources.included])
            copies = [str(self._copy.copy_of(source)) for source in sources.compiled]
            yield [*compiler, *searched, *copies, "-o", str(self._built), "-lm"]

    def _built_java(self, path: Path) -> list[str]:
        main = JavaFile(path)
        folder = self._built.with_name("java")
        compiler = [*_JAVA_COMPILER.split(), "-cp", str(folder), "-d", str(folder)]
        commands = (
            compiler + [str(file.write_into(folder)) for file in files]
            for files in java_attempts(main)
        )
        try:
            self._compile(commands)
        except NotCompiledError as error:
            raise NotCompiledError(str(error).replace(f"{folder}{os.sep}", "")) from None
        # With its own folder on the class path, it may open its input as a resource.
        return ["java", "-cp", f"{folder}{os.pathsep}.", main.main_class]

    def _compile(self, commands: Iterable[list[str]], try_next_if: str = "") -> None:
        """Tries the commands until one succeeds, while its errors match `try_next_if`."""
        errors = ""
        for words in commands:
            ran = program.run(self._plain._replace(words=words, seconds=_SECONDS_TO_COMPILE), b"")
            if ran.status == 0:
                return
            errors = ran.err
            if not re.search(try_next_if, errors):
                break
        raise NotCompiledError(errors)
