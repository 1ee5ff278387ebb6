"""Answers the Puzzle part: whatever `solve` gives for a file, and the cause of a wrong total.

The input is the field `text`, or else an upload, which `batch` and `file` name.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import handrank
from handrank.errors import InputError
from handrank.web.asking import Answer, Answers, FieldError, Message, PageForm, blaming, command_of

_NAME_OF_PASTED_TEXT = "input.txt"


def ask_answers(form: PageForm) -> Iterator[Message]:
    game = form.game()
    explain = form["explain"] == "on"
    with _input_file(form) as path:
        result = handrank.solve(game, path, explain=explain)
    command = command_of(form["game"], path.name, explain=explain)
    yield Answers([Answer(result, command, hidden_folder=_folder_of(path))])


def ask_diagnosis(form: PageForm) -> Iterator[Message]:
    game = form.game()
    digits = form["got"].replace(",", "")
    if not (digits.isdecimal() and len(digits) < 100):
        raise FieldError("got", "expected the whole number that your program prints")
    with _input_file(form) as path:
        result = handrank.diagnose(game, path, int(digits))
    command = command_of("diagnose", form["game"], path.name, got=digits)
    yield Answers([Answer(result, command, hidden_folder=_folder_of(path))])


@contextmanager
def _input_file(form: PageForm) -> Iterator[Path]:
    """Gives the path of the input, and shows any error in it beside its field."""
    with ExitStack() as cleanup:
        if form["batch"]:
            with blaming("text"):
                path = form.uploads.path_in(form["batch"], form["file"])
        else:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="handrank-"))
            path = Path(folder, _NAME_OF_PASTED_TEXT)
            path.write_text(form.fields.get("text", ""), encoding="utf-8", errors="replace")
        try:
            yield path
        except InputError as error:
            raise FieldError("text", str(error).replace(_folder_of(path), "")) from None


def _folder_of(path: Path) -> str:
    return f"{path.parent}{os.sep}"
