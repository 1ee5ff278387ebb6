"""A file's layout, which follows from its entries: bids, a table, or matchups."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, filterfalse
from typing import cast

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.deals import MANY_HANDS, MAX_STACKS, Bids, Layout, Matchups, Spot, all_known
from handrank.errors import InputError, Notify, ignore, quoted
from handrank.feedback import option
from handrank.reading.amounts.stake_lines import without_stake_lines
from handrank.reading.clean import AlikeLines, clean_row
from handrank.reading.legal import MAX_SIMULATED_HANDS, legal_spot, too_many_hands
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.lines.prose import without_english
from handrank.reading.lines.titles import is_title, joined_to_label, significant, skip_title
from handrank.reading.lines.tokens import Token, tokens_of
from handrank.reading.lines.words import NAME
from handrank.reading.source import Line, Lines, Source
from handrank.reading.vocabulary import BID, HAND, SEAT, STAKES
from handrank.rules.game import Game

MAX_TITLE_LINES = 20
_BIDS, _TABLE, _MATCHUPS = "a hand and a bid", "one hand alone", "a matchup of several hands"
_HAND_HISTORY = (
    r"(?i)\W*+(?:(?:pokerstars|full tilt|winamax|ggpoker|poker)\b.{0,40}\b(?:hand|game) ?(?:#|id)"
    r"|hand history for|(?:hole cards|dealing down cards)\W*\*|seat [0-9]+: .{1,60} in chips"
    r"|dealt to .{1,60}\[|(?:blinds_or_straddles|starting_stacks|antes)\W*+(?<=[\[ ])[0-9]"
    r"|(?:actions\W*+)?d d[hb] |(?:ohh|spec_version)\": )"
)
"""The start of a line from a card room's history, or from a file of PHH or OHH."""
Row = list[Entry]
"""The entries of one line."""
Tokenise = Callable[[Game, Line], list[Token]]


def read_layout(
    game: Game,
    source: Source,
    options: list[Entry],
    notify: Notify,
    lenient: bool = False,
    tokenise: Tokenise | None = None,
) -> Layout:
    """Reads a whole input. `options` come from `read_options`; `lenient` is as in `CommandLine`."""
    rows, notes = list[Row](), list[str]()
    lines, stakes = without_stake_lines(game, source)
    stakes += [entry for entry in options if entry.role in STAKES]
    options = [entry for entry in options if entry.role not in STAKES]
    try:
        for row in rows_in(game, lines, notes.append, lenient, tokenise):
            if not (rows or options or stakes) and (layout := _all_at_once(game, lines, row)):
                return layout
            rows.append(row)
            if len(rows) == MAX_SIMULATED_HANDS + 1 and all(
                _kind_of(it) == _TABLE and not all_known(it[0].cards) for it in rows
            ):
                raise too_many_hands(row[0])
        return _with_any_stakes(game, source, rows, options, stakes, notes.append)
    except InputError:
        for line in source.lines[:100]:
            if re.match(_HAND_HISTORY, line.text):
                notes.clear()
                raise line.error(
                    "this is a hand history, which solve review reads; here, expected only the"
                    " cards, a line for each player and one for the board, as in 'Hero: As Ks'"
                ) from None
        raise
    finally:
        for note in notes:
            notify(note)


def _all_at_once(game: Game, source: Source, first: Row) -> Layout | None:
    """Reads a long file whose other lines have the form of its first row."""
    if len(lines := source.lines) < MANY_HANDS or not isinstance(lines, Lines):
        return None
    from handrank.reading.files.long_files import like_the_first

    if not all(all_known(it.cards) and it.role not in STAKES for it in first):
        return None
    try:
        layout = layout_of(game, source, [first], [], ignore)
    except InputError:
        return None
    rest = lines[bisect_left(lines.numbers, first[0].line.number) :]
    return like_the_first(game, first, layout, rest) if len(rest) > 1 else None


def _with_any_stakes(
    game: Game, source: Source, rows: list[Row], options: Row, stakes: Row, notify: Notify
) -> Layout:
    has_column = bool(rows) and any(
        entry.role in STAKES for row in rows[:MAX_STACKS] for entry in row
    )
    if not (has_column or stakes):
        return layout_of(game, source, rows, options, notify)
    cards = ([entry for entry in row if entry.role not in STAKES] for row in rows)
    layout = layout_of(game, source, list(filter(None, cards)), options, notify)
    if isinstance(layout, Matchups) and len(layout.tables) == 1:
        [layout] = layout.tables
    if not isinstance(layout, Spot):
        raise stakes[0].line.error("bids and matchups take no amounts; expected one table")
    from handrank.reading.amounts.stakes import with_stakes

    return with_stakes(layout, stakes, rows)


def rows_in(
    game: Game, source: Source, notify: Notify, lenient: bool, tokenise: Tokenise | None = None
) -> Iterator[Row]:
    lines, is_leading = source.lines, source.is_file
    lenient = lenient and any(_is_course_line(game, line) for line in lines[:100])
    reader = LineReader(game, source.is_file, notify if lenient else None, notify=notify)

    def tokens_in(line: Line) -> list[Token]:
        return significant(game, line, (tokenise or tokens_of)(game, line), source.is_file)

    def after(index: int) -> list[list[Token]]:
        return take(2, filter(None, (tokens_in(lines[n]) for n in range(index + 1, len(lines)))))

    titles, last_read, alike = list[Line](), 0, AlikeLines(reader)
    for index, line in enumerate(lines):
        if line.number <= last_read:
            continue
        if not (row := None if lenient else clean_row(reader, line) or alike.row(line)):
            if not (tokens := tokens_in(line)):
                continue
            if joined := joined_to_label(reader, tokens, partial(after, index)):
                tokens, last_read = joined, joined[0].line.number
            reader.ledger.enter(tokens)
            if lenient and ";" not in line.text and not _is_board_or_dead(reader, tokens):
                skipped = repr(tokens[0].line.text)
                reader.ledger.note(line, f"skipped {skipped}, which has no ';'", tokens)
                continue
            if is_leading:
                from handrank.reading.files.columns import rows_under

                if under := rows_under(reader, tokens, lines[index + 1 :]):
                    yield from under
                    is_leading = False
                    break
                if len(titles) < MAX_TITLE_LINES and is_title(
                    reader, tokens, partial(after, index)
                ):
                    titles.append(line)
                    skip_title(reader.ledger, line, tokens)
                    continue
            row = _first_row(reader, tokens) if is_leading else reader.entries(tokens)
            if source.is_file and not (is_leading or joined):
                alike.learn(line, row)
        is_leading = is_leading and not _kind_of(row)
        yield row
    reader.ledger.check()
    if titles and is_leading:
        example = "".join(f", such as {quoted(text)}" for text in game.example.splitlines()[:1])
        raise titles[0].error(f"there are no hands here; expected lines of hands{example}")


def _first_row(reader: LineReader, tokens: list[Token]) -> Row:
    try:
        return reader.entries(tokens)
    except InputError as error:
        if without_english(tokens)[0].kind != NAME or ":" in tokens[0].line.text:
            raise
        raise InputError(f"{error}\nIf this line is a title, put # before it.") from None


def _is_course_line(game: Game, line: Line) -> bool:
    tokens = tokens_of(game, line) if ";" in line.text else []
    return _kind_of(LineReader(game, True, ignore).entries_if_any(tokens)) == _MATCHUPS


def _is_board_or_dead(reader: LineReader, tokens: list[Token]) -> bool:
    row = reader.entries_if_any(tokens)
    return not _kind_of(row) and any(entry.cards for entry in row)


def _kind_of(row: Row) -> str:
    """Returns the layout that a row has, or "" if it has only a board or dead cards."""
    if len(row) == 1:
        return {BID: _BIDS, HAND: _TABLE, SEAT: _MATCHUPS}.get(row[0].role, "")
    roles = [entry.role for entry in row]
    return _MATCHUPS if SEAT in roles or roles.count(HAND) > 1 else _TABLE if HAND in roles else ""


def layout_of(game: Game, source: Source, rows: list[Row], options: Row, notify: Notify) -> Layout:
    kinds = Counter(map(_kind_of, rows))
    if _MATCHUPS in kinds and _BIDS in kinds:
        # Without suits, `AAAAA 23456` is a bid, unless the file has matchups.
        reader = LineReader(game, source.is_file)
        rows = [reader.bid_as_hands(row[0]) or row if row[0].role == BID else row for row in rows]
        kinds = Counter(map(_kind_of, rows))
    apart = list(chain(*filterfalse(_kind_of, rows))) if kinds.pop("", 0) else []
    if not kinds:
        raise InputError(f"{source.name}: there are no hands; expected at least one")
    [(kind, _), *others] = kinds.most_common()
    if others:
        model = next(row for row in rows if _kind_of(row) == kind)
        odd = next(row for row in rows if _kind_of(row) not in (kind, ""))
        raise odd[0].line.error(
            f"mixed layouts: this is {_kind_of(odd)}; expected {kind}, as on line"
            f" {model[0].line.number}"
        )
    if kind == _BIDS:
        for entry in apart + options:
            raise entry.line.error("bids take no board and no dead cards; expected neither")
        return Bids([cast(Cards, it.cards) for [it] in rows], [it.amount for [it] in rows])
    if kind == _TABLE:
        return legal_spot(game, [entry for row in rows for entry in row] + options, notify)
    deals = list(filter(_kind_of, rows))
    if any(entry.cards for entry in apart) and len(deals) > 1:
        raise apart[0].line.error(
            "it isn't clear which matchup these cards are for; expected them on its line, after a"
            f" ';', or for all matchups as {option('board')} or {option('dead')}"
        )
    tables = [legal_spot(game, row + apart + options, notify, row[0].line.number) for row in deals]
    if len(tables) == 1 and not tables[0].known:
        return tables[0]
    return Matchups(tables, [table.line for table in tables])
