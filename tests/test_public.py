"""What programs may rely on. A released entry may gain a name or a key, but never lose one."""

import inspect
import re

import parametrize_from_file as pff
import pytest

import handrank
from handrank import registry

CATEGORIES = (
    "FIVE_OF_A_KIND FLUSH FULL_HOUSE HIGH_CARD PAIR QUADS STRAIGHT STRAIGHT_FLUSH TRIPS TWO_PAIR"
    " ROYAL_FLUSH"
)
GAMES = """AceFive Badugi Camel CamelJokers CaribbeanStud Crib Cribbage DeuceSeven DeucesWild
    DeucesWildMachine DoubleDoubleBonus Draw EightOrBetter Fourcard Holdem
    JacksOrBetter Joker Omaha OmahaHilo Razz Shortdeck Stud StudHilo Threecard ThreecardLab
    CasinoHoldem CrazyFour FourCardPoker LetItRide MississippiStud UltimateHoldem"""
OTHERS = """Category Equity Hand HandEquity InputError InputWarning Mistake Points Reading Ruleset
    Shape advise audit check deal diagnose edge encode equity equity_many evaluate evaluate_many
    flops generate grade icm list_rulesets narrow odds review solve study winnings Ending FOLD
    pushfold"""
RESULTS = """Advice Audit Check Decision Diagnosis Edge Equities FittingMistake Generated Grade
    Grades HandStudy Listing Listings Matchup MatchupWins Odds PlacedHand Pot Prizes RankedBid
    PlayerTotal Review ReviewedHand ReviewedPlayer ReviewedPot UnreadHand StackPrize Study
    Flop Flops Narrowed Texture Winnings FirstChoice SkippedFile
    PushFold PushFoldDecision PushFoldPlayer HandReplay PositionTotal Street StreetAction"""
BY_NAME = "counts.", "categories.", "by_combination.", "by_class.", "chances.", "next."
BY_NAME += "holds.", "ends.", "features.", "pays.", "bonus.", "finals.", "contributions."
BY_NAME += "points.", "scores.", "feature_counts.", "weights.", "hits.", "strategy.hands."
BY_NAME += "decisions.hands.", "decisions.gains.", "streets.equities."
"""The keys of these are cards, categories and the like."""


def test_the_exported_names():
    assert sorted(handrank.__all__) == sorted(f"{CATEGORIES} {GAMES} {OTHERS} {RESULTS}".split())
    assert all(isinstance(getattr(handrank, n), handrank.Category) for n in CATEGORIES.split())
    assert all(issubclass(getattr(handrank, n), handrank.Ruleset) for n in GAMES.split())


@pytest.mark.parametrize("name", registry.names())
def test_every_game_is_exported(name):
    kind = type(registry.find(name).ruleset)
    assert getattr(handrank, kind.__name__) is kind


@pff.parametrize
def test_signatures(name, signature):
    found = inspect.signature(eval(f"handrank.{name}"))
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    assert re.sub(r"<function.*?>", "...", str(inspect.Signature(bare))) == signature


@pff.parametrize
def test_attributes(name, attributes):
    names = [*dir(kind := getattr(handrank, name)), *getattr(kind, "__dataclass_fields__", ())]
    found = {each for each in names if not each.startswith("_")}
    assert found == set(attributes.split())


@pff.parametrize
def test_flags(solve, command, flags):
    listed = re.findall(r"^  (--[a-z-]+)", solve(f"{command} --help").out, re.MULTILINE)
    assert set(listed) == {*flags.split(), "--help"}


def keys_in(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, path)}
    if not isinstance(value, dict) or path.endswith(BY_NAME):
        return set()
    return {found for k, v in value.items() for found in {path + k, *keys_in(v, f"{path}{k}.")}}


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(file=None))
def test_json_keys(solve, arguments, file, keys):
    command, dashes, program = arguments.partition(" -- ")
    run = solve(f"{command} --format json{dashes}{program}", file)
    assert keys_in(run._replace(status=0).json) == set(keys.split())
