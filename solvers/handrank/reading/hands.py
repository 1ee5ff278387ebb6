"""One hand: whole or a seat, of the right size, and with no card twice."""

import re
from collections.abc import Sequence

from more_itertools import duplicates_everseen

from handrank.errors import InputError, Notify, counted
from handrank.reading.cards import CARD, reader_of, words_of
from handrank.rules.layouts import UNKNOWN, Written, all_known
from handrank.rules.ruleset import Ruleset

RANDOM = "random"
RANDOM_SPELLINGS = {RANDOM, "any", "any two", "any two cards", "any2", "xx", "xxxx"}
_NO_CARDS = ("none", "-")


class HandReader:
    """Reads the hands of one ruleset. Its errors say what is wrong, but not where.

    With `forgive`, a card repeated within a hand is counted once, and reported there.
    """

    def __init__(self, ruleset: Ruleset, forgive: Notify | None = None) -> None:
        self.ruleset = ruleset
        self.card_reader = reader_of(ruleset)
        self._forgive = forgive
        self.sizes = {*ruleset.whole_sizes, *ruleset.hole}

    def cards(self, text: str) -> Written:
        """Any number of cards, as for a board."""
        words = [] if text.strip().lower() in _NO_CARDS else words_of(text)
        return self._distinct(self.card_reader.cards(words))

    def hand(self, words: list[str]) -> Written:
        if is_random(words):
            return random_hand(self.ruleset)
        cards = self.card_reader.cards(words)
        if self.ruleset.hole and len(words) > 1 and all(map(self._is_seat, words)):
            raise InputError(
                "this could be one hand, several seats or a range; expected ';' between seats,"
                " commas in a range, or a space between every two cards of one hand"
            )
        return self.checked(cards)

    def checked(self, cards: Written) -> Written:
        cards = self._distinct(cards)
        if len(cards) not in self.sizes:
            found = counted(len(cards), "card")
            raise InputError(f"{found} in a hand; expected {self._expected(len(cards))}")
        if self.ruleset.deals_up and len(cards) in self.ruleset.hole:
            cards += random_hand(self.ruleset)[len(cards) :]
        return cards

    def _is_seat(self, word: str) -> bool:
        return len(word) > 3 and len(re.findall(CARD, word, re.IGNORECASE)) in self.ruleset.hole

    def _distinct(self, cards: Written) -> Written:
        deck = self.ruleset.deck
        if deck.endless or len(set(cards)) == len(cards):
            return cards
        repeated = deck.spell(card for card in duplicates_everseen(cards) if card != UNKNOWN)
        if not repeated:
            return cards
        if not self._forgive or not all_known(cards):
            raise InputError(f"{repeated[0]} appears twice; expected each card once")
        self._forgive(f"{repeated[0]} appears twice in one hand, and is counted once")
        return tuple(dict.fromkeys(cards))

    def _expected(self, found: int) -> str:
        ruleset = self.ruleset
        if not (ruleset.hole and ruleset.whole_sizes):
            return _span(ruleset.hole or ruleset.whole_sizes)
        sizes = (
            f"{_span(ruleset.hole)} for a seat, or {_span(ruleset.whole_sizes)} for a whole hand"
        )
        between = max(ruleset.hole) < found < ruleset.size
        return f"{sizes} ({ruleset.size_hint})" if between and ruleset.size_hint else sizes


def is_random(words: list[str]) -> bool:
    return len(words) <= 3 and " ".join(words).lower() in RANDOM_SPELLINGS


def random_hand(ruleset: Ruleset) -> Written:
    return (UNKNOWN,) * ruleset.dealt_size


def _span(sizes: Sequence[int]) -> str:
    return f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else str(sizes[0])
