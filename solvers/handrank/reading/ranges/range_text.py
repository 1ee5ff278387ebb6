"""A whole range: its terms in order, each with its weight, and those that `!` takes away."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.errors import InputError, counted, quoted
from handrank.reading.card_text import CARD, reader_of
from handrank.reading.hand_text import RANDOM
from handrank.reading.ranges.pair_terms import GROUP, pair_hands
from handrank.reading.ranges.percent_terms import PERCENT_TERM, percent_hands
from handrank.reading.ranges.weights import (
    NUMBER,
    TAG,
    misspelt_weight,
    read_weight,
    refuse_decimal_comma,
)
from handrank.reading.ranges.wide_terms import ANY, MOST_HANDS, PIECE, too_many_hands, wide_hands
from handrank.reading.ranges.words import (
    NOT,
    hands_pattern,
    is_clean,
    is_english,
    tidied,
    words_of,
)
from handrank.rules.game import Game, cached_in_game
from handrank.rules.layouts import Combination, Range

_TWO_GROUPS = rf"(?i)(?<!\S){GROUP}\s++{GROUP}(?![\w:@])"
_LOOSE_CARDS = rf"(?i)(?<!\S){CARD}{{2,}}+\s++[\w*]\S*+|(?<!\S)\S*[\w*]\s++{CARD}{{2,}}+(?!\S)"
_LOOSE_PERCENT = rf"(?<![^\s,])(?:[\w+*]++ {PERCENT_TERM}|{PERCENT_TERM} [\w*]\S*)"
_LIKE_A_WEIGHT = r".*(?:[0-9]%|\.[0-9]|[:@=(][-+]?[0-9]).*|1|100|[0-9]{0,2}0"
_PAIR_EXAMPLES = "AA, AKs, AKo, AK, AsKs, TT+, KTs+, 99-66, A5s-A2s, Ax, A* or 15%"


class Term(NamedTuple):
    text: str
    """Without its weight."""
    hands: tuple[Combination, ...]
    weight: float | None
    notes: tuple[str, ...]


def read_range(game: Game, text: str) -> Range:
    if not is_clean(text):
        _refuse_loose_cards(game, text)
    reader = RangeReader(game)
    reader.read(text)
    return reader.finished(text.strip())


class RangeReader:
    """Reads one range, which may come a line at a time."""

    def __init__(self, game: Game) -> None:
        self._game, self._notes = game, list[str]()
        self._terms: dict[tuple[str, bool], tuple[Term, float]] = {}
        """Each term and its weight, by its text and whether it is taken away."""
        self._tag: tuple[str, float] | None = None
        """The weight in brackets that is open."""
        self._takes_away, self._size = False, 0

    def read(self, text: str) -> None:
        reader = reader_of(self._game)
        refuse_decimal_comma(text)
        if "%" in text and (found := re.search(_LOOSE_PERCENT, tidied(reader, text))):
            raise InputError(f"{misspelt_weight(found[0])}, or a comma between two terms")
        words, number = words_of(reader, text), 0
        for word in words:
            if word == NOT:
                self._check_term_followed()
                self._takes_away = True
            elif word[0] == "[":
                self._read_tag(word)
            else:
                number += 1
                try:
                    self._add(word, _term(self._game, word))
                except InputError as error:
                    raise InputError(f"term {number}: " * (len(words) > 1) + str(error)) from None
        self._check_term_followed()

    def finished(self, text: str) -> Range:
        if self._tag:
            opened = self._tag[0]
            raise InputError(
                f"the weight {quoted(opened)} is not closed; expected [/{opened[1:]:.20} after its"
                " terms"
            )
        if not self._terms:
            raise InputError("there are no terms; expected a range")
        terms = [(term.hands, weight) for term, weight in self._terms.values()]
        weights = {weight for _, weight in terms}
        if len(weights) > 1:
            self._notes += self._overlaps()
        hands = Range(text, tuple(terms), tuple(dict.fromkeys(self._notes)))
        if 0 in weights and not hands.weights:
            is_taken = any(is_taken for _, is_taken in self._terms)
            problem = "'!' takes every hand away" if is_taken else "every weight is 0"
            raise InputError(f"{problem}; expected a range with a hand in it")
        return hands

    def _add(self, word: str, term: Term) -> None:
        is_taken, self._takes_away = self._takes_away, False
        if term.weight is not None and (is_taken or self._tag):
            where = "after '!'" if is_taken else "inside brackets that give one"
            raise InputError(f"{quoted(word)} has a weight {where}; expected none")
        first, _ = next(iter(self._terms.values()), (term, 0))
        if is_taken and not self._terms:
            raise InputError(
                f"there is nothing before {quoted(NOT + word)} to take it from; expected terms"
                f" first, as in {ANY * len(term.hands[0])}!{word:.20}"
            )
        if len(term.hands[0]) != len(first.hands[0]):
            expected = f"{counted(len(first.hands[0]), 'card')}, as in {quoted(first.text)}"
            raise InputError(f"{quoted(word)} has {len(term.hands[0])}; expected {expected}")
        weight = self._tag[1] if self._tag else 1.0 if term.weight is None else term.weight
        self._notes += term.notes
        # A term that comes again replaces itself, so a long line costs no more than its terms.
        _, before = self._terms.pop(key := (term.text.lower(), is_taken), (term, None))
        self._terms[key] = term, 0.0 if is_taken else weight
        if before is None:
            self._size += len(term.hands)
        elif before != weight and not is_taken:
            self._notes.append(_weighted_twice(term.text))
        if self._size > MOST_HANDS:
            raise too_many_hands()

    def _read_tag(self, word: str) -> None:
        tag = re.fullmatch(TAG, word) or re.fullmatch(TAG, word.replace("]", " ]"))
        assert tag
        weight = read_weight(word, "[", tag[2] + tag[3], self._notes.append)
        if self._tag and not (tag[1] and weight == self._tag[1]):
            opened = quoted(self._tag[0])
            raise InputError(
                f"{quoted(word)} is inside the weight {opened}; expected its end first"
            )
        if tag[1] and not self._tag:
            raise InputError(f"{quoted(word)} ends a weight; expected its start before the terms")
        self._tag = None if tag[1] else (word, weight)

    def _check_term_followed(self) -> None:
        if self._takes_away:
            raise InputError("no term follows '!'; expected one, as in 22+!AA")

    def _overlaps(self) -> Iterator[str]:
        """Yields a note on the first term that changes a weight, and on any doubtful `!`."""
        weights: dict[Combination, float] = {}
        is_noted = follows_taken = False
        for (_, is_taken), (term, weight) in self._terms.items():
            if not is_taken:
                before = set(map(weights.get, term.hands))
                if follows_taken and before == {weight}:
                    yield f"{term.text} stays in the range, as '!' takes away only one term"
                if not is_noted and before - {weight, None}:
                    is_noted = True
                    yield _weighted_twice(term.text)
            weights |= dict.fromkeys(term.hands, 0.0 if is_taken else weight)
            follows_taken = is_taken


def _weighted_twice(text: str) -> str:
    return f"{text} has hands that were named before with another weight; the last weight counts"


def _refuse_loose_cards(game: Game, text: str) -> None:
    reader, doubtful = reader_of(game), _TWO_GROUPS if game.takes_pairs else _LOOSE_CARDS
    if found := re.search(reader.pattern(doubtful), reader.shortened(text).replace(",", " , ")):
        raise InputError(
            f"{quoted(found[0])} could be one hand, two seats or a range; expected ';' between"
            " seats, or commas in a range"
        )


@cached_in_game(4096)
def _term(game: Game, word: str) -> Term:
    pattern = f"(?i)(?P<hands>{hands_pattern(game, 1)})(?:(?P<sign>[:@])(?P<number>{NUMBER}%?))?"
    if not (found := re.fullmatch(pattern, word)) or is_english(reader_of(game), word):
        raise _no_term(game, word)
    if found["sign"]:
        term, notes = _term(game, found["hands"]), list[str]()
        weight = read_weight(word, found["sign"], found["number"], notes.append)
        return term._replace(weight=weight, notes=(*term.notes, *notes))
    notes = []
    if word.lower() == RANDOM:
        hands = wide_hands(game, ANY * game.dealt_size, notes.append)
    elif word.endswith("%"):
        hands = percent_hands(game, word, notes.append)
    elif game.takes_pairs and ANY not in word:
        hands = pair_hands(game, word, notes.append)
    else:
        hands = wide_hands(game, word, notes.append)
        if not game.deals_up and re.fullmatch(reader_of(game).pattern(PIECE), word, re.I):
            notes.append(f"{word} is {word}{ANY * (game.dealt_size - 1)}, any hand that has one")
    if not hands:
        raise InputError(f"no hand of {game.name} is {quoted(word)}; expected cards that it has")
    return Term(word, tuple(hands), None, tuple(notes))


def _no_term(game: Game, word: str) -> InputError:
    if word.startswith("@"):
        return InputError(
            f"{quoted(word)} names a file, which only the command's own arguments may do; expected"
            " the range itself"
        )
    if re.fullmatch(_LIKE_A_WEIGHT, word):
        return misspelt_weight(word, "is not a term of a range, and ")
    if game.takes_pairs:
        expected = f"one like {_PAIR_EXAMPLES}"
    else:
        expected = f"up to {game.dealt_size} ranks, cards or *, and then perhaps ds, ss or r"
    return InputError(f"{quoted(word)} is not a term of a range; expected {expected}")
