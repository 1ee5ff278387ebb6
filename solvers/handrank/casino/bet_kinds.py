"""The kind of bet that a game states. No other code asks which it has."""

from handrank.casino.against_dealer import DealerBet
from handrank.casino.bet import Bet
from handrank.casino.heads_up import DrawBet
from handrank.casino.lone_hand import LoneBet
from handrank.casino.machine import MachineBet
from handrank.casino.table_game import TableBet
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
    """Whether it states a bet of one of these kinds. This doesn't check the bet.

    A game with seats can be only a table game.
    """
    stated = (kind for name, kind in _BY_NAME.items() if name == game.ruleset.betting)
    return any(issubclass(it, kinds) and (it is TableBet or not game.hole) for it in stated)


def has_draw(game: Game) -> bool:
    return states(game, DrawBet, MachineBet)
