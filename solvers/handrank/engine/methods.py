"""Choosing how to do a job: by counting or by sampling, and with which simulator."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple, Protocol

from handrank.engine import costs
from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.plain import PlainSimulator
from handrank.engine.tally import Tally
from handrank.errors import InputError, Notify

QUICK_SECONDS, DAY_SECONDS = 2.0, 86_400
PIECE_SECONDS = 0.03
SMALL_SAMPLE = 10_000, 25
"""So many trials, of so many hands, never wait for a first compile."""
RARE, MOST_SECONDS_DRAWING = 1e-3, 15
"""If legal deals are so rare among blind draws, this is as long as is spent on finding them."""


class Sampler(Protocol):
    compiled: bool

    def chunk_size(self, trials: int) -> int:
        """How many of a job's trials make a chunk."""

    def sample(self, chunk: tuple[int, int, int]) -> Tally:
        """Random deals: for a seed, a chunk's number, and how many."""


class Enumerator(Protocol):
    compiled: bool

    def pieces(self) -> Iterable[Any]:
        """Between them, they have every deal once."""

    def count(self, piece: Any) -> Tally: ...


class _Offer(NamedTuple):
    seconds: float
    start: Callable[[], Enumerator]


def enumerator_for(deal: Deal, effort: Effort, notify: Notify, batch: int) -> Enumerator | None:
    """None if the deal is to be sampled. `batch` such deals share the cost of loading Numba."""
    if effort.trials or effort.exact is False:
        return None
    seconds, start = _quickest_count(deal, effort, notify, costs.LOAD_SECONDS / batch)
    if effort.exact and seconds > DAY_SECONDS:
        raise InputError(
            f"counting some {Decimal(deal.count):.0e} deals would take days; sample them instead,"
            " with --trials or --margin"
        )
    worth_it = effort.exact or seconds <= QUICK_SECONDS or deal.count <= effort.most_trials
    return start() if worth_it else None


def sampler_for(deal: Deal, effort: Effort, notify: Notify, batch: int) -> Sampler:
    trials = effort.most_trials
    _check_legal_deals_can_be_found(deal, trials)
    few = trials * batch <= SMALL_SAMPLE[0] and len(deal.hands) <= SMALL_SAMPLE[1]
    seconds = (costs.drawing if few else costs.sampling)(deal, trials, compiled=False)
    if seconds * batch <= costs.LOAD_SECONDS:
        return PlainSimulator(deal, effort.categories)
    return _compiled(deal, effort) if _has_tables(deal) else _slow(deal, effort, notify)


def _quickest_count(deal: Deal, effort: Effort, notify: Notify, load: float) -> _Offer:
    plain = costs.counting(deal, compiled=False)
    if plain <= load:
        return _Offer(plain, lambda: PlainSimulator(deal, effort.categories))
    if not _has_tables(deal):
        return _Offer(plain, lambda: _slow(deal, effort, notify))
    from handrank.engine.tables import board_tables

    offers = [_Offer(load + costs.counting(deal, compiled=True), lambda: _compiled(deal, effort))]
    seating, tables = deal.seating, deal.seating and board_tables(deal.ruleset)
    if seating and tables and min(map(len, seating.seats)) >= tables.width:
        ways, each = costs.counting_boards(deal, seating)

        def by_boards() -> Enumerator:
            from handrank.engine.boards import BoardCounter

            batch = int(PIECE_SECONDS / each) + 1
            return BoardCounter(deal, seating, tables, effort.categories, batch)

        offers.append(_Offer(load + ways * each, by_boards))
    return min(offers, key=lambda offer: offer.seconds)


def _has_tables(deal: Deal) -> bool:
    from handrank.engine.tables import lookup_of

    return lookup_of(deal.ruleset) is not None


def _slow(deal: Deal, effort: Effort, notify: Notify) -> PlainSimulator:
    notify(f"no table fits the rule of {deal.ruleset.name}, so it runs slower, as plain Python")
    return PlainSimulator(deal, effort.categories)


def _compiled(deal: Deal, effort: Effort) -> Any:
    from handrank.engine.compiled import CompiledSimulator

    return CompiledSimulator(deal, effort.categories)


def _check_legal_deals_can_be_found(deal: Deal, trials: int) -> None:
    if not deal.ranges or (share := deal.ranges.legal_share) >= RARE:
        return
    problem = "the ranges overlap so much that their legal deals are too many to list"
    if not share:
        raise InputError(
            f"{problem}, and millions of blind draws found none; expected wider ranges, or fewer"
            " seats"
        )
    if (most := int(MOST_SECONDS_DRAWING / costs.drawing(deal, 1, compiled=True))) < trials:
        raise InputError(
            f"{problem}, and only about 1 blind draw in {1 / share:,.0f} is legal; expected wider"
            f" ranges, fewer seats, or --trials {most} at most"
        )
