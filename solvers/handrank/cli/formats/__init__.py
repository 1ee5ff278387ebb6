"""The output formats. Each turns a result into lines to print."""

from enum import StrEnum
from importlib import import_module

from handrank.cli.terminal import write


class Format(StrEnum):
    """The values of `--format`. Each is a module here, with a function `render`."""

    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    COURSE = "course"

    def show(self, result: object, explain: bool, bare: bool = False) -> None:
        """Prints the result. `explain` and `bare` change only the text format."""
        render = import_module(f"handrank.cli.formats.{self}").render
        write(render(result, explain, bare) if self is Format.TEXT else render(result))
