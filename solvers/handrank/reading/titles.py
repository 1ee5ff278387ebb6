"""Lines that describe those below them: titles, a header, and a label on a line of its own."""

import re

from handrank.errors import InputError, Notify, quoted
from handrank.reading.labels import (
    BOARD,
    DEAD,
    FLOP,
    FLOP_SIZE,
    HAND,
    is_keyword,
    names_a_player,
    role_of,
)
from handrank.reading.lines import LineReader, reads
from handrank.reading.source import Line, Segment
from handrank.reading.typos import cards_in, could_be_hand

MAX_TITLE_LINES = 20
_COUNTED = (
    r"(?i)\b(?:day|problem|exercise|example|question|puzzle|part|level|week|lab|test|case|round"
    r"|game|hand|deal|spot|page|input|homework|assignment|session)\b"
)
"""A number after one of these words, as in `Day 22`, is not a range."""
_COULD_BE_ALONE = re.compile(r"[^:]++:|[^\W\d]{3}[^:]{0,16}+").fullmatch
"""A label and its colon, or a keyword no longer than `the community cards`."""


def without_title(reader: LineReader, lines: list[Line], notify: Notify) -> list[Line]:
    """Returns the lines from the first hand on. If there is a header, they have segments."""
    for start, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        if _is_read(reader, line, lines[start + 1 : start + 2]):
            rows = lines[start:]
        else:
            from handrank.reading.headers import rows_under

            under = rows_under(reader, line, lines[start + 1 :], notify)
            if not under and not could_be_hand(reader.hands.card_reader, line.text):
                continue
            rows = under or lines[start:]
        for title in lines[:start]:
            notify(f"{title.place}: skipped {quoted(title.text)} as a title")
        return rows
    example = "".join(f", such as {quoted(text)}" for text in reader.game.example.splitlines()[:1])
    raise lines[0].error(f"there are no hands here; expected lines of hands{example}")


def with_labels_joined(reader: LineReader, lines: list[Line]) -> list[Line]:
    """Joins a label that is alone on its line to the one line of cards below it."""
    alone = [index for index, line in enumerate(lines) if _COULD_BE_ALONE(line.text)]
    joined: dict[int, Line | None] = {}
    for index in alone:
        text = lines[index].text.strip()
        label = text.removesuffix(":")
        is_label = ":" not in label and (text != label or is_keyword(label))
        if not is_label or cards_in(reader.hands.card_reader, label):
            continue
        first, second, *_ = (
            *(_unlabelled(reader, each) for each in lines[index + 1 : index + 3]),
            None,
            None,
        )
        if first and _could_follow(reader, label, first):
            if not second or not reads(reader.table_row, lines[index + 1]):
                cards = lines[index + 1]
                joined |= {index: None, index + 1: cards._replace(text=f"{label}: {cards.text}")}
            elif is_keyword(label):
                raise lines[index + 1].error(
                    f"this could be a hand, or the cards of {quoted(label)} above it; expected a"
                    " label and its cards on one line"
                )
    kept = (joined.get(index, line) for index, line in enumerate(lines))
    return [line for line in kept if line] if joined else lines


def _unlabelled(reader: LineReader, line: Line) -> Segment | None:
    """Returns the line's segment, if it has just one and no label."""
    try:
        segment, *others = reader.cutter.segments(line.text)
    except InputError:
        return None
    return None if others or segment.label or is_keyword(segment.text) else segment


def _could_follow(reader: LineReader, label: str, segment: Segment) -> bool:
    game, role = reader.game, role_of(reader.game, label)
    if role == HAND:
        return reads(reader.table_row, Line("", 0, segment.text))
    cards = reader.hands.card_reader.count_in(segment.text)
    if role == DEAD:
        return cards > 0
    fits_street = cards >= FLOP_SIZE or (role not in (BOARD, FLOP) and cards == 1)
    return fits_street and cards <= game.board


def _is_read(reader: LineReader, line: Line, following: list[Line]) -> bool:
    """Whether the line is input. `Day 25` could be a name and a range, but is taken as a title."""
    if reads(reader.bid, line):
        return True
    if not reads(reader.table_row, line):
        return reads(reader.matchup, line)
    name, _, number = line.text.rpartition(" ")
    if not (number.isdigit() and name.replace(" ", "").isalpha()) or names_a_player(name):
        return True
    if could_be_hand(reader.hands.card_reader, line.text):
        return True
    is_pair = len(number) == 2 and number[0] == number[1]
    others_are_alike = any(
        ":" not in each.text
        and reads(reader.table_row, each)
        and reader.table_row(each)[0].role == HAND
        and reader.table_row(each)[0].label
        for each in following
    )
    return (is_pair or others_are_alike) and not re.search(_COUNTED, name)
