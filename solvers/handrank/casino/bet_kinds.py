"""The house that runs each kind of bet. No other code asks which kind a game has."""

from typing import Any

from handrank.casino.against_dealer import AgainstDealer
from handrank.casino.heads_up import HeadsUp
from handrank.casino.house import House
from handrank.casino.lone_hand import LoneHand
from handrank.casino.machine import Machine
from handrank.rules.bets import DealerBet, DrawBet, LoneBet, MachineBet
from handrank.rules.game import Game, cached_in_game

_HOUSES: dict[type, Any] = {
    DrawBet: HeadsUp,
    MachineBet: Machine,
    DealerBet: AgainstDealer,
    LoneBet: LoneHand,
}


@cached_in_game()
def house_of(game: Game) -> House[Any] | None:
    return _HOUSES[type(game.bet)](game, game.bet) if game.bet else None
