"""The choices that a hand has, best first."""

from dataclasses import dataclass
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.casino.holds import holds_of
from handrank.results import Result
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable, by_name, listed


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Decision(Result[None]):
    """One choice and its value: an `action` (`play` or `fold`), or the cards to `hold`."""

    action: str | None = None
    hold: tuple[str, ...] | None = None
    value: float


class Valuation(NamedTuple):
    hand: Hand
    paytables: list[str]
    """A sentence on each paytable that the values rest on."""


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advice(Result[Valuation]):
    pays: dict[str, float] | None
    """The paytable of the holds, or of a raise. Without one, a hold is worth the hands it beats."""
    choices: tuple[Decision, ...]


def advice_on_holds(game: Game, cards: Cards, pays: Paytable | None) -> Advice:
    holds = holds_of(game, None if pays is None else tuple(pays)).ranked(cards)
    choices = (Decision(hold=game.deck.spell(held), value=value) for held, value in holds)
    valuation = Valuation(Hand(game, cards), [] if pays is None else [for_one(game, pays)])
    named = None if pays is None else by_name(game, pays)
    return Advice(pays=named, choices=tuple(choices))._with(valuation)


def for_one(game: Game, pays: Paytable) -> str:
    return f"It pays, for one: {listed(game, pays)}."
