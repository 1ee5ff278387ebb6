"""A *showdown*: judging a spot whose cards are all known, and giving each hand its place.

A *spot* is one situation: the players' cards and the board. A split-pot game has a `second_half`,
usually the low. A winner's *claim* says how many hands share each half with it, counting itself:
`(1, 2)` is all of the high and half of the low. A hand's *strength* is its category's number, which
is its *rung*, and then its tiebreak.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.deals import MANY_HANDS, PackedRows, Player, Spot, typical_items
from handrank.engine.tally import Tally
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game
from handrank.rules.hand import Hand, strength_of, tiebreak_text
from handrank.rules.pots import Claim, claims, share
from handrank.showing.records import Record

if TYPE_CHECKING:
    from handrank.judging.showdown.alike_hands import AlikeHands
    from handrank.lookup.multisets import Array


@dataclass(frozen=True, kw_only=True, repr=False)
class PlacedHand(Record):
    """One player's hand. It has a `category` if its cards are known, and a `place` if all are."""

    name: str
    cards: tuple[str, ...]
    category: str | None = None
    score: int | None = None
    """In a game with points, such as cribbage, their sum."""
    points: dict[str, int] | None = None
    """In a game with points, what the hand gets for each kind, by name."""
    best: tuple[str, ...] | None = None
    """The cards that play."""
    place: int | None = None
    """One more than the number of better hands."""
    tiebreak: str | None = None
    """What orders the hand within its category. It is given only with `explain`."""
    low: tuple[str, ...] | None = None
    """In a split-pot game, the cards of the hand's low, or `()` if it has no low. In any other game
    it is None."""

    def _json_items(self) -> dict[str, Any]:
        """Returns the JSON's keys and values.

        A field that is None is left out of JSON. So a hand with no low has `()`, which becomes null
        here.
        """
        items = Record._json_items(self)
        if self.low == ():
            items["low"] = None
        return items


class Showdown(NamedTuple):
    """A spot's hands, judged and placed."""

    game: Game
    spot: Spot
    hands: Sequence[Hand]
    places: Sequence[int]
    """For each hand, one more than the number of better hands. In a split-pot game, the better
    hand is the one with the larger share."""
    split: dict[int, Claim] | None = None
    """In a split-pot game, each winner's claim to the pot, by the winner's index."""
    alike: "AlikeHands | None" = None
    """The same object as `hands`, if there were so many that they were judged in an array."""

    @property
    def winners(self) -> list[int]:
        """The indexes of the hands that get a share of the pot."""
        if self.split:
            return list(self.split)
        return [index for index, place in enumerate(self.places) if place == 1]

    def fields_of_hand(self, index: int, explain: bool) -> dict[str, Any]:
        """Returns the fields of a hand's `PlacedHand`, other than its name and cards."""
        hand = self.hands[index]
        fields = fields_of_known_hand(hand)
        fields["place"] = self.places[index]
        if explain:
            fields["tiebreak"] = tiebreak_text(hand)
        if self.game.second_half:
            low = hand.low
            fields["low"] = low.best if low else ()
        return fields

    def strengths(self) -> list[list[Strength]]:
        """Returns the strengths by half of the pot and hand, from which side pots are settled."""
        return _strengths_by_half(self.game, self.hands)

    def tally(self, deals: int) -> Tally:
        """Returns the tally that dealing these same cards `deals` times would give.

        A tally is what the engine gives for a spot with unknown cards: by hand and claim, how often
        the hand had that claim. With one, a showdown's equities are found in the same way.
        """
        winners = self.winners
        # With no split, each winner's claim is just the number of winners.
        claim_of = self.split or dict.fromkeys(winners, (len(winners),))
        columns = sorted(set(claim_of.values()))
        # The losers share one row, since there may be a million of them.
        counts = [[0] * len(columns)] * len(self.hands)
        for winner, claim in claim_of.items():
            counts[winner] = [deals if column == claim else 0 for column in columns]
        return Tally(deals, deals, columns, counts)


def show_down(game: Game, spot: Spot) -> Showdown:
    """Judges every hand of a spot that has no unknown card."""
    if _is_long_list_of_hands(game, spot):
        from handrank.judging.showdown.alike_hands import AlikeHands

        hands = AlikeHands(game, _cards_as_array(spot.players))
        return Showdown(game, spot, hands, hands.places(), alike=hands)
    board = spot.board
    judged = [Hand(game, cast(Cards, player.cards + board), len(board)) for player in spot.players]
    return place_hands(game, spot, judged)


def place_hands(game: Game, spot: Spot, hands: Sequence[Hand]) -> Showdown:
    """Returns the showdown of a spot whose hands have been judged already."""
    halves = _strengths_by_half(game, hands)
    split = None
    sort_keys: list[Any] = halves[0]
    if game.second_half:
        split = claims(halves)
        # The winners are placed by their shares of the pot. The others have a share of 0, and are
        # placed by their high hands.
        sort_keys = [
            (share(split[index]),) if index in split else (0, high)
            for index, high in enumerate(halves[0])
        ]
    # Of equal keys, the last in sorted order sets the place that they all get.
    place_of = {key: len(hands) - position for position, key in enumerate(sorted(sort_keys))}
    places = tuple([place_of[key] for key in sort_keys])
    return Showdown(game, spot, tuple(hands), places, split)


def fields_of_known_hand(hand: Hand) -> dict[str, Any]:
    """Returns the fields of a `PlacedHand` that depend only on its own cards and the board."""
    return {
        "category": hand.category,
        "score": hand.score,
        "points": hand.points,
        "best": hand.best,
    }


def wins_lone_bet(game: Game, hand: Hand) -> bool | None:
    """Whether a hand with no rival is good enough to win; None if the game has no such bet.

    `game.wins_from` is the weakest category that wins.
    """
    if game.wins_from is None:
        return None
    rung, _ = strength_of(hand)
    return rung >= game.rungs.index(game.wins_from)


def _strengths_by_half(game: Game, hands: Sequence[Hand]) -> list[list[Strength]]:
    """Returns the strengths by half of the pot and hand. A hand with no low has `NOTHING` there."""
    halves = [list(map(strength_of, hands))]
    if game.second_half:
        lows = [hand.low for hand in hands]
        halves.append([strength_of(low) if low else NOTHING for low in lows])
    return halves


def _is_long_list_of_hands(game: Game, spot: Spot) -> bool:
    """Whether a spot has enough hands to be worth judging in an array, and is simple enough.

    The hands must be of one size, with no board and no split pot.
    """
    if len(spot.players) < MANY_HANDS or spot.board or game.second_half:
        return False
    # If the players are packed in an array, `typical_items` spares looking at more than the first.
    return len({len(player.cards) for player in typical_items(spot.players)}) == 1


def _cards_as_array(players: Sequence[Player]) -> "Array":
    """Returns a row of cards for each player. Those from a long file are in an array already."""
    import numpy as np

    if isinstance(players, PackedRows):
        return players.cards
    return np.array([player.cards for player in players], np.uint8)
