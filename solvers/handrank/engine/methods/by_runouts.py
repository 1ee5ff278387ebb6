"""Counting spots whose only unknown cards are the *runout*: the rest of the board.

The kernel of `by_class/` counts all the runouts of `AsKs` against `QdQc` on a flop in a microsecond
or two, which is far less than it takes to number the slots of a `DealSpace`. So here the known
cards go straight to that kernel, as a row of bytes. A range against known hands is a row for each
of its combos, and a list of spots is a row for each spot.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import comb, inf
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank.deals import UNKNOWN, RunoutGroup, Spot, all_known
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
        self._game = job.space.game
        self._group = None
        self._counter = None
        if job.wants == CLAIMS and not job.orders:
            self._group = _group_of(self._game, job.space.spot)
        if self._group:
            self._counter = _counter_for(self._game, self._group.sizes, self._group.to_come)
        self.is_possible = self._counter is not None
        """Whether this method can do the job."""

    def chunks(self) -> Iterable[None]:
        return ONE_CHUNK

    def count(self, chunk: None) -> Tally:
        group = self._group
        assert group
        assert self._counter
        counts = self._counter.counts_of(group)
        totals = counts.sum(axis=0) if len(counts) > 1 else counts[0]
        deals = len(counts) * _count_runouts_of_one_spot(self._game, group)
        return self._counter.columns.tally(totals, deals, deals)


def cost(job: Job) -> float:
    """Estimates the seconds that `ByRunouts` takes. It has the same kernel as a count by class."""
    return costs.by_class(job) if ByRunouts(job).is_possible else inf


def _group_of(game: Game, spot: Spot) -> RunoutGroup | None:
    """Returns the spot as a group of one; or with a range, as a spot for each live combo."""
    if UNKNOWN not in spot.board:
        return None
    cards = _board_and_seats(spot)
    sizes = _seat_sizes(spot)
    to_come = spot.board.count(UNKNOWN)
    if all_known(cards):
        return RunoutGroup((0,), sizes, to_come, spot.dead, bytes(cards))
    ranges = [player.range for player in spot.players if player.range]
    if len(ranges) != 1 or ranges[0].is_weighted or cards.count(UNKNOWN) != TWO_CARDS:
        return None
    start = cards.index(UNKNOWN)
    before = cards[:start]
    after = cards[start + TWO_CARDS :]
    if not all_known(before + after):
        return None
    live = dict.fromkeys(ranges[0].without(game.deck, [*before, *after, *spot.dead]))
    if costs.views_save_time(len(live), to_come):
        return None
    known = bytearray([*before, 0, 0, *after]) * len(live)
    for place, column in enumerate(zip(*live, strict=True), start):
        known[place :: len(cards)] = column
    return RunoutGroup(range(len(live)), sizes, to_come, spot.dead, bytes(known))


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
    runouts = _count_runouts_of_one_spot(game, group)
    return CountedSpots(group.indexes, runouts, counter.columns, counter.counts_of(group))


def _count_runouts_of_one_spot(game: Game, group: RunoutGroup) -> int:
    known_in_a_spot = len(group.known) // len(group.indexes)
    cards_left = len(game.deck.cards) - len(group.dead) - known_in_a_spot
    return comb(cards_left, group.to_come)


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
