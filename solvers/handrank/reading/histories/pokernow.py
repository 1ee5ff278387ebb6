"""Reads a log from PokerNow, which is CSV with a row for each event, and the newest row first.

Here is a hand's first column, in the order of time:

    -- starting hand #7 (id: k3f9)  (No Limit Texas Hold'em) (dealer: "Ann @ x1") --
    Player stacks: #1 "Ann @ x1" (1000) | #4 "Bo @ y2" (1500)
    Your hand is A♥, 10♥
    "Ann @ x1" posts a small blind of 10
    "Bo @ y2" posts a big blind of 20
    "Ann @ x1" calls 20
    "Bo @ y2" checks
    Flop:  [K♥, 7♥, 2♠]
    ...
    -- ending hand #7 --
    "Bo @ y2" shows a 7♣, 7♦.

A hand runs up to the start of the next, since a player may show cards after its end. The phrases
for its actions are in `room_words.py`, and `room_play.py` applies them.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from more_itertools import flatten, split_before

from handrank.errors import quoted
from handrank.reading.histories.game_names import ruleset_in
from handrank.reading.histories.other_text import StrayText
from handrank.reading.histories.passages import MAX_HAND_LENGTH, Content, Passage
from handrank.reading.histories.played_hand import ZERO, Entrant, Note, PlayedHand, UnreadError
from handrank.reading.histories.room_play import (
    PlayReader,
    add_to_board,
    check_line_lengths,
    complete_later_runs,
)
from handrank.reading.histories.room_words import POKERNOW, amount_of
from handrank.reading.source import MAX_CHARACTERS, split_into_lines

_MOST_ROWS = 1_000_000
_COLUMN_NAMES = re.compile(
    r'(?im)^(?=.*\bentry\b)"?(?:entry|at|order)"? *(?P<delimiter>[,;\t|]) *"?(?:entry|at|order)\b'
)
_FIRST_OR_LAST_ROW = re.compile(
    r'(?m)^"?-- (?:starting|ending) hand #[0-9].* --"? *(?P<delimiter>[,;\t|])'
)
_START = re.compile(
    r"-- starting hand #(?P<number>[0-9]+) *(?:\(id: (?P<id>[^()]*)\) *)?"
    r'(?:(?P<game>\((?!dealer:|dead button)[^()]*\)) *)?(?:\(dealer: (?P<dealer>".*")\))?'
)
_END = "-- ending hand"
_STACKS_STARTS = ("Player stacks: ", "Players stacks: ")
_AMOUNT = r"[0-9]{1,18}(?:\.[0-9]{1,8})?"
_SEAT = re.compile(rf'#[0-9]+ (?P<player>".*?") \((?P<stack>{_AMOUNT})\)(?= \||$)')
_PLAYER = re.compile(r'"(?P<name>.*?) @ [\w-]+"')
_STREET = re.compile(r"(?i)(?:Flop|Turn|River)(?P<is_second> \(second (?:run|board)\))?:")
_RETURNED = re.compile(rf'Uncalled bet of (?P<amount>{_AMOUNT}) returned to (?P<player>".*")')
_OWN_CARDS = "Your hand is "
_CARD = re.compile(r"\b(?:10|[2-9TJQKA])(?:[♣♦♥♠]|[cdhs]\b)")
_LETTER_OF_SUIT = str.maketrans("♣♦♥♠", "cdhs")
_HARMLESS = re.compile(
    r"-- ending hand|The (?:player|admin|game|room)|Game |Dead Small Blind|Undealt cards"
    r"|WARNING|Asking to |Waiting for |(?:All|Some|Remaining) players"
)
"""Matches the start of a row that moves no chips in the hand."""


class _LogRow(NamedTuple):
    line: int
    entry: str
    at: str
    order: str


def delimiter_of_log(opening: str) -> str | None:
    """Returns what separates the columns of a file that starts so, or None if it is no log."""
    match = _COLUMN_NAMES.search(opening) or _FIRST_OR_LAST_ROW.search(opening)
    return match["delimiter"] if match else None


def passages_of_log(pieces: Iterable[str], delimiter: str) -> Iterator[Passage]:
    """Yields a log's hands, in the order in which they were played."""
    try:
        for rows in _logs_in(flatten(split_into_lines(_within_limits(pieces))), delimiter):
            for hand_rows in split_before(_oldest_first(rows), _starts_a_hand):
                yield from _passages_of(hand_rows)
    except UnreadError as error:
        yield Passage(1, 0, error)


def _within_limits(pieces: Iterable[str]) -> Iterator[str]:
    """Yields the pieces of a log, and refuses one that is too long to be turned round in memory."""
    length = 0
    lines = 0
    length_since_line_end = 0
    for piece in pieces:
        length += len(piece)
        lines += piece.count("\n")
        length_since_line_end = 0 if "\n" in piece else length_since_line_end + len(piece)
        is_row_too_long = length_since_line_end > MAX_HAND_LENGTH
        if is_row_too_long or lines > _MOST_ROWS or length > MAX_CHARACTERS:
            raise UnreadError(
                f"this log, or one of its rows, is too long; expected at most {_MOST_ROWS:,} rows"
            )
        yield piece


def _logs_in(lines: Iterator[str], delimiter: str) -> Iterator[list[_LogRow]]:
    """Yields the rows under each header, since several logs may have been joined."""
    columns = ["entry", "at", "order"]
    rows: list[_LogRow] = []
    # A row is one line. If each is parsed alone, a stray quotation mark costs no other row.
    for number, line in enumerate(lines, 1):
        try:
            [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        except csv.Error:
            cells = [line]
        cells = [cell.strip() for cell in cells]
        if _COLUMN_NAMES.match(line):
            yield rows
            rows = []
            columns = [cell.lower() for cell in cells]
        elif any(cells):
            by_name = dict(zip(columns, cells, strict=False))
            entry = by_name.get("entry") or line
            rows.append(_LogRow(number, entry, by_name.get("at", ""), by_name.get("order", "")))
    yield rows


def _oldest_first(rows: list[_LogRow]) -> list[_LogRow]:
    """Reverses the rows, unless they have been sorted already, as a spreadsheet can."""
    times = [(row.at, row.order) for row in rows if row.at[:1].isdigit()]
    is_sorted = times and times[0] < times[-1]
    return rows if is_sorted else rows[::-1]


def _starts_a_hand(row: _LogRow) -> bool:
    return bool(_START.match(row.entry))


def _passages_of(rows: list[_LogRow]) -> Iterator[Passage]:
    """Yields the passage of a hand's rows; or of any that matter, among those before the first."""
    length = sum(len(row.entry) + len(row.at) + len(row.order) for row in rows)
    if _starts_a_hand(rows[0]):
        yield Passage(rows[0].line, length, _hand_or_error(rows))
    elif any(row.entry.startswith(_END) for row in rows):
        yield Passage(rows[0].line, length, UnreadError("the log has the end of it, but no start"))
    else:
        strays = [row for row in rows if not _HARMLESS.match(row.entry)]
        yield from (Passage(row.line, len(row.entry), StrayText(row.entry, 0)) for row in strays)


def _hand_or_error(rows: list[_LogRow]) -> Content:
    """Reads a hand. The line of a note or an error is counted from that of the hand's first row."""

    def line_of(index: int) -> int:
        return rows[index].line - rows[0].line

    try:
        hand = _read_hand([row.entry for row in rows])
    except UnreadError as error:
        return UnreadError(error.reason, line_of(error.line))
    hand.time = rows[0].at
    hand.notes = tuple(Note(text, line_of(index)) for text, index in hand.notes)
    return hand


def _read_hand(entries: list[str]) -> PlayedHand:
    check_line_lengths(entries)
    start = _START.match(entries[0])
    assert start
    if not any(entry.startswith(_END) for entry in entries):
        raise UnreadError("it is unfinished: the log doesn't have its end")
    by_player = _read_stacks(entries)
    ruleset = ruleset_in(start["game"]) if start["game"] else "holdem"
    hand = PlayedHand(start["number"], ruleset, "chips", list(by_player.values()))
    hand.other_id = start["id"] or ""
    hand.on_button = by_player.get(start["dealer"])
    _LogReader(POKERNOW, hand, by_player, entries).read(start=1)
    complete_later_runs(hand)
    _find_owner_of_cards(hand)
    hand.reconcile(stated_pot=None, stated_rake=ZERO)
    return hand


def _read_stacks(entries: list[str]) -> dict[str, Entrant]:
    """Returns the seated players, by the log's text for each, such as `"Ann @ x1"`."""
    seats = flatten(_SEAT.finditer(entry) for entry in entries if entry.startswith(_STACKS_STARTS))
    by_player: dict[str, Entrant] = {}
    for seat in seats:
        player = _PLAYER.fullmatch(seat["player"])
        name = player["name"] if player else seat["player"].strip('"')
        if any(other.name == name for other in by_player.values()):
            raise UnreadError(f"two of its players are called {quoted(name)}")
        by_player[seat["player"]] = Entrant(name, amount_of(seat["stack"]))
    if not by_player:
        raise UnreadError("it has no row of stacks")
    return by_player


class _LogReader(PlayReader):
    """The reader of a hand's play, with PokerNow's ways to write players, cards and streets."""

    def _name_and_phrase(self, line: str) -> tuple[str, str]:
        """Splits an action. A player's id changes if they log in, so only the name counts.

        `read` calls this for any name with a space, which every player here has: `"Ann @ x1"`.
        """
        written = _PLAYER.match(line)
        if written:
            for player, entrant in self._by_name.items():
                if entrant.name == written["name"]:
                    return player, line[written.end() :].lstrip()
        return super()._name_and_phrase(line)

    def _show(self, player: Entrant, phrase: str) -> None:
        """Adds to a player's known cards, since they may be shown one at a time."""
        player.cards = tuple(dict.fromkeys([*player.cards, *_cards_in(phrase)]))

    def _read_announcement(self, line: str) -> bool:
        if street := _STREET.match(line):
            self.hand.next_street()
            add_to_board(self.hand, 1 if street["is_second"] else 0, _cards_in(line))
        elif line.startswith(_OWN_CARDS):
            self.hand.unowned_cards = tuple(_cards_in(line))
        elif returned := _RETURNED.fullmatch(line):
            player = self._by_name.get(self._name_and_phrase(returned["player"])[0])
            if player is None:
                return False
            player.bet(-amount_of(returned["amount"]))
        else:
            return line.startswith(_STACKS_STARTS) or bool(_HARMLESS.match(line))
        return True


def _cards_in(text: str) -> list[str]:
    """Returns the cards in a row.

    >>> _cards_in("Turn: 5♥, 3♣, 6♦ [10♣]")
    ['5h', '3c', '6d', 'Tc']
    """
    cards = [card.replace("10", "T").translate(_LETTER_OF_SUIT) for card in _CARD.findall(text)]
    if not cards:
        raise UnreadError(f"there is no card in {quoted(text)}; expected a log saved as UTF-8")
    return cards


def _find_owner_of_cards(hand: PlayedHand) -> None:
    """Gives the cards of `Your hand is` to the player who has shown any of them."""
    for player in hand.entrants:
        if not set(player.cards).isdisjoint(hand.unowned_cards):
            player.cards = hand.unowned_cards
            hand.unowned_cards = ()
