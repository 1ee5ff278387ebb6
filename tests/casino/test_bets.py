"""The typed bet that a ruleset's attributes are compiled to."""

import subprocess
import sys
from dataclasses import FrozenInstanceError

import pytest

import handrank
from handrank import FOLD, PAIR, InputError, registry
from handrank.rules.bets import DrawBet, LoneBet, MachineBet, TableBet


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("draw", DrawBet),
        ("jacks-or-better", MachineBet),
        ("threecard-lab", LoneBet),
        ("threecard", TableBet),
        ("ultimate-holdem", TableBet),
    ],
)
def test_each_betting_compiles_to_a_frozen_value(name, kind):
    game = registry.find(name)
    assert type(game.bet) is game.bet_kind is kind
    with pytest.raises(FrozenInstanceError):
        game.bet.pays = ()


@pytest.mark.parametrize("name", ["camel", "holdem"])
def test_a_game_may_have_no_bet(name):
    game = registry.find(name)
    assert (game.bet, game.bet_kind) == (None, None)


def test_dealer_is_short_for_a_table_game():
    class Short(handrank.Threecard):
        ranks = "9TJQKA"
        dealer_needs = "KQ"
        dealer_shows = 1
        raise_size = 2
        raise_pays = (6, 3)

    class InFull(Short):
        betting = "table"
        decisions = (0,)

        def bets_allowed(self, seen, bets):
            return FOLD, 2

        def gain(self, ending):
            bonus = ending.payout(0, (5, 4, 1))
            if not ending.dealer_qualifies:
                return bonus + 1
            if ending.result > 0:
                return bonus + 1 + 2 * ending.payout(1, (6, 3))
            return bonus + 3 * ending.result

    short = handrank.edge(Short)
    in_full = handrank.edge(InFull)
    for figure in "edge", "variance", "average_bet", "deals", "weakest":
        assert getattr(short, figure) == getattr(in_full, figure)


def test_a_faulty_bet_harms_only_the_jobs_that_need_it():
    class Shorter(handrank.Threecard):
        ladder = (handrank.HIGH_CARD, PAIR, handrank.TRIPS)

    assert handrank.odds(Shorter, pays=(30, 1)).edge == pytest.approx(13000 / 22100)
    assert handrank.advise(Shorter, "As Ad 2c", against="Kc Kd 3h").choices[0].value == 1
    with pytest.raises(InputError, match="pays: this paytable has 5 payouts"):
        handrank.edge(Shorter)


def test_a_machine_that_cannot_be_played_still_gives_advice_by_its_paytable():
    class Dice(handrank.Ruleset):
        ranks = "123456"
        suits = ""
        size = 2
        ladder = (handrank.HIGH_CARD, PAIR)
        betting = "machine"
        pays = (6,)

    assert handrank.advise(Dice, "33").choices[0].value == 6
    with pytest.raises(InputError, match="its deck never runs out"):
        handrank.edge(Dice)


def test_judging_a_hand_compiles_no_bet():
    program = (
        "import sys, handrank; handrank.evaluate('threecard', 'As Ad 2c');"
        " sys.exit('handrank.rules.bets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
