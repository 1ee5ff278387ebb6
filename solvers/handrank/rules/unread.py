"""Finds the attributes that a plugin states and that nothing reads.

A *plugin* is a user's own ruleset, and to *state* an attribute is to set it. An unread attribute
changes nothing, so the game played would not be the one that its author meant.

- A near miss of one of `Ruleset`'s attributes is an error, as `lowest_win` is.
- A *term* of a bet, such as `pays` or `raise_size`, is an error if the game's kind of bet ignores
  it, as a machine ignores `raise_size`.
- Any other gets a note, as `rake = 1` does.

An attribute that the plugin's own code reads, as in `self.rake`, is left alone. That is found from
the plugin's bytecode, without running it.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from dis import Instruction
from functools import cached_property
from types import CodeType

from handrank.rules.checks import DERIVED_ATTRIBUTES
from handrank.rules.endings import Ending
from handrank.rules.faults import place_of
from handrank.rules.inspecting import code_in, computes_names, is_library, owners_of, package_of
from handrank.rules.reach import Reach
from handrank.rules.ruleset import Ruleset, betting_in_force, is_our_class
from handrank.rules.shape import Shape

_DEALERS_TERMS = ("dealer_needs", "dealer_hole", "dealer_shows")
_TERMS_READ_BY: dict[str, tuple[str, ...]] = {
    "": ("wins_from",),
    "draw": ("wins_from",),
    "lone": ("wins_from",),
    "machine": ("pays", "wins_from"),
    "dealer": (*_DEALERS_TERMS, "raise_size", "raise_pays", "bonus", "pays"),
    "table": (
        *_DEALERS_TERMS,
        "opening_bets",
        "decisions",
        "bets_allowed",
        "bet_needs",
        "gain",
        "pays",
    ),
}
"""The terms that are read with each value of `betting`. In any game with no dealer, `wins_from`
says whether a lone hand wins."""
_TERMS = tuple(dict.fromkeys(term for terms in _TERMS_READ_BY.values() for term in terms))
_READ_THROUGH_ENDING = {"pays": "payout", "dealer_needs": "dealer_qualifies"}
"""A table game's terms that have an effect only if `gain` reads this attribute of its `Ending`."""

_SETTABLE_ATTRIBUTES = sorted(
    {name for name in vars(Ruleset) if not name.startswith("_")} - DERIVED_ATTRIBUTES - {"deck"}
)
_GUESSED_NAMES = {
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
"""The names that an author may guess for an attribute, though they are not spelt much like it."""
_ATTRIBUTE_BY_GUESS = {
    guess: attribute for attribute, guesses in _GUESSED_NAMES.items() for guess in guesses.split()
}
_ATTRIBUTES_OF_OTHER_TYPES = {*dir(Shape), *dir(Ending), *dir(str), "fits", "low", "categories"}
"""Code that reads `shape.wilds` or `text.split` isn't reading a ruleset's `wilds` or `split`."""
_RULESET_VARIABLES = {"self", "cls", "ruleset", "rules", "game", "__class__"}
"""The variables that are taken to hold the ruleset."""


class UnreadAttributes:
    """Gives the errors and notes for one ruleset's attributes that have no effect."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._plugin_classes = [base for base in type(ruleset).__mro__ if not is_our_class(base)]
        """The ruleset's class and its bases, apart from handrank's."""
        self._own_attributes = {**vars(type(ruleset)), **vars(ruleset)}
        """The attributes that the ruleset states itself, and doesn't inherit."""

    def misspellings(self) -> Iterator[str]:
        """Yields an error's text for each near miss of one of `Ruleset`'s attributes."""
        # `deck` is a real attribute, so the search for invented names would miss it.
        if any("deck" in vars(base) for base in self._plugin_classes):
            yield "deck is worked out by handrank, and can't be set; did you mean decks?"
        for name in self._invented_names():
            meant = _attribute_meant_by(name)
            would_matter = meant and not _is_ignored_by_bet(meant, self._ruleset)
            if would_matter and not self._may_be_read(name):
                yield (
                    f"{name} means nothing to handrank; did you mean {meant}? If it is a name of"
                    f" your own, call it _{name}"
                )

    def ignored_terms(self) -> Iterator[str]:
        """Yields an error's text for each term that the ruleset's own class sets to no effect."""
        # The second ruleset of a split pot may have terms for when it is played alone.
        if self._ruleset._first_half:
            return
        betting = self._ruleset.betting
        if "betting" in self._own_attributes and betting and not betting_in_force(self._ruleset):
            yield (
                f"betting is {betting!r:.60}, in a game with hole cards;"
                ' expected betting = "table", or no hole'
            )
        for term in _TERMS:
            if term in self._own_attributes and self._is_set_in_vain(term):
                yield f"{term} {self._why_ignored(term)}"

    def notes(self) -> Iterator[str]:
        """Yields a note, with its file and line, for each unread attribute that is not an error."""
        for name, reason in self._idle_attributes():
            yield f"{place_of(self._ruleset, name)}: {self._ruleset.name}: {name} {reason}"

    def _idle_attributes(self) -> Iterator[tuple[str, str]]:
        """Yields the name of each attribute that gets a note, and why it has no effect."""
        ruleset = self._ruleset
        if ruleset._states("allows") and not ruleset.deck.wild:
            yield "allows", "has no effect, since no card is wild"
        for term in _TERMS:
            if self._is_inherited_in_vain(term):
                yield term, self._why_ignored(term)
        if ruleset.betting == "table":
            for term, ending_attribute in _READ_THROUGH_ENDING.items():
                if self._is_unread_by_gain(term, ending_attribute):
                    yield term, f"has no effect, since gain doesn't read ending.{ending_attribute}"
        for name in self._invented_names():
            if not self._is_read(name):
                yield name, "has no effect, since neither handrank nor the plugin's code reads it"
        if ruleset._first_half:  # This is the second ruleset of a split pot, such as the low.
            for name in "suits", "joker", "decks":
                # The instance has the first half's value, and the class has the author's.
                if ruleset._states(name) and getattr(type(ruleset), name) != getattr(ruleset, name):
                    yield (
                        name,
                        "has no effect, since both halves of a split pot use the first one's deck",
                    )

    def _invented_names(self) -> list[str]:
        """Returns the public names that the plugin states and `Ruleset` lacks.

        An alias, as in `RANKS = ranks = "JQKA"`, is left out, since its value does take effect.
        """
        authors_classes = filter(_is_written_by_author, self._plugin_classes)
        names = []
        for owner in [*authors_classes, self._ruleset]:
            attributes = vars(owner)
            for name, value in attributes.items():
                if name.startswith("_") or name in vars(Ruleset):
                    continue
                meant = _attribute_meant_by(name)
                is_alias = meant and meant in attributes and attributes[meant] is value
                if not is_alias:
                    names.append(name)
        return list(dict.fromkeys(names))

    def _is_set_in_vain(self, term: str) -> bool:
        """Whether a term has a value that neither the bet nor the plugin's own code reads.

        An empty value doesn't count, since that is how an author clears an inherited term.
        """
        return (
            _is_ignored_by_bet(term, self._ruleset)
            and not _is_empty(getattr(self._ruleset, term))
            and not self._is_read(term)
        )

    def _is_inherited_in_vain(self, term: str) -> bool:
        """Whether one of the plugin's classes sets a term that no class from there down can use.

        The *heirs* are that class and its subclasses, as far as the ruleset's own. If any of them
        has a bet that reads the term, the term was meant for that class, and needs no note.
        """
        definer = _class_defining(term, type(self._ruleset))
        if is_our_class(definer):
            return False
        heirs = [base for base in self._plugin_classes if issubclass(base, definer)]
        return all(_is_ignored_by_bet(term, heir) for heir in heirs) and self._is_set_in_vain(term)

    def _is_unread_by_gain(self, term: str, ending_attribute: str) -> bool:
        """Whether the ruleset sets a term, but no code reads it, directly or from an `Ending`."""
        if _is_empty(self._own_attributes.get(term)) or self._is_read(term):
            return False
        return not any(
            ending_attribute in code.co_names + code.co_consts for code in self._all_code
        )

    def _why_ignored(self, term: str) -> str:
        """Returns the rest of a sentence about a term, naming the kinds of bet that do read it."""
        betting = betting_in_force(self._ruleset)
        where = f'with betting = "{betting}"' if betting else "in a game with no bet"
        readers = [f'"{name}"' for name, terms in _TERMS_READ_BY.items() if name and term in terms]
        return f"has no effect {where}; expected betting = {' or '.join(readers)}, or no {term}"

    def _may_be_read(self, name: str) -> bool:
        """Whether any of the plugin's code reads an attribute that could be the ruleset's `name`.

        A plugin is refused if the answer is no, so any doubt counts as yes.
        """
        ruleset_names = _RULESET_VARIABLES | {base.__name__ for base in self._plugin_classes}
        # `read_from` holds the `x` of one `x.name`, or is None if that can't be told.
        for read_from in owners_of(name, self._all_code):
            if read_from is None or name not in _ATTRIBUTES_OF_OTHER_TYPES:
                return True
            if not ruleset_names.isdisjoint(read_from):
                return True
        return False

    def _is_read(self, name: str) -> bool:
        """Whether the plugin reads its own attribute, and not another's as in `pays = Draw.pays`.

        Unlike `_may_be_read`, this looks at which object the attribute is read from. Code that
        computes names, as with `vars(self)`, may read any attribute.
        """
        if any(map(computes_names, self._reachable_code.values())):
            return True
        definer = _class_defining(name, type(self._ruleset))
        # Reading the attribute from any of these classes gives the ruleset's own value.
        heirs = [base for base in self._plugin_classes if _class_defining(name, base) is definer]
        ruleset_names = _RULESET_VARIABLES | {heir.__name__ for heir in heirs}
        for code in {*self._all_code, *self._reachable_code}:
            if code.co_name == name:  # A method that calls `super()` isn't thereby used.
                continue
            # `read_from` holds the `x` of one `x.name`, or is None if that can't be told.
            for read_from in owners_of(name, [code]):
                if read_from is None or read_from[0] in ruleset_names:
                    return True
                # A helper may call the ruleset anything, but a capital would mean a class.
                is_variable = code in self._reachable_code and not str(read_from[0])[:1].isupper()
                if is_variable and name not in _ATTRIBUTES_OF_OTHER_TYPES:
                    return True
        return False

    @cached_property
    def _reachable_code(self) -> dict[CodeType, list[Instruction]]:
        """The bytecode of each of the plugin's functions that its rule can reach."""
        return Reach([self._ruleset]).bytecode

    @cached_property
    def _all_code(self) -> list[CodeType]:
        """The code of the plugin's files and helpers, and of any built-in game that it extends."""
        classes = [base for base in type(self._ruleset).__mro__ if base not in (Ruleset, object)]
        values = [value for owner in (*classes, self._ruleset) for value in vars(owner).values()]
        return code_in(values, type(self._ruleset))


def _is_ignored_by_bet(name: str, ruleset: Ruleset | type) -> bool:
    """Whether an attribute is a term of some bet, but not of the ruleset's own kind of bet."""
    terms_read = _TERMS_READ_BY.get(str(betting_in_force(ruleset)))
    if terms_read is None:  # An unknown `betting` gets its own error, when a bet is asked for.
        return False
    return name in _TERMS and name not in terms_read


def _attribute_meant_by(name: str) -> str | None:
    """Returns the attribute of `Ruleset` that a name is a near miss of, if any.

    >>> [_attribute_meant_by(name) for name in ("jokers", "lowball", "rake")]
    ['joker', 'lowest_wins', None]
    """
    name = name.lower()
    if name in _ATTRIBUTE_BY_GUESS:
        return _ATTRIBUTE_BY_GUESS[name]
    matches = get_close_matches(name, _SETTABLE_ATTRIBUTES, n=1, cutoff=0.8)
    return matches[0] if matches else None


def _class_defining(name: str, subclass: type) -> type:
    """Returns the class from which `subclass` gets an attribute, or `object` if it has none."""
    return next((base for base in subclass.__mro__ if name in vars(base)), object)


def _is_written_by_author(base: type) -> bool:
    """Whether a base class belongs to the game, and is not a library's tool such as `Generic`."""
    return issubclass(base, Ruleset) or not is_library(package_of(base))


def _is_empty(value: object) -> bool:
    """Whether a value is None, 0, or an empty string or collection."""
    return value is None or (isinstance(value, int | str | tuple | list | dict) and not value)
