"""Finding what a plugin states, and nothing reads.

Such a name changes nothing, so another game would be played than its author meant. It is an error
if it is nearly an attribute of `Ruleset`, such as `lowest_win`, or if it is for another kind of
bet. Any other gets a note. A name that the plugin's own code reads is the author's own.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from dis import Instruction
from functools import cached_property
from types import CodeType

from handrank.rules.betting_terms import (
    BETTING_TERMS,
    READ_BY_BET,
    is_ignored_by_bet,
    kind_of_bet,
)
from handrank.rules.checks import DERIVED
from handrank.rules.dependencies import Reach
from handrank.rules.endings import Ending
from handrank.rules.inspecting import (
    code_in,
    computes_names,
    is_library,
    owners_of,
    package_of,
)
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
    "most_discards": "max_discards",
    "fewest": "fewest_cards min_cards min_size",
}
_MEANT = {word: name for name, words in _OTHER_WORDS.items() for word in words.split()}
_OF_OTHER_THINGS = {*dir(Shape), *dir(Ending), *dir(str), "fits", "low", "categories"}
"""Reading `shape.wilds` or `text.split` is not reading the ruleset's attribute of that name."""
_WORDS_FOR_A_RULESET = {"self", "cls", "ruleset", "rules", "game", "__class__"}
_READ_THROUGH_ENDING = {"pays": "payout", "dealer_needs": "dealer_qualifies"}
"""At a table, each of these attributes has an effect only if `gain` reads this of its `Ending`."""


class StatedNames:
    """The names that a plugin's classes, and its instance, state."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._kinds = [kind for kind in type(rules).__mro__ if not is_ours(kind)]
        self._own = {**vars(type(rules)), **vars(rules)}
        """The attributes that the ruleset states itself, and doesn't inherit."""

    def misspellings(self) -> Iterator[str]:
        """Yields an error's text for each near miss of an attribute."""
        if any("deck" in vars(kind) for kind in self._kinds):
            yield "deck is worked out by handrank, and can't be set; did you mean decks?"
        for name in self._invented_names():
            meant = _meant_by(name)
            if meant and not is_ignored_by_bet(meant, self._rules) and not self._is_mentioned(name):
                yield (
                    f"{name} means nothing to handrank; did you mean {meant}? If it is a name of"
                    f" your own, call it _{name}"
                )

    def ignored_terms(self) -> Iterator[str]:
        """Yields an error's text for each betting attribute that the ruleset states to no
        effect."""
        if self._rules._first_half:  # Its terms may be for when it is played by itself.
            return
        betting = self._rules.betting
        if "betting" in self._own and betting and not kind_of_bet(self._rules):
            yield f'betting is {betting!r:.60}, in a game with seats; expected "table", or no hole'
        for name in BETTING_TERMS:
            if name in self._own and self._is_ignored(name):
                yield f"{name} {self._why_ignored(name)}"

    def idle_names(self) -> Iterator[tuple[str, str]]:
        """Yields each name that has no effect but is no error, with the reason, for a note."""
        for name in BETTING_TERMS:
            if self._is_inherited_in_vain(name):
                yield name, self._why_ignored(name)
        for name, fact in _READ_THROUGH_ENDING.items():
            if self._rules.betting == "table" and self._is_unread_by_gain(name, fact):
                yield name, f"has no effect, since gain doesn't read ending.{fact}"
        for name in self._invented_names():
            if not self._is_read(name):
                yield name, "has no effect, since neither handrank nor the plugin's code reads it"

    def _invented_names(self) -> list[str]:
        """Returns the public names that `Ruleset` lacks, apart from aliases of its own."""
        authors = [kind for kind in self._kinds if _is_authors(kind)]
        found = []
        for stated in *map(vars, authors), vars(self._rules):
            for name, value in stated.items():
                if name.startswith("_") or name in vars(Ruleset):
                    continue
                meant = _meant_by(name)
                is_alias = meant in stated and stated[str(meant)] is value
                if not is_alias:
                    found.append(name)
        return list(dict.fromkeys(found))

    def _is_ignored(self, name: str) -> bool:
        """Whether a term of a bet is set to no effect. To set it empty loses nothing."""
        return (
            is_ignored_by_bet(name, self._rules)
            and not _is_empty(getattr(self._rules, name))
            and not self._is_read(name)
        )

    def _is_inherited_in_vain(self, name: str) -> bool:
        """Whether a plugin's base class sets a betting attribute that it and its subclasses
        ignore."""
        owner = _definer_of(name, type(self._rules))
        if is_ours(owner):
            return False
        heirs = [kind for kind in self._kinds if issubclass(kind, owner)]
        return all(is_ignored_by_bet(name, kind) for kind in heirs) and self._is_ignored(name)

    def _is_unread_by_gain(self, name: str, fact: str) -> bool:
        if _is_empty(self._own.get(name)) or self._is_read(name):
            return False
        return not any(fact in code.co_names + code.co_consts for code in self._code)

    def _why_ignored(self, name: str) -> str:
        kind = kind_of_bet(self._rules)
        where = f'with betting = "{kind}"' if kind else "in a game with no bet"
        readers = [f'"{bet}"' for bet, names in READ_BY_BET.items() if bet and name in names]
        return f"has no effect {where}; expected betting = {' or '.join(readers)}, or no {name}"

    def _is_mentioned(self, name: str) -> bool:
        """Whether any code in the plugin's files reads an attribute that could be this one."""
        ours = _WORDS_FOR_A_RULESET | {kind.__name__ for kind in self._kinds}
        return any(
            owners is None or name not in _OF_OTHER_THINGS or not ours.isdisjoint(owners)
            for owners in owners_of(name, self._code)
        )

    def _is_read(self, name: str) -> bool:
        """Whether the plugin reads its own attribute, not another's as in `pays = Draw.pays`."""
        if any(map(computes_names, self._steps.values())):
            return True
        definer = _definer_of(name, type(self._rules))
        heirs = {kind.__name__ for kind in self._kinds if _definer_of(name, kind) is definer}
        for code in {*self._code, *self._steps}:
            if code.co_name == name:  # A method that calls `super()` isn't thereby used.
                continue
            for owners in owners_of(name, [code]):
                if owners is None or owners[0] in _WORDS_FOR_A_RULESET | heirs:
                    return True
                # A helper may call the ruleset anything, but a capital would mean a class.
                is_variable = code in self._steps and not str(owners[0])[:1].isupper()
                if is_variable and name not in _OF_OTHER_THINGS:
                    return True
        return False

    @cached_property
    def _steps(self) -> dict[CodeType, list[Instruction]]:
        """The bytecode of each of the plugin's functions that its rule can reach."""
        return Reach([self._rules]).steps

    @cached_property
    def _code(self) -> list[CodeType]:
        """The code of the plugin's files and helpers, and of any built-in game that it extends."""
        owners = [kind for kind in type(self._rules).__mro__[:-1] if kind is not Ruleset]
        values = [value for owner in (*owners, self._rules) for value in vars(owner).values()]
        return code_in(values, type(self._rules))


def _definer_of(name: str, kind: type) -> type:
    """Returns the class whose attribute of this name is in force, or `object` if none has one."""
    return next((base for base in kind.__mro__ if name in vars(base)), object)


def _is_authors(kind: type) -> bool:
    """Whether a base class is part of the game, and not a library's tool such as `Generic`."""
    return issubclass(kind, Ruleset) or not is_library(package_of(kind))


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, int | str | tuple | list | dict) and not value)


def _meant_by(name: str) -> str | None:
    """Returns the attribute that a name is a near miss of, if any."""
    close = get_close_matches(name.lower(), _ATTRIBUTES, 1, cutoff=0.8)
    return _MEANT.get(name.lower()) or next(iter(close), None)
