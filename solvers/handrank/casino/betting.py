"""Which way a game is played for chips, and whether it states all that this needs."""

from collections.abc import Iterator, Sequence

from handrank import registry
from handrank.errors import InputError
from handrank.rules.checks import is_sequence_of
from handrank.rules.faults import fault
from handrank.rules.paytables import problem_with
from handrank.rules.ruleset import Ruleset

DRAW, MACHINE, DEALER, LONE = EVERY_BETTING = "draw", "machine", "dealer", "lone"
_HANDS_NEEDED = {DRAW: 4, MACHINE: 2, DEALER: 2, LONE: 1}
"""How many hands' worth of cards a round may take."""


def betting_of(ruleset: Ruleset, wanted: Sequence[str], feature: str) -> str:
    """One of those `wanted`, which are the ones with this `feature`."""
    if ruleset.betting not in ("", *EVERY_BETTING):
        expected = f"expected one of {', '.join(EVERY_BETTING)}"
        raise fault(ruleset, f"betting is {ruleset.betting!r:.60}; {expected}")
    if not _has(ruleset, wanted):
        games = [name for name in registry.names() if _has(registry.find(name), wanted)]
        raise InputError(f"{ruleset.name} has no {feature}.\nExpected: {', '.join(games)}")
    for problem in _problems(ruleset):
        raise fault(ruleset, problem)
    return ruleset.betting


def _has(ruleset: Ruleset, wanted: Sequence[str]) -> bool:
    return ruleset.betting in wanted and not ruleset.hole


def _problems(ruleset: Ruleset) -> Iterator[str]:
    betting, needs = ruleset.betting, ruleset.dealer_needs
    if ruleset.split_with:
        yield "it splits the pot; expected a hand to have a single strength, to bet on"
    if not ruleset.suits:
        yield "its deck never runs out; expected a deck with suits, to bet on"
    if len(ruleset.deck.cards) < (cards := _HANDS_NEEDED[betting] * ruleset.size):
        yield f"its deck has {len(ruleset.deck.cards)} cards; expected the {cards} of a round"
    if betting in (DRAW, MACHINE) and ruleset.ordered:
        yield "the order of its cards matters; expected none in a game with a draw"
    if betting == LONE and not ruleset.wins_from:
        yield "wins_from is None; expected the weakest category that wins the bet"
    if betting == MACHINE and not ruleset.pays:
        yield "pays is empty; expected the machine's payouts, from the best category down"
    if betting == DEALER and not (isinstance(needs, str) and set(needs) <= set(ruleset.ranks)):
        yield f"dealer_needs is {needs!r:.60}; expected letters from {ruleset.ranks}"
    for name in {MACHINE: ["pays"], DEALER: ["pays", "bonus"]}.get(betting, []):
        pays = getattr(ruleset, name)
        if not is_sequence_of(pays, int):
            yield f"{name} is {pays!r:.60}; expected whole numbers, such as (5, 4, 1)"
        if problem := problem_with(ruleset, pays):
            yield f"{name}: {problem}"
