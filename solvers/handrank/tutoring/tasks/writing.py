"""How an input is written as bytes: plainly, or just as a user's own file has it."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from handrank.tutoring.tasks.task import Task
from handrank.tutoring.tasks.users_file import UsersFile

WINDOWS_NEWLINE = "\r\n"
_BY_BYTE_ORDER_MARK = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


class Writing(NamedTuple):
    end: str = "\n"
    """What follows the last item's line."""
    newline: str = "\n"
    head: str = ""
    """What comes before the first item's line."""
    own: Mapping[int, str] = {}
    """By the `id` of each item in the user's file: its text, as far as the next item's."""
    encoding: str = "utf-8"
    filler: str = ""
    """A line whose copies follow the items, until the input has its task's usual length."""

    def texts(self, task: Task[Any], items: Sequence[Any]) -> list[str]:
        return [self.own.get(id(item)) or task.line(item) + self.newline for item in items]

    def lines(self, task: Task[Any], items: Sequence[Any]) -> list[str]:
        return [text.splitlines()[0] for text in self.texts(task, items)]

    def data(self, task: Task[Any], items: Sequence[Any]) -> bytes:
        texts = self.texts(task, items)
        if self.filler:
            texts += [self.filler + self.newline] * (task.usual_lines - len(items))
        text = self.head + "".join(texts).rstrip("\r\n") + self.end
        return text.encode(self.encoding, "surrogateescape")

    def with_other_end(self) -> "Writing":
        return self._replace(end="" if self.end else self.newline)

    def with_newline(self, newline: str) -> "Writing":
        return self._replace(
            end=self.end.replace(self.newline, newline),
            newline=newline,
            head=self.head.replace(self.newline, newline),
            own={key: text.replace(self.newline, newline) for key, text in self.own.items()},
        )

    def plainer(self) -> Iterator[tuple["Writing", str]]:
        """Yields other ways to write a file, each with advice for a program that needs that."""
        if self.newline != "\n":
            yield (
                self.with_newline("\n"),
                r"It is right if lines end in \n alone, but your file's have \r, as Windows saves"
                " them. Fix: strip each line.",
            )
        if not self.end:
            yield (
                self.with_other_end(),
                "It is right if the last line ends in a newline, but your file's doesn't. Fix:"
                " read the last line whole, whether or not a newline follows it.",
            )
        for end in dict.fromkeys([self.newline, ""]) if self.end else ():
            how = "in just one newline" if end else "with no newline after the last line"
            yield (
                self._replace(end=end),
                f"It is right if the file ends {how}, but yours doesn't. Fix: skip empty lines.",
            )
        has_mark = self.head.startswith("\ufeff")
        extras = "starts with a byte-order mark" if has_mark else "has other spacing or other lines"
        for end in "\n", "":
            yield (
                Writing(end),
                f"It is right on the same cards, written plainly. Your file {extras}. Fix: save"
                " it as plain UTF-8, with nothing but the lines of cards.",
            )
        yield (
            self.with_newline(WINDOWS_NEWLINE),
            r"It is right if lines end in \r\n, as Windows saves them, but your file's don't. Fix:"
            " cut the text at any line end, and strip each line.",
        )


def as_in(file: UsersFile, data: bytes) -> Writing:
    """Returns the writing that gives `data` for all of the file's items."""
    encoding = _BY_BYTE_ORDER_MARK.get(data[:2], "utf-8")
    text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines = io.StringIO(text.removeprefix(mark), newline="").readlines()
    newline = found[0] if (found := re.search("\r\n?|\n", text)) else "\n"
    starts = [line.number - 1 for line in file.lines]
    last = lines[starts[-1]].rstrip("\r\n")
    texts = [*("".join(lines[a:b]) for a, b in pairwise(starts)), last + newline]
    end, head = "".join(lines[starts[-1] :])[len(last) :], mark + "".join(lines[: starts[0]])
    return Writing(end, newline, head, dict(zip(map(id, file.items), texts, strict=True)), encoding)
