"""A file's layout: the first of bids, table and matchups under which all its lines read."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from handrank.errors import InputError, Notify, quoted
from handrank.reading.cards import words_of
from handrank.reading.lines import DEAD, HAND, Entry, LineReader
from handrank.reading.source import Line, Source, tidy
from handrank.reading.tables import lay_table
from handrank.reading.typos import could_be_cards, could_be_hand
from handrank.rules.layouts import Bids, Layout, Matchups, Table
from handrank.rules.ruleset import Ruleset

MAX_TITLE_LINES = 20
_LINES_THAT_VOTE = 100

T = TypeVar("T")
Reading = Callable[[Line], object]


def read_layout(
    ruleset: Ruleset,
    source: Source,
    options: list[Entry],
    notify: Notify,
    lenient: bool = False,
) -> Layout:
    """`options` come from `read_options`. `lenient` reads matchups as the C course does."""
    if lenient and (rows := _read_leniently(ruleset, source.lines, notify)):
        return _matchups(ruleset, rows, options, notify)
    reader = LineReader(ruleset)
    lines = _without_title(reader, source, notify)
    if bids := _read_all(reader.bid, lines):
        for option in options:
            raise option.line.error("bids take no board and no dead cards; expected neither")
        return Bids(bids)
    if rows := _read_all(reader.table_row, lines):
        entries = [entry for row in rows for entry in row]
        if not _has_hand(entries):
            raise InputError(f"{source.name}: there are no hands; expected at least one")
        return lay_table(ruleset, entries + options, notify)
    if rows := _read_all(reader.matchup, lines):
        return _matchups(ruleset, rows, options, notify)
    raise _first_fault(reader, lines)


def read_options(ruleset: Ruleset, board: str, dead: str, prefix: str = "") -> list[Entry]:
    """A board and dead cards that were given apart from the hands."""
    hands = LineReader(ruleset).hands
    lines = {
        role: Line(prefix + role, 0, tidy(text)) for role, text in [("board", board), (DEAD, dead)]
    }
    return [
        Entry(line, role, "", read_line(lambda line: hands.cards(line.text), line))
        for role, line in lines.items()
        if line.text
    ]


def read_line(reading: Callable[[Line], T], line: Line) -> T:
    """The line as `reading` reads it, or an error that says where."""
    try:
        return reading(line)
    except InputError as error:
        raise line.error(error) from None


def _read_all(reading: Callable[[Line], T], lines: Iterable[Line]) -> list[T]:
    """Every line as `reading` reads it, or nothing if one doesn't read."""
    try:
        return list(map(reading, lines))
    except InputError:
        return []


def _reads(reading: Reading, line: Line) -> bool:
    return bool(_read_all(reading, [line]))


def _has_hand(entries: list[Entry]) -> bool:
    return any(entry.role == HAND for entry in entries)


def _readings(reader: LineReader) -> dict[Reading, str]:
    return {
        reader.bid: "a hand and a bid",
        reader.table_row: "one hand alone",
        reader.matchup: "a matchup of several hands",
    }


def _without_title(reader: LineReader, source: Source, notify: Notify) -> list[Line]:
    lines = source.lines
    if not lines:
        raise InputError(f"{source.name}: there are no hands; expected at least one")
    if not source.may_have_title:
        return lines
    for start, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        readable = any(_reads(reading, line) for reading in _readings(reader))
        if readable or could_be_hand(reader.hands.card_reader, line.text):
            for title in lines[:start]:
                notify(f"{title.place}: skipped {quoted(title.text)} as a title")
            return lines[start:]
    example = "".join(
        f", such as {quoted(text)}" for text in reader.ruleset.example.splitlines()[:1]
    )
    raise lines[0].error(f"there are no hands here; expected lines of hands{example}")


def _read_leniently(ruleset: Ruleset, lines: list[Line], notify: Notify) -> list[list[Entry]]:
    """The `hand; hand` lines, forgiving a repeated card; or nothing, if the file has none."""
    repeats: list[str] = []
    reader = LineReader(ruleset, forgive=repeats.append)
    paired = (line for line in lines if ";" in line.text and not _reads(reader.bid, line))
    if not any(_has_hand(row) for line in paired for row in _read_all(reader.matchup, [line])):
        return []
    rows = []
    for line in lines:
        repeats.clear()
        if ";" in line.text:
            rows.append(read_line(reader.matchup, line))
        elif (row := _read_all(reader.table_row, [line])) and not _has_hand(row[0]):
            rows += row
        else:
            repeats[:] = [f"skipped {quoted(line.text)}, which has no ';'"]
        for repeat in repeats:
            notify(f"{line.place}: {repeat}")
    return rows


def _matchups(
    ruleset: Ruleset, rows: list[list[Entry]], options: list[Entry], notify: Notify
) -> Table | Matchups:
    deals = list(filter(_has_hand, rows))
    apart = [entry for row in rows if not _has_hand(row) for entry in row]
    if apart and len(deals) > 1:
        raise apart[0].line.error(
            "it isn't clear which matchup these cards are for; expected them on its line, after a"
            " ';', or for all matchups as --board or --dead"
        )
    tables = [
        lay_table(ruleset, row + apart + options, notify, row[0].line.number) for row in deals
    ]
    return tables[0] if len(tables) == 1 and not tables[0].known else Matchups(tables)


def _first_fault(reader: LineReader, lines: list[Line]) -> InputError:
    """The first fault under the layout that was probably meant: the one that most lines have."""
    readings = _readings(reader)

    def support(reading: Reading) -> tuple[int, bool]:
        votes = [_reads(reading, line) for line in lines[:_LINES_THAT_VOTE]]
        return sum(votes), votes[0]

    meant = max(readings, key=support)
    if not support(meant)[0]:
        meant = _likeliest(reader, lines[0].text)
    for line in lines:
        try:
            meant(line)
        except InputError as error:
            if other := next((reading for reading in readings if _reads(reading, line)), None):
                model = next(line for line in lines if _reads(meant, line))
                return line.error(
                    f"mixed layouts: this is {readings[other]}; expected {readings[meant]},"
                    f" as on line {model.number}"
                )
            return line.error(error)
    raise AssertionError("every line reads")


def _likeliest(reader: LineReader, text: str) -> Reading:
    """The layout that an unreadable line looks like."""
    words, ruleset = words_of(text), reader.ruleset
    if len(words) not in (0, 1, ruleset.size) and re.fullmatch(
        r"[-+]?[0-9.]+(E.[0-9]+)?", words[-1]
    ):
        return reader.bid if len(words) <= max(reader.hands.sizes) + 2 else reader.matchup
    many = len(words) > 1.5 * ruleset.size or ";" in text
    two = len(words) == 2 and could_be_cards(reader.hands.card_reader, words[0])
    return reader.matchup if (many or two) and ":" not in text else reader.table_row
