"""The choices that a hand has, best first."""

from dataclasses import dataclass
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.casino.holds import holds_of
from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Decision(Result[None]):
    """One choice and its value: an `action` (`play` or `fold`), or the cards to `hold`."""

    action: str | None = None
    hold: tuple[str, ...] | None = None
    value: float


class Valuation(NamedTuple):
    hand: Hand
    pays: Paytable | None
    """The paytable that valued the holds. If None, a hold is valued by the hands it beats."""


@dataclass(frozen=True, slots=True, repr=False)
class Advice(Result[Valuation]):
    choices: tuple[Decision, ...]


def advice_on_holds(game: Game, cards: Cards, pays: Paytable | None) -> Advice:
    holds = holds_of(game, None if pays is None else tuple(pays)).ranked(cards)
    choices = (Decision(hold=game.deck.spell(held), value=value) for held, value in holds)
    return Advice(tuple(choices))._with(Valuation(Hand(game, cards), pays))
