"""Finding a plugin's names that are nearly attributes of `Ruleset`, such as `lowest_win`.

Such a name would change nothing, and another game would be played. But if the plugin's own code
reads it, it is the author's own.
"""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType

from handrank.rules.checks import DERIVED
from handrank.rules.ruleset import Ruleset, is_ours
from handrank.rules.shape import Shape

_ATTRIBUTES = sorted({name for name in vars(Ruleset) if name[0] != "_"} - DERIVED - {"deck"})
_OTHER_WORDS = {
    "decks": "num_decks n_decks deck_count shoe packs",
    "joker": "num_jokers n_jokers joker_count",
    "wild": "wild_cards wildcards wild_card wildcard wild_ranks",
    "lowest_wins": "lowball low lowest",
    "split_with": "split",
    "size": "hand_size",
    "ladder": "categories rungs",
    "hole": "hole_cards",
}
_MEANT = {word: name for name, words in _OTHER_WORDS.items() for word in words.split()}
_OF_OTHER_THINGS = {*Shape.__slots__, "split", "low", "categories"}
"""Reading `shape.wilds` or `text.split` is not reading the ruleset's attribute of that name."""


def misspellings_in(rules: Ruleset) -> Iterator[str]:
    kinds = [kind for kind in type(rules).__mro__ if not is_ours(kind)]
    if any("deck" in vars(kind) for kind in kinds):
        yield "deck is worked out by handrank, and can't be set; did you mean decks?"
    for stated in *map(vars, kinds), vars(rules):
        for name, value in stated.items():
            meant = _meant_by(name)
            is_alias = meant in stated and stated[str(meant)] is value
            if meant and not is_alias and not _is_read(name, rules, kinds):
                yield (
                    f"{name} means nothing to handrank; did you mean {meant}? If it is a name of"
                    f" your own, call it _{name}"
                )


def _meant_by(name: str) -> str | None:
    """Returns the attribute that a name is a near miss of, if any."""
    if name in vars(Ruleset) or name.startswith("_"):
        return None
    close = get_close_matches(name.lower(), _ATTRIBUTES, 1, cutoff=0.8)
    return _MEANT.get(name.lower()) or next(iter(close), None)


def _is_read(name: str, rules: Ruleset, kinds: list[type]) -> bool:
    from dis import get_instructions

    owners = {"self", "cls", "ruleset", "__class__", *(kind.__name__ for kind in kinds)}
    for code in _code_of(value for each in (*kinds, rules) for value in vars(each).values()):
        for before, step in pairwise(get_instructions(code)):
            if step.argval != name or not step.opname.startswith("LOAD"):
                continue
            if step.opname == "LOAD_CONST":
                is_read = "getattr" in code.co_names
            elif step.opname == "LOAD_NAME":  # In a class's body, it is an attribute.
                is_read = "__qualname__" in code.co_names
            else:
                # Newer Pythons load two variables in one step.
                owner = before.argval[-1:] if type(before.argval) is tuple else (before.argval,)
                is_read = ("ATTR" in step.opname or "METHOD" in step.opname) and (
                    name not in _OF_OTHER_THINGS or not owners.isdisjoint(owner)
                )
            if is_read:
                return True
    return False


def _code_of(values: Iterable[object]) -> set[CodeType]:
    """Returns the code in these values, and that of the functions which it names, and so on."""
    found, functions, waiting = set[CodeType](), set[FunctionType](), list(values)
    while waiting:
        match value := waiting.pop():
            case CodeType() if value not in found:
                found.add(value)
                waiting += value.co_consts
            case FunctionType() if value not in functions:
                functions.add(value)
                named = [value.__globals__.get(each) for each in value.__code__.co_names]
                modules = [vars(each) for each in named if isinstance(each, ModuleType)]
                inner = [it.get(each) for it in modules for each in value.__code__.co_names]
                waiting += *named, *inner, getattr(value, "__wrapped__", None), value.__code__
            case property():
                waiting.append(value.fget)
            case classmethod() | staticmethod():
                waiting.append(value.__func__)
            case tuple() | list():  # Such as a ladder, and its categories.
                waiting += (each for each in value if callable(each) or isinstance(each, tuple))
    return found
