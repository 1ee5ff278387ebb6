"""What there is to judge, once it has been read: bids, a table, or matchups."""

from collections.abc import Container
from typing import NamedTuple

from handrank.cards.deck import Cards

UNKNOWN = "?"

Written = tuple[int | str, ...]
"""Cards of which some may be unknown: `?` is a card of its own, `?3` the same one everywhere."""


class Bid(NamedTuple):
    cards: Cards
    amount: int


class Bids(NamedTuple):
    bids: list[Bid]


Combination = tuple[int, ...]
"""The two cards of one hand of a range, the higher first."""


class Range(NamedTuple):
    """It keeps only its terms, so that a file of many wide ranges takes little memory."""

    text: str
    terms: tuple[tuple[tuple[Combination, ...], float], ...]
    """Each term's combinations and weight. A later term overrides an earlier one."""
    notes: tuple[str, ...] = ()

    @property
    def weights(self) -> dict[Combination, float]:
        """No weight is 0."""
        weights: dict[Combination, float] = {}
        for combinations, weight in self.terms:
            weights |= dict.fromkeys(combinations, weight)
        return weights if all(weights.values()) else {c: w for c, w in weights.items() if w}

    def without(self, cards: Container[object]) -> dict[Combination, float]:
        """The weights of the combinations that have none of these cards, in order."""
        weights = self.weights
        return {c: weights[c] for c in sorted(weights) if c[0] not in cards and c[1] not in cards}


class Player(NamedTuple):
    name: str
    cards: Written
    range: Range | None = None
    """What its cards, which are unknown, come from."""


class Table(NamedTuple):
    """One legal deal. With seats, the board is full, if only of unknown cards; else it is empty."""

    players: tuple[Player, ...]
    board: Written = ()
    dead: Cards = ()
    line: int = 0
    """Where it was read, if it is a matchup."""

    @property
    def names(self) -> list[str]:
        """What to call each player: `Hand 2`, for want of a name."""
        return [player.name or f"Hand {number}" for number, player in enumerate(self.players, 1)]

    @property
    def known(self) -> bool:
        hands = (self.board, *(player.cards for player in self.players))
        return all(map(all_known, hands))


class Matchups(NamedTuple):
    tables: list[Table]

    @property
    def known(self) -> bool:
        return all(table.known for table in self.tables)


Layout = Bids | Table | Matchups


def all_known(cards: Written) -> bool:
    return str not in map(type, cards)
