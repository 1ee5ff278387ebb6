"""Notes on what a ruleset probably doesn't mean, such as a misspelt attribute."""

from collections.abc import Iterator
from difflib import get_close_matches

from handrank.cards.spelling import are_usual
from handrank.rules.checks import DERIVED
from handrank.rules.faults import is_ours, place_of
from handrank.rules.ruleset import Ruleset

_ATTRIBUTES = sorted({name for name in vars(Ruleset) if name[0] != "_"} - DERIVED - {"deck"})
_OTHER_WORDS = {
    "decks": "num_decks n_decks deck_count shoe packs",
    "joker": "num_jokers n_jokers joker_count",
    "wild": "wild_cards wildcards wild_card wildcard wild_ranks",
    "lowest_wins": "lowball low lowest",
    "split_with": "split",
    "size": "hand_size",
    "ladder": "categories",
    "hole": "hole_cards",
}
_MEANT = {word: name for name, words in _OTHER_WORDS.items() for word in words.split()}


def surprises_in(rules: Ruleset) -> Iterator[str]:
    def about(name: str, problem: str) -> str:
        return f"{place_of(rules, name)}: {rules.name}: {name} {problem}"

    for kind in type(rules).__mro__:
        if is_ours(kind):
            continue
        for name in vars(kind):
            if (meant := _meant_by(name)) and meant not in vars(kind):
                yield about(name, f"means nothing to handrank; did you mean {meant}?")
    if "910" in rules.ranks:
        yield about("ranks", "has a 1 and a 0, which are two ranks; a ten is written T")
    elif are_usual(rules.ranks.upper()) and not are_usual(rules.ranks):
        yield about("ranks", "has small letters, so its values run from 1; the usual are capitals")
    if rules._states("allows") and not rules.deck.wild:
        yield about("allows", "has no effect, since no card is wild")
    for name in ("suits", "joker", "decks") if rules._first_half else ():
        if rules._states(name) and getattr(type(rules), name) != getattr(rules, name):
            yield about(name, "has no effect, since a second half plays the first one's cards")


def _meant_by(name: str) -> str | None:
    """Returns the attribute that a name is a near miss of, if any."""
    if name in _ATTRIBUTES or name.startswith("_"):
        return None
    close = get_close_matches(name.lower(), _ATTRIBUTES, 1, cutoff=0.8)
    return _MEANT.get(name.lower()) or next(iter(close), None)
