"""This module finds how much of each combo the words of `narrow --keep` or `--drop` pick.

    set, pair and fd, gutshot:0.5

That text has three *choices*. A choice is one or more *words*, all of which a combo must fit, and
may end with a *factor*, which picks only that share of the combo. A word is one of these:

    a category     `two pair`, by the combo's made hand (see `made_hands.py`)
    with a plus    `two pair+` or `two pair or better`
    a player's     `overpair`, `fd` or `top pair+` (see `vocabulary.py`)
    an equity      `equity over 60` or `equity > 60`, against an opponent

Letter case, spaces, hyphens and plurals don't matter, so `Two-Pairs` is `two pair`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

import numpy as np

from handrank.errors import InputError, name_meant, quoted
from handrank.feedback import note, option
from handrank.lookup.multisets import Array
from handrank.rules.categories import PAIR, QUADS, TRIPS
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game
from handrank.studying.combos import CombosOnBoards
from handrank.studying.made_hands import with_plain_tiebreak
from handrank.studying.vocabulary import Hands

_SHORT_NAMES_OF_CATEGORIES = {PAIR.name: "one pair", TRIPS.name: "trips", QUADS.name: "quads"}
_BETWEEN_CHOICES = r"[,;\n]|\bor\b(?! +better)"
"""Matches the comma and the first `or` in `set, wrap or flush or better`."""
_BETWEEN_WORDS = r"&|\band\b"
_NUMBER = r"(?P<number>[0-9]{1,3}(?:\.[0-9]{1,9})?|\.[0-9]{1,9}) ?(?P<percent_sign>%?)"
"""Matches `60`, `0.5`, `.5` or `37.5%`."""
_EQUITY_WORD = rf"equity ?(?:(?P<over>over |above |> ?)|under |below |< ?){_NUMBER}"
"""Matches a word such as `equity over 60` or `equity < 37.5%`."""
_EQUITY_DIGITS = 9
"""Percentages are rounded to this many places, so that an exact 50% is never over 50."""

_Picker = Callable[[], Array]
"""A function that returns whether each combo fits one word."""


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

    def shares_picked(self, option_name: str, given: str | Iterable[str]) -> Array:
        """Returns, for each combo, the largest factor of the `given` choices that it fits, or 0.

        `option_name` is `keep` or `drop`, and goes at the start of any error.
        """
        shares = np.zeros(self._combos.shape[1])
        try:
            for choice in _split_choices(given):
                words, factor = _split_off_factor(choice)
                shares = np.maximum(shares, factor * self._fits_all(words))
        except InputError as error:
            raise InputError(f"{option(option_name)}: {error}") from None
        return shares

    def combos_by_word(self) -> dict[str, Array]:
        """Returns which combos fit each of the game's categories, best first, and each feature."""
        hands = self._hands
        categories = {name: self._fits(name) for name in reversed(hands.rungs_by_category)}
        return categories | hands.features()

    def _fits_all(self, text: str) -> Array:
        """Returns which combos fit every word of a text such as `pair and flush draw`."""
        words = [word.strip() for word in re.split(_BETWEEN_WORDS, text)]
        # A game's own category may have `and` in its name, as in `four and a pair`.
        if len(words) > 1 and "equity" not in text and self._picker_for(text):
            words = [text]
        fits_each = [self._fits(word) for word in words]
        fits_all: Array = np.logical_and.reduce(fits_each)
        # `sets and two pair` was surely meant as a list.
        if not fits_all.any() and all(fits.any() for fits in fits_each):
            either = ", ".join(words)
            note(f"no combo is {quoted(text)} at once; for either one, write {quoted(either)}")
        return fits_all

    def _fits(self, word: str) -> Array:
        """Returns which combos fit one word."""
        if word.startswith("equity"):
            return self._fits_equity(word)
        picker = self._picker_for(word)
        if not picker:
            raise self._unknown_word(word)
        return picker()

    def _picker_for(self, word: str) -> _Picker | None:
        """Returns the picker for a category or a player's word, or None if there is no such."""
        picker_by_key = {_key_of(name): picker for name, picker in self._pickers.items()}
        return next((picker_by_key[key] for key in _keys_for(word) if key in picker_by_key), None)

    @cached_property
    def _hands(self) -> Hands:
        game = with_plain_tiebreak(self._game)
        if not (self._board and can_be_judged(game, len(self._combos), len(self._board))):
            raise InputError(
                f"there are too few cards to judge; expected a flop, as {option('board')}"
            )
        return Hands(self._game, CombosOnBoards.on_one_board(self._combos, self._board))

    @cached_property
    def _pickers(self) -> dict[str, _Picker]:
        """Every name that this game has, short or not. Its own categories override any other."""
        hands = self._hands
        pickers: dict[str, _Picker] = {}
        for word in hands.words.values():
            for name in filter(None, (word.name, word.short_name)):
                pickers[name] = partial(hands.fit, word.name)

        categories = hands.rungs_by_category
        category_by_name = {
            short_name: category
            for category, short_name in _SHORT_NAMES_OF_CATEGORIES.items()
            if category in categories
        }
        category_by_name |= {category: category for category in categories}
        for name, category in category_by_name.items():
            pickers[name] = partial(np.isin, hands.made.rungs, categories[category])
            pickers[name + "+"] = partial(hands.reach, category)
        return pickers

    def _unknown_word(self, word: str) -> InputError:
        """Returns the error for a word that the game doesn't have, with the list of its words."""
        # Only a slip of a letter gets a guess, since `nut flush` is not `nut flush draw`.
        full_names = [*self._hands.words, *self._hands.rungs_by_category]
        full_names += [category + "+" for category in self._hands.rungs_by_category]
        alike = [
            name
            for name in full_names
            if name.endswith("+") == ("+" in word) and abs(len(name) - len(word)) <= 1
        ]
        nearest = name_meant(word, alike)
        guess = f" Did you mean {nearest}?" if nearest else ""
        players_words = [
            f"{known.name} ({known.short_name})" if known.short_name else known.name
            for known in self._hands.words.values()
        ]
        categories = ", ".join(self._hands.rungs_by_category)
        return InputError(
            f"there is no word {quoted(word)}.{guess}\n"
            f"Expected: {', '.join(players_words)}\n"
            f"Or a category, with + for better ones too: {categories}\n"
            "Or as in: 'equity over 60', 'equity under 35', 'pair and gutshot', 'gutshot:0.5'"
        )

    def _fits_equity(self, word: str) -> Array:
        """Returns which combos fit a word such as `equity over 60`."""
        match = re.fullmatch(_EQUITY_WORD, word)
        if not (match and _is_percentage(float(match["number"]), match["percent_sign"])):
            raise InputError(f"{quoted(word)}: expected a percentage, as in 'equity over 60'")
        if not self._find_equities:
            raise InputError(f"{quoted(word)} needs an opponent; expected {option('against')}")
        if self._equities is None:
            self._equities = self._find_equities()

        percentages = (100 * self._equities).round(_EQUITY_DIGITS)
        limit = float(match["number"])
        if match["over"]:
            return percentages > limit
        return percentages < limit


def _split_choices(given: str | Iterable[str]) -> list[str]:
    """Returns the choices in a text or a list of texts, in lower case and with single spaces.

    >>> _split_choices(["Set,  wrap:0.5", "gutshot or flush or better"])
    ['set', 'wrap:0.5', 'gutshot', 'flush or better']

    If there are none, it returns one empty choice, which is then refused as an unknown word.
    """
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{given!r:.80}: expected words, such as 'top pair+'")
    pieces = re.split(_BETWEEN_CHOICES, ",".join(texts).lower())
    return [" ".join(piece.split()) for piece in pieces if piece.strip()] or [""]


def _split_off_factor(choice: str) -> tuple[str, float]:
    """Returns a choice's words, and its factor, which is 1 unless it is given.

    >>> _split_off_factor("pair and fd: 25%")
    ('pair and fd', 0.25)
    """
    words, colon, factor_text = choice.partition(":")
    if not colon:
        return choice, 1
    match = re.fullmatch(_NUMBER, factor_text.strip())
    if match:
        factor = float(match["number"]) / (100 if match["percent_sign"] else 1)
        if factor <= 1:
            return words.strip(), factor
    raise InputError(
        f"{quoted(choice)}: expected a share from 0 to 1 after the colon, and then a comma before"
        " any other word, as in 'gutshot:0.5, set'"
    )


def _keys_for(word: str) -> Iterator[str]:
    """Yields the keys of the names that a user's word may stand for, in the order to try them.

    The word as it was typed is first, since a game's category may be called `jacks or better`.

    >>> list(_keys_for("sets or better"))[-4:]
    ['sets+', 'set+', 'sets+', 'setss+']
    """
    for text in word, re.sub(" or better$", "+", word):
        key = _key_of(text)
        name = key.removesuffix("+")
        plus = key.removeprefix(name)
        singular = re.sub("(?<=sh)es$", "", name)  # `flushes`
        for spelling in name, name.removesuffix("s"), singular, name + "s":
            yield spelling + plus


def _key_of(word: str) -> str:
    """Returns a word without its spaces and the like, to compare: `toppair+` for `top-pair +`."""
    return re.sub(r"[\s_.'\"-]", "", word)


def _is_percentage(number: float, percent_sign: str) -> bool:
    """Whether a number is surely a percentage. A bare `0.6` was probably meant as 60%."""
    could_be_fraction = 0 < number < 1 and not percent_sign
    return number <= 100 and not could_be_fraction
