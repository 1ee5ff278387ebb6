"""The words of `narrow`, each of which picks some hands: `top pair+`, `equity over 60`."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

from handrank.cards.deck import Cards
from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import option
from handrank.lookup.multisets import Array
from handrank.rules.categories import TWO_PAIR
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game
from handrank.studying.features import OVERPAIR, TOP_PAIR, features_of
from handrank.studying.made_hands import by_shapes, made_by

_EQUITY = r"equity (over|above|under|below) ([0-9]{1,3}(?:\.[0-9]{1,9})?) ?(%?)"
_OTHER_NAMES = {
    "one pair": "pair",
    "trips": "three of a kind",
    "quads": "four of a kind",
    "middle pair": "second pair",
    "oesd": "open-ended",
}


class HandFilter:
    def __init__(
        self, game: Game, hands: Array, board: Cards, equities: Callable[[], Array] | None
    ) -> None:
        """`equities` returns each hand's, if there is an opponent."""
        self._game, self._hands, self._board, self._equities = game, hands, board, equities
        self._by_word: dict[str, Array] = {}

    def fits(self, name: str, given: str | Iterable[str]) -> Array:
        """Returns whether each hand fits any of the words. `name` is the option that gave them."""
        texts = (
            list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        )
        if not all(isinstance(each, str) for each in texts):
            raise InputError(f"{option(name)}: {given!r:.80}: expected words, such as 'top pair+'")
        words = [
            it for it in re.split(r"[,;]|\bor\b(?! better)", ",".join(texts).lower()) if it.strip()
        ]
        try:
            return reduce(or_, (self._fits_word(" ".join(it.split())) for it in words or [""]))
        except InputError as error:
            raise InputError(f"{option(name)}: {error}") from None

    def _fits_word(self, word: str) -> Array:
        if word.startswith("equity"):
            return self._by_equity(word)
        by_word = self._by_word = self._by_word or self._find_words()
        spelt = {_letters_of(name): name for name in by_word}
        for each in word, re.sub(" or better$", "+", word):
            name, plus = each.removesuffix("+").strip(), "+" * each.endswith("+")
            if (key := _letters_of(_OTHER_NAMES.get(name, name) + plus)) in spelt or (
                key := _letters_of(each)
            ) in spelt:
                return by_word[spelt[key]]
        listed = [name for name in by_word if name == TOP_PAIR + "+" or not name.endswith("+")]
        others = {key: name for key, name in spelt.items() if name in listed or "+" in word}
        raise unknown_name(
            "word", word, [*listed, "a category with +", "equity over N", "equity under N"], others
        )

    def _find_words(self) -> dict[str, Array]:
        game, hands, board = by_shapes(self._game), self._hands, self._board
        if not (board and can_be_judged(game, len(hands), len(board))):
            raise InputError(
                f"there are too few cards to judge; expected a flop, as {option('board')}"
            )
        made, found = made_by(game, hands, board), dict[str, Array]()
        for rung, category in enumerate(game.rungs):
            name = category.name.lower()
            found[name] = found.get(name, False) | (made.rung == rung)
            found.setdefault(name + "+", made.rung >= rung)
        features = features_of(game, hands, board, made)
        better = found.get(TWO_PAIR.name + "+", (made.groups != 0) & (made.groups != 2))
        return features | {TOP_PAIR + "+": features[TOP_PAIR] | features[OVERPAIR] | better} | found

    def _by_equity(self, word: str) -> Array:
        found = re.fullmatch(_EQUITY, word)
        if not found or float(found[2]) > 100 or (0 < float(found[2]) < 1 and not found[3]):
            raise InputError(f"{quoted(word)}: expected a percentage, as in 'equity over 60'")
        if not self._equities:
            raise InputError(f"{quoted(word)} needs an opponent; expected {option('against')}")
        points = (100 * self._equities()).round(9)
        return (
            points > float(found[2]) if found[1] in ("over", "above") else points < float(found[2])
        )


def _letters_of(word: str) -> str:
    return re.sub(r"[^\w+]|_", "", word)
