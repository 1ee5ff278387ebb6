"""This module reads every spelling of a card: `As`, `10♦`, `♠A`, `Ace of Spades`, `?` and so on.

It reads one word at a time, and knows nothing of labels or ranges. A known card becomes its code in
the game's deck. An unknown card stays text: `?`, or `?3` for one that is the same card everywhere.

>>> from handrank.registry import find
>>> holdem = find("holdem")
>>> holdem.deck.spell(CardReader(holdem).cards_of("10♦as?"))
('Td', 'As', '?')

In a deck without suits, as in Camel Cards, each character is a card. `game.size` is the number of
cards that are judged as a hand, which is five in most games.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from handrank.cards import spelling
from handrank.cards.deck import Deck
from handrank.cards.spelling import JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SIGNS, SUITS
from handrank.deals import UNKNOWN, WrittenCards
from handrank.rules.game import Game, kept_in_game

RANK_BY_NAME = {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": "2"}
SUIT_SYMBOLS = "".join(SUIT_SIGNS.values())

# Most of the reader's patterns are left as text, so that only the jobs that use one compile it.
# `CardReader.pattern` fills in the placeholders in angle brackets, such as `<ranks>`, for a deck.
_RANK_NAME = "|".join(RANK_BY_NAME)
_SUIT_NAME = "|".join(f"{plural}?" for plural in SUIT_NAMES.values())
CARD_NAME = rf"({_RANK_NAME}|10|[<ranks>])\s++of\s++({_SUIT_NAME})\b"
"""Matches `ace of spades` or `10 of hearts`. Its groups are the rank and the suit."""
_SUIT_FIRST = "[CDHS](?:10|[2-9TJQKA])|[cdhs](?:10|[2-9TJQKA])"
"""Matches `SA` or `h10`."""
_ONE_CARD = r"\?|joker|1[0-4].?|..?"
"""Matches the next card of a word such as `as10d?`. It matches a mistyped card too."""
_TWO_LETTERS = re.compile("..?")


class CardReader:
    """Reads the cards of one game. Get it from `card_reader_of`, which makes one for each game."""

    def __init__(self, game: Game) -> None:
        deck = game.deck
        self._game = game
        self._card_by_spelling = _cards_by_spelling(deck)
        self._card_by_number = {
            str(number): deck.codes.get(text) for number, text in enumerate(game.numbering)
        }
        """For a game whose cards may be written as bare numbers, the card for each number."""
        # In a game of one card, commas and tabs separate hands, and not the cards of one.
        self._separators = (", ", " ", ",", "\t") if game.size > 1 else (" ",)

        self.rank_order = RANKS if spelling.are_usual(deck.ranks) else deck.ranks
        """The ranks as a range counts them, lowest first. A deck of usual ranks gets all thirteen,
        so that a rank which it lacks is still recognised, and the error can name it."""
        deck_has_x = "x" in (deck.ranks + deck.suits).lower()
        self.any_card_signs = "*" if deck_has_x or game.takes_pairs else "*xX"
        """What stands for any card in a term of a range. With two hole cards, `Ax` isn't `A*`."""
        self.pattern: Callable[[str], str] = cache(self._fill_in_pattern)
        """`_fill_in_pattern`, with a cache."""
        self.clean_cards: Callable[[str], WrittenCards] = lru_cache(maxsize=64)(
            self._read_clean_text
        )
        """`_read_clean_text`, with a small cache for text that recurs, such as a board."""

    def cards_of(self, word: str) -> WrittenCards:
        """Returns the cards that a word spells in any form, or () if it is not cards."""
        game = self._game
        cards = self.joined_cards(word)
        # Without suits, `?3` could be an unknown card and a three, so it is decided below.
        if cards and (game.deck.suits or word[0] != UNKNOWN):
            return cards

        # `?3` and `?03` are one numbered unknown. In Camel Cards `?2345` is a whole hand instead.
        if re.fullmatch(r"\?[0-9]+", word) and len(cards) != game.size:
            return (UNKNOWN + _without_leading_zeros(word[1:]),)
        if " " in word and (name := re.fullmatch(self.pattern(CARD_NAME), word, re.IGNORECASE)):
            rank, suit_name = name.groups()
            return self.joined_cards(RANK_BY_NAME.get(rank.lower(), rank) + suit_name[0])
        if word[0] in SUIT_SYMBOLS:  # `♠A♥K` becomes `A♠K♥`.
            word = re.sub(rf"([{SUIT_SYMBOLS}]) ?(\w+)", r"\2\1", word)
            cards = self.joined_cards(word)
        # In a game with two hole cards, `AKhh` is `AhKh`.
        if game.takes_pairs and re.fullmatch(r"(?i)\w\w([a-z])\1", word):
            return self.joined_cards(word[0] + word[2] + word[1] + word[3])
        return self._punctuated_cards(word) or cards

    def joined_cards(self, word: str) -> WrittenCards:
        """Returns the cards of a word such as `AsKs`, each with its rank first; or else ()."""
        word = word.lower()
        spellings = re.findall(_ONE_CARD, word) if self._game.deck.suits else word
        try:
            return tuple(map(self._card_by_spelling.__getitem__, spellings))
        except KeyError:
            return ()

    def doubtful_card(self, word: str) -> WrittenCards:
        """Returns the card of a word with its suit first (`SA`), or of its number (`27`); or ().

        Such a word could as well be initials or an amount. So the caller accepts the card only if
        the others of its hand are written in the same form.
        """
        deck = self._game.deck
        if deck.is_usual and deck.suits and re.fullmatch(_SUIT_FIRST, word):
            return self.joined_cards(word[1:] + word[0])
        card = self._card_by_number.get(_without_leading_zeros(word))
        return () if card is None else (card,)

    def count_if_corrected(self, word: str) -> int:
        """Returns how many cards a word would be with one character dropped, changed or added.

        This tells a typing slip from a name: `AsKx` gives 2, and `Friday` gives 0. Without suits
        only a whole hand counts, since almost any short word is one change away from a few cards.
        """
        deck = self._game.deck
        card_character = self.pattern(f"(?i)[<ranks><suits>{SUIT_SYMBOLS}01?]")
        other_characters = re.sub(card_character, "", word)
        if len(other_characters) > 1:  # One change can't mend two wrong characters.
            return 0
        # If any rank or suit would mend the word, then so would the deck's last, so no other is
        # tried. At each place, 0 or 1 characters are dropped, and a replacement is put in.
        replacements = ("", deck.ranks[-1], deck.suits[-1:])
        counts = {
            len(self.joined_cards(word[:place] + replacement + word[place + dropped :]))
            for place in range(len(word) + 1)
            for replacement in replacements
            for dropped in (0, 1)
        }
        if not deck.suits:
            counts &= {self._game.size}
        return max(counts, default=0)

    def mistyped_piece(self, word: str) -> str:
        """Returns the piece of a word that an error should blame, such as `Kx` in `AsKx`.

        Unless exactly one piece is wrong, it returns the whole word.
        """
        pieces = re.findall(_ONE_CARD if self._game.deck.suits else ".", word, re.IGNORECASE)
        wrong = [piece for piece in pieces if not self.joined_cards(piece)]
        return wrong[0] if len(wrong) == 1 else word

    def expected_instead_of(self, word: str) -> str:
        """Returns what an error should say was expected, in place of a word that isn't a card."""
        deck = self._game.deck
        if deck.suits:
            expected = f"a rank ({deck.ranks}) and a suit ({deck.suits})"
        else:
            expected = f"one of {deck.ranks}"
        if deck.jokers:
            expected += f", or {JOKER}"
        if re.search(r"\?[0-9]", word):
            expected += "; a numbered unknown such as ?3 stands apart from its neighbours"
        if "\N{REPLACEMENT CHARACTER}" in word:  # It was probably a suit's symbol.
            expected += ", in a file saved as UTF-8"
        return expected

    def _punctuated_cards(self, word: str) -> WrittenCards:
        """Returns the cards of a word with a mark between every two, as in `9h-8h-2s`; or ().

        Without suits they must be a whole hand, or else the number `2.5` would be two cards.
        """
        pieces = [self.joined_cards(piece.replace(" ", "")) for piece in re.split("[-./]", word)]
        if not self._game.deck.suits and len(pieces) != self._game.size:
            return ()
        if any(len(cards) != 1 for cards in pieces):
            return ()
        return tuple(cards[0] for cards in pieces)

    def _read_clean_text(self, text: str) -> WrittenCards:
        """Returns the cards of text that has only cards, all joined or all separated alike.

        This is the quick path for `AsKs` or `As, Ks`. Other text gives (), and the caller then
        reads it in the slow, general way.
        """
        text = text.lower()
        spellings: Iterable[str]
        if text.isalnum():
            spellings = _TWO_LETTERS.findall(text) if self._game.deck.suits else text
        else:
            for separator in self._separators:
                if separator in text:
                    break
            spellings = text.split(separator)  # If the text has none, it stays whole.
        try:
            return tuple(map(self._card_by_spelling.__getitem__, spellings))
        except KeyError:
            return ()

    def _fill_in_pattern(self, pattern: str) -> str:
        """Returns a regular expression with these placeholders filled in for the game's deck.

        <card>       a card: `As`, `10♦`, `14s`
        <card_rank>  a rank as it may be written before a suit: `A`, `10`, `14`
        <rank>       a rank as it may be written in a range: `A`, `10`
        <ranks>      all the ranks' characters, for use within square brackets
        <suits>      all the suits' letters, likewise
        <any>        any card, as it is written in a term: `*`, and in most games `x`
        """
        ranks = self.rank_order
        suits = self._game.deck.suits
        numbers = [number for rank in ranks for number in spelling.numbers_for(rank, ranks)]
        # Each value may use the placeholders that are below it.
        values = {
            "<card>": f"(?:<card_rank>[<suits>{SUIT_SYMBOLS}])",
            "<card_rank>": f"(?:{'|'.join([*numbers, '[<ranks>]'])})",
            "<rank>": "(?:10|[<ranks>])" if numbers else "(?:[<ranks>])",
            "<ranks>": ranks,
            "<suits>": SUITS if set(suits) <= set(SUITS) else suits,
            "<any>": f"[{self.any_card_signs}]",
        }
        for placeholder, value in values.items():
            pattern = pattern.replace(placeholder, value)
        return pattern


@kept_in_game
def card_reader_of(game: Game) -> CardReader:
    """Returns the game's `CardReader`, which is made only once."""
    return CardReader(game)


def _cards_by_spelling(deck: Deck) -> dict[str, int | str]:
    """Returns the card for each one-word spelling in lower case, such as `td`, `10d` and `0♦`."""
    card_by_spelling: dict[str, int | str] = {UNKNOWN: UNKNOWN}
    for text, card in deck.codes.items():
        if card == deck.joker_code:
            spellings = [JOKER.lower(), "joker"]
        else:
            spellings = spelling.spellings_of(text, deck.ranks)
        card_by_spelling |= dict.fromkeys(spellings, card)
    return card_by_spelling


def _without_leading_zeros(digits: str) -> str:
    return digits.lstrip("0") or "0"
