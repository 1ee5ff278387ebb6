from itertools import islice
from random import Random

import parametrize_from_file as pff
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrank import Draw, JacksOrBetter, registry
from handrank.api.betting import sit_down
from handrank.casino.bet_kinds import casino_game_of
from handrank.casino.session import BetSettled, Chips, OpponentMoved
from handrank.reading.answers import read_action, read_amount, read_hold


class SmallDraw(Draw):
    """It has just the cards that a round may take."""

    ranks = "TJQKA"


class SmallMachine(JacksOrBetter):
    ranks = "9TJQKA"


class Scripted:
    def __init__(self, ruleset, answers):
        self.ruleset, self.answers, self.events = ruleset, answers.split(), []

    def bet(self, name, least, most, advice):
        return read_amount(self.answers.pop(0), least, most)

    def choose(self, actions, advice):
        return read_action(self.answers.pop(0), actions)

    def hold(self, cards, advice):
        return read_hold(self.ruleset, self.answers.pop(0), cards)

    def watch(self, event):
        self.events.append(event)


class Reckless:
    """Does anything legal, and looks at the chips each time."""

    def __init__(self, random, chips):
        self.random, self.chips, self.told = random, chips, 0
        self.total, self.has_house = chips.player + chips.opponent, not chips.opponent

    def bet(self, name, least, most, advice):
        return self.random.choice([least, most, self.random.randint(least, most)])

    def choose(self, actions, advice):
        self.watch(None)
        return self.random.choice([*actions, actions[-1]])

    def hold(self, cards, advice):
        return self.random.sample(cards, self.random.randint(0, len(cards)))

    def watch(self, event):
        chips = self.chips
        assert chips.player + chips.opponent + chips.pot == self.total
        assert min(chips.player, chips.pot, 0 if self.has_house else chips.opponent) >= 0
        self.told += event.gain if isinstance(event, BetSettled) else 0


def played(name, cards, answers, chips):
    ruleset = registry.find(name)
    player, deck = Scripted(ruleset, answers), map(ruleset.deck.codes.get, cards.split())
    casino_game_of(ruleset).play_round(deck, chips, player, number=1)
    assert (player.answers, chips.pot) == ([], 0)
    return [
        event.move
        for event in player.events
        if isinstance(event, OpponentMoved) and "has" not in event.move
    ]


@pff.parametrize(schema=pff.defaults(stack="100", moves=""))
def test_a_round(name, cards, answers, stack, gain, moves):
    chips = Chips(int(stack), 100)
    assert ", ".join(played(name, cards, answers, chips)) == moves
    assert (chips.player, chips.opponent) == (int(stack) + int(gain), 100 - int(gain))


def test_the_computer_never_sees_the_players_cards():
    its, rest = "Kd Kc 9h 5s 2d", "Ks 7c 3c"
    moves = [
        played("draw", f"{yours} {its} {rest}", "bet all bet call", Chips(100, 100))
        for yours in ("Ah Kh Qh Jh Th", "7d 5c 4h 3s 2c")
    ]
    assert moves[0] == moves[1] == ["calls 2", "draws 3 cards", "raises 4"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        "threecard",
        "threecard-lab",
        SmallMachine,
        SmallDraw,
        "let-it-ride",
        "ultimate-holdem",
        "crazy-four",
        "four-card-poker",
    ],
)
@given(stack=st.integers(1, 40), seed=st.integers(0, 2**32))
def test_no_chip_is_made_or_lost(game, stack, seed):
    casino_game, chips, _ = sit_down(game, stack, seed)
    player = Reckless(Random(seed), chips)
    for _ in islice(casino_game.rounds(chips, player, seed), 12):
        assert (chips.pot, chips.player) == (0, stack + player.told)
    player.watch(None)
    assert (chips.pot, chips.player) == (0, stack + player.told)
