"""A round of each game against the house. `deck` is shuffled, and is dealt from the front."""

from collections.abc import Iterator
from functools import lru_cache

from more_itertools import take

from handrank.casino.advice import Advice
from handrank.casino.dealer import FOLD, PLAY, Dealer, qualifies
from handrank.casino.holds import holds_of
from handrank.casino.odds import bet_on, odds_of
from handrank.casino.table import YOU, Chips, Moved, Player, Settled, drawn, show
from handrank.engine.effort import Effort
from handrank.errors import ignore
from handrank.judging.showdown import wins_bet
from handrank.rules.hand import Hand, strength_of
from handrank.rules.paytables import Paytable, by_rung, listed
from handrank.rules.ruleset import Ruleset

THE_DEALER = "The dealer"


def lone_round(ruleset: Ruleset, deck: Iterator[int], chips: Chips, player: Player) -> None:
    assert ruleset.wins_from
    even_money = [1] * (len(ruleset.ladder) - ruleset.rungs.index(ruleset.wins_from))
    bet = chips.stake(player.bet("Bet", 1, chips.player, lambda: _on_a_bet(ruleset, even_money)))
    hand = show(player, YOU, ruleset, take(ruleset.size, deck))
    _settle(chips, player, "Bet", bet, 1 if wins_bet(ruleset, hand) else -1)


def machine_round(ruleset: Ruleset, deck: Iterator[int], chips: Chips, player: Player) -> None:
    pays = tuple(ruleset.pays)
    terms = f"Whatever the bet, it pays for one: {listed(ruleset, pays)}."
    bet = chips.stake(player.bet("Bet", 1, chips.player, lambda: terms))
    cards = take(ruleset.size, deck)
    dealt = show(player, YOU, ruleset, cards)
    held = player.hold(cards, lambda: Advice(dealt, holds_of(ruleset, pays).ranked(cards), pays))
    hand = show(player, YOU, ruleset, drawn(cards, held, deck))
    _settle(chips, player, "Bet", bet, _payout(ruleset, pays, hand, otherwise=0) - 1)


def dealer_round(ruleset: Ruleset, deck: Iterator[int], chips: Chips, player: Player) -> None:
    """The side bet is on the player's hand alone, so it stands even after a fold."""

    def on_the_ante() -> str:
        edge = _dealer(ruleset).edge().edge
        return f"At best play, the house's edge is {edge:.2%} of the ante."

    ante = chips.stake(player.bet("Ante", 1, chips.player // 2, on_the_ante))
    side_bet, side, spare = _side_bet(ruleset), 0, chips.player - ante
    if ruleset.pays and spare:
        side = chips.stake(player.bet(side_bet, 0, spare, lambda: _on_a_bet(ruleset, ruleset.pays)))
    cards, dealers = take(ruleset.size, deck), take(ruleset.size, deck)
    hand = show(player, YOU, ruleset, cards)
    actions = [f"{PLAY} {ante:,}", FOLD]
    if player.choose(actions, lambda: Advice(hand, _dealer(ruleset).ranked(cards))) == FOLD:
        _settle(chips, player, "Ante", ante, -1)
    else:
        chips.stake(ante)
        other = show(player, THE_DEALER, ruleset, dealers)
        ante_pays = play_pays = (hand > other) - (hand < other)
        if not qualifies(ruleset, other):
            player.watch(Moved(THE_DEALER, "doesn't qualify"))
            ante_pays, play_pays = 1, 0
        _settle(chips, player, "Ante", ante, ante_pays)
        _settle(chips, player, "Play", ante, play_pays)
        if bonus := ante * _payout(ruleset, ruleset.bonus, hand, otherwise=0):
            chips.share(bonus, -bonus)
            player.watch(Settled("Ante bonus", bonus))
    if side:
        _settle(chips, player, side_bet, side, _payout(ruleset, ruleset.pays, hand, otherwise=-1))


def _side_bet(ruleset: Ruleset) -> str:
    """It is named for the weakest category that it pays: Pair Plus."""
    return f"{ruleset.rungs[-len(ruleset.pays)].name.capitalize()} Plus"


def _settle(chips: Chips, player: Player, bet: str, stake: int, to_one: int) -> None:
    chips.share(stake + stake * to_one, -stake * to_one)
    player.watch(Settled(bet, stake * to_one))


def _payout(ruleset: Ruleset, pays: Paytable, hand: Hand, otherwise: int) -> int:
    rung, _ = strength_of(hand)
    return int(by_rung(ruleset, pays, otherwise)[rung])


def _on_a_bet(ruleset: Ruleset, pays: Paytable) -> str:
    edge = bet_on(ruleset, odds_of(ruleset, Effort(), ignore), pays).edge
    return f"It pays, to one: {listed(ruleset, pays)}. The house's edge is {edge:.2%}."


@lru_cache(maxsize=4)
def _dealer(ruleset: Ruleset) -> Dealer:
    return Dealer(ruleset, ruleset.bonus)
