"""This module finds the command that runs a student's file, and compiles the file if it must.

The file's suffix decides the language. A compiler runs just as a student's program does: in the
temporary copy of the student's folder, with a time limit.

A student's folder may hold classmates' files too, so which files to compile is a guess. C and Java
get several *attempts*, each with other files, until one compiles.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from handrank.errors import InputError, quoted
from handrank.feedback import option
from handrank.tutoring.classroom.c_sources import CPP_SUFFIXES, CProject
from handrank.tutoring.classroom.java_sources import JavaFile, java_attempts
from handrank.tutoring.classroom.notebooks import code_in_notebook, is_notebook
from handrank.tutoring.running import program
from handrank.tutoring.running.folders import FolderCopy
from handrank.tutoring.running.functions import NamedFunction, python_command
from handrank.tutoring.running.program import Program
from handrank.tutoring.running.stopping import StopSignals

_INTERPRETERS = {
    ".awk": "awk -f",
    ".bash": "bash",
    ".cjs": "node",
    ".exs": "elixir",
    ".go": "go run",
    ".hs": "runghc",
    ".jar": "java -jar",
    ".jl": "julia",
    ".js": "node",
    ".kts": "kotlin",
    ".lua": "lua",
    ".mjs": "node",
    ".php": "php",
    ".pl": "perl",
    ".ps1": "pwsh",
    ".r": "Rscript",
    ".rb": "ruby",
    ".sh": "bash",
    ".swift": "swift",
    ".ts": "node",
}
"""For each suffix, in lower case, the command that runs such a file with no separate compiling."""
PYTHON_SUFFIXES = (".py", ".ipynb")
_COMPILED_SUFFIXES = (".c", ".java", ".rs", *CPP_SUFFIXES)
_C_COMPILER = "cc -O2"
_CPP_COMPILER = "c++ -O2 -std=c++20"
_RUST_COMPILER = "rustc -O --edition 2021 --crate-name main"
"""Without `--crate-name`, rustc names the crate for the file, and refuses a space or a dot."""
_JAVA_COMPILER = "java -m jdk.compiler/com.sun.tools.javac.Main -encoding UTF-8 -proc:none"
"""`javac`, started through `java`, so that it is surely of the version that will run the result."""
_LINKER_ERROR = r"(?i)undefined|ld returned|linker command"
"""Matches in `undefined reference to 'key'`, and in the last lines of gcc and clang after that."""
_SECONDS_TO_COMPILE = 120


class NotCompiledError(InputError):
    """A student's program didn't compile. The message is the compiler's own."""


def is_source(file: Path) -> bool:
    """Whether a file's suffix is of a language that we can run."""
    return file.suffix.lower() in (*PYTHON_SUFFIXES, *_COMPILED_SUFFIXES, *_INTERPRETERS)


class Builder:
    """The compiling of one student's program, in the temporary copy of the student's folder."""

    def __init__(self, copy: FolderCopy, programs: Collection[Path], signals: StopSignals) -> None:
        """Prepares to build in `copy`. `programs` are the paths of the whole class's programs."""
        self._copy = copy
        self._programs = programs
        self._signals = signals
        # What is built stays outside the copy, which is restored before each run.
        self._executable = copy.input_file.with_name("built.exe")
        self._java_folder = copy.input_file.with_name("java")

    def command(
        self, path: Path, runner: Sequence[str], function: NamedFunction | None
    ) -> list[str]:
        """Returns the command that runs the copy of a student's file, after any compiling.

        `runner` is the user's own command for running every file, or is empty. `function` is what
        to call in the file, if it isn't to be run as a program.
        """
        suffix = path.suffix.lower()
        copied_file = str(self._copy.folder / path.name)
        if suffix in PYTHON_SUFFIXES:
            script = self._script_of_notebook(path) if is_notebook(path) else copied_file
            python = list(runner) or python_command()
            return function.command(python, script) if function else [*python, script]
        if function:
            raise InputError(
                f"{quoted(path.name)} is not Python; {option('function')} expects a .py file or a"
                " notebook"
            )
        if runner:
            return [*runner, copied_file]
        if suffix in _INTERPRETERS:
            return [*_INTERPRETERS[suffix].split(), copied_file]
        if suffix == ".java":
            return self._build_java(path)
        if suffix == ".c" or suffix in CPP_SUFFIXES:
            compiler = _C_COMPILER if suffix == ".c" else _CPP_COMPILER
            self._compile(self._c_commands(compiler, path), retry_only_after=_LINKER_ERROR)
            return [str(self._executable)]
        if suffix == ".rs":
            self._compile([[*_RUST_COMPILER.split(), copied_file, "-o", str(self._executable)]])
            return [str(self._executable)]
        if os.access(copied_file, os.X_OK):
            return [copied_file]
        raise InputError(
            f"{quoted(path.name)} is not executable, and its suffix is of no language that is"
            f" known; expected a program, or a {option('runner')} for it"
        )

    def _script_of_notebook(self, notebook: Path) -> str:
        """Writes a notebook's code as a script outside the copy, and returns the script's path."""
        script = self._copy.input_file.with_name("notebook") / f"{notebook.name}.py"
        script.parent.mkdir()
        script.write_text(code_in_notebook(notebook.read_bytes()), "utf-8", "replace")
        self._copy.add_to_python_path(self._copy.folder)
        return str(script)

    def _c_commands(self, compiler: str, path: Path) -> Iterator[list[str]]:
        """Yields a command for each attempt to compile C or C++, and adds its files to the copy."""
        project = CProject(path, self._programs)
        # `-iquote` names a folder to search for `#include "..."`, and `-lm` links C's maths.
        include_options = [f"-iquote{self._copy.copy_of(folder)}" for folder in project.folders]
        output_options = ["-o", str(self._executable), "-lm"]
        for sources in project.attempts():
            self._copy.add_files([*sources.compiled, *sources.included])
            copies = [str(self._copy.copy_of(source)) for source in sources.compiled]
            yield [*compiler.split(), *include_options, *copies, *output_options]

    def _build_java(self, path: Path) -> list[str]:
        """Compiles a Java program in a folder of its own, and returns the command that runs it."""
        main_file = JavaFile(path)
        folder = self._java_folder
        compiler = [*_JAVA_COMPILER.split(), "-cp", str(folder), "-d", str(folder)]
        # This is lazy, so an attempt's files are written only after the one before has failed.
        commands = (
            compiler + [str(file.write_into(folder)) for file in files]
            for files in java_attempts(main_file)
        )
        try:
            self._compile(commands)
        except NotCompiledError as error:
            # The temporary folder's path would mean nothing to the student.
            raise NotCompiledError(str(error).replace(f"{folder}{os.sep}", "")) from None
        # With its own folder on the class path, the program may open its input as a resource.
        return ["java", "-cp", f"{folder}{os.pathsep}.", main_file.main_class]

    def _compile(self, commands: Iterable[list[str]], retry_only_after: str | None = None) -> None:
        """Runs compiler commands until one succeeds, or raises `NotCompiledError` for the last.

        `retry_only_after` is a pattern for the errors that a later command could mend. If it is
        given, any other error ends the attempts.
        """
        errors = ""
        for argv in commands:
            compiler = Program(
                command=argv,
                argv=argv,
                workplace=self._copy,
                timeout=_SECONDS_TO_COMPILE,
                input_name=None,
                signals=self._signals,
            )
            run = program.run(compiler, data=b"")
            if run.status == 0:
                return
            errors = run.stderr
            if retry_only_after and not re.search(retry_only_after, errors):
                break
        raise NotCompiledError(errors)
