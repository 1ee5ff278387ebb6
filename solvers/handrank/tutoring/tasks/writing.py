r"""Turns an input's items into the bytes that a program is given.

An *item* is a bid or a matchup, which its `Task` can write as one line. But some programs fail only
on a detail of a file, such as Windows' line ends or a missing last newline. A `Writing` holds those
details, and by default ends every line with `\n`. For `check --on`, a writing is copied from the
user's own file, so that any few of its lines are written just as the file has them.

>>> from handrank import registry
>>> from handrank.tutoring.tasks.users_file import read_users_file
>>> file = read_users_file(registry.find("camel"), "Q7Q72   140\n9J9A9    35")
>>> Writing().data(file.task, file.items)
b'Q7Q72 140\n9J9A9 35\n'
>>> writing = writing_of_file(file, b"Q7Q72   140\r\n9J9A9    35")
>>> writing.data(file.task, file.items[::-1])
b'9J9A9    35\r\nQ7Q72   140'
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from handrank.tutoring.tasks.task import Task
from handrank.tutoring.tasks.users_file import UsersFile

WINDOWS_NEWLINE = "\r\n"
_BYTE_ORDER_MARK = "\ufeff"
_ENCODING_OF_MARK = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}


class Writing(NamedTuple):
    """One way to write items as a file."""

    end: str = "\n"
    """What follows the last item's line: usually a newline, or nothing."""
    newline: str = "\n"
    """What ends each of the other lines."""
    head: str = ""
    """What comes before the first item's line, such as a byte-order mark or a title."""
    own_texts: Mapping[int, str] = {}
    """The text of each item in a user's file, as far as the next item's. The keys are the items'
    `id`s, since equal items may be written differently."""
    encoding: str = "utf-8"
    filler: str = ""
    """A line whose copies pad the input to its task's usual length, for a program that reads a
    fixed number of lines."""

    def data(self, task: Task[Any], items: Sequence[Any]) -> bytes:
        """Returns the whole file for these items."""
        texts = self._texts(task, items)
        if self.filler:
            texts += [self.filler + self.newline] * (task.usual_lines - len(items))
        text = self.head + "".join(texts).rstrip("\r\n") + self.end
        # `surrogateescape` restores any bytes of a user's file that were not UTF-8.
        return text.encode(self.encoding, "surrogateescape")

    def lines(self, task: Task[Any], items: Sequence[Any]) -> list[str]:
        """Returns each item's own line, with no line end, to show to a user."""
        return [text.splitlines()[0] for text in self._texts(task, items)]

    def _texts(self, task: Task[Any], items: Sequence[Any]) -> list[str]:
        """Returns each item's text and line end: from the user's file, or else from the task."""
        return [self.own_texts.get(id(item)) or task.line(item) + self.newline for item in items]

    def with_other_end(self) -> "Writing":
        """Returns this writing with its last newline removed; or if it has none, with one added.

        Running a program on both shows whether it depends on that newline.
        """
        return self._replace(end="" if self.end else self.newline)

    def with_newline(self, newline: str) -> "Writing":
        """Returns this writing with every line end replaced by `newline`."""
        old = self.newline
        return self._replace(
            end=self.end.replace(old, newline),
            newline=newline,
            head=self.head.replace(old, newline),
            own_texts={key: text.replace(old, newline) for key, text in self.own_texts.items()},
        )

    def alternatives(self) -> Iterator[tuple["Writing", str]]:
        """Yields other ways to write a user's file, in the order to try them.

        They are for a program that fails on the file. With each comes the advice to give, if the
        program is right when the file is written that way.
        """
        if self.newline != "\n":
            advice = (
                r"It is right if lines end in \n alone, but your file's have \r, as Windows saves"
                " them. Fix: strip each line."
            )
            yield self.with_newline("\n"), advice
        yield from self._with_other_endings()
        if self.head.startswith(_BYTE_ORDER_MARK):
            difference = "starts with a byte-order mark"
        else:
            difference = "has other spacing or other lines"
        advice = (
            f"It is right on the same cards, written plainly. Your file {difference}. Fix: save it"
            " as plain UTF-8, with nothing but the lines of cards."
        )
        yield Writing(end="\n"), advice
        yield Writing(end=""), advice
        advice = (
            r"It is right if lines end in \r\n, as Windows saves them, but your file's don't. Fix:"
            " cut the text at any line end, and strip each line."
        )
        yield self.with_newline(WINDOWS_NEWLINE), advice

    def _with_other_endings(self) -> Iterator[tuple["Writing", str]]:
        """Yields this writing with the file ending in one newline or none, each with its advice.

        If the file ends in a newline, both are yielded, since blank lines may follow that newline.
        """
        if not self.end:
            advice = (
                "It is right if the last line ends in a newline, but your file's doesn't. Fix:"
                " read the last line whole, whether or not a newline follows it."
            )
            yield self.with_other_end(), advice
            return
        endings = {self.newline: "in just one newline", "": "with no newline after the last line"}
        for end, how in endings.items():
            advice = (
                f"It is right if the file ends {how}, but yours doesn't. Fix: skip empty lines."
            )
            yield self._replace(end=end), advice


def writing_of_file(file: UsersFile, data: bytes) -> Writing:
    """Returns the writing of a user's file: the one that turns all its items back into `data`."""
    encoding = _ENCODING_OF_MARK.get(data[:2], "utf-8")
    # With `surrogateescape`, bytes that aren't UTF-8 are written back unchanged.
    text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    first_line_end = re.search(r"\r\n|\r|\n", text)
    newline = first_line_end[0] if first_line_end else "\n"
    lines = io.StringIO(text.removeprefix(mark), newline="").readlines()  # These keep their ends.
    starts = [line.number - 1 for line in file.lines]  # The index in `lines` of each item's line.
    head = mark + "".join(lines[: starts[0]])
    # An item's text includes any blank lines and comments after it, but the last one's are `end`.
    texts = ["".join(lines[start:stop]) for start, stop in pairwise(starts)]
    last_line = lines[starts[-1]].rstrip("\r\n")
    texts.append(last_line + newline)
    end = "".join(lines[starts[-1] :]).removeprefix(last_line)
    own_texts = {id(item): text for item, text in zip(file.items, texts, strict=True)}
    return Writing(end=end, newline=newline, head=head, own_texts=own_texts, encoding=encoding)
