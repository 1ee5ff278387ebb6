"""The choices that a hand has, best first."""

from typing import NamedTuple

from handrank.casino.betting import DEALER, DRAW, MACHINE, betting_of
from handrank.casino.dealer import Action, Dealer
from handrank.casino.holds import Hold, Holds
from handrank.engine.census import census_of
from handrank.engine.effort import Watch
from handrank.errors import InputError, counted, quoted
from handrank.reading.values import read_known_hand
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable
from handrank.rules.ruleset import Ruleset


class Advice(NamedTuple):
    hand: Hand
    choices: list[Hold] | list[Action]
    pays: Paytable | None = None
    """What holds were valued by, if not by the hands that they beat."""


def advice_on(ruleset: Ruleset, text: str, pays: Paytable | None, watch: Watch) -> Advice:
    betting = betting_of(ruleset, [DRAW, MACHINE, DEALER], "draw, and no choice to play or fold")
    cards, _ = read_known_hand(ruleset, text, "")
    if len(cards) != ruleset.size:
        found = counted(len(cards), "card")
        raise InputError(f"hand: {quoted(text)}: {found}; expected the {ruleset.size} dealt")
    hand = Hand(ruleset, cards)
    if betting == DEALER:
        if pays is not None:
            raise InputError(
                f"--pays doesn't bear on playing or folding in {ruleset.name}; expected it with"
                " solve odds, or in a game with a draw"
            )
        return Advice(hand, Dealer(ruleset, ruleset.bonus, watch).ranked(cards))
    if pays is None and betting == MACHINE:
        pays = ruleset.pays
    return Advice(hand, Holds(ruleset, census_of(ruleset, watch), pays).ranked(cards), pays)
