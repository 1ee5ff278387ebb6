"""Notes on what a ruleset states to no effect, or probably doesn't mean."""

from collections.abc import Iterator

from handrank.cards.spelling import are_usual
from handrank.rules.faults import place_of
from handrank.rules.ruleset import TABLE_NAMES, Ruleset


def surprises_in(rules: Ruleset) -> Iterator[str]:
    def about(name: str, problem: str) -> str:
        return f"{place_of(rules, name)}: {rules.name}: {name} {problem}"

    if are_usual(rules.ranks.upper()) and not are_usual(rules.ranks):
        yield about("ranks", "has small letters, so its values run from 1; the usual are capitals")
    if rules._states("allows") and not rules.deck.wild:
        yield about("allows", "has no effect, since no card is wild")
    if rules.betting != "table" and len(stated := list(filter(rules._states, TABLE_NAMES))) > 1:
        yield about(stated[0], 'has no effect without betting = "table"')
    for name in ("suits", "joker", "decks") if rules._first_half else ():
        if rules._states(name) and getattr(type(rules), name) != getattr(rules, name):
            yield about(name, "has no effect, since a second half plays the first one's cards")
