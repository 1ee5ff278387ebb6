"""Reads one hand in the text that a poker room writes.

A hand has three sections, which are read in turn: the header and the seats; the play, which is left
to `room_play.py`; and the summary, against whose totals the chips are checked. `room_words.py`
shows a sample hand, and has the pattern for each kind of line.

An `Entrant` is one player's cards and chips. An `index` is a line's position in the hand, from 0.
"""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from handrank.reading.histories import room_words as words
from handrank.reading.histories.game_names import ruleset_in
from handrank.reading.histories.played_hand import (
    MAX_SEATS,
    ZERO,
    Entrant,
    Note,
    PlayedHand,
    UnreadError,
    player_count_error,
)
from handrank.reading.histories.room_play import (
    LONGEST_LINE,
    PlayReader,
    add_to_board,
    check_line_lengths,
    complete_later_runs,
    record_shown_cards,
    skipped_line_note,
)
from handrank.reading.histories.room_words import ROOMS, Room, amount_of


def read_room_hand(text: str) -> PlayedHand | None:
    """Reads a hand whose text starts with its header. Returns None if the room cancelled it."""
    lines = list(map(str.strip, text.split("\n")))
    if len(text) > LONGEST_LINE:  # The usual, short hand is spared having each line measured.
        check_line_lengths(lines)
    if words.CANCELLED in lines:
        return None
    try:
        summary_index = lines.index(words.SUMMARY_HEADING)
    except ValueError:
        raise UnreadError("it is unfinished: it has no summary") from None
    header = words.HEADER.match(text)
    assert header
    room = _room_by_groups(header.groups()[: len(ROOMS)])

    seating = _read_seats(room, lines)
    hand = _hand_before_play(room, header, lines[0], seating)
    play = PlayReader(room, hand, seating.by_name, lines[:summary_index])
    play.read(start=seating.end)
    totals_index = _read_summary_cards(hand, seating, lines, start=summary_index + 1)
    complete_later_runs(hand)
    if play.splash:
        _share_out_splash(hand, play.splash)
    _check_totals(room, hand, "" if totals_index is None else lines[totals_index])
    return hand


@lru_cache(1024)
def _room_by_groups(groups: tuple[str | None, ...]) -> Room:
    """Returns the room whose group of `HEADER` has matched."""
    return next(room for room, text in zip(ROOMS, groups, strict=True) if text)


class _RoomSeating(NamedTuple):
    """What the lines between a hand's header and its first action say."""

    table_line: str
    by_seat: dict[str, Entrant]
    """The players, by the numbers of their seats, in their order round the table."""
    by_name: dict[str, Entrant]
    currency_sign: str
    """The sign of the stacks, or "" for play money and tournament chips."""
    notes: list[Note]
    end: int
    """The index of the line after the last seat."""


def _read_seats(room: Room, lines: list[str]) -> _RoomSeating:
    """Reads the table's line and the seats, which follow the header."""
    table_line = ""
    by_seat = {}
    by_name = {}
    sign = ""
    notes = []
    end = 1
    for index, line in enumerate(lines[1:], 1):
        if not line:
            continue
        seat = room.seat_line.match(line)
        if seat:
            number, name, sign, stack = seat.group("seat", "name", "sign", "stack")
            player = Entrant(name, amount_of(stack))
            by_seat[number] = player
            by_name[name] = player
            end = index + 1
        elif by_name:  # This is the first line after the seats.
            break
        elif line.startswith(words.TABLE_LINE_STARTS) and not table_line:
            table_line = line
        else:
            notes.append(skipped_line_note(line, index))
    if len(by_name) > MAX_SEATS:
        raise player_count_error(len(by_name))
    if len(by_name) < len(by_seat):
        raise UnreadError("two of its players have one name")
    return _RoomSeating(table_line, by_seat, by_name, currency_sign=sign, notes=notes, end=end)


def _hand_before_play(
    room: Room, header: re.Match[str], line: str, seating: _RoomSeating
) -> PlayedHand:
    """Returns a hand as it stands before the blinds, given its header's line and its seats."""
    after_number = words.BEFORE_DATE.split(line[header.end() :], maxsplit=1)[0]
    title = line[: header.start("id")] + after_number
    sign = seating.currency_sign
    if room.lost_sign and sign == "\N{REPLACEMENT CHARACTER}":
        sign = room.lost_sign
    entrants = list(seating.by_name.values())
    hand = PlayedHand(header["id"], ruleset_in(after_number), words.unit_of(title, sign), entrants)
    hand.notes = tuple(seating.notes)
    hand.big_blind = words.big_blind_in(room, after_number)
    hand.table = seating.table_line.rpartition("'")[0]  # The button's seat follows, and varies.
    if button := words.BUTTON.search(seating.table_line):
        hand.on_button = seating.by_seat.get(button["seat"])
    if moment := words.LAST_TIME.match(line):
        hand.time = moment["time"]
    if room.is_anonymous:
        hand.is_anonymous = True
        hand.hero = _find_hero(seating.by_name)
    return hand


def _find_hero(by_name: dict[str, Entrant]) -> Entrant | None:
    """Returns the hero. One marked as in `UTG [ME]` is renamed, and listed under each spelling."""
    marked = [name for name in by_name if name.endswith(words.HERO_MARK)]
    if not marked:
        return by_name.get(words.HERO)
    hero = by_name[marked[0]]
    hero.name = words.HERO
    position = marked[0].removesuffix(words.HERO_MARK).rstrip()
    for mark in "", words.HERO_MARK, " " + words.HERO_MARK:
        by_name.setdefault(position + mark, hero)
    return hero


def _read_summary_cards(
    hand: PlayedHand, seating: _RoomSeating, lines: list[str], start: int
) -> int | None:
    """Reads the boards and the shown cards in the summary, which the play may have left out.

    Returns the index of the line with the total pot, if there is one.
    """
    totals_index = None
    run = 0
    for index, line in enumerate(lines[start:], start):
        if not line:
            continue
        if line.startswith(words.SUMMARY_SEAT_STARTS):
            shown = words.SHOWN.match(line) if "[" in line else None  # Most have no cards.
            if shown and shown["seat"] in seating.by_seat:
                record_shown_cards(seating.by_seat[shown["seat"]], shown["cards"].split())
        elif totals_index is None and words.TOTAL_POT.match(line):
            totals_index = index
        elif board := words.BOARD_LINE.match(line):
            add_to_board(hand, words.RUN_BY_WORD.get(board["run"], run), board["cards"].split())
        elif line in words.RUN_BY_WORD:  # This run's board is on the next line.
            run = words.RUN_BY_WORD[line]
        elif not words.HARMLESS.search(line):
            hand.notes += (skipped_line_note(line, index),)
    return totals_index


def _share_out_splash(hand: PlayedHand, splash: Decimal) -> None:
    """Pays the room's chips to the winners, in proportion to what they collected."""
    winners = [player for player in hand.entrants if player.collected]
    collected = sum(player.collected for player in winners)
    left = splash
    for player in winners:
        share = left if player is winners[-1] else round(splash * player.collected / collected, 2)
        player.collected += share
        left -= share


def _check_totals(room: Room, hand: PlayedHand, totals_line: str) -> None:
    """Sets the hand's pot and rake, and refuses it unless they fit its summary."""
    total = words.TOTAL_POT.match(totals_line)
    if not (total or room.may_omit_total):
        raise UnreadError("it is unfinished: its summary has no total pot")
    fees = {kind: amount_of(amount) for kind, amount in words.FEE.findall(totals_line)}
    rake = sum(fees.values(), ZERO) if fees or words.NO_RAKE in totals_line else None
    pot = None
    if total and not total["is_rounded"]:
        pot = amount_of(total["amount"])
        if room.is_total_after_rake:
            pot += rake or ZERO
    hand.reconcile(stated_pot=pot, stated_rake=rake, tax=fees.get(words.TAX, ZERO))
