"""This module calls a student's function, and gives its answer as a program would print it.

It is also a script, which makes a program of a function in a file:

    python function_caller.py FILE FUNCTION PARTS < input.txt

That runs in the student's own Python, which may be old and lack handrank. So this file imports only
the standard library.
"""

from __future__ import annotations

import runpy
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path


def print_answer(function: Callable[[str], object], text: str, part_count: int) -> None:
    """Calls a function with an input's text, and prints what it returns, or else what it printed.

    >>> print_answer(lambda text: (6440, 5905), "", part_count=2)
    Part 1: 6440
    Part 2: 5905
    """
    printed = StringIO()
    try:
        with redirect_stdout(printed):
            answer = function(text)
    except BaseException:
        print(printed.getvalue(), end="")  # A part that was printed before a crash still counts.
        raise
    if answer is None:
        print(printed.getvalue(), end="")
    elif not isinstance(answer, (tuple, list)):
        print(answer)
    elif len(answer) == part_count > 1:
        for number, part in enumerate(answer, 1):
            if part is not None:
                print(f"Part {number}: {part}")
    else:
        print(*answer, sep="\n")


def _main(file: str, name: str, part_count: str) -> None:
    data = sys.stdin.buffer.read()
    # The file is run as if it were imported. It may read standard input, and print, as it loads.
    sys.stdin = TextIOWrapper(BytesIO(data))
    sys.argv = [file]
    sys.path[0] = str(Path(file).absolute().parent)
    with redirect_stdout(StringIO()):
        function = runpy.run_path(file).get(name)
    if not callable(function):
        sys.exit(f"{Path(file).name} has no function {name}; expected def {name}(text)")
    print_answer(function, TextIOWrapper(BytesIO(data), "utf-8").read(), int(part_count))


if __name__ == "__main__":
    _main(*sys.argv[1:4])
