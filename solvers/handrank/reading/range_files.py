"""`@FILE`: a seat whose range is in a file. Only the command's arguments may name one."""

import os
import re
from collections.abc import Callable

from handrank.errors import InputError, quoted
from handrank.feedback import note
from handrank.reading.card_text import reader_of
from handrank.reading.hand_text import RANDOM
from handrank.reading.labels import HAND
from handrank.reading.lines import LineReader
from handrank.reading.marks import without_marks
from handrank.reading.ranges.range_text import RangeReader
from handrank.reading.ranges.weights import NUMBER
from handrank.reading.ranges.words import is_term
from handrank.reading.source import Line, Segment, from_file
from handrank.reading.typos import could_be_hand
from handrank.rules.game import Game
from handrank.rules.layouts import Range

_AT = rf"(?<![^\s:;])@(?! |{NUMBER}%?(?:[\s,;]|$))"
"""It is not the `@` of a weight, as in `AQs @75`."""
_BREAK = r"(?i)\s*+;\s*+|\s++vs?\.?\s++"


def with_range_files(game: Game, line: Line, find: Callable[[str], str | None]) -> Line:
    """Returns the line with its segments, if it names files. `find` returns a file's path."""
    segments, rest, cutter = list[Segment](), line.text, LineReader(game).cutter
    while game.takes_ranges and (at := re.search(_AT, rest)):
        before, name, after = rest[: at.start()], rest[at.end() :], ""
        if not find(os.path.expanduser(name)):
            name, after, *_ = *re.split(_BREAK, name, maxsplit=1), ""
        path = find(os.path.expanduser(name))
        if not path and re.search(r"[\s:]", name) and not before and not re.search(r"[./\\]", name):
            break  # It is a player's name, as in `@ann: AsKs`.
        try:
            *others, seat = cutter.segments(before + RANDOM)
        except InputError as error:
            raise line.error(error) from None
        if seat.role != HAND or seat.text != RANDOM:
            raise line.error(f"@{name} is a whole seat; expected only a name before it")
        segments += [*others, seat._replace(range=range_in_file(game, path or name))]
        rest = after
    if segments and rest:
        try:
            segments += cutter.segments(rest)
        except InputError as error:
            raise line.error(error) from None
    return line._replace(segments=tuple(segments))


def range_in_file(game: Game, path: str) -> Range:
    """The end of a line separates terms, as a comma does."""
    source, cards, reader, texts = from_file(path), reader_of(game), RangeReader(game), list[str]()
    for line in without_marks(cards, source.lines):
        could_be_terms = any(is_term(cards, word) for word in re.split("[,;]", line.text))
        if not (texts or could_be_terms or could_be_hand(cards, line.text) or "[" in line.text):
            note(f"{line.place}: skipped {quoted(line.text)} as a title")
            continue
        try:
            reader.read(line.text)
        except InputError as error:
            raise line.error(error) from None
        texts.append(line.text.strip(", \t"))
    try:
        return reader.finished(",".join(texts))
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None
