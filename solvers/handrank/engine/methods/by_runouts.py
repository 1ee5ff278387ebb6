"""Counting spots whose only unknown cards are the *runout*: the rest of the board.

A *spot* is one situation: each player's own cards (a *seat*), the board and the dead cards. A known
card is an integer, and an unknown one is a string such as `?`.

The compiled kernel of `by_class/` counts all the runouts of `AsKs` against `QdQc` on a flop in a
microsecond or two. That is far less than the other methods take to set up their `DealSpace`. So
here the known cards go straight to the kernel, as a *row* of bytes: the board, and then the seats.
A range against known hands has a row for each of its combos, and a list has a row for each spot.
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

_SPOTS_PER_CHUNK = 256
_COMBOS_PER_PASS = 5
"""Alike combos come together in a range, so the kernel's work on one serves about this many."""


class ByRunouts:
    """The method for one spot whose seats are all known, but for at most one two-card range."""

    compiled = True

    def __init__(self, job: Job) -> None:
        """Prepares the spot's rows if the job suits this method, as `is_possible` then tells."""
        self.is_possible = False
        """Whether this method can do the job."""
        game = job.space.game
        spot = job.space.spot
        to_come = spot.board.count(UNKNOWN)
        # This method counts only shares of one pot: no categories, and no `orders` for side pots.
        if job.wants != CLAIMS or job.orders or not to_come:
            return
        cards = _board_and_seats(spot)
        unknown_count = list(map(type, cards)).count(str)
        combos = _combos_of_only_range(spot) if unknown_count == TWO_CARDS else None
        if unknown_count and not combos:  # A seat has unknown cards that no such range supplies.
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
        """Returns a single chunk, None, since the job is too brief to share among threads."""
        return ONE_CHUNK

    def count(self, chunk: None) -> Tally:
        """Returns who wins how often, over every runout of the spot. `chunk` is unused."""
        return self._counter.tally_of(self._rows, self._dead)


def cost(job: Job) -> float:
    """Estimates the seconds that `ByRunouts` takes, for the planner; infinity if it can't be used.

    The method "by class" runs the same kernel, so its estimate serves here too.
    """
    return costs.by_class(job) if ByRunouts(job).is_possible else inf


def _combos_of_only_range(spot: Spot) -> Collection[Combo] | None:
    """Returns the combos of a spot's range, if it has just one, with two cards and no weights.

    Returns None otherwise, and also if there are enough combos for `by_class/board_counter.py` to
    be quicker, by merging those that look alike from one suit (which it calls *views*).
    """
    ranges = [player.range for player in spot.players if player.range]
    if len(ranges) != 1 or ranges[0].width != TWO_CARDS or ranges[0].is_weighted:
        return None
    combos = ranges[0].distinct_combos()
    if costs.views_save_time(len(combos) // _COMBOS_PER_PASS, spot.board.count(UNKNOWN)):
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
    """What each position on the last axis of `counts` stands for."""
    counts: "Array"
    """By spot, hand and claim, how many runouts gave the hand that claim. A *claim* is what a hand
    wins in one deal, such as the whole pot or half of it. `columns.claims` lists them."""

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
    """Groups spots for `count_runouts`, by their sizes of seat, cards to come and dead cards.

    A spot is left out if its board is complete, or if any seat has an unknown card.
    """
    rows_by_form: dict[Any, dict[int, bytes]] = defaultdict(dict)
    for index, spot in enumerate(spots):
        cards = _board_and_seats(spot)
        if UNKNOWN in spot.board and all_known(cards):
            form = _seat_sizes(spot), spot.board.count(UNKNOWN), spot.dead
            rows_by_form[form][index] = bytes(cards)
    return [
        RunoutGroup(
            indexes=list(rows),
            sizes=sizes,
            to_come=to_come,
            dead=dead,
            known=b"".join(rows.values()),
        )
        for (sizes, to_come, dead), rows in rows_by_form.items()
    ]


def count_runouts(
    game: Game, groups: Iterable[RunoutGroup], jobs: int | None
) -> Iterator[CountedSpots]:
    """Counts who wins each runout of many spots, a few hundred spots at a time, on `jobs` threads.

    A group that the kernel can't count is left out, and the caller must `simulate` its spots.
    """
    countable = [group for group in groups if _counter_for(game, group.sizes, group.to_come)]
    chunks = (chunk for group in countable for chunk in group.cut(_SPOTS_PER_CHUNK))
    return in_threads(partial(_count_group, game), chunks, jobs)


def _count_group(game: Game, group: RunoutGroup) -> CountedSpots:
    """Does one thread's chunk of `count_runouts`, which has checked that there is a counter."""
    counter = _counter_for(game, group.sizes, group.to_come)
    assert counter
    runouts = counter.runouts_per_spot(group.dead)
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
    known_seats = [[0] * size for size in seat_sizes]  # Card 0 stands in for any known card.
    if not counts_by_class(game, known_seats):
        return None
    from handrank.engine.methods.by_class.runout_counter import runout_counter

    return runout_counter(game, seat_sizes, to_come, CLAIMS)
