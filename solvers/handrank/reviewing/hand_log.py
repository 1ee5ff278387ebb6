"""The reviewed hands, kept in little memory; and the players' totals."""

import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from handrank.reading.histories.history_files import FoundHand
from handrank.reading.histories.played_hand import ZERO, PlayedHand
from handrank.reviewing.review_result import PlayerTotal, ReviewedHand, ReviewedPlayer, ReviewedPot
from handrank.reviewing.settling import Settlement


class LoggedHand(NamedTuple):
    id: str
    file: str
    line: int
    ruleset: str
    unit: str
    all_in: bool
    agrees: bool | None
    names: tuple[str, ...]
    cards: str
    """The board's and then each player's, with commas between."""
    amounts: "array[float]"
    """Each player's net; then each one's expected net; and then the size of each pot."""

    def outcome_of(self, name: str) -> tuple[float, float]:
        """Returns a player's net and expected net."""
        seat = self.names.index(name)
        return self.amounts[seat], self.amounts[seat + len(self.names)]

    def in_full(self) -> ReviewedHand:
        board, *held = (tuple(each.replace("??", "").split()) for each in self.cards.split(","))
        seats, amounts = len(self.names), self.amounts
        players = tuple(map(ReviewedPlayer, self.names, held, amounts, amounts[seats:]))
        pots = tuple(map(ReviewedPot, amounts[2 * seats :]))
        return ReviewedHand(*self[:5], board, self.all_in, self.agrees, pots, players)


@dataclass(slots=True)
class _Sums:
    hands: int = 0
    net: Decimal = ZERO
    luck: float = 0.0
    """The net, less the expected net."""


class HandLog:
    def __init__(self) -> None:
        self.hands: list[LoggedHand] = []
        self._sums: dict[str, dict[str, _Sums]] = {}
        """By unit, and then by name."""

    def add(self, source: FoundHand, hand: PlayedHand, settlement: Settlement) -> LoggedHand:
        """Each expected net is the net, until `set_expected` changes it."""
        by_name = self._sums.setdefault(hand.unit, {})
        names = []
        nets = []
        for each in hand.entrants:
            sums = by_name.get(each.name) or by_name.setdefault(each.name, _Sums())
            sums.hands += 1
            net = each.net
            sums.net += net
            names.append(sys.intern(each.name))
            nets.append(float(net) if net else 0.0)
        cards = ",".join(map(" ".join, [hand.boards[0], *[each.cards for each in hand.entrants]]))
        amounts = array("d", nets + nets + [float(pot.size) for pot in settlement.pots])
        about = hand.id, source.file, source.line, hand.ruleset, sys.intern(hand.unit)
        found = settlement.is_all_in, settlement.agrees
        self.hands.append(logged := LoggedHand(*about, *found, tuple(names), cards, amounts))
        return logged

    def set_expected(self, hand: LoggedHand, seat: int, expected: float) -> None:
        hand.amounts[len(hand.names) + seat] = expected
        self._sums[hand.unit][hand.names[seat]].luck += hand.amounts[seat] - expected

    def totals(self) -> Iterator[PlayerTotal]:
        for unit, by_name in self._sums.items():
            for name, sums in by_name.items():
                yield PlayerTotal(
                    name, unit, sums.hands, float(sums.net), float(sums.net) - sums.luck
                )
