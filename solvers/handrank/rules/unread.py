"""Finding a plugin's names that are nearly attributes of `Ruleset`, such as `lowest_win`.

Such a name would change nothing, and another game would be played. But if the plugin's own code
reads it, it is the author's own.
"""

from collections.abc import Iterator
from difflib import get_close_matches

from handrank.rules.checks import DERIVED
from handrank.rules.inspecting import code_in, owners_of
from handrank.rules.ruleset import TABLE_NAMES, Ruleset, is_ours
from handrank.rules.shape import FACTS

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
_OF_OTHER_THINGS = {*FACTS, "split", "low", "categories"}
"""Reading `shape.wilds` or `text.split` is not reading the ruleset's attribute of that name."""


def misspellings_in(rules: Ruleset) -> Iterator[str]:
    kinds = [kind for kind in type(rules).__mro__ if not is_ours(kind)]
    if any("deck" in vars(kind) for kind in kinds):
        yield "deck is worked out by handrank, and can't be set; did you mean decks?"
    for stated in *map(vars, kinds), vars(rules):
        for name, value in stated.items():
            meant = _meant_by(name)
            if meant in TABLE_NAMES and rules.betting != "table":
                continue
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
    ours = {"self", "cls", "ruleset", "__class__", *(kind.__name__ for kind in kinds)}
    codes = code_in((it for each in (*kinds, rules) for it in vars(each).values()), type(rules))
    return any(
        owners is None or name not in _OF_OTHER_THINGS or not ours.isdisjoint(owners)
        for owners in owners_of(name, codes)
    )
