"""Reads one hand in the text that PokerStars and GGPoker write.

A hand has three sections, which are read in turn: the header and the seats; the play, with a line
for each action; and the summary, against whose totals the chips are checked. `room_words.py` shows
a sample hand, and has the pattern for each kind of line.

A line that isn't understood gets a note. If it is in the play and has a number, it might have moved
chips, so the hand is refused instead. An `index` here is a line's position in the hand, from 0.

An `Entrant` is one player's cards and chips. A *hedge* is a cash-out of an all-in, or insurance on
it. A *run* is one of the boards of an all-in that is dealt more than once.
"""

from decimal import Decimal
from typing import NamedTuple

from handrank.errors import quoted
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
from handrank.reading.histories.room_words import action_in, amount_of, cards_in

_LONGEST_LINE = 5000
"""The most characters in a line. Some patterns would be slow on a much longer one."""


def read_room_hand(text: str) -> PlayedHand | None:
    """Reads a hand whose text starts with its header. Returns None if the room cancelled it."""
    lines = list(map(str.strip, text.split("\n")))
    # The first test spares the usual, short hand from having each line measured.
    if len(text) > _LONGEST_LINE and max(map(len, lines)) > _LONGEST_LINE:
        raise UnreadError(f"a line is too long; expected at most {_LONGEST_LINE:,} characters")
    if words.CANCELLED in lines:
        return None
    try:
        summary_index = lines.index(words.SUMMARY_HEADING)
    except ValueError:
        raise UnreadError("it is unfinished: it has no summary") from None
    seating = _read_seats(lines)
    reader = _RoomHandReader(_hand_from_header(lines[0], seating), seating)
    reader.read_play(lines[:summary_index], start=seating.end)
    reader.read_summary(lines, start=summary_index + 1)
    return reader.hand


class _RoomSeating(NamedTuple):
    """What the lines between a hand's header and its first action say."""

    table: str
    by_seat: dict[str, Entrant]
    """The players, by the numbers of their seats."""
    by_name: dict[str, Entrant]
    currency_sign: str
    """The sign before the stacks, or "" for play money and tournament chips."""
    notes: list[Note]
    end: int
    """The index of the line after the last seat."""


def _read_seats(lines: list[str]) -> _RoomSeating:
    """Reads the table's line and the seats, which follow the header."""
    table = ""
    by_seat = {}
    by_name = {}
    sign = ""
    notes = []
    end = 1
    for index, line in enumerate(lines[1:], 1):
        if not line:
            continue
        seat = words.SEAT_LINE.match(line)
        if seat:
            number, name, sign, stack = seat.groups()
            player = Entrant(name, amount_of(stack))
            by_seat[number] = player
            by_name[name] = player
            end = index + 1
        elif by_name:  # This is the first line after the seats.
            break
        elif line.startswith(words.TABLE_LINE_START) and not table:
            table = line.rpartition("'")[0]  # The button's seat follows, and varies by hand.
        else:
            notes.append(_skipped_line_note(line, index))
    if len(by_name) > MAX_SEATS:
        raise player_count_error(len(by_name))
    if len(by_name) < len(by_seat):
        raise UnreadError("two of its players have one name")
    return _RoomSeating(table, by_seat, by_name, currency_sign=sign, notes=notes, end=end)


def _hand_from_header(line: str, seating: _RoomSeating) -> PlayedHand:
    """Returns a hand as it stands before the blinds, given its header's line and its seats."""
    header = words.HEADER.match(line)
    assert header
    # The title is between the hand's number and the date: `Hold'em No Limit ($1/$2 USD)`.
    title = words.BEFORE_DATE.split(line[header.end() :], maxsplit=1)[0]
    ruleset = ruleset_in(title)
    unit = words.unit_of(title, seating.currency_sign)
    hand = PlayedHand(header["id"], ruleset, unit, list(seating.by_name.values()))
    hand.table = seating.table
    moment = words.LAST_TIME.match(line)
    if moment:
        hand.time = f"{moment['date']} {moment['time']}"
    return hand


class _RoomHandReader:
    """Applies the lines of a hand's play and summary to its `PlayedHand`."""

    def __init__(self, hand: PlayedHand, seating: _RoomSeating) -> None:
        self.hand = hand
        self._by_seat = seating.by_seat
        self._by_name = seating.by_name
        self._notes = seating.notes
        self._names_with_colons = [name for name in seating.by_name if ": " in name]
        self._names_with_colons.sort(key=len, reverse=True)  # One name may start with another.
        self._has_small_blind = False
        self._big_blind = ZERO
        """The largest big blind that has been posted so far."""

    def read_play(self, lines: list[str], start: int) -> None:
        """Reads the lines from `start` on, which have the blinds, the streets and the actions."""
        by_name = self._by_name
        boards = self.hand.boards
        # A review spends most of its time in this loop, so the four usual actions are inline.
        has_name_with_colon = bool(self._names_with_colons)
        for index, line in enumerate(lines[start:], start):
            if has_name_with_colon:
                name, phrase = self._name_and_phrase(line)
            else:
                name, _, phrase = line.partition(": ")
            player = by_name.get(name)
            if player is None:
                if line and not self._read_announcement(line):
                    self._skip_unknown_line(line, index)
                continue

            action, amount = action_in(phrase)
            if action is words.FOLD:
                player.has_folded = True
                if phrase[-1] == "]":  # As in `folds [As Kd]`.
                    _record_shown_cards(player, cards_in(phrase))
            elif action is words.CALL_OR_BET:
                player.bet(amount)
            elif action is words.RAISE_TO:
                player.bet(amount - player.street_bet)
            elif action is not words.CHECK:
                if action is not None:
                    self._apply_other_action(player, action, amount, phrase)
                elif not words.HARMLESS.search(line):
                    self._skip_unknown_line(line, index)
                continue

            # The player has made a decision: to fold, check, call, bet or raise.
            player.is_dealt_in = True
            self.hand.cards_at_last_action = len(boards[0])
            if len(boards) > 1:  # An all-in that is run twice has no decision after the deal.
                raise UnreadError("no ruleset is for its game, which has bets on two boards", index)

    def _name_and_phrase(self, line: str) -> tuple[str, str]:
        """Splits an action such as `Mr: X: folds`, at a table where some name has a colon in it.

        A line that isn't an action, such as `Mr: X collected $4 from pot`, gives no player's name.
        """
        for name in self._names_with_colons:
            if line.startswith(name + ": "):
                return name, line.removeprefix(name + ": ")
            if line.startswith(name) and line.startswith(words.AFTER_NAME_WITHOUT_COLON, len(name)):
                return "", ""
        name, _, phrase = line.partition(": ")
        return name, phrase

    def _apply_other_action(
        self, player: Entrant, action: str, amount: Decimal, phrase: str
    ) -> None:
        """Applies an action other than a betting decision, such as a blind, draw or cash-out."""
        match action:
            case words.SMALL_BLIND if not self._has_small_blind:
                self._has_small_blind = True
                player.bet(amount)
            case words.BIG_BLIND:
                self._big_blind = max(self._big_blind, amount)
                player.bet(amount)
            case words.ANTE:
                player.ante += amount
            case words.SMALL_BLIND | words.DEAD_BLIND:  # A second small blind is a missed one.
                player.dead += amount
            case words.BOTH_BLINDS:
                live = self._live_share_of_both_blinds(amount)
                player.bet(live)
                player.dead += amount - live
            case words.STRADDLE:  # The amount is a total, which includes any blind of the player's.
                player.bet(amount - player.street_bet)
            case words.DISCARD:  # A game with one draw has no line for the street after it.
                self.hand.next_street()
            case words.SHOW:
                _record_shown_cards(player, cards_in(phrase))
            case words.HEDGE | words.HEDGE_PAYOUT:
                player.is_hedged = True
                player.hedge_net += amount
            case words.HEDGE_COST:
                player.is_hedged = True
                player.hedge_net -= amount
            case words.NO_EFFECT:  # The player may be sitting out, and so isn't marked as dealt in.
                return
        player.is_dealt_in = True

    def _live_share_of_both_blinds(self, amount: Decimal) -> Decimal:
        """Returns how much of `posts small & big blinds` is the big blind. The rest is dead."""
        if amount <= 2 * self._big_blind:
            return min(amount, self._big_blind)
        # The big blind was all in for less, so its full size is unknown. It is usually twice the
        # small blind, which makes it two thirds of the two together.
        return amount * 2 / 3

    def _read_announcement(self, line: str) -> bool:
        """Reads a line of the play that isn't a player's action. Returns whether it was understood.

        Such a line starts a street, deals hole cards, returns an uncalled bet, pays a pot or a
        cash-out, or adds the room's chips to the pot. Or it has no effect, as chat has none.
        """
        players = self._by_name
        if line[0] == "*" and (street := words.STREET.fullmatch(line)):
            if not line.startswith(words.FIRST_STREETS):
                self.hand.next_street()
                first_word, cards = street.groups()
                if cards:
                    self._add_to_board(first_word, cards_in(cards))
        elif (dealt := words.DEALT.fullmatch(line)) and dealt["name"] in players:
            name, cards = dealt.groups()
            players[name].is_dealt_in = True
            players[name].cards = tuple(cards_in(cards)) if cards else ()
        elif (returned := words.RETURNED.fullmatch(line)) and returned["name"] in players:
            players[returned["name"]].bet(-amount_of(returned["amount"]))
        elif (win := words.COLLECTED.fullmatch(line)) and win["name"] in players:
            player = players[win["name"]]
            player.collected += amount_of(win["amount"])
            player.is_dealt_in = True
        elif (cash_out := words.CASHED_OUT.fullmatch(line)) and cash_out["name"] in players:
            player = players[cash_out["name"]]
            player.hedge_net += amount_of(cash_out["amount"])
            player.is_hedged = True
            self.hand.is_awarded = False  # If this player wins, the room keeps their share.
        elif promotion := words.ROOM_CHIPS.fullmatch(line):
            self.hand.room_chips += amount_of(promotion["amount"])
        else:
            return bool(words.HARMLESS.search(line))
        return True

    def _skip_unknown_line(self, line: str, index: int) -> None:
        """Notes a line that isn't understood, or refuses the hand if the line may move chips.

        Any digit could be an amount, unless it is in the name of a player who starts the line.
        """
        name_length = max((len(name) for name in self._by_name if line.startswith(name)), default=0)
        if any(character.isdigit() for character in line[name_length:]):
            problem = f"this line may move chips, and isn't understood: {quoted(line)}"
            raise UnreadError(problem, index)
        self._notes.append(_skipped_line_note(line, index))

    def read_summary(self, lines: list[str], start: int) -> None:
        """Reads the lines from `start` on, which are the summary, and checks the hand's chips."""
        while start < len(lines) and not lines[start]:
            start += 1
        totals_line = lines[start] if start < len(lines) else ""
        total_pot = words.TOTAL_POT.match(totals_line)
        if not total_pot:
            raise UnreadError("it is unfinished: its summary has no total pot")
        self._read_summary_cards(lines, start + 1)
        self.hand.notes = tuple(self._notes)

        first_board, *later_boards = self.hand.boards
        # A later run has only its own cards so far, and needs those that it shares with the first.
        for board in later_boards:
            board[:0] = first_board[: len(first_board) - len(board)]
        fees = {kind: amount_of(amount) for kind, amount in words.FEE.findall(totals_line)}
        rake = sum(fees.values(), ZERO) if fees else None
        self.hand.reconcile(
            stated_pot=amount_of(total_pot["amount"]),
            stated_rake=rake,
            tax=fees.get(words.TAX, ZERO),
        )

    def _read_summary_cards(self, lines: list[str], start: int) -> None:
        """Reads the boards and the shown cards in the summary, which the play may have left out."""
        run_word = ""
        for index, line in enumerate(lines[start:], start):
            if line.startswith(words.SUMMARY_SEAT_START):
                shown = words.SHOWN.match(line) if "[" in line else None  # Most have no cards.
                if shown and shown["seat"] in self._by_seat:
                    _record_shown_cards(self._by_seat[shown["seat"]], shown["cards"].split())
            elif board := words.BOARD_LINE.match(line):
                self._add_to_board(board["run"] or run_word, board["cards"].split())
            elif line in words.RUN_BY_WORD:  # This run's board is on the next line.
                run_word = line
            elif line and not words.HARMLESS.search(line):
                self._notes.append(_skipped_line_note(line, index))

    def _add_to_board(self, run_word: str, cards: list[str]) -> None:
        """Adds cards to the board that a word such as `SECOND` names, or else to the first board.

        Each street's line repeats the cards before it, so only the new cards are added. Those
        that a later run shares with the first are left for `read_summary` to add.
        """
        boards = self.hand.boards
        run = words.RUN_BY_WORD.get(run_word, 0)
        while len(boards) <= run:
            boards.append([])
        board = boards[run]
        for card in cards:
            if card not in board and card not in boards[0]:
                board.append(card)


def _record_shown_cards(player: Entrant, cards: list[str]) -> None:
    """Records the cards that a player shows, unless more of their cards are known already."""
    if len(cards) >= len(player.cards):
        player.cards = tuple(cards)


def _skipped_line_note(line: str, index: int) -> Note:
    return Note(f"skipped {quoted(line)}, which isn't understood", index)
