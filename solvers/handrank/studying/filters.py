"""This module finds which combos of a range fit the words of `narrow --keep` or `--drop`.

A *word* is one of these:

    a category     `two pair`, by the combo's made hand (see `made_hands.py`)
    with a plus    `two pair+` or `two pair or better`; and `top pair+`
    a feature      `overpair` or `flush draw` (see `features.py`)
    an equity      `equity over 60`, against an opponent

Letter case, spaces and hyphens don't matter, so `Two-Pair` is `two pair`. What a word picks is a
boolean array, with an item for each combo.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import option
from handrank.lookup.multisets import Array
from handrank.rules.categories import TWO_PAIR
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game
from handrank.studying.features import OVERPAIR, TOP_PAIR, features_of
from handrank.studying.made_hands import (
    LONE_PAIR,
    UNPAIRED,
    MadeHands,
    made_hands,
    with_plain_tiebreak,
)

_TOP_PAIR_OR_BETTER = TOP_PAIR + "+"
_SYNONYMS = {
    "one pair": "pair",
    "trips": "three of a kind",
    "quads": "four of a kind",
    "middle pair": "second pair",
    "oesd": "open-ended",
}
_WORD_SEPARATOR = r"[,;]|\bor\b(?! better)"
"""What comes between two words: the comma and the first `or` in `set, wrap or flush or better`."""
_EQUITY_WORD = (
    r"equity (?P<direction>over|above|under|below)"
    r" (?P<limit>[0-9]{1,3}(?:\.[0-9]{1,9})?) ?(?P<percent_sign>%?)"
)
"""A word such as `equity over 60` or `equity below 37.5%`."""
_EQUITY_DIGITS = 9
"""Percentages are rounded to this many places, so that an exact 50% is never over 50."""


class ComboFilter:
    """Finds which combos fit some words. It works out made hands and equities only if need be."""

    def __init__(
        self, game: Game, combos: Array, board: list[int], find_equities: Callable[[], Array] | None
    ) -> None:
        """`combos` has a column of cards for each combo.

        `find_equities` returns each combo's equity. It is None if there is no opponent.
        """
        self._game = game
        self._combos = combos
        self._board = board
        self._find_equities = find_equities
        self._equities: Array | None = None

    @property
    def has_used_equities(self) -> bool:
        """Whether any word so far was about equity."""
        return self._equities is not None

    def fits_any(self, option_name: str, given: str | Iterable[str]) -> Array:
        """Returns which combos fit any of the `given` words.

        `option_name` is `keep` or `drop`, and goes at the start of any error.
        """
        fits = np.zeros(self._combos.shape[1], bool)
        try:
            for word in _split_words(given):
                fits |= self._fits_equity(word) if word.startswith("equity") else self._fits(word)
        except InputError as error:
            raise InputError(f"{option(option_name)}: {error}") from None
        return fits

    def _fits(self, word: str) -> Array:
        """Returns which combos have the category or the feature that a word names."""
        name_by_key = {_key_of(name): name for name in self._picks_by_name}
        for spelling in _spellings_of(word):
            if _key_of(spelling) in name_by_key:
                return self._picks_by_name[name_by_key[_key_of(spelling)]]
        raise _unknown_word(word, list(self._picks_by_name))

    @cached_property
    def _picks_by_name(self) -> dict[str, Array]:
        """The combos that each feature and each category picks, by its usual name."""
        game = with_plain_tiebreak(self._game)  # `made_hands` requires this form of the game.
        if not (self._board and can_be_judged(game, len(self._combos), len(self._board))):
            raise InputError(
                f"there are too few cards to judge; expected a flop, as {option('board')}"
            )
        hands = made_hands(game, self._combos, self._board)
        categories = _picks_by_category(game, hands)
        features = features_of(game, self._combos, self._board, hands)

        beats_a_pair = categories.get(TWO_PAIR.name + "+")
        if beats_a_pair is None:  # This game has no category of that name.
            beats_a_pair = (hands.kinds != UNPAIRED) & (hands.kinds != LONE_PAIR)
        features[_TOP_PAIR_OR_BETTER] = features[TOP_PAIR] | features[OVERPAIR] | beats_a_pair
        return features | categories

    def _fits_equity(self, word: str) -> Array:
        """Returns which combos fit a word such as `equity over 60`."""
        match = re.fullmatch(_EQUITY_WORD, word)
        if not (match and _is_percentage(float(match["limit"]), match["percent_sign"])):
            raise InputError(f"{quoted(word)}: expected a percentage, as in 'equity over 60'")
        if not self._find_equities:
            raise InputError(f"{quoted(word)} needs an opponent; expected {option('against')}")
        if self._equities is None:
            self._equities = self._find_equities()

        percentages = (100 * self._equities).round(_EQUITY_DIGITS)
        limit = float(match["limit"])
        if match["direction"] in ("over", "above"):
            return percentages > limit
        return percentages < limit


def _split_words(given: str | Iterable[str]) -> list[str]:
    """Returns the words in a text or a list of texts, in lower case and with single spaces.

    >>> _split_words(["Set,  wrap", "gutshot or flush or better"])
    ['set', 'wrap', 'gutshot', 'flush or better']

    If there are none, it returns one empty word, which is then refused as unknown.
    """
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{given!r:.80}: expected words, such as 'top pair+'")
    pieces = re.split(_WORD_SEPARATOR, ",".join(texts).lower())
    return [" ".join(piece.split()) for piece in pieces if piece.strip()] or [""]


def _spellings_of(word: str) -> Iterator[str]:
    """Yields the names that a user's word may stand for, in the order in which to try them.

    The word as it was typed is among them, since a plugin's category may be called `trips`, or
    `jacks or better`.
    """
    for text in word, re.sub(" or better$", "+", word):
        name = text.removesuffix("+").strip()
        if name in _SYNONYMS:
            yield _SYNONYMS[name] + ("+" if text.endswith("+") else "")
        yield text


def _key_of(word: str) -> str:
    """Returns a word's letters, digits and plus signs, to compare: `toppair+` for `top-pair +`."""
    return re.sub(r"[^\w+]|_", "", word)


def _picks_by_category(game: Game, hands: MadeHands) -> dict[str, Array]:
    """Returns which combos have each category, under `flush`; and at least that, under `flush+`.

    A *rung* is a category's number, from 0 for the weakest.
    """
    picks: dict[str, Array] = {}
    for rung, category in enumerate(game.rungs):
        name = category.name.lower()
        if name in picks:  # A game may give several categories one name.
            picks[name] = picks[name] | (hands.rungs == rung)
        else:
            picks[name] = hands.rungs == rung
        picks.setdefault(name + "+", hands.rungs >= rung)
    return picks


def _is_percentage(number: float, percent_sign: str) -> bool:
    """Whether a number is surely a percentage. A bare `0.6` was probably meant as 60%."""
    could_be_fraction = 0 < number < 1 and not percent_sign
    return number <= 100 and not could_be_fraction


def _unknown_word(word: str, names: list[str]) -> InputError:
    """Returns the error for a word that is none of the `names`, with a guess at what was meant.

    The error sums up the categories with a plus in one phrase, and guesses one of them only if the
    word has a plus.
    """
    listed = [name for name in names if name == _TOP_PAIR_OR_BETTER or not name.endswith("+")]
    guessable = names if "+" in word else listed
    guesses = {_key_of(name): name for name in guessable}
    expected = [*listed, "a category with +", "equity over N", "equity under N"]
    return unknown_name("word", word, known=expected, by_other_name=guesses)
