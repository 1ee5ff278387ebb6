"""Finding the histories among files and folders, and naming whatever is skipped."""

import os
from collections.abc import Iterable, Iterator, Sequence
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import NamedTuple

from more_itertools import spy

from handrank.errors import InputError, quoted
from handrank.feedback import Progress, listener, note
from handrank.reading.histories.other_text import OtherRoomError, StrayText, UnknownHeaderError
from handrank.reading.histories.passages import MAX_HAND_LENGTH, Passage, has_a_hand, passages_in
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.reading.source import decoded, name_of_file, opened

_CHARACTERS_PER_REPORT = 1 << 16


class FoundHand(NamedTuple):
    file: str
    line: int
    hand: PlayedHand | UnreadError


class Histories:
    """The hands of some files and folders. Only a little of a file is in memory at once."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.skipped: dict[str, str] = {}
        """Why each file or folder was skipped, so far."""
        self.other_rooms: set[str] = set()
        """The rooms so far whose hands were recognised, but can't be read."""
        self.cancelled = 0
        """How many hands so far were cancelled."""
        self._files = list(chain.from_iterable(map(self._files_in, paths)))
        self._size = sum(map(_size_of, self._files)) or 1
        self._done = 0
        self._reported = 0

    @property
    def done(self) -> float:
        return min(self._done / self._size, 1)

    def __iter__(self) -> Iterator[FoundHand]:
        for path in self._files:
            done_before = self._done
            with opened(path, expected="a hand history") as file:
                yield from self._hands_in(name_of_file(path), _with_plain_spaces(decoded(file)))
            self._done = done_before + _size_of(path)

    def _files_in(self, path: str) -> list[str]:
        if path == "-":
            return [path]
        if not os.path.exists(path):
            raise InputError(f"{path}: there is no such file or folder")
        return sorted(self._walk(path)) if os.path.isdir(path) else [path]

    def _walk(self, top: str) -> Iterator[str]:
        """Yields the files under a folder. It follows links, but enters no folder twice."""

        def skip_folder(error: OSError) -> None:
            self.skipped[error.filename] = f"this folder can't be read: {error.strerror}"

        entered: dict[str, str] = {}
        for folder, subfolders, names in os.walk(top, onerror=skip_folder, followlinks=True):
            first_path = entered.setdefault(os.path.realpath(folder), folder)
            if first_path != folder:
                self.skipped[folder] = f"it is the same folder as {first_path}"
                subfolders.clear()
                continue
            subfolders.sort()
            for name in sorted(names):
                path = os.path.join(folder, name)
                if os.path.isfile(path):
                    yield path
                else:
                    self.skipped[path] = "it is a broken link, or no ordinary file"

    def _hands_in(self, name: str, chunks: Iterator[str]) -> Iterator[FoundHand]:
        for line, _, content in self._passages_of_history(name, chunks):
            if content is None:
                self.cancelled += 1
            elif isinstance(content, StrayText):
                more = f", and what follows up to line {line + content.more_lines}"
                note(
                    f"{name}, line {line}: skipped {quoted(content.first_line)}"
                    f"{more if content.more_lines else ''}, which is no part of a hand"
                )
            else:
                yield FoundHand(name, line, content)

    def _passages_of_history(self, name: str, chunks: Iterator[str]) -> Iterator[Passage]:
        """Returns a file's passages; or none, if it turns out to be a file to skip."""
        first_chunks, chunks = spy(chunks)
        if any("\0" in chunk and not has_a_hand(chunk) for chunk in first_chunks):
            self.skipped[name] = "it isn't text in UTF-8, or in UTF-16 with a byte-order mark"
            return iter(())
        passages = self._counted(passages_in(chunks))
        opening: list[Passage] = []
        stray_length = 0
        for passage in passages:
            opening.append(passage)
            if isinstance(passage.content, StrayText):
                stray_length += passage.length
                if stray_length >= MAX_HAND_LENGTH:
                    break
            elif not isinstance(passage.content, OtherRoomError | UnknownHeaderError):
                return chain(opening, passages)
        contents = [passage.content for passage in opening]
        for content in contents:
            if isinstance(content, OtherRoomError):
                self.skipped[name] = content.reason
                return iter(())
        if any(isinstance(content, UnknownHeaderError) for content in contents):
            return chain(opening, passages)
        self.skipped[name] = "no hand was found in it"
        return iter(())

    def _counted(self, passages: Iterator[Passage]) -> Iterator[Passage]:
        """Yields the passages, and keeps track of the progress and of the other rooms."""
        for passage in passages:
            if isinstance(passage.content, OtherRoomError):
                self.other_rooms.add(passage.content.room)
            self._done += passage.length
            if self._done - self._reported > _CHARACTERS_PER_REPORT:
                self._reported = self._done
                listener().progress(Progress(self.done, "reviewing hands"))
            yield passage


def _size_of(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0


def _with_plain_spaces(chunks: Iterable[str]) -> Iterator[str]:
    """Yields the text with plain line ends and spaces, and without byte-order marks.

    Files that were joined into one may each have left such a mark.
    """
    for chunk in map(IncrementalNewlineDecoder(None, translate=True).decode, chunks):
        yield chunk.replace("\N{NO-BREAK SPACE}", " ").replace("\N{BYTE ORDER MARK}", "")
