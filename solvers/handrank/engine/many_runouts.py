"""Counting *spots*: tables whose only unknown cards are on the board.

They need none of the laying out that a `Deal` has, so many can go to the kernel together.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import comb
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank.deals import UNKNOWN, Player, RunoutGroup, Spot, Written, all_known
from handrank.engine import costs
from handrank.engine.abilities import counts_by_class, kernels_can_judge
from handrank.engine.effort import Effort
from handrank.engine.job import CLAIMS
from handrank.engine.planner import counts_as_spots
from handrank.engine.tally import Tally
from handrank.engine.workers.threads import in_threads
from handrank.rules.game import Game, cached_in_game
from handrank.rules.pots import share

if TYPE_CHECKING:
    from handrank.engine.kernels.counting_steps import CountTable
    from handrank.engine.methods.by_class.runouts import RunoutCounter
    from handrank.lookup.multisets import Array

_SPOTS_IN_A_CHUNK = 256


class Counted(NamedTuple):
    indexes: Sequence[int]
    deals: int
    """For each spot."""
    columns: "CountTable"
    counts: "Array"
    """By spot, hand and column."""

    def tally(self, spot: int) -> Tally:
        return self.columns.tally(self.counts[spot], self.deals, self.deals)

    def total(self) -> Tally:
        deals = self.deals * len(self.counts)
        return self.columns.tally(
            self.counts.sum(axis=0) if len(self.counts) > 1 else self.counts[0], deals, deals
        )

    def equities(self) -> "Array":
        found: Array = (self.counts * list(map(share, self.columns.claims))).sum(axis=2)
        return found / self.deals


def count_runouts(game: Game, groups: Iterable[RunoutGroup], jobs: int | None) -> Iterator[Counted]:
    """Counts the groups, some spots at a time. It leaves out any that need `simulate`."""
    usable = [group for group in groups if _counter_for(game, group.sizes, group.to_come)]
    chunks = (chunk for group in usable for chunk in group.cut(_SPOTS_IN_A_CHUNK))
    return in_threads(partial(_count, game), chunks, jobs)


def spot_tally(game: Game, table: Spot, effort: Effort) -> Tally | None:
    """Counts a spot, or a table that is a few spots. Returns None if it needs `simulate`."""
    if not counts_as_spots(game, table, effort, 1):
        return None
    for group in _with_range_dealt(game, table) or groups_in([table]):
        if _counter_for(game, group.sizes, group.to_come):
            return _count(game, group).total()
    return None


def groups_in(tables: Iterable[Spot]) -> list[RunoutGroup]:
    """Groups the tables that are spots with cards to come."""
    forms: dict[Any, dict[int, bytes]] = defaultdict(dict)
    for index, (players, board, dead, *_) in enumerate(tables):
        if UNKNOWN in board and all_known(known := _cards(board, players)):
            forms[_sizes(players), board.count(UNKNOWN), dead][index] = bytes(known)
    return [
        RunoutGroup(list(spots), sizes, to_come, dead, b"".join(spots.values()))
        for (sizes, to_come, dead), spots in forms.items()
    ]


def _with_range_dealt(game: Game, table: Spot) -> list[RunoutGroup]:
    """Returns a spot for each hand of the table's one range, if they are few and unweighted."""
    (players, board, dead, *_), to_come = table, table.board.count(UNKNOWN)
    for seat, (_, cards, hands) in enumerate(players):
        if hands and len(cards) == 2:
            before, after = _cards(board, players[:seat]), _cards((), players[seat + 1 :])
            if not all_known(before + after) or any(0 < weight < 1 for _, weight in hands.terms):
                break
            live = dict.fromkeys(hands.without(game.deck, [*before, *after, *dead]))
            if costs.views_save_time(len(live), to_come):
                break
            known, width = bytearray([*before, 0, 0, *after]) * len(live), len(before + after) + 2
            for place, column in enumerate(zip(*live, strict=True), len(before)):
                known[place::width] = column
            return [RunoutGroup(range(len(live)), _sizes(players), to_come, dead, bytes(known))]
    return []


def _cards(board: Written, players: Iterable[Player]) -> list[Any]:
    cards = [card for card in board if card != UNKNOWN]
    for player in players:
        cards += player.cards
    return cards


def _sizes(players: Iterable[Player]) -> tuple[int, ...]:
    return tuple([len(player.cards) for player in players])


def _count(game: Game, group: RunoutGroup) -> Counted:
    counter = _counter_for(game, group.sizes, group.to_come)
    assert counter
    left = len(game.deck.cards) - len(group.dead) - len(group.known) // len(group.indexes)
    deals = comb(left, group.to_come)
    return Counted(group.indexes, deals, counter.columns, counter.counts_of(group))


@cached_in_game(16)
def _counter_for(game: Game, sizes: tuple[int, ...], to_come: int) -> "RunoutCounter | None":
    if not (
        kernels_can_judge(game, [size + game.board for size in sizes], game.board)
        and counts_by_class(game, [range(size) for size in sizes])
    ):
        return None
    from handrank.engine.methods.by_class.runouts import spot_counter

    return spot_counter(game, sizes, to_come, CLAIMS)
