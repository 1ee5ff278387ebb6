"""Dealing, playing and paying one round of a table game."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import floor
from typing import NamedTuple

from more_itertools import take

from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.session import YOU, Bettor, Chips, Dealt, Moved, Settled, show
from handrank.casino.table_games.rounds import Option, Round, qualifies
from handrank.rules.endings import Bets
from handrank.rules.hand import Hand, strength_of

THE_DEALER = "The dealer"


class House(NamedTuple):
    round: Round
    actions: Callable[[Bets], dict[str, Option]]
    """The options after some bets, by what the player types."""
    advise: Callable[[Cards, Cards, Bets, Cards], Advice]


def play_out(house: House, deck: Iterator[int], chips: Chips, player: Bettor, ante: int) -> Cards:
    """Plays and settles the round. Returns the player's cards."""
    game, rules, bets = house.round.game, house.round, tuple[int, ...]()
    hand = take(game.dealt_size, deck)
    dealers, board = take(len(hand) * rules.has_dealer, deck), take(game.board, deck)
    if board:
        player.watch(Dealt(YOU, hand))
    else:
        show(player, YOU, game, hand)
    if shown := dealers[: rules.dealer_shows]:
        player.watch(Moved(THE_DEALER, f"shows {game.deck.write(shown)}"))
    for seen in rules.decisions:
        (action, *others) = actions = house.actions(bets)
        if seen > 0 and (others or seen == len(board)):
            player.watch(Dealt("Board", board[:seen]))
        if others:
            advice = partial(house.advise, hand, board[:seen], bets, shown)
            action = player.choose(list(actions), advice)
        if (bet := actions[action]) is None:
            _pay(chips, player, ante, rules.staked(bets), rules.losses(bets))
            return hand
        chips.stake(ante * bet)
        bets += (bet,)
    if rules.decisions[-1] < len(board):
        player.watch(Dealt("Board", board))
    ours = show(player, YOU, game, hand, board) if board else Hand(game, hand)
    theirs = show(player, THE_DEALER, game, dealers, board) if dealers else ours
    if not (qualified := not dealers or qualifies(game, rules.dealer_needs, theirs)):
        player.watch(Moved(THE_DEALER, "doesn't qualify"))
    result = (ours > theirs) - (ours < theirs)
    gains = rules.gains(bets, strength_of(ours)[0], qualified, result)
    _pay(chips, player, ante, rules.staked(bets), gains)
    return hand


def _pay(chips: Chips, player: Bettor, ante: int, staked: int, gains: Mapping[str, float]) -> None:
    """As in a casino, the house keeps any fraction of a chip."""
    amounts = {name: floor(round(ante * gain, 6)) for name, gain in gains.items()}
    total = max(sum(amounts.values()), -ante * staked)
    chips.share(ante * staked + total, -total)
    for name, amount in amounts.items():
        player.watch(Settled(name[:1].upper() + name[1:], amount))
