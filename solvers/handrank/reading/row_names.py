"""Finds the categories that a paytable's row names, in the words that casinos and players use.

>>> names = ["three of a kind", "two pair", "jacks or better", "pair", "high card"]
>>> [categories_named(row, names) for row in ["3 of a Kind", "Pair of Js+", "Pairs or less"]]
[['three of a kind'], ['jacks or better'], ['pair', 'high card']]
"""

import re
from collections.abc import Sequence

from handrank.cards.spelling import RANK_NAMES
from handrank.errors import unknown_name
from handrank.rules.endings import plain_name

_OTHER_HANDS = r"(?:(?:all|any) )?others?(?: hands?)?|anything else"
_OR_LESS = r" (?:or|and) (?:less|lower|worse|below)$"
_WORD_BY_SPELLING = {rank.lower(): name for rank, name in RANK_NAMES.items() if rank != "A"}
_WORD_BY_SPELLING |= {"1": "one", "10": "ten", "higher": "better", "through": "to", "thru": "to"}
_NAME_BY_NICKNAME = {
    "royal": "royal flush",
    "natural royal": "natural royal flush",
    "wild royal": "wild royal flush",
    "quad": "four of a kind",
    "trip": "three of a kind",
    "one pair": "pair",
}


def means_other_hands(name: str) -> bool:
    """Whether a row is for every category below the rest of its table, as `All others` is."""
    return bool(re.fullmatch(_OTHER_HANDS, plain_name(name)))


def categories_named(name: str, category_names: Sequence[str]) -> list[str]:
    """Returns the `category_names`, which are best first, that a row's name stands for."""
    for key in plain_name, _loose_name:
        found = [category for category in category_names if key(category) == key(name)]
        if found:
            return found[-1:]
    best, has_or_less = re.subn(f"(?i){_OR_LESS}", "", name)
    if not has_or_less:
        raise unknown_name("category", name, category_names)
    [category, *_] = categories_named(best, category_names)
    return list(category_names[category_names.index(category) :])


def _loose_name(name: str) -> str:
    """Returns a name in a form that is the same for its plural, its nickname, and with digits.

    >>> _loose_name("Pair of 6s-10s"), _loose_name("sixes to tens"), _loose_name("Trips")
    ('six to ten', 'six to ten', 'three of a kind')
    """
    name = re.sub(r"(?<=\w)['\u2019]s\b", "s", name).replace("+", " or better")
    name = re.sub(r"(?<=[0-9]s) ?- ?(?=[0-9])", " to ", name)
    singulars = [re.sub("(?<=[hx])es$|(?<=.)s$", "", word) for word in plain_name(name).split()]
    text = " ".join(_WORD_BY_SPELLING.get(word, word) for word in singulars)
    text = re.sub("^(?:a |any )?(?:pair (?:of )?(?=.))?", "", text)
    return _NAME_BY_NICKNAME.get(text, text)
