"""Rank card hands under pluggable rules. Only the names here are public."""

from handrank.forking import make_forks_wait as _make_forks_wait

_make_forks_wait()

# Not imported from `typing`, which is slow to load. Type checkers take it as true.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from handrank.api.betting import advise, edge, odds
    from handrank.api.evaluating import encode, evaluate, evaluate_many
    from handrank.api.listing import list_rulesets
    from handrank.api.solving import deal, equity, equity_many, solve, study, winnings
    from handrank.api.teaching import audit, check, diagnose
    from handrank.errors import InputError, InputWarning
    from handrank.judging.equities import Equity, HandEquity
    from handrank.rules.categories import (
        FIVE_OF_A_KIND,
        FLUSH,
        FULL_HOUSE,
        HIGH_CARD,
        PAIR,
        QUADS,
        STRAIGHT,
        STRAIGHT_FLUSH,
        TRIPS,
        TWO_PAIR,
        Category,
    )
    from handrank.rules.hand import Hand
    from handrank.rules.mistakes import Mistake, Reading
    from handrank.rules.ruleset import Ruleset
    from handrank.rules.shape import Shape
    from handrank.rulesets._eight_or_better import EightOrBetter
    from handrank.rulesets.ace_five import AceFive
    from handrank.rulesets.badugi import Badugi
    from handrank.rulesets.camel import Camel
    from handrank.rulesets.camel_jokers import CamelJokers
    from handrank.rulesets.caribbean_stud import CaribbeanStud
    from handrank.rulesets.deuce_seven import DeuceSeven
    from handrank.rulesets.deuces_wild import DeucesWild
    from handrank.rulesets.deuces_wild_machine import DeucesWildMachine
    from handrank.rulesets.double_double_bonus import DoubleDoubleBonus
    from handrank.rulesets.draw import Draw
    from handrank.rulesets.fourcard import Fourcard
    from handrank.rulesets.holdem import Holdem
    from handrank.rulesets.jacks_or_better import JacksOrBetter
    from handrank.rulesets.joker import Joker
    from handrank.rulesets.omaha import Omaha
    from handrank.rulesets.omaha_hilo import OmahaHilo
    from handrank.rulesets.razz import Razz
    from handrank.rulesets.shortdeck import Shortdeck
    from handrank.rulesets.stud import Stud
    from handrank.rulesets.stud_hilo import StudHilo
    from handrank.rulesets.threecard import Threecard
    from handrank.rulesets.threecard_lab import ThreecardLab

_NAMES_IN = {
    "api.betting": "advise edge odds",
    "api.evaluating": "encode evaluate evaluate_many",
    "api.listing": "list_rulesets",
    "api.solving": "deal equity equity_many solve study winnings",
    "api.teaching": "audit check diagnose",
    "errors": "InputError InputWarning",
    "judging.equities": "Equity HandEquity",
    "rules.categories": "Category FIVE_OF_A_KIND FLUSH FULL_HOUSE HIGH_CARD PAIR QUADS STRAIGHT"
    " STRAIGHT_FLUSH TRIPS TWO_PAIR",
    "rules.hand": "Hand",
    "rules.mistakes": "Mistake Reading",
    "rules.ruleset": "Ruleset",
    "rules.shape": "Shape",
}
__all__ = [
    "FIVE_OF_A_KIND",
    "FLUSH",
    "FULL_HOUSE",
    "HIGH_CARD",
    "PAIR",
    "QUADS",
    "STRAIGHT",
    "STRAIGHT_FLUSH",
    "TRIPS",
    "TWO_PAIR",
    "AceFive",
    "Badugi",
    "Camel",
    "CamelJokers",
    "CaribbeanStud",
    "Category",
    "DeuceSeven",
    "DeucesWild",
    "DeucesWildMachine",
    "DoubleDoubleBonus",
    "Draw",
    "EightOrBetter",
    "Equity",
    "Fourcard",
    "Hand",
    "HandEquity",
    "Holdem",
    "InputError",
    "InputWarning",
    "JacksOrBetter",
    "Joker",
    "Mistake",
    "Omaha",
    "OmahaHilo",
    "Razz",
    "Reading",
    "Ruleset",
    "Shape",
    "Shortdeck",
    "Stud",
    "StudHilo",
    "Threecard",
    "ThreecardLab",
    "advise",
    "audit",
    "check",
    "deal",
    "diagnose",
    "edge",
    "encode",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "list_rulesets",
    "odds",
    "solve",
    "study",
    "winnings",
]


def __getattr__(name: str) -> object:
    """A name is imported only when it is asked for, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'handrank' has no attribute {name!r}")
    from importlib import import_module

    from handrank.registry import built_in

    module = next((each for each, names in _NAMES_IN.items() if name in names.split()), None)
    found = getattr(import_module(f"handrank.{module}"), name) if module else built_in(name)
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
