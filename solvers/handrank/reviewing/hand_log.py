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
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from math import isinf
from statistics import fmean
from typing import NamedTuple

from handrank.reading.histories.history_files import FoundHand
from handrank.reading.histories.played_hand import MAX_SEATS, ZERO, PlayedHand, iso_time
from handrank.reading.positions import position_names
from handrank.reviewing.playing_style import Positions, PreflopCounts, count_preflop, positions_in
from handrank.reviewing.review_result import (
    PlayerTotal,
    PositionTotal,
    ReviewedHand,
    ReviewedPlayer,
    ReviewedPot,
)
from handrank.reviewing.settling import Settlement
from handrank.rules.game import Game


class LoggedHand(NamedTuple):
    """A reviewed hand in compact form. The first seven fields are as in `ReviewedHand`."""

    id: str
    file: str
    line: int
    ruleset: str
    unit: str
    all_in: bool
    agrees: bool | None
    time: str
    """The time as the history writes it."""
    big_blind: float
    """It is 0 unless the game has blinds and a board."""
    names: tuple[str, ...]
    """The entrants' names, in order."""
    positions: Positions
    cards: str
    """The board's cards and then each player's, with commas between: `Jh 8h 2s,Th 9h,?? ??`."""
    amounts: "array[float]"
    """Each player's net; each one's expected net; each one's stack; and the size of each pot."""

    def net(self, player: int) -> float:
        return self.amounts[player]

    def expected_net(self, player: int) -> float:
        return self.amounts[len(self.names) + player]  # The expected nets follow the nets.

    def in_full(self) -> ReviewedHand:
        """Returns the hand as the public record, with its cards and amounts unpacked."""
        known_cards = self.cards.replace("??", "")  # `??` is a card that wasn't shown.
        board, *players_cards = [tuple(cards.split()) for cards in known_cards.split(",")]
        count = len(self.names)
        nets = self.amounts[:count]
        expected = self.amounts[count : 2 * count]
        stacks = [None if isinf(stack) else stack for stack in self.amounts[2 * count : 3 * count]]
        pot_sizes = self.amounts[3 * count :]
        columns = (self.names, players_cards, nets, expected, self.positions, stacks)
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
            players=tuple(map(ReviewedPlayer, *columns)),
            time=iso_time(self.time) or None,
            big_blind=self.big_blind or None,
        )


@dataclass(slots=True)
class _RunningTotal:
    """One player's sums so far, in one unit."""

    hands: int = 0
    net: Decimal = ZERO
    luck: float = 0.0
    """The net, less the expected net. Only all-ins add to it, so other hands leave it exactly 0."""
    hands_with_blinds: int = 0
    net_in_big_blinds: float = 0.0
    luck_in_big_blinds: float = 0.0
    preflop: PreflopCounts = field(default_factory=PreflopCounts)

    def in_full(self, name: str, unit: str) -> PlayerTotal:
        net = float(self.net)
        expected_in_big_blinds = self.net_in_big_blinds - self.luck_in_big_blinds
        preflop = self.preflop
        return PlayerTotal(
            name=name,
            unit=unit,
            hands=self.hands,
            net=net,
            expected=net - self.luck,
            bb_per_100=_ratio(100 * self.net_in_big_blinds, self.hands_with_blinds),
            expected_bb_per_100=_ratio(100 * expected_in_big_blinds, self.hands_with_blinds),
            vpip=_ratio(preflop.entered, preflop.acted),
            pfr=_ratio(preflop.raised, preflop.acted),
            three_bet=_ratio(preflop.three_bets, preflop.faced_one_raise),
        )


def _ratio(amount: float, hands: int) -> float | None:
    return amount / hands if hands else None


@lru_cache(1 << 15)  # Converting a decimal is slow, and most stacks are the same in the next hand.
def _stack_as_float(stack: Decimal) -> float:
    return float(stack)


class HandLog:
    """The hands that have been reviewed, in order, and each player's totals over them."""

    def __init__(self) -> None:
        self.hands: list[LoggedHand] = []
        self._totals: dict[str, dict[str, _RunningTotal]] = defaultdict(
            lambda: defaultdict(_RunningTotal)
        )
        """The running totals, by unit and then by the player's name."""

    def add(
        self, game: Game, source: FoundHand, hand: PlayedHand, settlement: Settlement
    ) -> LoggedHand:
        """Logs a hand that was found at `source`, and adds it to its players' totals.

        Each player's expected net is their net, until `set_expected` changes it.
        """
        entrants = hand.entrants
        big_blind = float(hand.big_blind) if game.board else 0.0
        nets = self._add_to_totals(hand, big_blind)
        stacks = [_stack_as_float(entrant.stack) for entrant in entrants]
        pot_sizes = [float(pot.size) for pot in settlement.pots]
        # Of a hand that was run twice, the first board is kept.
        cards = [hand.boards[0], *[entrant.cards for entrant in entrants]]
        logged = LoggedHand(
            hand.id,
            source.file,
            source.line,
            hand.ruleset,
            sys.intern(hand.unit),
            bool(settlement.all_in_spots),
            settlement.agrees,
            hand.time,
            big_blind,
            tuple([sys.intern(entrant.name) for entrant in entrants]),
            positions_in(hand) if big_blind else (None,) * len(entrants),
            ",".join(map(" ".join, cards)),
            array("d", nets + nets + stacks + pot_sizes),  # The second `nets` are the expected.
        )
        self.hands.append(logged)
        return logged

    def _add_to_totals(self, hand: PlayedHand, big_blind: float) -> list[float]:
        """Adds a hand to the totals of those who keep their names. Returns every entrant's net."""
        total_by_name = self._totals[hand.unit]
        nets = []
        preflop_counts = {}
        for entrant in hand.entrants:
            net = entrant.net
            nets.append(float(net) if net else 0.0)  # Many nets are 0, and converting is slow.
            if not hand.has_totals(entrant):
                continue
            total = total_by_name[entrant.name]
            total.hands += 1
            total.net += net
            if big_blind:
                total.hands_with_blinds += 1
                total.net_in_big_blinds += nets[-1] / big_blind
                preflop_counts[entrant] = total.preflop
        count_preflop(hand, preflop_counts)
        return nets

    def set_expected(
        self, hand: LoggedHand, player: int, expected_net: float, has_totals: bool
    ) -> None:
        """Records a player's expected net in an all-in. Call this only once per player and hand."""
        hand.amounts[len(hand.names) + player] = expected_net
        if has_totals:
            total = self._totals[hand.unit][hand.names[player]]
            luck = hand.net(player) - expected_net
            total.luck += luck
            if hand.big_blind:
                total.luck_in_big_blinds += luck / hand.big_blind

    def totals(self) -> Iterator[PlayerTotal]:
        """Yields each player's totals in each unit."""
        for unit, total_by_name in self._totals.items():
            for name, total in total_by_name.items():
                yield total.in_full(name, unit)

    def totals_by_position(self, name: str) -> Iterator[PositionTotal]:
        """Yields a player's win rate at each position. Every hand must have that player."""
        nets_by_position = defaultdict(list)
        for hand in self.hands:
            player = hand.names.index(name)
            if hand.positions[player]:
                nets_by_position[hand.positions[player]].append(hand.net(player) / hand.big_blind)
        for position in position_names(MAX_SEATS + 2):  # A hand may lack both blinds.
            if nets := nets_by_position.get(position):
                yield PositionTotal(position, len(nets), 100 * fmean(nets))
