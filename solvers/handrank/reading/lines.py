"""One line, read as each layout would read it: a bid, a row of a table, or a matchup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.cards import WORD, is_number, shortened, words_of
from handrank.reading.hands import RANDOM, HandReader, random_hand
from handrank.reading.ranges import is_term, looks_like_range, read_range, split_at_names
from handrank.reading.source import Line
from handrank.reading.typos import could_be_cards
from handrank.rules.layouts import Bid, Range, Written, all_known
from handrank.rules.ruleset import Ruleset

MAX_BID_DIGITS = 1000
HAND, DEAD = "hand", "dead"

_KEYWORDS = r"(?:the\s+)?(board|community|flop|turn|river|dead)(?:\s+cards?)?"
_KEYWORD = re.compile(_KEYWORDS, re.IGNORECASE)
_KEYWORD_WITHOUT_COLON = re.compile(rf'^"?{_KEYWORDS}"?[\s,;|=](?=[^:]+$)', re.IGNORECASE)
_VERSUS = re.compile(r"(?<=[\s,;])(?:vs?\.?|versus)(?=[\s,;]|$)", re.IGNORECASE)
_EMPTY_CELL_AFTER_NAME = re.compile(r':[\s",]*[;|]')
_GROUPED_DIGITS = re.compile(r"\b[0-9]{1,3}[,. '_][0-9]{3}\W*$")
_EDGES = ' \t,;"'


class Entry(NamedTuple):
    """Cards on a line. Their role is `HAND`, `DEAD`, or the keyword of a part of the board."""

    line: Line
    role: str
    name: str
    cards: Written
    range: Range | None = None


class LineReader:
    """Reads the lines of one ruleset. Its errors say what is wrong, but not where."""

    def __init__(self, ruleset: Ruleset, forgive: Notify | None = None) -> None:
        self.ruleset = ruleset
        self.hands = HandReader(ruleset, forgive)
        self._cards = self.hands.card_reader

    def bid(self, line: Line) -> Bid:
        hand, colon, amount = line.text.rpartition(":")
        if colon:
            words = words_of(hand)
        else:
            *words, amount = words_of(line.text) or [""]
        if not words:
            raise InputError("expected a hand and its bid")
        try:
            return Bid(self.bid_hand(words), _whole_number(amount.strip()))
        except InputError:
            if self.ruleset.split_with:
                raise
            if len(words) > 1 and _GROUPED_DIGITS.search(line.text):
                raise InputError("expected a hand and a bid with no thousands separator") from None
            if len(words) == 2 and self._is_whole(words[:1]) and is_number(words[1]):
                raise InputError(f"{quoted(amount)} follows the bid; expected nothing") from None
            if is_number(words[0]) and not self._is_whole(words) and self._is_whole([amount]):
                raise InputError("expected the hand first, and then its bid") from None
            raise

    def bid_hand(self, words: list[str]) -> tuple[int, ...]:
        if self.ruleset.split_with:
            raise InputError(
                f"{self.ruleset.name} splits the pot, so it has no ranks; expected no bid"
            )
        cards = self.hands.hand(words)
        if len(cards) in self.ruleset.hole or not all_known(cards):
            raise InputError("a bid needs a whole hand, with no unknown cards")
        return cards  # type: ignore[return-value]

    def table_row(self, line: Line) -> list[Entry]:
        entries = [self._entry(line, *part) for part in self._split(line.text)]
        if (hands := _count_hands(entries)) > 1:
            raise InputError(f"{hands} hands on one line; expected one")
        return entries

    def matchup(self, line: Line) -> list[Entry]:
        """Several hands; or none, on a line that gives only a board or dead cards."""
        parts = self._split(line.text)
        if len(parts) == 1 and not parts[0][0] and (hands := self._unmarked(parts[0][1])):
            return [Entry(line, HAND, "", cards) for cards in hands]
        entries = [self._entry(line, *part) for part in parts]
        if _count_hands(entries) == 1:
            raise InputError("one hand; expected several, as in 'hand; hand'")
        return entries

    def _entry(self, line: Line, name: str, text: str) -> Entry:
        if name and (keyword := _KEYWORD.fullmatch(name)):
            return Entry(line, keyword[1].lower(), "", self.hands.cards(text))
        words = words_of(text)
        try:
            if looks_like_range(self.ruleset, text):
                hands = read_range(self.ruleset, text)
                return Entry(line, HAND, name, random_hand(self.ruleset), hands)
            return Entry(line, HAND, name, self.hands.hand(words))
        except InputError:
            if not name and len(words) > 1 and self._is_name_and_hand(words):
                raise InputError(
                    f"{quoted(words[0])} is no card; if it is a name, expected a colon after it"
                ) from None
            raise

    def _is_whole(self, words: list[str]) -> bool:
        return sum(map(self._cards.count, words)) in self.ruleset.whole_sizes

    def _is_name_and_hand(self, words: list[str]) -> bool:
        return self._is_hand(words[1:]) and not could_be_cards(self._cards, words[0])

    def _is_hand(self, words: list[str]) -> bool:
        if self.ruleset.takes_ranges and words and all(map(is_term, words)):
            return True
        return sum(map(self._cards.count, words)) in self.hands.sizes

    def _unmarked(self, text: str) -> list[Written]:
        """Hands with no mark between: a cell each, or in a game of one size, two hands' worth."""
        words = words_of(text)
        cells = [cell for cell in map(words_of, re.split("[,\t]", text)) if cell]
        if len(cells) > 1 and all(map(self._is_whole, cells)):
            return list(map(self.hands.hand, cells))
        if len(self.hands.sizes) > 1 or self.ruleset.hole:
            return []
        if len(cells) == 2 or len(words) == 2:
            halves = cells if len(cells) == 2 else [words[:1], words[1:]]
            return list(map(self.hands.hand, halves))
        cards, size = self._cards.cards(words), self.ruleset.size
        if len(cards) != 2 * size or (len(words) == 1 and not self.ruleset.suits):
            found = counted(len(cards), "card")
            raise InputError(f"{found} with no break; expected two hands of {size}")
        return [self.hands.checked(cards[:size]), self.hands.checked(cards[size:])]

    def _split(self, text: str) -> list[tuple[str, str]]:
        """The name, if any, and the text of each hand on a line."""
        if text.isalnum():
            return [("", text)]
        text = _KEYWORD_WITHOUT_COLON.sub(r"\1: ", text)
        # A bar separates cells too, except beside names, in which it may stand.
        text = _EMPTY_CELL_AFTER_NAME.sub(":", text) if ":" in text else text.replace("|", ";")
        if ";" in text and all(map(self._is_one_cell, text.split(";"))):
            text = text.replace(";", " ")
        *sides, last = _VERSUS.split(text)
        if sides and not last.strip(_EDGES):
            raise InputError("nothing follows 'vs'; expected a hand")
        parts = (part.strip(_EDGES) for side in (*sides, last) for part in side.split(";"))
        return [named for part in parts if part for named in self._named(part)] or [("", text)]

    def _is_one_cell(self, text: str) -> bool:
        """Whether the text is at most one card, as when a spreadsheet has a column for each."""
        words = words_of(text.rpartition(":")[2])
        return not words or (len(words) == 1 and self._cards.count(words[0]) == 1)

    def _named(self, text: str) -> Iterator[tuple[str, str]]:
        ranges = self.ruleset.takes_ranges
        *before_colons, last = split_at_names(text) if ranges else text.split(":")
        name = ""
        for index, segment in enumerate(before_colons):
            cards, next_name = self._cards_then_name(segment)
            if index or self._is_hand(words_of(cards)):
                yield name, cards
                name = next_name.strip(_EDGES)
            else:
                name = segment.strip(_EDGES)
        yield name, last

    def _cards_then_name(self, text: str) -> tuple[str, str]:
        """Cuts `2H 3D 5S 9C KD  Player 2` after the last word that could be meant as cards."""
        text, cut, cards, ranged = shortened(text), 0, 0, False
        for word in list(WORD.finditer(text))[:-1]:
            if cards >= max(self.hands.sizes) and not (ranged and is_term(word[0])):
                ranged = looks_like_range(self.ruleset, text[: word.end()])
                if not ranged:
                    break
            if word[0].lower() == RANDOM or could_be_cards(self._cards, word[0]):
                cut = word.end()
                cards += self._cards.count(word[0])
        return text[:cut], text[cut:]


def _count_hands(entries: list[Entry]) -> int:
    return sum(entry.role == HAND for entry in entries)


def _whole_number(text: str) -> int:
    # A spreadsheet may write 765.0. Three zeros could be thousands.
    digits = text if text.isdigit() else re.sub(r"\.00?$", "", text)
    if not is_number(digits):
        raise InputError(f"{quoted(text)} is no bid; expected a whole number")
    if len(digits) > MAX_BID_DIGITS:
        raise InputError(f"the bid is too long; expected at most {MAX_BID_DIGITS:,} digits")
    return int(digits)
