"""One hand, in the text that PokerStars and GGPoker write."""

import re
from decimal import Decimal

from handrank.errors import quoted
from handrank.reading.histories import room_words as words
from handrank.reading.histories.game_names import ruleset_in
from handrank.reading.histories.played_hand import ZERO, Entrant, PlayedHand, UnreadError
from handrank.reading.histories.room_words import MONEY, action_in, amount_of, cards_in

_SUMMARY = "*** SUMMARY ***"
_RUNS = {"SECOND": 1, "THIRD": 2}
_FIRST_STREETS = "*** HOLE CARDS", "*** DEALING HANDS", "*** 3rd STREET"
"""The blinds are bets of these."""
_DATE = re.compile(" - [0-9]{4}/")
_STREET = re.compile(r"\*\*\* [\w -]+ \*\*\*(?: \[.*\])?").fullmatch
_COLLECTED = re.compile(rf"(.+) collected {MONEY} from (?:main |side )?pot(?:-[0-9]+)?").fullmatch
_RETURNED = re.compile(rf"Uncalled bet \({MONEY}\) returned to (.+)").fullmatch
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {MONEY}(?: \|.*)?").fullmatch
_ROOM_CHIPS = re.compile(rf"Cash Drop to Pot : total {MONEY}").fullmatch
_TOTAL, _SHARES = re.compile(rf"Total pot {MONEY}").match, re.compile(rf"\| \w+ {MONEY}").findall
_SHOWN = re.compile(r"Seat ([0-9]+): .* (?:showed|mucked) \[([^\[\]]*)\]").match
_DEALT = re.compile(r"Dealt to (.+?)((?: \[(?:[2-9TJQKA][cdhs] ?)+\])*)").fullmatch


def read_room_hand(text: str) -> PlayedHand | None:
    """`text` starts with the hand's header. Returns None if it was cancelled."""
    lines = list(map(str.strip, text.split("\n")))
    if "Hand cancelled" in lines:
        return None
    if _SUMMARY not in lines:
        raise UnreadError("it is unfinished: it has no summary")
    reader, end = _Reader(lines), lines.index(_SUMMARY)
    reader.read_play(end)
    reader.read_summary(lines[end + 1 :])
    return reader.hand


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self._lines, self._start, sign = lines, 1, ""
        self._by_seat, self._by_name = dict[str, Entrant](), dict[str, Entrant]()
        for index, line in enumerate(lines[1:], 1):
            if seat := words.SEAT(line):
                number, name, sign, stack = seat.groups()
                self._by_seat[number] = self._by_name[name] = Entrant(name, amount_of(stack))
                self._start = index + 1
            elif self._by_name:
                break
        if len(self._by_name) < len(self._by_seat):
            raise UnreadError("two of its players have one name")
        header, entrants = words.HEADER.match(lines[0]), list(self._by_name.values())
        assert header
        title = _DATE.split(lines[0][header.end() :], maxsplit=1)[0]
        self.hand = PlayedHand(header[1], ruleset_in(title), words.unit_of(title, sign), entrants)
        self._long_names = sorted((it for it in self._by_name if ": " in it), key=len, reverse=True)
        self._has_small_blind, self._big_blind = False, ZERO

    def read_play(self, end: int) -> None:
        hand, by_name = self.hand, self._by_name
        for index, line in enumerate(self._lines[self._start : end], self._start):
            name, _, rest = self._cut(line) if self._long_names else line.partition(": ")
            if not (player := by_name.get(name)):
                if not self._read_other(line):
                    raise _not_understood(line, index)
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
                    raise _not_understood(line, index)
                self._read_rarer(player, action, amount, rest)
                continue
            player.is_dealt_in, hand.cards_at_last_action = True, len(hand.boards[0])
            if len(hand.boards) > 1:
                raise UnreadError("no ruleset is for its game, which has bets on two boards", index)

    def read_summary(self, lines: list[str]) -> None:
        if not (lines and (total := _TOTAL(lines[0]))):
            raise UnreadError("it is unfinished: its summary has no total pot")
        for line in lines:
            if "[" not in line:
                continue
            if (shown := _SHOWN(line)) and (player := self._by_seat.get(shown[1])):
                _show(player, shown[2].split())
            elif line.startswith(("Board [", "FIRST Board", "SECOND Board", "THIRD Board")):
                self._deal_board(line.partition(" ")[0], cards_in(line))
        first, *others = self.hand.boards
        # A later run may be written with only its new cards.
        self.hand.boards[1:] = [first[: len(first) - len(new)] + new for new in others]
        shares = _SHARES(lines[0])
        self.hand.balance(
            amount_of(total[1]), sum(map(amount_of, shares), ZERO) if shares else None
        )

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
                self.hand.is_hedged = True
                player.aside += -amount if action is words.PAYS else amount
            case _:
                return
        player.is_dealt_in = True

    def _read_other(self, line: str) -> bool:
        """Reads a line that doesn't start with a name and a colon. Returns False if it can't."""
        by_name = self._by_name
        if _STREET(line):
            if not line.startswith(_FIRST_STREETS):
                self.hand.next_street()
                if line[-1] == "]":
                    self._deal_board(line.split()[1], cards_in(line))
        elif line.startswith("Dealt to ") and (found := _DEALT(line)) and found[1] in by_name:
            player = by_name[found[1]]
            player.is_dealt_in, player.cards = True, tuple(cards_in(found[2])) if found[2] else ()
        elif (found := _COLLECTED(line)) and found[1] in by_name:
            by_name[found[1]].collected += amount_of(found[2])
            by_name[found[1]].is_dealt_in = True
        elif (found := _RETURNED(line)) and found[2] in by_name:
            by_name[found[2]].bet(-amount_of(found[1]))
        elif (found := _CASHED_OUT(line)) and found[1] in by_name:
            by_name[found[1]].aside += amount_of(found[2])
            self.hand.is_hedged, self.hand.is_awarded = True, False
        elif found := _ROOM_CHIPS(line):
            self.hand.room_chips += amount_of(found[1])
        else:
            said = line[max((len(it) for it in by_name if line.startswith(it)), default=0) :]
            return bool(words.HARMLESS(line)) or not any(map(str.isdigit, said))
        return True

    def _deal_board(self, run: str, cards: list[str]) -> None:
        boards, number = self.hand.boards, _RUNS.get(run, 0)
        boards += [[] for _ in range(len(boards), number + 1)]
        boards[number] += [it for it in cards if it not in boards[number] and it not in boards[0]]


def _show(player: Entrant, cards: list[str]) -> None:
    """A player may show fewer cards than are known already."""
    if len(cards) >= len(player.cards):
        player.cards = tuple(cards)


def _not_understood(line: str, index: int) -> UnreadError:
    return UnreadError(f"this line may move chips, and isn't understood: {quoted(line)}", index)
