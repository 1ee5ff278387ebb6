"""This module keeps the reviewed hands in little memory, and adds up each player's totals.

Half a million hands must fit in a gigabyte, which an object for each player in each hand would not
allow. So a hand's cards are packed into one string, and its amounts into one array. Names are
interned, so that all hands share one copy of each. A public `ReviewedHand` is made only on demand.

A player's *net* is what they won less what they put in, and their *expected net* is its average
over all the ways that an all-in could have ended. Here a `player` is an index among a hand's
*entrants*, the players who were dealt in. A *unit* is what amounts are in, such as `USD` or chips.
"""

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
    """A reviewed hand in compact form. The first seven fields are as in `ReviewedHand`."""

    id: str
    file: str
    line: int
    ruleset: str
    unit: str
    all_in: bool
    agrees: bool | None
    names: tuple[str, ...]
    """The entrants' names, in order."""
    cards: str
    """The board's cards and then each player's, with commas between: `Jh 8h 2s,Th 9h,?? ??`."""
    amounts: "array[float]"
    """Each player's net; then each player's expected net; and then the size of each pot."""

    def net(self, player: int) -> float:
        return self.amounts[player]

    def expected_net(self, player: int) -> float:
        return self.amounts[len(self.names) + player]  # The expected nets follow the nets.

    def in_full(self) -> ReviewedHand:
        """Returns the hand as the public record, with its cards and amounts unpacked."""
        known_cards = self.cards.replace("??", "")  # `??` is a card that wasn't shown.
        board, *players_cards = [tuple(cards.split()) for cards in known_cards.split(",")]
        player_count = len(self.names)
        nets = self.amounts[:player_count]
        expected_nets = self.amounts[player_count : 2 * player_count]
        pot_sizes = self.amounts[2 * player_count :]
        return ReviewedHand(
            id=self.id,
            file=self.file,
            line=self.line,
            ruleset=self.ruleset,
            unit=self.unit,
            board=board,
            all_in=self.all_in,
            agrees=self.agrees,
            pots=tuple(map(ReviewedPot, pot_sizes)),
            players=tuple(map(ReviewedPlayer, self.names, players_cards, nets, expected_nets)),
        )


@dataclass(slots=True)
class _RunningTotal:
    """One player's sums so far, in one unit."""

    hands: int = 0
    net: Decimal = ZERO
    luck: float = 0.0
    """The net, less the expected net. Only all-ins add to it, so other hands leave it exactly 0."""


class HandLog:
    """The hands that have been reviewed, in order, and each player's totals over them."""

    def __init__(self) -> None:
        self.hands: list[LoggedHand] = []
        self._totals: dict[str, dict[str, _RunningTotal]] = {}
        """The running totals, by unit and then by the player's name."""

    def add(self, source: FoundHand, hand: PlayedHand, settlement: Settlement) -> LoggedHand:
        """Logs a hand that was found at `source`, and adds it to its players' totals.

        Each player's expected net is their net, until `set_expected` changes it.
        """
        total_by_name = self._totals.setdefault(hand.unit, {})
        names = []
        nets = []
        cards = [" ".join(hand.boards[0])]  # Of a hand that was run twice, the first board is kept.
        for entrant in hand.entrants:
            total = total_by_name.get(entrant.name)
            if total is None:
                total = _RunningTotal()
                total_by_name[entrant.name] = total
            net = entrant.net
            total.hands += 1
            total.net += net
            names.append(sys.intern(entrant.name))
            nets.append(float(net) if net else 0.0)  # Many nets are 0, and converting is slow.
            cards.append(" ".join(entrant.cards))
        pot_sizes = [float(pot.size) for pot in settlement.pots]
        is_all_in = bool(settlement.all_in_spots)
        logged = LoggedHand(
            hand.id,
            source.file,
            source.line,
            hand.ruleset,
            sys.intern(hand.unit),
            is_all_in,
            settlement.agrees,
            tuple(names),
            ",".join(cards),
            array("d", nets + nets + pot_sizes),  # The second `nets` are the expected nets.
        )
        self.hands.append(logged)
        return logged

    def set_expected(self, hand: LoggedHand, player: int, expected_net: float) -> None:
        """Records a player's expected net in an all-in. Call this only once per player and hand."""
        hand.amounts[len(hand.names) + player] = expected_net
        total = self._totals[hand.unit][hand.names[player]]
        total.luck += hand.net(player) - expected_net

    def totals(self) -> Iterator[PlayerTotal]:
        """Yields each player's totals in each unit."""
        for unit, total_by_name in self._totals.items():
            for name, total in total_by_name.items():
                net = float(total.net)
                yield PlayerTotal(name, unit, total.hands, net, expected=net - total.luck)
