"""The kind of bet that a game states. No other code asks which it has."""

from handrank.casino.against_dealer import DealerBet
from handrank.casino.bet import Bet
from handrank.casino.heads_up import DrawBet
from handrank.casino.lone_hand import LoneBet
from handrank.casino.machine import MachineBet
from handrank.rules.faults import fault
from handrank.rules.game import Game, cached_in_game

_BY_NAME: dict[str, type[Bet]] = {
    "draw": DrawBet,
    "machine": MachineBet,
    "dealer": DealerBet,
    "lone": LoneBet,
}


@cached_in_game()
def bet_of(game: Game) -> Bet | None:
    """A game with seats has none.

    A bet is checked only here, so an inherited one that no longer fits harms no other job.
    """
    if (name := game.ruleset.betting) not in ("", *_BY_NAME):
        expected = f"one of {', '.join(_BY_NAME)}"
        raise fault(game.ruleset, f"betting is {name!r:.60}; expected {expected}")
    return _BY_NAME[name](game) if name and not game.hole else None


def has_draw(game: Game) -> bool:
    """Whether it states a bet with a draw. This doesn't check the bet."""
    kinds = (kind for name, kind in _BY_NAME.items() if name == game.ruleset.betting)
    return not game.hole and any(kind.has_draw for kind in kinds)
