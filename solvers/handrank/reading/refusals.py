"""Finding the error to report when the lines fit no layout."""

import re

from handrank.errors import InputError
from handrank.reading.labels import BID, HAND, SEAT
from handrank.reading.lines import LineParser, LineReader, reads
from handrank.reading.ranges.words import looks_like_range
from handrank.reading.source import Line
from handrank.reading.typos import could_be_cards

_LINES_THAT_TELL = 100
_HAND_HISTORY = (
    r"(?i)\W*+(?:(?:pokerstars|full tilt|winamax|ggpoker|poker)\b.{0,40}\b(?:hand|game) ?(?:#|id)"
    r"|hand history for|(?:hole cards|dealing down cards)\W*\*|seat [0-9]+: .{1,60} in chips"
    r"|dealt to .{1,60}\[|(?:blinds_or_straddles|starting_stacks|antes)\W*+(?<=[\[ ])[0-9]"
    r"|(?:actions\W*+)?d d[hb] )"
)
"""The start of a line from a card room's history, or from a PHH file."""


def hand_history_in(lines: list[Line]) -> InputError | None:
    for line in lines[:_LINES_THAT_TELL]:
        if re.match(_HAND_HISTORY, line.text):
            return line.error(
                "this is a hand history, which handrank doesn't read; expected only the cards, a"
                " line for each player and one for the board, as in 'Hero: As Ks'"
            )
    return None


def first_fault(reader: LineReader, lines: list[Line]) -> InputError:
    """Returns the first error under the layout that most lines have."""
    readings: dict[LineParser, str] = {
        reader.bid: "a hand and a bid",
        reader.table_row: "one hand alone",
        reader.matchup: "a matchup of several hands",
    }

    def support(reading: LineParser) -> tuple[int, bool]:
        votes = [reads(reading, line) for line in lines[:_LINES_THAT_TELL]]
        return sum(votes), votes[0]

    meant = max(readings, key=support)
    faulty = next(line for line in lines if not reads(meant, line))
    if other := next((reading for reading in readings if reads(reading, faulty)), None):
        model = next(line for line in lines if reads(meant, line))
        return faulty.error(
            f"mixed layouts: this is {readings[other]}; expected {readings[meant]},"
            f" as on line {model.number}"
        )
    meant = _likeliest(reader, faulty, meant if support(meant)[0] else None)
    try:
        meant(faulty)
    except InputError as error:
        return faulty.error(error)
    raise AssertionError("the line reads")


def _likeliest(reader: LineReader, line: Line, usual: LineParser | None) -> LineParser:
    """Returns the layout that an unreadable line looks like. `usual` is that of the others."""
    if roles := {segment.role for segment in line.segments}:
        return reader.bid if BID in roles else reader.matchup if SEAT in roles else reader.table_row
    try:
        segments = reader.cutter.segments(line.text)
    except InputError:
        return reader.table_row
    if usual != reader.bid and any(looks_like_range(reader.game, it.text) for it in segments):
        return reader.matchup if sum(it.role == HAND for it in segments) > 1 else reader.table_row
    could_be_bid = usual == reader.bid or (not usual and line.text[-1].isdigit())
    if len(segments) > 1 and (not could_be_bid or any(segment.label for segment in segments)):
        return reader.matchup
    if usual:
        return usual
    words, game = reader.hands.card_reader.words(line.text), reader.game
    is_number = words and re.fullmatch(r"[-+]?[0-9.]+(E.[0-9]+)?", words[-1])
    if len(words) not in (0, 1, game.size) and is_number:
        return reader.bid if len(words) <= max(reader.hands.sizes) + 2 else reader.matchup
    many = len(words) > 1.5 * game.size or ";" in line.text
    two = len(words) == 2 and could_be_cards(reader.hands.card_reader, words[0])
    return reader.matchup if (many or two) and ":" not in line.text else reader.table_row
