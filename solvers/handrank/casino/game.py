"""Round after round, until someone can't go on."""

from collections.abc import Iterator
from itertools import count
from random import Random

from handrank.casino.betting import DEALER, DRAW, EVERY_BETTING, LONE, MACHINE, betting_of
from handrank.casino.heads_up import ANTE, BIG_BET, SMALL_BET, THE_COMPUTER, heads_up_round
from handrank.casino.house_games import dealer_round, lone_round, machine_round
from handrank.casino.table import Chips, Moved, Player
from handrank.engine.census import census_of
from handrank.engine.effort import Watch, whole_number
from handrank.errors import counted
from handrank.rules.deck import RANK_NAMES
from handrank.rules.paytables import listed
from handrank.rules.ruleset import Ruleset

MAX_CHIPS = 10**12
_HOUSE_ROUNDS = {DEALER: dealer_round, LONE: lone_round, MACHINE: machine_round}


def sit_down(ruleset: Ruleset, stack: int, watch: Watch) -> Chips:
    """The computer has as many chips as the player. It learns the game now, to be quick later."""
    betting = betting_of(ruleset, EVERY_BETTING, "bets")
    whole_number("--chips", stack, 1, MAX_CHIPS)
    if betting == DRAW:
        census_of(ruleset, watch)
    return Chips(stack, stack if betting == DRAW else 0)


def terms_of(ruleset: Ruleset) -> str:
    """What a player should know before the first bet."""
    if ruleset.betting == DRAW:
        return f"The ante is {ANTE}. Bets are {SMALL_BET} before the draw, and {BIG_BET} after it."
    if ruleset.betting == MACHINE:
        return f"It pays, for one: {listed(ruleset, ruleset.pays)}."
    if ruleset.betting == LONE and ruleset.wins_from:
        return f"A bet wins even money with {ruleset.wins_from.name} or better."
    ranks = "-".join(RANK_NAMES[label] for label in ruleset.dealer_needs)
    needs = f"with {ranks} {'low' if ruleset.lowest_wins else 'high'}" if ranks else "always"
    bonus = listed(ruleset, ruleset.bonus)
    return (
        f"To play costs the ante again. The dealer qualifies {needs}. Ante bonus, to one: {bonus}."
    )


def rounds(ruleset: Ruleset, chips: Chips, player: Player, seed: int) -> Iterator[int]:
    """Gives each round's number just before playing it. No answer changes a later shuffle."""
    random, heads_up = Random(seed), ruleset.betting == DRAW
    least = 2 if ruleset.betting == DEALER else 1  # An ante needs as much again behind it.
    for number in count(1):
        if chips.player < least or (heads_up and not chips.opponent):
            return
        yield number
        deck = iter(random.sample(ruleset.deck.cards, len(ruleset.deck.cards)))
        if heads_up:
            player.watch(Moved(THE_COMPUTER, f"has {counted(chips.opponent, 'chip')}"))
            heads_up_round(ruleset, deck, chips, player, player_first=number % 2 == 1)
        else:
            _HOUSE_ROUNDS[ruleset.betting](ruleset, deck, chips, player)
