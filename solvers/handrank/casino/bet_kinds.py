"""The kind of bet that a game states. No other code asks which it has."""

from handrank.casino.bet import Bet
from handrank.casino.machines.machine import MachineBet
from handrank.casino.play.heads_up import DrawBet
from handrank.casino.play.lone_hand import LoneBet
from handrank.casino.table_games.against_dealer import DealerBet
from handrank.casino.table_games.table_game import TableBet
from handrank.rules.betting_terms import kind_of_bet
from handrank.rules.faults import fault
from handrank.rules.game import Game, kept_in_game

_BY_NAME: dict[str, type[Bet]] = {
    "draw": DrawBet,
    "machine": MachineBet,
    "dealer": DealerBet,
    "lone": LoneBet,
    "table": TableBet,
}


@kept_in_game
def bet_of(game: Game) -> Bet | None:
    """A bet is checked only here, so an inherited one that no longer fits harms no other job."""
    if (name := game.ruleset.betting) not in ("", *_BY_NAME):
        expected = f"one of {', '.join(_BY_NAME)}"
        raise fault(game.ruleset, f"betting is {name!r:.60}; expected {expected}")
    return _BY_NAME[name](game) if states(game, Bet) else None


def states(game: Game, *kinds: type[Bet]) -> bool:
    """Whether the game states a bet of one of these kinds. This doesn't check the bet."""
    stated = kind_of_bet(game.ruleset)
    return any(name == stated and issubclass(kind, kinds) for name, kind in _BY_NAME.items())


def has_draw(game: Game) -> bool:
    return states(game, DrawBet, MachineBet)
