"""What there is to judge, once it has been read: bids, a table, or matchups."""

from collections import Counter
from collections.abc import Iterable
from math import comb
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
    """A set of two-card hands. Only its terms are kept, so that wide ranges take little memory."""

    text: str
    terms: tuple[tuple[tuple[Combination, ...], float], ...]
    """Each term's combinations and weight. A later term overrides an earlier one."""
    notes: tuple[str, ...] = ()

    @property
    def weights(self) -> dict[Combination, float]:
        """Each combination's weight, leaving out those of weight 0."""
        weights: dict[Combination, float] = {}
        for combinations, weight in self.terms:
            weights |= dict.fromkeys(combinations, weight)
        return weights if all(weights.values()) else {c: w for c, w in weights.items() if w}

    def among(self, left: Cards) -> dict[Combination, float]:
        """Returns the weights of the combinations that these cards can make, in order."""
        weights, copies = self.weights, Counter(left)
        return {
            (a, b): weights[a, b] for a, b in sorted(weights) if copies[a] and copies[b] > (a == b)
        }


class Player(NamedTuple):
    name: str
    cards: Written
    range: Range | None = None
    """The range that it holds, if any. Its `cards` are then unknown."""


class Table(NamedTuple):
    """One legal deal. For seats, the board is filled up with `?`. Whole hands have no board."""

    players: tuple[Player, ...]
    board: Written = ()
    dead: Cards = ()
    line: int = 0
    """The number of its line, if it is a matchup."""

    @property
    def names(self) -> list[str]:
        """Each player's name, or `Hand 2` and so on for those with none."""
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


def count_among(cards: Cards, combinations: Iterable[Combination]) -> int:
    """Returns how many pairs of these cards are among the combinations. Each copy counts."""
    copies = Counter(cards)
    return sum(comb(copies[a], 2) if a == b else copies[a] * copies[b] for a, b in combinations)


def all_known(cards: Written) -> bool:
    return str not in map(type, cards)
