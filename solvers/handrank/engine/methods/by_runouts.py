"""Counting spots whose only unknown cards are the *runout*: the rest of the board.

The kernel of `by_class/` counts all the runouts of `AsKs` against `QdQc` on a flop in a microsecond
or two, which is far less than it takes to number the slots of a `DealSpace`. So here the known
cards go straight to that kernel, as a row of bytes. A range against known hands is a row for each
of its combos, and a list of spots is a row for each spot.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank.deals import UNKNOWN, Combo, RunoutGroup, Spot, all_known
from handrank.engine import costs
from handrank.engine.abilities import TWO_CARDS, counts_by_class, kernels_can_judge
from handrank.engine.job import CLAIMS, ONE_CHUNK, Job
from handrank.engine.tally import Tally
from handrank.engine.workers.threads import in_threads
from handrank.rules.game import Game, cached_in_game
from handrank.rules.pots import share

if TYPE_CHECKING:
    from handrank.engine.kernels.counting_steps import CountColumns
    from handrank.engine.methods.by_class.runout_counter import RunoutCounter
    from handrank.lookup.multisets import Array

_SPOTS_IN_A_CHUNK = 256


class ByRunouts:
    """The method for one spot: known seats, or those and one range of two-card combos."""

    compiled = True

    def __init__(self, job: Job) -> None:
        self.is_possible = False
        """Whether this method can do the job."""
        game = job.space.game
        spot = job.space.spot
        to_come = spot.board.count(UNKNOWN)
        if job.wants != CLAIMS or job.orders or not to_come:
            return
        cards = _board_and_seats(spot)
        unknown_count = list(map(type, cards)).count(str)
        combos = _combos_of_only_range(spot) if unknown_count == TWO_CARDS else None
        if unknown_count and not combos:
            return
        counter = _counter_for(game, _seat_sizes(spot), to_come)
        if not counter:
            return
        self.is_possible = True
        self._counter = counter
        self._dead = spot.dead
        if combos:
            self._rows = _row_for_each_combo([*counter.padding, *cards], combos)
        else:
            self._rows = counter.padding + bytes(cards)

    def chunks(self) -> Iterable[None]:
        return ONE_CHUNK

    def count(self, chunk: None) -> Tally:
        return self._counter.tally_of(self._rows, self._dead)


def cost(job: Job) -> float:
    """Estimates the seconds that `ByRunouts` takes. It has the same kernel as a count by class."""
    return costs.by_class(job) if ByRunouts(job).is_possible else inf


def _combos_of_only_range(spot: Spot) -> Collection[Combo] | None:
    """Returns the combos of a spot's range, if it has just one, with two cards and no weights.

    Returns None too if the combos are so many that `board_counter.py` would count them sooner.
    """
    ranges = [player.range for player in spot.players if player.range]
    if len(ranges) != 1 or ranges[0].width != TWO_CARDS or ranges[0].is_weighted:
        return None
    combos = ranges[0].distinct_combos()
    if costs.views_save_time(len(combos), spot.board.count(UNKNOWN)):
        return None
    return combos


def _row_for_each_combo(row: list[Any], combos: Collection[Combo]) -> bytes:
    """Returns a copy of a spot's row for each combo, with the combo in place of the two `?`.

    >>> list(_row_for_each_combo([9, "?", "?"], [(5, 4), (7, 6)]))
    [9, 5, 4, 9, 7, 6]
    """
    start = row.index(UNKNOWN)
    rows = bytearray([*row[:start], 0, 0, *row[start + TWO_CARDS :]]) * len(combos)
    combo_cards = bytes(chain.from_iterable(combos))
    rows[start :: len(row)] = combo_cards[0::2]
    rows[start + 1 :: len(row)] = combo_cards[1::2]
    return bytes(rows)


class CountedSpots(NamedTuple):
    """The counts of some spots of one `RunoutGroup`."""

    indexes: Sequence[int]
    """The place of each spot among all the caller's spots."""
    runouts: int
    """How many runouts each spot has."""
    columns: "CountColumns"
    counts: "Array"
    """By spot, hand and claim, how many runouts gave the hand that claim to the pot."""

    def tallies(self) -> dict[int, Tally]:
        """Returns the tally of each spot, by its index."""
        return {
            index: self.columns.tally(counts, self.runouts, self.runouts)
            for index, counts in zip(self.indexes, self.counts, strict=True)
        }

    def equities(self) -> "Array":
        """Returns the equities, by spot and hand."""
        shares = [share(claim) for claim in self.columns.claims]
        pots_won: Array = (self.counts * shares).sum(axis=2)
        return pots_won / self.runouts


def runout_groups(spots: Iterable[Spot]) -> list[RunoutGroup]:
    """Groups the spots whose only unknown cards are the runout. Other spots are left out."""
    rows_by_form: dict[Any, dict[int, bytes]] = defaultdict(dict)
    for index, spot in enumerate(spots):
        cards = _board_and_seats(spot)
        if UNKNOWN in spot.board and all_known(cards):
            form = _seat_sizes(spot), spot.board.count(UNKNOWN), spot.dead
            rows_by_form[form][index] = bytes(cards)
    return [
        RunoutGroup(list(rows), sizes, to_come, dead, known=b"".join(rows.values()))
        for (sizes, to_come, dead), rows in rows_by_form.items()
    ]


def count_runouts(
    game: Game, groups: Iterable[RunoutGroup], jobs: int | None
) -> Iterator[CountedSpots]:
    """Counts the groups, a chunk at a time, on `jobs` threads.

    A group that the kernel can't count is left out, and the caller must `simulate` its spots.
    """
    countable = [group for group in groups if _counter_for(game, group.sizes, group.to_come)]
    chunks = (chunk for group in countable for chunk in group.cut(_SPOTS_IN_A_CHUNK))
    return in_threads(partial(_count_group, game), chunks, jobs)


def _count_group(game: Game, group: RunoutGroup) -> CountedSpots:
    counter = _counter_for(game, group.sizes, group.to_come)
    assert counter
    runouts = counter.runouts_of_a_spot(group.dead)
    return CountedSpots(group.indexes, runouts, counter.columns, counter.counts_of(group))


def _board_and_seats(spot: Spot) -> list[Any]:
    """Returns the board without its runout, and then the cards of each seat in turn."""
    cards = [card for card in spot.board if card != UNKNOWN]
    for player in spot.players:
        cards += player.cards
    return cards


def _seat_sizes(spot: Spot) -> tuple[int, ...]:
    return tuple([len(player.cards) for player in spot.players])


@cached_in_game(16)
def _counter_for(game: Game, seat_sizes: tuple[int, ...], to_come: int) -> "RunoutCounter | None":
    """Returns the counter for spots of this form, or None if the kernel can't judge them."""
    hand_sizes = [size + game.board for size in seat_sizes]
    if not kernels_can_judge(game, hand_sizes, game.board):
        return None
    known_seats = [[0] * size for size in seat_sizes]
    if not counts_by_class(game, known_seats):
        return None
    from handrank.engine.methods.by_class.runout_counter import runout_counter

    return runout_counter(game, seat_sizes, to_come, CLAIMS)
