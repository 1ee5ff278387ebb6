"""A file's layout: the first of bids, table and matchups under which all its lines read."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from handrank.errors import InputError, Notify, quoted
from handrank.feedback import option
from handrank.reading.clean import clean_hands
from handrank.reading.labels import HAND
from handrank.reading.legal_deals import MAX_SIMULATED_HANDS, lay_table, too_many_hands
from handrank.reading.lines import Entry, LineReader, read_line, reads
from handrank.reading.marks import without_marks
from handrank.reading.source import Line, Source
from handrank.reading.titles import with_labels_joined, without_title
from handrank.reading.typos import could_be_hand
from handrank.rules.game import Game
from handrank.rules.layouts import Bids, Layout, Matchups, Table, all_known

T = TypeVar("T")


def read_layout(
    game: Game,
    source: Source,
    options: list[Entry],
    notify: Notify,
    lenient: bool = False,
) -> Layout:
    """Reads a whole input. `options` come from `read_options`; `lenient` is as in `CommandLine`."""
    reader, notes = LineReader(game), list[str]()
    try:
        lines = with_labels_joined(reader, without_marks(reader.hands.card_reader, source.lines))
        if not lines:
            raise InputError(f"{source.name}: there are no hands; expected at least one")
        if lenient and (rows := _read_leniently(game, lines, notify)):
            return _matchups(game, rows, options, notify)
        if source.may_have_title:
            lines = without_title(reader, lines, notes.append)
        return _first_that_reads(reader, lines, options, notes.append)
    except InputError:
        from handrank.reading.refusals import hand_history_in

        if history := hand_history_in(source.lines):
            notes.clear()
            raise history from None
        raise
    finally:
        for note in notes:
            notify(note)


def _first_that_reads(
    reader: LineReader, lines: list[Line], options: list[Entry], notify: Notify
) -> Layout:
    if bids := _read_all(reader.bid, lines):
        for entry in options:
            raise entry.line.error("bids take no board and no dead cards; expected neither")
        return Bids(bids)
    if not options and (table := clean_hands(reader.game, lines)):
        return table
    if entries := _read_table(reader, lines):
        if not _has_hand(entries):
            raise InputError(f"{lines[0].source}: there are no hands; expected at least one")
        return lay_table(reader.game, entries + options, notify)
    if rows := _read_all(reader.matchup, lines):
        return _matchups(reader.game, rows, options, notify)
    from handrank.reading.refusals import first_fault

    raise first_fault(reader, lines)


def _read_all(reading: Callable[[Line], T], lines: Iterable[Line]) -> list[T]:
    """Returns every line as `reading` reads it, or [] if it can't read one of them."""
    try:
        return list(map(reading, lines))
    except InputError:
        return []


def _read_table(reader: LineReader, lines: list[Line]) -> list[Entry]:
    """Like `_read_all` for a table. It stops early if there are too many hands to simulate."""
    entries: list[Entry] = []
    step = MAX_SIMULATED_HANDS + 1
    for start in range(0, len(lines), step):
        if not (rows := _read_all(reader.table_row, lines[start : start + step])):
            return []
        entries += [entry for row in rows for entry in row]
        if len(rows) == step and all(
            e.role == HAND and not all_known(e.cards) for e in entries[-step:]
        ):
            raise too_many_hands(entries[-1])
    return entries


def _has_hand(entries: list[Entry]) -> bool:
    return any(entry.role == HAND for entry in entries)


def _read_leniently(game: Game, lines: list[Line], notify: Notify) -> list[list[Entry]]:
    """Reads the `hand; hand` lines, allowing a repeated card. Returns [] if there are none."""
    repeats: list[str] = []
    reader = LineReader(game, forgive=repeats.append)
    paired = [line for line in lines if ";" in line.text]
    if paired and not could_be_hand(reader.hands.card_reader, paired[0].text):
        return []  # It is a title or a header, which no file of the course has.
    matchups = (_read_all(reader.matchup, [line]) for line in paired if not reads(reader.bid, line))
    if not any(_has_hand(row) for rows in matchups for row in rows):
        return []
    rows = []
    for line in lines:
        repeats.clear()
        if ";" in line.text:
            rows.append(read_line(reader.matchup, line))
        elif (row := _read_all(reader.table_row, [line])) and _is_board_or_dead(row[0]):
            rows += row
        else:
            repeats[:] = [f"skipped {quoted(line.text)}, which has no ';'"]
        for repeat in repeats:
            notify(f"{line.place}: {repeat}")
    return rows


def _is_board_or_dead(row: list[Entry]) -> bool:
    return not _has_hand(row) and any(entry.cards for entry in row)


def _matchups(
    game: Game, rows: list[list[Entry]], options: list[Entry], notify: Notify
) -> Table | Matchups:
    deals = list(filter(_has_hand, rows))
    apart = [entry for row in rows if not _has_hand(row) for entry in row]
    if not deals:
        raise apart[0].line.error("there are no hands; expected at least one")
    if apart and len(deals) > 1:
        raise apart[0].line.error(
            "it isn't clear which matchup these cards are for; expected them on its line, after a"
            f" ';', or for all matchups as {option('board')} or {option('dead')}"
        )
    tables = [lay_table(game, row + apart + options, notify, row[0].line.number) for row in deals]
    return tables[0] if len(tables) == 1 and not tables[0].known else Matchups(tables)
