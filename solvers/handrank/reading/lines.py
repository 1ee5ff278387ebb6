"""One line, read as each layout would read it: a bid, a row of a table, or a matchup."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.card_text import is_number
from handrank.reading.hand_text import HandReader, random_hand
from handrank.reading.labels import BID, HAND, SEAT, is_keyword
from handrank.reading.ranges.range_text import read_range
from handrank.reading.ranges.words import are_terms, is_lone_rank, is_term, looks_like_range
from handrank.reading.segments import Cutter
from handrank.reading.source import Line, Segment
from handrank.rules.game import Game
from handrank.rules.layouts import Bid, Range, Written, all_known

MAX_BID_DIGITS = 1000
_GROUPED_DIGITS = r"\b[0-9]{1,3}[,. '_][0-9]{3}\W*+$"
_EDGES = ' \t,;"'

T = TypeVar("T")
LineParser = Callable[[Line], object]
"""One of the three methods of `LineReader` that read a line as some layout has it."""


class Entry(NamedTuple):
    """Cards on a line. Their role is `HAND`, `DEAD`, `BOARD`, or a street of the board."""

    line: Line
    role: str
    label: str
    cards: Written
    range: Range | None = None


class LineReader:
    """Reads the lines of one game. Its errors say what is wrong, but not where."""

    def __init__(self, game: Game, forgive: Notify | None = None) -> None:
        self.game = game
        self.hands = HandReader(game, forgive)
        self.cutter = Cutter(self.hands)
        self._cards = self.hands.card_reader

    def bid(self, line: Line) -> Bid:
        if line.segments:
            return self._bid_in_columns(line.segments)
        hand, _, amount = line.text.rpartition(" " if " " in line.text else ",")
        if amount.isdigit() and len(cards := self._cards.plain(hand)) == self.game.size:
            return Bid(self._for_bid(self.hands.checked(cards)), _whole_number(amount))
        hand, colon, amount = line.text.rpartition(":")
        if colon:
            words = self._cards.words(hand)
        else:
            *words, amount = self._cards.words(line.text) or [""]
        if not words:
            raise InputError("expected a hand and its bid")
        try:
            return Bid(self.bid_hand(words), _whole_number(amount.strip()))
        except InputError:
            if self.game.second_half:
                raise
            if (
                len(words) > 1
                and re.search(_GROUPED_DIGITS, line.text)
                and self._is_whole(words[:-1])
            ):
                raise InputError("expected a hand and a bid with no thousands separator") from None
            if len(words) == 2 and self._is_whole(words[:1]) and is_number(words[1]):
                raise InputError(f"{quoted(amount)} follows the bid; expected nothing") from None
            if is_number(words[0]) and not self._is_whole(words) and self._is_whole([amount]):
                raise InputError("expected the hand first, and then its bid") from None
            if len(words) > 1 and self._is_whole(words[-1:]) and not self._cards.count(words[0]):
                raise InputError(
                    f"{quoted(words[0])} is before the hand; expected nothing"
                ) from None
            raise

    def bid_hand(self, words: list[str]) -> tuple[int, ...]:
        return self._for_bid(() if self.game.second_half else self.hands.hand(words))

    def _for_bid(self, cards: Written) -> tuple[int, ...]:
        if self.game.second_half:
            raise InputError(
                f"{self.game.name} splits the pot, so it has no ranks; expected no bid"
            )
        if len(cards) in self.game.hole or not all_known(cards):
            raise InputError("a bid needs a whole hand, with no unknown cards")
        return cards  # type: ignore[return-value]

    def table_row(self, line: Line, one_hand: bool = False) -> list[Entry]:
        """Reads a line with at most one hand. `one_hand` takes `AsKs QdQc 9h8h2s` as one too."""
        segments = line.segments or self.cutter.segments(line.text, one_hand)
        if len(segments) == 1 and segments[0].role != SEAT:
            return [self._entry(line, segments[0])]
        if (hands := _count_hands(segments)) > 1 or any(
            segment.role == SEAT for segment in segments
        ):
            raise InputError(f"{counted(hands, 'hand')} in a matchup; expected one alone")
        return [self._entry(line, segment) for segment in segments]

    def matchup(self, line: Line) -> list[Entry]:
        """Reads a line of several hands, or a line that has only a board or dead cards."""
        segments = line.segments or self.cutter.segments(line.text)
        is_bare = len(segments) == 1 and not (segments[0].label or line.segments)
        if is_bare and (hands := self._two_hands(segments[0].text)):
            return [Entry(line, HAND, "", cards) for cards in hands]
        entries = [self._entry(line, segment) for segment in segments]
        if _count_hands(segments) == 1 and not any(segment.role == SEAT for segment in segments):
            raise InputError("one hand; expected several, as in 'hand; hand'")
        return entries

    def _bid_in_columns(self, segments: Sequence[Segment]) -> Bid:
        if [segment.role for segment in segments] != [HAND, BID]:
            raise InputError("expected one hand and its bid, and no other cards")
        hand, amount = segments
        return Bid(self.bid_hand(self._cards.words(hand.text)), _whole_number(amount.text))

    def _entry(self, line: Line, segment: Segment) -> Entry:
        role, label, text, hands = segment
        if hands:
            return Entry(line, HAND, label, random_hand(self.game), hands)
        if role == BID:
            raise InputError("a bid needs one whole hand; expected no other cards beside it")
        if role not in (HAND, SEAT):
            if not (cards := self.hands.cards(text)) and not is_keyword(label):
                raise InputError(f"nothing follows {quoted(label)}; expected cards")
            return Entry(line, role, label, cards)
        if cards := self._cards.plain(text):
            return Entry(line, HAND, label, self.hands.checked(cards))
        text = text.strip(_EDGES)
        words = self._cards.words(text)
        try:
            is_lone = is_lone_rank(self.game, text) and (not label or ":" in line.text)
            if is_lone or looks_like_range(self.game, text):
                hands = read_range(self.game, text)
                return Entry(line, HAND, label, random_hand(self.game), hands)
            if label and not words:
                raise InputError(f"{quoted(label)} has no cards; expected a hand")
            return Entry(line, HAND, label, self.hands.hand(words))
        except InputError as error:
            if not label and self._could_start_with_name(words):
                raise InputError(
                    f"{error}. If {quoted(words[0])} is a name, put a colon after it"
                ) from None
            raise

    def _is_whole(self, words: list[str]) -> bool:
        return sum(map(self._cards.count, words)) in self.game.whole_sizes

    def _could_start_with_name(self, words: list[str]) -> bool:
        if (
            len(words) < 2
            or not (words[0].isalpha() and words[0].istitle())
            or self._cards.count(words[0])
        ):
            return False
        if self.game.takes_ranges and are_terms(self._cards, words[1:]):
            return not is_term(self._cards, words[0])
        return sum(map(self._cards.count, words[1:])) in self.hands.sizes

    def _two_hands(self, text: str) -> list[Written]:
        """Reads two hands' worth of cards as two hands, in a game with one size of hand."""
        if len(self.hands.sizes) > 1 or self.game.hole:
            return []
        words = self._cards.words(text)
        has_cells = "," in text or "\t" in text
        cells = (
            [cell for cell in map(self._cards.words, re.split("[,\t]", text)) if cell]
            if has_cells
            else []
        )
        if len(cells) == 2 or len(words) == 2:
            halves = cells if len(cells) == 2 else [words[:1], words[1:]]
            return list(map(self.hands.hand, halves))
        cards, size = self._cards.cards(words), self.game.size
        if len(cards) != 2 * size or (len(words) == 1 and not self.game.deck.suits):
            found = counted(len(cards), "card")
            raise InputError(f"{found} with no break; expected two hands of {size}")
        return [self.hands.checked(cards[:size]), self.hands.checked(cards[size:])]


def _count_hands(segments: Sequence[Segment]) -> int:
    return sum([segment.role in (HAND, SEAT) for segment in segments])


def _whole_number(text: str) -> int:
    # A spreadsheet may write 765.0. Three zeros could be thousands.
    digits = text if text.isdigit() else re.sub(r"\.00?$", "", text)
    if not is_number(digits):
        grouped = " with no thousands separator" * bool(re.search(_GROUPED_DIGITS, text))
        raise InputError(f"{quoted(text)} is not a bid; expected a whole number{grouped}")
    if len(digits) > MAX_BID_DIGITS:
        raise InputError(f"the bid is too long; expected at most {MAX_BID_DIGITS:,} digits")
    return int(digits)


def reads(reading: LineParser, line: Line) -> bool:
    try:
        reading(line)
    except InputError:
        return False
    return True


def read_line(reading: Callable[[Line], T], line: Line) -> T:
    """The line as `reading` reads it, or an error that says where."""
    try:
        return reading(line)
    except InputError as error:
        raise line.error(error) from None
