"""The ways to hold a hand."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from more_itertools import take, unique_everseen

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, Player, Spot
from handrank.errors import InputError, counted
from handrank.rules.game import Game, Places, discard_limit

MAX_HOLDS = 5000


class Hold(NamedTuple):
    places: Places
    """Which of the cards are held."""
    cards: Cards
    table: Spot
    """What is left to deal. The hand is its first player, and the discards are dead."""


def holds_of(game: Game, holding: HandToPlay) -> list[Hold]:
    """Those that keep more cards go first."""
    cards, board, opponent, is_seat = holding

    def hold(places: Places) -> Hold:
        held = tuple([cards[place] for place in places])
        discards = [card for place, card in enumerate(cards) if place not in places]
        # A new card takes the place of a discard.
        drawn = tuple([card if place in places else UNKNOWN for place, card in enumerate(cards)])
        players = Player("", held if is_seat else drawn), *filter(None, [opponent])
        return Hold(places, held, Spot(players, board, () if game.deck.endless else discards))

    def kind_of(places: Places) -> object:
        """Holds that differ only in which copy of a card they keep are one."""
        held = [cards[place] for place in places]
        return places if game.ordered else tuple(sorted(held))

    found = take(MAX_HOLDS + 1, unique_everseen(_every_hold(game, holding), kind_of))
    if len(found) > MAX_HOLDS:
        raise InputError(
            f"there are too many ways to hold {counted(len(cards), 'card')}; expected at most"
            f" {MAX_HOLDS:,} ways. Give fewer cards, or state most_discards in the ruleset"
        )
    return list(map(hold, found))


def _every_hold(game: Game, holding: HandToPlay) -> Iterator[Places]:
    dealt, most = len(holding.cards), discard_limit(game, len(holding.cards))
    if not game.deck.endless:
        others = len(holding.opponent.cards) if holding.opponent else 0
        most = min(most, len(game.deck.cards) - dealt - others)
    sizes = [game.dealt_size] if holding.is_seat else range(dealt, dealt - most - 1, -1)
    for size in sizes:
        yield from sorted(combinations(range(dealt), size), key=lambda places: places[::-1])
