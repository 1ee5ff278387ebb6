"""A table whose cards are all known."""

from typing import NamedTuple, cast

from handrank.engine.tally import Tally
from handrank.rules.deck import Cards
from handrank.rules.hand import Hand, strength_of
from handrank.rules.layouts import Table
from handrank.rules.ruleset import Ruleset


class Showdown(NamedTuple):
    table: Table
    hands: tuple[Hand, ...]
    places: tuple[int, ...]
    """One more than the number of better hands."""

    @property
    def winners(self) -> list[int]:
        return [index for index, place in enumerate(self.places) if place == 1]

    def tally(self, deals: int) -> Tally:
        """The result of dealing it this many times."""
        winners = self.winners
        return Tally(deals, deals, {(index, len(winners)): deals for index in winners})


def show_down(ruleset: Ruleset, table: Table) -> Showdown:
    hands = [Hand(ruleset, cast(Cards, player.cards + table.board)) for player in table.players]
    strengths = list(map(strength_of, hands))
    place_of = {each: len(hands) - weaker for weaker, each in enumerate(sorted(strengths))}
    return Showdown(table, tuple(hands), tuple(map(place_of.__getitem__, strengths)))


def wins_bet(ruleset: Ruleset, hand: Hand) -> bool | None:
    """Whether a lone hand wins its bet; None in a game that has no such bet."""
    if ruleset.wins_from is None:
        return None
    rung, _ = strength_of(hand)
    return rung >= ruleset.ladder.index(ruleset.wins_from)
