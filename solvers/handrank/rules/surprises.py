"""Notes on what a ruleset states to no effect, or probably doesn't mean."""

from collections.abc import Iterator

from handrank.rules.faults import place_of
from handrank.rules.ruleset import Ruleset
from handrank.rules.unread import StatedNames


def surprises_in(rules: Ruleset, stated: StatedNames) -> Iterator[str]:
    def about(name: str, problem: str) -> str:
        return f"{place_of(rules, name)}: {rules.name}: {name} {problem}"

    if rules._states("allows") and not rules.deck.wild:
        yield about("allows", "has no effect, since no card is wild")
    for name, reason in stated.idle_names():
        yield about(name, reason)
    for name in ("suits", "joker", "decks") if rules._first_half else ():
        if rules._states(name) and getattr(type(rules), name) != getattr(rules, name):
            yield about(name, "has no effect, since a second half plays the first one's cards")
