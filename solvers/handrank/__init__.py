"""Rank card hands under pluggable rules. Only the names here are public."""

# Not imported from `typing`, which is slow to load. Type checkers take it as true.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from handrank.api import equity, evaluate, evaluate_many, winnings
    from handrank.errors import InputError
    from handrank.judging.tables import Equity, HandEquity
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
    from handrank.rulesets.deuce_seven import DeuceSeven
    from handrank.rulesets.deuces_wild import DeucesWild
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
    "Category",
    "DeuceSeven",
    "DeucesWild",
    "Draw",
    "EightOrBetter",
    "Equity",
    "Fourcard",
    "Hand",
    "HandEquity",
    "Holdem",
    "InputError",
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
    "equity",
    "evaluate",
    "evaluate_many",
    "winnings",
]


def __getattr__(name: str) -> object:
    """Nothing is imported until it is asked for, so that `__main__` runs at once."""
    if name not in __all__:
        raise AttributeError(f"module 'handrank' has no attribute {name!r}")
    from handrank import api, errors, registry
    from handrank.judging import tables
    from handrank.rules import categories, hand, mistakes, ruleset, shape

    modules = api, errors, tables, categories, hand, mistakes, ruleset, shape
    found = next((vars(module)[name] for module in modules if name in vars(module)), None)
    globals()[name] = found or registry.built_in(ruleset.name_for(name))
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
