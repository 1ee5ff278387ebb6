"""This module says how to run Python: a whole file, or one function in it."""

import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.running import function_caller


class NamedFunction(NamedTuple):
    """The function to call in a student's file, in place of running the file as a program."""

    name: str
    part_count: int
    """How many parts the puzzle has. A result with that many items has an answer for each."""

    def command(self, python: list[str], file: str) -> list[str]:
        """Returns the command that calls the function in `file`, on its standard input."""
        caller = str(Path(function_caller.__file__))
        return [*python, caller, file, self.name, str(self.part_count)]


def python_command() -> list[str]:
    """Returns the user's own Python, which has their packages; or with none on the PATH, ours."""
    name = "python" if os.name == "nt" else "python3"
    return [name if shutil.which(name) else sys.executable]
