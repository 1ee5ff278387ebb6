"""One hand, in the text that PokerStars and GGPoker write."""

import re
from decimal import Decimal
from operator import itemgetter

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
)
from handrank.reading.histories.room_words import MONEY, action_in, amount_of, cards_in

_LONGEST_LINE = 5000
_SUMMARY = "*** SUMMARY ***"
_RUNS = {"SECOND": 1, "THIRD": 2}
_FIRST_STREETS = "*** HOLE CARDS", "*** DEALING HANDS", "*** 3rd STREET"
"""The blinds are bets of these."""
_DATE = re.compile(" - [0-9]{4}/")
_TIME = re.compile(r".*([0-9]{4}/[0-9]+/[0-9]+)[ -]+0?([0-9]+:[0-9:]+)").match
"""A header's last time. Each player's copy has their own zone first, and then the room's."""
_STREET = re.compile(r"\*\*\* (?P<first_word>[\w-]++)[\w -]*+\*\*\* *+(?P<cards>\[.*\])?").fullmatch
_BOARD = re.compile(r"(?:(FIRST|SECOND|THIRD) +)?Board *\[([^\[\]]*)\]").match
_COLLECTED = re.compile(rf"(.+) collected {MONEY} from (?:main |side )?pot(?:-[0-9]+)?").fullmatch
_RETURNED = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)").fullmatch
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {MONEY}(?: \|.*)?").fullmatch
_ROOM_CHIPS = re.compile(rf"Cash Drop to Pot : total {MONEY}").fullmatch
_TOTAL = re.compile(rf"Total pot {MONEY}").match
_SHARES = re.compile(rf"\| +(\w+) +{MONEY}").findall
_SHOWN = re.compile(r"Seat ([0-9]+): .* (?:showed|mucked) +\[([^\[\]]*)\]").match
_DEALT = re.compile(r"Dealt to (.+?)((?: +\[(?:[2-9TJQKA][cdhs] ?)+\])*)").fullmatch


def read_room_hand(text: str) -> PlayedHand | None:
    """`text` starts with the hand's header. Returns None if it was cancelled."""
    lines = list(map(str.strip, text.split("\n")))
    if len(text) > _LONGEST_LINE and max(map(len, lines)) > _LONGEST_LINE:
        raise UnreadError(f"a line is too long; expected at most {_LONGEST_LINE:,} characters")
    if "Hand cancelled" in lines:
        return None
    try:
        end = lines.index(_SUMMARY)
    except ValueError:
        raise UnreadError("it is unfinished: it has no summary") from None
    reader = _Reader(lines)
    reader.read_play(end)
    reader.read_summary(end + 1)
    return reader.hand


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self._lines, self._start, sign = lines, 1, ""
        self._by_seat: dict[str, Entrant] = {}
        self._by_name: dict[str, Entrant] = {}
        table = ""
        notes = []
        for index, line in enumerate(lines[1:], 1):
            if seat := words.SEAT(line):
                number, name, sign, stack = seat.groups()
                self._by_seat[number] = self._by_name[name] = Entrant(name, amount_of(stack))
                self._start = index + 1
            elif self._by_name and line:
                break
            elif line.startswith("Table ") and not table:
                table = line.rpartition("'")[0]
            elif line:
                notes.append(_skipped(line, index))
        if len(self._by_name) > MAX_SEATS:
            raise UnreadError(f"it has {len(self._by_name)} players; expected 2 to {MAX_SEATS}")
        if len(self._by_name) < len(self._by_seat):
            raise UnreadError("two of its players have one name")
        header, entrants = words.HEADER.match(lines[0]), list(self._by_name.values())
        assert header
        title = _DATE.split(lines[0][header.end() :], maxsplit=1)[0]
        self.hand = PlayedHand(header[1], ruleset_in(title), words.unit_of(title, sign), entrants)
        self.hand.table = table
        if time := _TIME(lines[0]):
            self.hand.time = f"{time[1]} {time[2]}"
        self._notes = notes
        self._long_names = [name for name in self._by_name if ": " in name]
        self._long_names.sort(key=len, reverse=True)
        self._has_small_blind, self._big_blind = False, ZERO

    def read_play(self, end: int) -> None:
        by_name = self._by_name
        boards = self.hand.boards
        for index, line in enumerate(self._lines[self._start : end], self._start):
            name, _, rest = self._cut(line) if self._long_names else line.partition(": ")
            if not (player := by_name.get(name)):
                if line and not self._read_other(line):
                    self._skip(line, index)
                continue
            action, amount = action_in(rest)
            if action is words.FOLDS:
                player.has_folded = True
                if rest[-1] == "]":
                    _show(player, cards_in(rest))
            elif action is words.ADDS:
                player.bet(amount)
            elif action is words.RAISES_TO:
                player.bet(amount - player.street)
            elif action is not words.CHECKS:
                if action is None and not words.HARMLESS(line):
                    self._skip(line, index)
                self._read_rarer(player, action, amount, rest)
                continue
            player.is_dealt_in = True
            self.hand.cards_at_last_action = len(boards[0])
            if len(boards) > 1:
                raise UnreadError("no ruleset is for its game, which has bets on two boards", index)

    def read_summary(self, start: int) -> None:
        lines = filter(itemgetter(1), enumerate(self._lines[start:], start))
        _, first_line = next(lines, (start, ""))
        if not (total := _TOTAL(first_line)):
            raise UnreadError("it is unfinished: its summary has no total pot")
        run = ""
        for index, line in lines:
            if line.startswith("Seat "):
                shown = "[" in line and _SHOWN(line)
                if shown and (player := self._by_seat.get(shown[1])):
                    _show(player, shown[2].split())
            elif board := _BOARD(line):
                self._deal_board(board[1] or run, board[2].split())
            elif line in ("FIRST", "SECOND", "THIRD"):  # Its board is on the next line.
                run = line
            elif not words.HARMLESS(line):
                self._notes.append(_skipped(line, index))
        self.hand.notes = tuple(self._notes)
        first, *others = self.hand.boards
        # A later run may be written with only its new cards.
        for new in others:
            new[:0] = first[: len(first) - len(new)]
        shares = {name: amount_of(number) for name, number in _SHARES(first_line)}
        rake = sum(shares.values(), ZERO) if shares else None
        self.hand.balance(amount_of(total[1]), rake, shares.get("Tax", ZERO))

    def _skip(self, line: str, index: int) -> None:
        """Notes a line that isn't understood. If it has a number, the hand can't be trusted."""
        name_length = max((len(name) for name in self._by_name if line.startswith(name)), default=0)
        if any(map(str.isdigit, line[name_length:])):
            problem = f"this line may move chips, and isn't understood: {quoted(line)}"
            raise UnreadError(problem, index)
        self._notes.append(_skipped(line, index))

    def _cut(self, line: str) -> tuple[str, str, str]:
        """Like `partition`, where some name has a colon in it."""
        for name in self._long_names:
            if line.startswith(name + ": "):
                return name, ": ", line[len(name) + 2 :]
            if line.startswith((name + " collected ", name + " cashed out ", name + " said, ")):
                return "", "", ""
        return line.partition(": ")

    def _read_rarer(self, player: Entrant, action: str | None, amount: Decimal, text: str) -> None:
        match action:
            case words.SMALL_BLIND if not self._has_small_blind:
                self._has_small_blind = True
                player.bet(amount)
            case words.BIG_BLIND:
                self._big_blind = max(self._big_blind, amount)
                player.bet(amount)
            case words.ANTE:
                player.ante += amount
            case words.SMALL_BLIND | words.DEAD:  # A second small blind is one that was missed.
                player.dead += amount
            case words.BOTH_BLINDS:
                is_whole = 2 * self._big_blind >= amount  # Or else it was all in for less.
                player.bet(live := min(amount, self._big_blind) if is_whole else amount * 2 / 3)
                player.dead += amount - live
            case words.STRADDLE:
                player.bet(amount - player.street)
            case words.DRAWS:
                self.hand.next_street()
            case words.SHOWS:
                _show(player, cards_in(text))
            case words.HEDGES | words.IS_PAID | words.PAYS:
                player.is_hedged = True
                player.aside += -amount if action is words.PAYS else amount
            case _:
                return
        player.is_dealt_in = True

    def _read_other(self, line: str) -> bool:
        """Reads a line that doesn't start with a name and a colon. Returns False if it can't."""
        by_name = self._by_name
        if line[0] == "*" and (street := _STREET(line)):
            if not line.startswith(_FIRST_STREETS):
                self.hand.next_street()
                if street["cards"]:
                    self._deal_board(street["first_word"], cards_in(street["cards"]))
        elif line.startswith("Dealt to ") and (found := _DEALT(line)) and found[1] in by_name:
            player = by_name[found[1]]
            player.is_dealt_in, player.cards = True, tuple(cards_in(found[2])) if found[2] else ()
        elif (found := _RETURNED(line)) and found[2] in by_name:
            by_name[found[2]].bet(-amount_of(found[1]))
        elif (found := _COLLECTED(line)) and found[1] in by_name:
            by_name[found[1]].collected += amount_of(found[2])
            by_name[found[1]].is_dealt_in = True
        elif (found := _CASHED_OUT(line)) and found[1] in by_name:
            by_name[found[1]].aside += amount_of(found[2])
            by_name[found[1]].is_hedged = True
            self.hand.is_awarded = False
        elif found := _ROOM_CHIPS(line):
            self.hand.room_chips += amount_of(found[1])
        else:
            return bool(words.HARMLESS(line))
        return True

    def _deal_board(self, run: str, cards: list[str]) -> None:
        boards = self.hand.boards
        number = _RUNS.get(run, 0)
        while len(boards) <= number:
            boards.append([])
        board = boards[number]
        for card in cards:
            if card not in board and card not in boards[0]:
                board.append(card)


def _show(player: Entrant, cards: list[str]) -> None:
    """A player may show fewer cards than are known already."""
    if len(cards) >= len(player.cards):
        player.cards = tuple(cards)


def _skipped(line: str, index: int) -> Note:
    return Note(f"skipped {quoted(line)}, which isn't understood", index)
