"""Rank card hands under pluggable rules. Only the names here are public."""

from handrank.api import equity, evaluate, evaluate_many, winnings
from handrank.errors import InputError
from handrank.judging.tables import Equity, HandEquity
from handrank.rules.hand import Hand
from handrank.rules.ruleset import Ruleset

__all__ = [
    "Equity",
    "Hand",
    "HandEquity",
    "InputError",
    "Ruleset",
    "equity",
    "evaluate",
    "evaluate_many",
    "winnings",
]
