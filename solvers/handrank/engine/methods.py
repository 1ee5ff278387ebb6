"""Choosing how to do a job: by counting or by sampling, and with which simulator."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import partial
from math import comb
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from handrank.engine import costs
from handrank.engine.deal import MOST_WAYS, Deal, Seating
from handrank.engine.effort import Effort
from handrank.engine.simulators.plain import PlainSimulator
from handrank.engine.tally import Tally
from handrank.errors import NO_LEGAL_DEAL, InputError
from handrank.feedback import note, option
from handrank.lookup.keeping import is_kept
from handrank.rules.game import Game, cached_in_game

QUICK_SECONDS, DAY_SECONDS = 2.0, 86_400
CHUNK_SECONDS = 0.03
REPEATS = 100
"""A process that has had small jobs of a built-in game is expected to have so many times more."""
RARE, MOST_SECONDS_DRAWING = 1e-3, 15
"""If fewer draws of the ranges than `RARE` are legal, a job that needs longer is refused."""
MOST_SPLIT_HANDS = 100
"""The kernels count split pots in an array that grows with the cube of the hands."""
LEAST_SWEPT_WEIGHT = 1e-5
"""The sweep for two cards subtracts sums of weights, and would lose a smaller one in them."""
MOST_UNKNOWN_IN_A_SEAT = 4
"""A count by class, or a sweep, lists every way to deal each seat, so they must be few."""


class Sampler(Protocol):
    compiled: bool

    def chunk_size(self, trials: int) -> int:
        """How many of a job's trials make a chunk."""

    def sample(self, chunk: tuple[int, int, int]) -> Tally:
        """Tallies random deals. A chunk is a seed, the chunk's number, and how many deals."""


class Enumerator(Protocol):
    compiled: bool

    def chunks(self) -> Iterable[Any]:
        """Cuts the job into chunks, which together have every deal exactly once."""

    def count(self, chunk: Any) -> Tally: ...


class _Offer(NamedTuple):
    seconds: float
    start: Callable[[], Enumerator]


def enumerator_for(deal: Deal, effort: Effort, batch: int) -> Enumerator | None:
    """Returns a simulator to count the deal, or None if it should be sampled.

    `batch` is how many deals the caller has. They share the cost of loading the kernels.
    """
    if effort.trials or effort.exact is False:
        return None
    if not deal.count:
        raise InputError(NO_LEGAL_DEAL)
    seconds = costs.plain(deal, deal.count)
    # Weights are added in floating point, so the simulator could change an answer's last digits.
    if (effort.simulator or deal.least_weight == 1) and runs_plain(
        deal.game, effort, seconds * batch
    ):
        return PlainSimulator(deal, effort.explain)
    seconds, start = _quickest_count(deal, effort, costs.LOAD_SECONDS / batch)
    return start() if is_worth_counting(deal, effort, seconds) else None


def is_worth_counting(
    deal: Deal, effort: Effort, seconds: float, allowed: float = QUICK_SECONDS
) -> bool:
    """Whether to count a deal that would take so many seconds, rather than sample it."""
    if effort.trials or effort.exact is False:
        return False
    if effort.exact and seconds > DAY_SECONDS:
        raise InputError(
            f"counting some {Decimal(deal.count):.0e} deals would take days; sample them instead,"
            f" with {option('trials')} or {option('margin')}"
        )
    return effort.exact or seconds <= allowed or deal.count <= effort.most_trials


def seconds_to_count(deal: Deal, effort: Effort) -> float:
    return _quickest_count(deal, effort, costs.LOAD_SECONDS).seconds


def sampler_for(deal: Deal, effort: Effort, batch: int) -> Sampler:
    check_legal_deals_can_be_found(deal, effort.most_trials)
    seconds = costs.plain(deal, effort.most_trials)
    if not runs_plain(deal.game, effort, seconds * batch) and runs_compiled(deal):
        return _compiled(deal, effort)  # type: ignore[no-any-return]
    if seconds <= costs.LOAD_SECONDS or effort.simulator == "plain":
        return PlainSimulator(deal, effort.explain, is_brief=True)
    return _slow(deal, effort)


def runs_plain(game: Game, effort: Effort, seconds: float) -> bool:
    """Whether to judge a job of so many seconds in Python, rather than load the lookup tables.

    It depends on what the process has done before, so it must make no difference to an answer.
    """
    if effort.simulator:
        return effort.simulator == "plain"
    if is_loaded(game):
        return False
    repeats = REPEATS if is_kept(game) else 1
    before: float = game.caches.get(runs_plain, 0)
    game.caches[runs_plain] = before + seconds
    return seconds + repeats * before <= costs.load(game)


def _quickest_count(deal: Deal, effort: Effort, load: float) -> _Offer:
    if not runs_compiled(deal):
        return _Offer(costs.plain(deal, deal.count), lambda: _slow(deal, effort))
    offers = {"compiled": _Offer(load + costs.compiled(deal), lambda: _compiled(deal, effort))}
    seating = deal.seating
    if seating and counts_by_class(deal.game, seating.seats):
        ways, each = costs.counting_boards(deal, seating)
        start = partial(_by_class, deal, seating, effort.explain, int(CHUNK_SECONDS / each) + 1)
        offers["by class"] = _Offer(load + ways * each, start)
        is_two_by_two = list(map(len, seating.seats)) == [2, 2] and not deal.game.second_half
        if is_two_by_two and deal.least_weight >= LEAST_SWEPT_WEIGHT:
            start = partial(_by_sweep, deal, seating, effort.explain)
            offers["sweep"] = _Offer(load + costs.sweeping(deal, seating), start)
    if "sweep" not in offers and sweeps_by_subsets(deal) and not deal.game.second_half:
        seconds = load + costs.sweeping_subsets(deal, compiled=True)
        offers["subset sweep"] = _Offer(seconds, partial(_by_subsets, deal))
    return offers.get(effort.simulator or "") or min(offers.values(), key=itemgetter(0))


def sweeps_by_subsets(deal: Deal) -> bool:
    if len(deal.hands) != 2 or not deal.board or deal.game.deck.endless:
        return False
    unknown = max(len(deal.slots_of(seat)) for seat in (0, 1))
    is_listable = comb(len(deal.stock), max(unknown, len(deal.next_slots))) <= MOST_WAYS
    takes_sets = len(deal.runs) == len(deal.groups) and not deal.orders_ranges
    return unknown <= MOST_UNKNOWN_IN_A_SEAT and is_listable and takes_sets


def counts_by_class(game: Game, seats: Sequence[Sequence[int]]) -> bool:
    """Whether the boards for these seats can be counted by class. An unknown card is below 0."""
    unknown = max([sum([card < 0 for card in seat]) for seat in seats])
    is_listable = min(map(len, seats)) >= 2 and unknown <= MOST_UNKNOWN_IN_A_SEAT
    return is_listable and _has_board_classes(game)


@cached_in_game()
def _has_board_classes(game: Game) -> bool:
    from handrank.lookup.board_tables import board_places, board_tables

    return not game.deck.has_copies and all(
        board_tables(half) and len(board_places(half)) == game.board and half.size == game.size
        for half in game.halves
    )


def runs_compiled(deal: Deal) -> bool:
    return kernels_can_judge(deal.game, deal.sizes, deal.board)


def kernels_can_judge(game: Game, sizes: Sequence[int], board: int) -> bool:
    """`sizes` has each hand's size, with its board. Finding out builds the lookup tables."""
    if game.second_half and len(sizes) > MOST_SPLIT_HANDS:
        return False
    return can_look_up(game, frozenset(sizes), board)


@cached_in_game()
def can_look_up(game: Game, sizes: frozenset[int], board: int) -> bool:
    from handrank.lookup.lifting import has_tables

    return has_tables(game, sizes, board)


def is_loaded(game: Game) -> bool:
    """Whether this process has the game's lookup tables already."""
    return can_look_up.__wrapped__ in game.caches  # type: ignore[attr-defined]


def without_tables(game: Game) -> str:
    """Returns the note for a rule that the kernels can't judge."""
    return (
        f"the lookup tables of {game.name} would be too large, so it runs slower, as plain Python"
    )


def _slow(deal: Deal, effort: Effort) -> PlainSimulator:
    if effort.trials or costs.plain(deal, deal.count) > costs.LOAD_SECONDS:
        note(without_tables(deal.game))
    return PlainSimulator(deal, effort.explain)


def _compiled(deal: Deal, effort: Effort) -> Any:
    from handrank.engine.simulators.compiled import CompiledSimulator

    return CompiledSimulator(deal, effort.explain)


def _by_class(deal: Deal, seating: Seating, with_rungs: bool, batch: int) -> Enumerator:
    from handrank.engine.simulators.by_class import BoardCounter

    return BoardCounter(deal, seating, with_rungs, batch)


def _by_sweep(deal: Deal, seating: Seating, with_rungs: bool) -> Enumerator:
    from handrank.engine.simulators.sweep import Sweeper

    return Sweeper(deal, seating, with_rungs)


def _by_subsets(deal: Deal) -> Enumerator:
    from handrank.engine.breakdown.subset_sweep import SubsetSweeper

    return SubsetSweeper(deal, compiled=True)


def check_legal_deals_can_be_found(deal: Deal, trials: int) -> None:
    if not deal.ranges or (share := deal.ranges.legal_share) >= RARE:
        return
    problem = "the ranges overlap so much that their legal deals are too many to list"
    if not share:
        raise InputError(
            f"{problem}, and millions of random tries found none; expected wider ranges, or fewer"
            " seats"
        )
    if (most := int(MOST_SECONDS_DRAWING / costs.drawing(deal, 1))) < trials:
        raise InputError(
            f"{problem}, and only about 1 random try in {1 / share:,.0f} is legal; expected wider"
            f" ranges, fewer seats, or {option('trials')} {most} at most"
        )
