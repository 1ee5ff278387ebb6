"""A table whose cards are all known."""

from typing import Any, NamedTuple, cast

from handrank.engine.tally import Tally
from handrank.rules.deck import Cards
from handrank.rules.evaluator import NOTHING
from handrank.rules.hand import Hand, strength_of
from handrank.rules.layouts import Table
from handrank.rules.pots import Claim, claims, share
from handrank.rules.ruleset import Ruleset


class Showdown(NamedTuple):
    table: Table
    hands: tuple[Hand, ...]
    places: tuple[int, ...]
    """One more than the number of better hands; in a split pot, first by their shares."""
    split: dict[int, Claim] | None = None
    """The claims, in a split-pot game."""

    @property
    def winners(self) -> list[int]:
        """Those with a share of the pot."""
        return list(self.split or (index for index, place in enumerate(self.places) if place == 1))

    def tally(self, deals: int) -> Tally:
        """The result of dealing it this many times."""
        winners = self.winners
        won = self.split or dict.fromkeys(winners, (len(winners), len(winners)))
        return Tally(deals, deals, dict.fromkeys(won.items(), deals))


def show_down(ruleset: Ruleset, table: Table) -> Showdown:
    held = [cast(Cards, player.cards + table.board) for player in table.players]
    hands = [Hand(ruleset, cards, len(table.board)) for cards in held]
    strengths, split = list(map(strength_of, hands)), None
    keys: list[Any] = strengths
    if ruleset.split_with:
        lows = [strength_of(low) if (low := hand.low) else NOTHING for hand in hands]
        split = claims([strengths, lows])
        keys = [(share(split[i]),) if i in split else (0, high) for i, high in enumerate(strengths)]
    place_of = {key: len(hands) - weaker for weaker, key in enumerate(sorted(keys))}
    return Showdown(table, tuple(hands), tuple(map(place_of.__getitem__, keys)), split)


def wins_bet(ruleset: Ruleset, hand: Hand) -> bool | None:
    """Whether a lone hand wins its bet; None in a game that has no such bet."""
    if ruleset.wins_from is None:
        return None
    rung, _ = strength_of(hand)
    return rung >= ruleset.rungs.index(ruleset.wins_from)
