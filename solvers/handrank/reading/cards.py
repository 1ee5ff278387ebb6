"""Every spelling of a card."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial

from handrank.cards import spelling
from handrank.cards.deck import Deck
from handrank.cards.spelling import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SIGNS, SUITS
from handrank.deals import UNKNOWN, Written
from handrank.rules.game import Game, kept_in_game

RANK_WORDS = {name: label for label, name in RANK_NAMES.items()} | {"deuce": "2"}
SIGNS = "".join(SUIT_SIGNS.values())

# Most patterns in this folder are left as text, so that only the jobs that use one compile it.
# `CardReader.pattern` fills in the parts in angle brackets for a game's deck.
CARD_NAME = rf"({'|'.join(RANK_WORDS)}|10|[<ranks>])\s++of\s++({'?|'.join(SUIT_NAMES.values())}?)\b"
_SUIT_FIRST = "[CDHS](?:10|[2-9TJQKA])|[cdhs](?:10|[2-9TJQKA])"
_JOINED = r"\?|joker|1[0-4].?|..?"
_TWO_LETTERS = re.compile("..?")


class CardReader:
    def __init__(self, game: Game) -> None:
        self.game, deck = game, game.deck
        self._codes: dict[str, int | str] = {UNKNOWN: UNKNOWN}
        for text, card in deck.codes.items():
            is_joker = card == deck.joker_code
            words = (
                [JOKER.lower(), "joker"] if is_joker else spelling.spellings_of(text, deck.ranks)
            )
            self._codes |= dict.fromkeys(words, card)
        self._numbered = {str(n): deck.codes.get(text) for n, text in enumerate(game.numbering)}
        self.pattern: Callable[[str], str] = cache(partial(_filled_in, deck))
        """Fills in a pattern's `<card>`, `<rank>`, `<label>`, `<ranks>` and `<suits>`."""
        # In a game of one card, commas and tabs separate hands.
        self._between_cards = (", ", " ", ",", "\t") if game.size > 1 else (" ",)
        self.plain: Callable[[str], Written] = lru_cache(maxsize=64)(self._plain)
        """The cards of clean text: all joined, or all parted alike. Other text gives none."""

    def cards_of(self, word: str) -> Written:
        """Returns the cards that a word spells, or none: `AsKs`, `10♦`, `♠A`, `9h-8h-2s`, `?3`."""
        if (cards := self.joined(word)) and (self.game.deck.suits or word[0] != UNKNOWN):
            return cards
        if re.fullmatch(r"\?[0-9]+", word) and len(cards) != self.game.size:
            return (UNKNOWN + (word[1:].lstrip("0") or "0"),)
        if " " in word and (name := re.fullmatch(self.pattern(CARD_NAME), word, re.IGNORECASE)):
            return self.joined(RANK_WORDS.get(name[1].lower(), name[1]) + name[2][0])
        if word[0] in SIGNS:
            word = re.sub(rf"([{SIGNS}]) ?(\w+)", r"\2\1", word)
            cards = self.joined(word)
        if self.game.takes_pairs and re.fullmatch(r"(?i)\w\w([a-z])\1", word):
            return self.joined(word[0] + word[2] + word[1] + word[3])  # As in AKhh.
        chain = [self.joined(each.replace(" ", "")) for each in re.split("[-./]", word)]
        is_whole = self.game.deck.suits or len(chain) == self.game.size
        return sum(chain, ()) if is_whole and set(map(len, chain)) == {1} else cards

    def joined(self, word: str) -> Written:
        """Returns the cards of a word that has only cards, each with its rank first."""
        word = word.lower()
        try:
            pieces = re.findall(_JOINED, word) if self.game.deck.suits else word
            return tuple(map(self._codes.__getitem__, pieces))
        except KeyError:
            return ()

    def card_if_all_are_so(self, word: str) -> Written:
        """Reads `27` or `SA`. Such a word is a card only among others that are written likewise."""
        if self.game.deck.is_usual and self.game.deck.suits and re.fullmatch(_SUIT_FIRST, word):
            return self.joined(word[1:] + word[0])
        card = self._numbered.get(word.lstrip("0") or "0")
        return () if card is None else (card,)

    def cards_if_mended(self, word: str) -> int:
        """Returns how many cards the word would be with one letter dropped, changed or added.

        Without suits, only a whole hand counts.
        """
        deck = self.game.deck
        if len(re.sub(self.pattern(f"(?i)[<ranks><suits>{SIGNS}01?]"), "", word)) > 1:
            return 0
        counts = {
            len(self.joined(word[:place] + letter + word[place + dropped :]))
            for place in range(len(word) + 1)
            for letter in ("", deck.ranks[-1], deck.suits[-1:])
            for dropped in (0, 1)
        }
        return max(counts if deck.suits else counts & {self.game.size}, default=0)

    def why_not(self, word: str) -> tuple[str, str]:
        """Returns the part of a word that is no card, and what was expected."""
        deck, ranks, suits = self.game.deck, self.game.deck.ranks, self.game.deck.suits
        pieces = re.findall(_JOINED if suits else ".", word, re.IGNORECASE)
        wrong = [piece for piece in pieces if not self.joined(piece)]
        expected = f"a rank ({ranks}) and a suit ({suits})" if suits else f"one of {ranks}"
        if deck.jokers:
            expected += f", or {JOKER}"
        if re.search(r"\?[0-9]", word):
            expected += "; a numbered unknown such as ?3 stands apart from its neighbours"
        if "\N{REPLACEMENT CHARACTER}" in word:
            expected += ", in a file saved as UTF-8"
        return wrong[0] if len(wrong) == 1 else word, expected

    def _plain(self, text: str) -> Written:
        text = text.lower()
        words: Iterable[str]
        if text.isalnum():
            words = _TWO_LETTERS.findall(text) if self.game.deck.suits else text
        else:
            words = text.split(next(filter(text.__contains__, self._between_cards), " "))
        try:
            return tuple(map(self._codes.__getitem__, words))
        except KeyError:
            return ()


def _filled_in(deck: Deck, pattern: str) -> str:
    """A usual card that the deck lacks still matches, so that the error can say what it lacks."""
    ranks = RANKS if spelling.are_usual(deck.ranks) else deck.ranks
    numbers = [number for label in ranks for number in spelling.numbers_for(label, ranks)]
    parts = {
        "<card>": f"(?:<rank>[<suits>{SIGNS}])",
        "<rank>": f"(?:{'|'.join([*numbers, '[<ranks>]'])})",
        "<label>": f"(?:{'10|' * bool(numbers)}[<ranks>])",
        "<ranks>": ranks,
        "<suits>": SUITS if set(deck.suits) <= set(SUITS) else deck.suits,
    }
    for name, part in parts.items():
        pattern = pattern.replace(name, part)
    return pattern


reader_of = kept_in_game(CardReader)
