"""A table whose cards are all known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from handrank.cards.deck import Cards
from handrank.deals import MANY_HANDS, Packed, Player, Spot, each_form
from handrank.engine.tally import Tally
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.game import Game
from handrank.rules.hand import Hand, strength_of, tiebreak_of
from handrank.rules.pots import Claim, claims, share
from handrank.showing.records import Record

if TYPE_CHECKING:
    from handrank.judging.showdown.alike_hands import AlikeHands
    from handrank.lookup.multisets import Array


@dataclass(frozen=True, kw_only=True, repr=False)
class PlacedHand(Record):
    """A hand at a table. It has a `category` if its cards are known, and a `place` if all are."""

    name: str
    cards: tuple[str, ...]
    category: str | None = None
    score: int | None = None
    points: dict[str, int] | None = None
    """In a game with points, their sum, and what it gets for each."""
    best: tuple[str, ...] | None = None
    place: int | None = None
    """One more than the number of better hands."""
    tiebreak: str | None = None
    """What orders it within its category. It is given only with `explain`."""
    low: tuple[str, ...] | None = None
    """In a split-pot game, the cards of its low. With no low it is empty, and null in JSON."""

    def _entries(self) -> dict[str, Any]:
        return Record._entries(self) | ({"low": None} if self.low == () else {})


class Showdown(NamedTuple):
    game: Game
    table: Spot
    hands: Sequence[Hand]
    places: Sequence[int]
    """One more than the number of better hands. In a split pot, a larger share is better."""
    split: dict[int, Claim] | None = None
    """Each winner's claim, in a split-pot game."""
    alike: "AlikeHands | None" = None
    """The same as `hands`, if they were judged through arrays."""

    @property
    def winners(self) -> list[int]:
        """The indexes of the hands with a share of the pot."""
        return list(self.split or (index for index, place in enumerate(self.places) if place == 1))

    def about_hand(self, index: int, explain: bool) -> dict[str, Any]:
        """The fields of its `PlacedHand`, other than its name and cards."""
        hand = self.hands[index]
        return about_known(hand) | {
            "place": self.places[index],
            "tiebreak": tiebreak_of(hand) if explain else None,
            "low": (low.best if (low := hand.low) else ()) if self.game.second_half else None,
        }

    def strengths(self) -> list[list[Strength]]:
        """Returns every hand's, for each half of the pot."""
        return _strengths(self.game, self.hands)

    def tally(self, deals: int) -> Tally:
        """The result of dealing it this many times."""
        winners = self.winners
        won = self.split or dict.fromkeys(winners, (len(winners),))
        return Tally(deals, deals, dict.fromkeys(won.items(), deals))


def about_known(hand: Hand) -> dict[str, Any]:
    """The fields of a `PlacedHand` that depend only on its own cards and the board."""
    return {
        "category": hand.category,
        "score": hand.score,
        "points": hand.points,
        "best": hand.best,
    }


def show_down(game: Game, table: Spot) -> Showdown:
    players, board = table.players, table.board
    if len(players) >= MANY_HANDS and not (game.second_half or board) and _have_one_size(players):
        from handrank.judging.showdown.alike_hands import AlikeHands

        alike = AlikeHands(game, _array_of(players))
        return Showdown(game, table, alike, alike.places(), alike=alike)
    return ranked(
        game, table, [Hand(game, cast(Cards, it.cards + board), len(board)) for it in players]
    )


def ranked(game: Game, table: Spot, hands: Sequence[Hand]) -> Showdown:
    """`hands` are the table's."""
    (strengths, *lows), split = _strengths(game, hands), None
    keys: list[Any] = strengths
    if game.second_half:
        split = claims([strengths, *lows])
        keys = [(share(split[i]),) if i in split else (0, high) for i, high in enumerate(strengths)]
    place_of = {key: len(hands) - weaker for weaker, key in enumerate(sorted(keys))}
    return Showdown(game, table, tuple(hands), tuple(map(place_of.__getitem__, keys)), split)


def _strengths(game: Game, hands: Sequence[Hand]) -> list[list[Strength]]:
    halves = [list(map(strength_of, hands))]
    if game.second_half:
        halves.append([strength_of(low) if (low := hand.low) else NOTHING for hand in hands])
    return halves


def _have_one_size(players: Sequence[Player]) -> bool:
    return len({len(player.cards) for player in each_form(players)}) == 1


def _array_of(players: Sequence[Player]) -> "Array":
    import numpy as np

    if isinstance(players, Packed):
        return players.cards
    return np.array([player.cards for player in players], np.uint8)


def wins_bet(game: Game, hand: Hand) -> bool | None:
    """Whether a lone hand wins its bet; None in a game that has no such bet."""
    if game.wins_from is None:
        return None
    rung, _ = strength_of(hand)
    return rung >= game.rungs.index(game.wins_from)
