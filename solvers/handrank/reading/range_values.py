"""Writes a range that Python gives as a value, such as a list or a Series, as a user would type it.

pandas is not a dependency, so its objects are known by what they can do. A *term* is one word of a
range, such as `QQ+`. A *combo* is one hand of it, such as `AsKs`.

>>> from handrank.registry import find
>>> list_as_text(find("holdem"), ["QQ+", "As Ks"]), list_as_text(find("holdem"), ["As", "Ks"])
('QQ+,AsKs', 'As Ks')
>>> weights_as_text(find("holdem"), "hand 1", [("AA", 1), ("KK,QQ", 0.5)])
'AA:1.0,(KK,QQ):0.5'
"""

from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, Protocol, TypeGuard, runtime_checkable

from handrank.errors import InputError
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.tokens import card_count, tokens_of, values_in
from handrank.reading.source import Line, tidy
from handrank.reading.terms.weights import MAX_WEIGHT
from handrank.rules.game import Game


@runtime_checkable
class HasRange(Protocol):
    """A result that holds a range as text, as that of `narrow` does."""

    @property
    def range(self) -> str: ...


class Array(Protocol):
    """A NumPy array, or a pandas Index or Series."""

    def __array__(self) -> Any: ...


class Series(Protocol):
    """A pandas Series, which has a label for each value. Unlike a dict, it may repeat a label."""

    def items(self) -> Iterable[tuple[Hashable, Any]]: ...


def is_series(value: object) -> TypeGuard[Series]:
    """Whether a value is a pandas Series. An Index has no `items`, and a DataFrame has two axes."""
    return hasattr(value, "items") and getattr(value, "ndim", None) == 1


def result_as_text(name: str, result: HasRange) -> str:
    """Returns the range that a result holds. `name` is what errors call the argument."""
    if not result.range:
        raise InputError(f"{name}: narrow kept no combos; expected a range with a hand in it")
    return result.range


def list_as_text(game: Game, items: Sequence[str]) -> str:
    """Writes a list of terms or combos as one range, and a list of cards as one hand."""
    items = [item for item in items if item.strip()]
    if all(_could_stand_in_a_range(game, item) for item in items):
        return ",".join(_with_cards_joined(game, item) for item in items)
    return " ".join(items)


def _could_stand_in_a_range(game: Game, item: str) -> bool:
    """Whether an item has terms or a whole combo, and is not just part of a hand, or a name."""
    size = len(card_reader_of(game).clean_cards(item))
    if not size:
        tokens = tokens_of(game, Line("", 0, tidy(item)))
        if not all(token.cards for token in tokens):
            return bool(values_in(tokens))
        size = card_count(tokens)
    return size > 1 and size in game.hole


def _with_cards_joined(game: Game, terms: str) -> str:
    """Writes the combo `As Ks` as `AsKs`, as a range needs it. Other text stays as it is."""
    is_spaced_combo = " " in terms and card_reader_of(game).clean_cards(terms)
    return terms.replace(" ", "") if is_spaced_combo else terms


def weights_as_text(game: Game, name: str, weights: Iterable[tuple[object, object]]) -> str:
    """Writes the items of a dict or a Series, each a term and its weight, as a range."""
    pieces = []
    for label, value in weights:
        if not isinstance(label, str):
            raise InputError(
                f"{name}: {label!r:.80} is not a term; expected weights by their terms, as in"
                " {'AA': 1, 'KK': 0.5}"
            )
        terms = _with_cards_joined(game, label.strip())
        group = f"({terms})" if "," in terms or " " in terms else terms
        pieces.append(f"{group}:{_checked_weight(name, terms, value)}")
    return ",".join(pieces)


def _checked_weight(name: str, terms: str, value: Any) -> float:
    """Returns a weight as Python's own number. Refuses one that is missing, or out of range."""
    weight = value.tolist() if hasattr(value, "tolist") else value  # This is for NumPy's numbers.
    is_number = isinstance(weight, Real | Decimal) and weight == weight  # NaN is unequal to itself.
    if not (is_number and 0 <= weight <= MAX_WEIGHT):
        raise InputError(
            f"{name}: the weight of {terms!r:.80} is {weight!r:.80}; expected weights from 0 to 1,"
            " where 0 leaves a term out"
        )
    return abs(float(weight))  # A range has no spelling for -0.0.
