"""What each all-in was worth, found many at a time; and those in which luck mattered most."""

from collections.abc import Iterator
from decimal import Decimal
from heapq import nlargest
from typing import NamedTuple

from more_itertools import map_reduce

from handrank.deals import UNKNOWN
from handrank.engine.effort import Effort
from handrank.engine.many_runouts import groups_in
from handrank.judging.equity.many_spots import equity_array
from handrank.reading.amounts.numbers import clearly_decimal
from handrank.reading.histories.played_hand import PlayedHand
from handrank.reviewing.hand_log import HandLog, LoggedHand
from handrank.reviewing.settling import Settlement
from handrank.rules.game import Game

_AT_ONCE, _MOST_SWINGS = 1000, 5


class Waiting(NamedTuple):
    game: Game
    hand: PlayedHand
    settlement: Settlement
    logged: LoggedHand


class Swing(NamedTuple):
    """An all-in, for the player whose luck is of interest."""

    luck: float
    seat: int
    all_in: Waiting

    def command(self) -> str:
        """Returns a command that gives the same pots and equities, with no rake."""
        game, hand, (pots, *_), _ = self.all_in
        (players, board, dead, *_), seats = self.all_in.settlement.tables[0], pots[0].seats
        spelt = [
            game.deck.write(cards).replace(" ", "")
            for cards in (board, dead, *(it.cards for it in players))
        ]
        least = hand.entrants[seats[-1]].stake
        # A folded player's chips in a side pot are counted as its contenders' own.
        stacks = [
            least + sum(it.size / len(it.seats) for it in pots[1:] if seat in it.seats)
            for seat in seats
        ]
        options = {
            "board": spelt[0].replace(UNKNOWN, ""),
            "dead": spelt[1],
            "stacks": "/".join(map(_plain, stacks)) if least else "",
            "pot": _plain(rest) if (rest := pots[0].size - least * len(seats)) else "",
        }
        flags = (f"--{name} {text}" for name, text in options.items() if text)
        return " ".join(["solve", game.name, *spelt[2:], *flags, "--exact"])


class AllIns:
    def __init__(self, log: HandLog, player: str | None) -> None:
        self._log, self._player, self._waiting = log, player, list[Waiting]()
        self.swings: dict[str, list[Swing]] = {}
        """By unit, the largest first."""

    def add(self, all_in: Waiting) -> bool:
        """Returns whether enough are waiting to be worth a call of `work_out`."""
        self._waiting.append(all_in)
        return len(self._waiting) >= _AT_ONCE

    def work_out(self) -> None:
        won = [[0.0] * len(each.hand.entrants) for each in self._waiting]
        for index, pot, equities in self._equities():
            size, seats = self._waiting[index].settlement.pots[pot]
            for seat, equity in zip(seats, equities, strict=True):
                won[index][seat] += float(size) * equity
        for each, amounts in zip(self._waiting, won, strict=True):
            kept = float(1 - each.hand.rake / (each.hand.pot or 1))
            for seat in each.settlement.pots[0].seats:
                player = each.hand.entrants[seat]
                if not player.is_hedged:
                    expected = amounts[seat] * kept - float(player.put_in)
                    self._log.set_expected(each.logged, seat, expected)
            self._keep_if_large(each)
        self._waiting = []

    def _equities(self) -> Iterator[tuple[int, int, list[float]]]:
        """Yields each pot's, after the index of its hand and its own."""
        pots = [
            (each.game, table, index, pot)
            for index, each in enumerate(self._waiting)
            for pot, table in enumerate(each.settlement.tables)
        ]
        effort = Effort(exact=True, jobs=1)  # Each is too brief to gain from threads.
        for (game, seats), alike in map_reduce(
            pots, lambda it: (it[0], len(it[1].players))
        ).items():
            tables = [table for _, table, _, _ in alike]
            found = [[1.0]] * len(tables)
            if seats > 1:
                found = equity_array(game, tables, groups_in(tables), effort).tolist()
            for (_, _, index, pot), equities in zip(alike, found, strict=True):
                yield index, pot, equities

    def _keep_if_large(self, all_in: Waiting) -> None:
        (*_, names, _, amounts), largest = (
            all_in.logged,
            self.swings.setdefault(all_in.hand.unit, []),
        )
        seats = (it for it in all_in.settlement.pots[0].seats if self._player in (None, names[it]))
        swings = (Swing(amounts[it] - amounts[len(names) + it], it, all_in) for it in seats)
        found = [each for each in nlargest(1, swings, _size_of) if _size_of(each)]
        largest[:] = nlargest(_MOST_SWINGS, largest + found, _size_of)


def _size_of(swing: Swing) -> float:
    return round(abs(swing.luck), 6)


def _plain(amount: Decimal) -> str:
    return clearly_decimal(f"{round(amount, 6).normalize():f}")
