"""Where a label ends and its cards begin, with a colon or without."""

import re
from collections.abc import Iterator
from itertools import islice

from handrank.errors import InputError, quoted
from handrank.reading.card_text import QUOTES, SIGNS, WORD
from handrank.reading.hand_text import RANDOM_SPELLINGS, HandReader
from handrank.reading.labels import HAND, is_keyword, names_a_player, role_of
from handrank.reading.ranges.weights import TAG, is_weight_label, misspelt_weight
from handrank.reading.ranges.words import are_terms, is_term, looks_like_range, split_at_names
from handrank.reading.source import Segment
from handrank.reading.typos import (
    cards_if_mended,
    cards_in,
    could_be_cards,
    is_sure_term,
    nearly_random,
)

_EDGES = ' \t,;|"'
_LINKS = "=->([{\N{EN DASH}\N{EM DASH}"
"""What may stand between a name and its cards, in place of a colon."""
_NAME_WORD = rf"[^\s,;|{QUOTES}()\[\]{{}}=]+(?:['\u2019][a-z]+)?"
_MOST_WORDS = 4
_NO_NAMES = {"of", "for", "with", "on", "to", "in", "and", "or", "not", "but", "against", "except"}
"""Words that show the text before some cards to be a sentence or a hand, and not a name."""
_NO_NAMES |= {"aces", "kings", "queens", "jacks", "tens", "unknown"}
"""With one of these, the words before some cards are a sentence, or a hand of their own."""
_CAN_BE_SAID = r"(?i)(?=.*[eiouyl]|.+a)[^\W\d_]+"
_INITIALS = r"[A-Z]{2}\b"
_SEAT_NUMBER, _NO_SEAT = "[0-9]|10", "(?!10$)[0-9]{2,}|"
_NUMBERED = ("player", "seat", "hand", "villain")


class Names:
    """Finds the labels in text that has no `;` or `vs`."""

    def __init__(self, hands: HandReader) -> None:
        self._game, self._sizes, self._cards = hands.game, hands.sizes, hands.card_reader

    def at_colons(self, text: str) -> Iterator[Segment]:
        """Yields the segments that labels begin. `Ann: As Ks  Bo: Qd Qc` has two."""
        label = ""
        if ":" in text:
            ranges = self._game.takes_ranges
            *before_colons, text = split_at_names(self._cards, text) if ranges else text.split(":")
            for index, between in enumerate(before_colons):
                cards, next_label = self._cards_then_label(between)
                if index or self._is_hand(cards):
                    self._check_is_no_card(next_label.strip(_EDGES))
                    self._check_is_no_weight(label.strip(_EDGES), cards, next_label)
                    yield self.segment(label, cards)
                    label = next_label
                else:
                    label = between
        yield self.segment(label, text)

    def without_colon(self, text: str) -> Segment:
        """Returns the text as a segment. In `Alice As Ks`, the label is `Alice`."""
        start, previous = 0, ""
        tag = re.search(TAG + r" ?[\w*]", text) if "[" in text else None
        is_weighted = tag and looks_like_range(self._game, text[tag.end() - 1 :])
        head = text[: tag.start()] if tag and is_weighted else text
        for word in islice(re.finditer(_NAME_WORD, head), _MOST_WORDS):
            if not self._is_name_word(word[0], previous, text[word.end() :]):
                break
            start, previous = word.end() + text.startswith((")", "]"), word.end()), word[0]
        label = text[:start].rstrip(_EDGES + _LINKS).lstrip(_EDGES + "([{")
        if not label or (role_of(self._game, label) != HAND and not is_keyword(label)):
            return Segment(HAND, "", text)
        return self.segment(label, text[start:].lstrip(" =" + QUOTES * (text[:1] in QUOTES)))

    def segment(self, label: str, text: str) -> Segment:
        """Returns a segment, but refuses a label with two cards in it. One may be initials:
        `JC`."""
        if not (label := label.strip(_EDGES)):
            return Segment(HAND, "", text.strip(" "))
        if label[-1] == "'" and (in_quotes := re.fullmatch(r"\{?'(.+)'", label)):
            label = in_quotes[1]
        if self._game.takes_ranges and is_weight_label(label):
            raise misspelt_weight(label + ":")
        if self._hides_cards(label, text):
            raise InputError(
                f"the name {quoted(label)} has cards in it; expected a name with none, and ';'"
                " between hands"
            )
        return Segment(role_of(self._game, label), label, text.strip(" "))

    def _check_is_no_card(self, label: str) -> None:
        """Refuses a card as a label in mid-line, where it may end the hand before it."""
        is_name = _is_capitalised_word(label) or re.match(_INITIALS, label)
        if not is_name and cards_in(self._cards, label):
            raise InputError(f"{quoted(label)} is before a colon; expected a name, and no card")

    def _check_is_no_weight(self, label: str, cards: str, next_label: str) -> None:
        """Refuses `AA, 75: KK`. But seats may be numbered, as in `1: AA, 2: KK`."""
        number = next_label.strip(_EDGES)
        if not (self._game.takes_ranges and number.isdigit()):
            return
        could_be_seats = re.fullmatch(_SEAT_NUMBER, number) and not re.fullmatch(_NO_SEAT, label)
        if not could_be_seats and ("," in next_label or looks_like_range(self._game, cards)):
            raise misspelt_weight(number + ":")

    def _hides_cards(self, label: str, text: str) -> bool:
        if _is_capitalised_word(label):
            return False
        repeats = (
            "".join(self._cards.words(label)).lower() == "".join(self._cards.words(text)).lower()
        )
        return cards_in(self._cards, label) >= 2 and not repeats

    def _is_hand(self, text: str) -> bool:
        """Whether text before a line's first name is meant as a hand, even a mistyped one."""
        if not (words := self._cards.words(text)):
            return False
        if self._game.takes_ranges:
            has_range = any(
                is_sure_term(self._cards, word) and not word.isalnum() for word in words
            )
            if has_range or are_terms(self._cards, words):
                return True
        return words[0].lower() in RANDOM_SPELLINGS or self._cards.count_in(text) in self._sizes

    def _cards_then_label(self, text: str) -> tuple[str, str]:
        """Cuts `2H 3D 5S 9C KD  Player 2` after the last word that could be meant as cards."""
        if " " not in text.strip() and text.strip().isalnum():
            return "", text
        text, cut, cards = self._cards.shortened(text), 0, 0
        if "y " in text or "Y " in text:
            text = re.sub(r"(?i)\bany two(?: cards)?\b(?=.)", "any", text)
        is_range, gap = None, ""
        for word in list(re.finditer(WORD, text))[:-1]:
            is_apart = re.fullmatch(_INITIALS, word[0]) and text[cut : word.start()] != gap
            if cards >= max(self._sizes) and (is_apart or not cards_in(self._cards, word[0])):
                is_range = is_range or looks_like_range(self._game, text[: word.end()])
                if not is_range:
                    break
            if word[0].lower() in RANDOM_SPELLINGS or could_be_cards(self._cards, word[0]):
                gap, cut = text[cut : word.start()], word.end()
                cards += self._cards.count(word[0])
        label = text[cut:].lstrip(QUOTES + ")]}") if cut else text
        return text[: len(text) - len(label)], label

    def _is_name_word(self, word: str, previous: str, rest: str) -> bool:
        """Whether a word with no colon after it belongs to a name, and can't be a mistyped card."""
        game, cards = self._game, self._cards
        if not word.strip(_LINKS) or re.fullmatch("#[0-9]+", word) or names_a_player(word):
            return True
        if (
            len(word) == 1
            and previous.lower() in _NUMBERED
            and self._cards.count_in(rest) in self._sizes
        ):
            return True
        if word.lower() in _NO_NAMES or nearly_random(word) or cards.count(word):
            return False
        if cards_in(cards, word):
            return False
        # Many names are made of ranks, so before a whole wide seat, the tests below decide.
        is_before_seat = not game.takes_pairs and cards.count_in(rest) in self._sizes
        if game.takes_ranges and not is_before_seat and is_term(cards, word):
            return False
        if re.match(rf"(?i)\s++of\b|\s*+[{SIGNS}](?!\w)(?! \w\b)", rest):
            return False
        if word.isdigit():
            return bool(previous) and (previous.lower() in _NUMBERED or self._only_name(1, rest))
        if not re.match(r"[^\W\d_]|@\w|\ufffd\w{2}", word):
            return False
        if size := cards_if_mended(cards, word):
            is_written_as_name = word.istitle() or len(self._cards.words(rest)) > 1
            can_be_said = re.fullmatch(_CAN_BE_SAID, word)
            return bool(can_be_said) and is_written_as_name and self._only_name(size, rest)
        if len(word) <= 2:
            return bool(re.fullmatch(_CAN_BE_SAID, word)) and not word.swapcase().istitle()
        return not could_be_cards(cards, word) and not re.search(
            f"[{SIGNS}]|[0-9][cdhs].*[0-9]", word
        )

    def _only_name(self, size: int, rest: str) -> bool:
        """Whether `rest` is a hand as it is, and would not be one with `size` more cards."""
        cards = self._cards.count_in(rest)
        return cards in self._sizes and cards + size not in self._sizes


def _is_capitalised_word(label: str) -> bool:
    """Whether the label is written as a name. `Thad` is one, though `ThAd` is two cards."""
    return len(label) > 2 and label.isalpha() and label.istitle()
