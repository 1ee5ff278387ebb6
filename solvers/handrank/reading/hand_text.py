"""One hand: whole or a seat, of the right size, and with no card twice."""

import re
from collections import Counter

from more_itertools import duplicates_everseen

from handrank.cards.deck import Deck
from handrank.errors import InputError, Notify, counted, span
from handrank.reading.card_text import CARD, reader_of
from handrank.rules.game import Game
from handrank.rules.layouts import UNKNOWN, Written, all_known

RANDOM = "random"
RANDOM_SPELLINGS = {RANDOM, "any", "any two", "any two cards", "any2", "xx", "xxxx"}
_NO_CARDS = ("none", "-")


class HandReader:
    """Reads the hands of one game. Its errors say what is wrong, but not where.

    With `forgive`, a card repeated within a hand is counted once, and reported there.
    """

    def __init__(self, game: Game, forgive: Notify | None = None) -> None:
        self.game = game
        self.card_reader = reader_of(game)
        self._forgive = forgive
        self.sizes = {*game.whole_sizes, *game.hole}

    def cards(self, text: str) -> Written:
        """Reads any number of cards, as for a board."""
        if cards := self.card_reader.plain(text):
            return self._distinct(cards)
        words = [] if text.strip().lower() in _NO_CARDS else self.card_reader.words(text)
        return self._distinct(self.card_reader.cards(words))

    def hand(self, words: list[str]) -> Written:
        if is_random(words):
            return random_hand(self.game)
        cards = self.card_reader.cards(words)
        if self.game.hole and len(words) > 1 and all(map(self._is_seat, words)):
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
        if self.game.deals_up and len(cards) in self.game.hole:
            cards += random_hand(self.game)[len(cards) :]
        return cards

    def _is_seat(self, word: str) -> bool:
        return (
            len(word) > 3
            and len(re.findall(self.card_reader.pattern(CARD), word, re.IGNORECASE))
            in self.game.hole
        )

    def _distinct(self, cards: Written) -> Written:
        deck = self.game.deck
        if deck.endless or len(set(cards)) == len(cards):
            return cards
        counts = Counter(card for card in cards if card != UNKNOWN)
        repeated = [c for c in duplicates_everseen(cards) if counts[c] > copies_of(deck, c)]
        if not repeated:
            return cards
        [text], most = deck.spell(repeated[:1]), copies_of(deck, repeated[0])
        if most > 1:
            found = f"{text} appears {counts[repeated[0]]} times"
            raise InputError(f"{found}; expected at most the {most} in the deck")
        if not self._forgive or not all_known(cards) or deck.has_copies:
            raise InputError(f"{text} appears twice; expected each card once")
        self._forgive(f"{text} appears twice in one hand, and is counted once")
        return tuple(dict.fromkeys(cards))

    def _expected(self, found: int) -> str:
        game = self.game
        if not (game.hole and game.whole_sizes):
            return span(game.hole or game.whole_sizes)
        sizes = f"{span(game.hole)} for a seat, or {span(game.whole_sizes)} for a whole hand"
        between = max(game.hole) < found < game.size
        return f"{sizes} ({game.size_hint})" if between and game.size_hint else sizes


def copies_of(deck: Deck, card: int | str) -> int:
    """A numbered unknown, such as `?3`, is one card."""
    return deck.copies[card] if isinstance(card, int) else 1


def is_random(words: list[str]) -> bool:
    return len(words) <= 3 and " ".join(words).lower() in RANDOM_SPELLINGS


def random_hand(game: Game) -> Written:
    return (UNKNOWN,) * game.dealt_size
