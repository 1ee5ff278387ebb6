"""Choosing how to do a job: by counting or by sampling, and with which simulator."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple, Protocol

from handrank.engine import costs
from handrank.engine.deal import Deal, Seating
from handrank.engine.effort import Effort, Simulator
from handrank.engine.simulators.plain import PlainSimulator
from handrank.engine.tally import Tally
from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.rules.game import Game

QUICK_SECONDS, DAY_SECONDS = 2.0, 86_400
CHUNK_SECONDS = 0.03
SMALL_SAMPLE = 10_000, 25
"""A sample of at most so many trials and hands runs in Python, so it never waits to compile."""
RARE, MOST_SECONDS_DRAWING = 1e-3, 15
"""If fewer draws of the ranges than `RARE` are legal, a job that needs longer is refused."""
MOST_SPLIT_HANDS = 100
"""The kernels count split pots in an array that grows with the cube of the hands."""
MOST_UNKNOWN_IN_A_SEAT = 4
"""A count by class lists every way to deal each seat, so they must be few."""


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
    seconds, start = _quickest_count(deal, effort, costs.LOAD_SECONDS / batch)
    if effort.exact and seconds > DAY_SECONDS:
        raise InputError(
            f"counting some {Decimal(deal.count):.0e} deals would take days; sample them instead,"
            f" with {option('trials')} or {option('margin')}"
        )
    worth_it = effort.exact or seconds <= QUICK_SECONDS or deal.count <= effort.most_trials
    return start() if worth_it else None


def seconds_to_count(deal: Deal, effort: Effort) -> float:
    return _quickest_count(deal, effort, costs.LOAD_SECONDS).seconds


def sampler_for(deal: Deal, effort: Effort, batch: int) -> Sampler:
    trials = effort.most_trials
    _check_legal_deals_can_be_found(deal, trials)
    few = (
        trials * batch <= SMALL_SAMPLE[0]
        and len(deal.hands) * deal.effort_a_hand <= SMALL_SAMPLE[1]
    )
    seconds = (costs.drawing if few else costs.sampling)(deal, trials, compiled=False)
    if runs_plain(effort.simulator, seconds * batch <= costs.LOAD_SECONDS):
        return PlainSimulator(deal, effort.explain)
    return _compiled(deal, effort) if runs_compiled(deal) else _slow(deal, effort)


def _quickest_count(deal: Deal, effort: Effort, load: float) -> _Offer:
    plain = costs.counting(deal, compiled=False)
    if runs_plain(effort.simulator, plain <= load):
        return _Offer(plain, lambda: PlainSimulator(deal, effort.explain))
    if not runs_compiled(deal):
        return _Offer(plain, lambda: _slow(deal, effort))
    seconds = load + costs.counting(deal, compiled=True)
    offers: dict[str | None, _Offer] = {
        "compiled": _Offer(seconds, lambda: _compiled(deal, effort))
    }
    if seating := _seating_to_count(deal):
        ways, each = costs.counting_boards(deal, seating)

        def by_boards() -> Enumerator:
            from handrank.engine.simulators.by_class import BoardCounter

            return BoardCounter(deal, seating, effort.explain, int(CHUNK_SECONDS / each) + 1)

        offers["by class"] = _Offer(load + ways * each, by_boards)
    return offers.get(effort.simulator) or min(offers.values(), key=lambda offer: offer.seconds)


def _seating_to_count(deal: Deal) -> Seating | None:
    from handrank.lookup.board_tables import board_places, board_tables

    game = deal.game
    if not (deal.seating and all(map(board_tables, game.halves))) or game.deck.has_copies:
        return None
    if any(len(board_places(half)) < game.board or half.size != game.size for half in game.halves):
        return None
    seats = deal.seating.seats
    unknown = max(sum(card < 0 for card in seat) for seat in seats)
    return deal.seating if min(map(len, seats)) >= 2 and unknown <= MOST_UNKNOWN_IN_A_SEAT else None


def runs_plain(asked_for: Simulator | None, is_small: bool) -> bool:
    return asked_for == "plain" if asked_for else is_small


def runs_compiled(deal: Deal) -> bool:
    """Whether the kernels can judge this deal. Finding out builds the game's lookup tables."""
    from handrank.lookup.lifting import has_tables

    if deal.game.second_half and len(deal.hands) > MOST_SPLIT_HANDS:
        return False
    return has_tables(deal.game, set(map(len, deal.hands)), deal.board)


def without_tables(game: Game) -> str:
    """Returns the note for a rule that the kernels can't judge."""
    return (
        f"the lookup tables of {game.name} would be too large, so it runs slower, as plain Python"
    )


def _slow(deal: Deal, effort: Effort) -> PlainSimulator:
    note(without_tables(deal.game))
    return PlainSimulator(deal, effort.explain)


def _compiled(deal: Deal, effort: Effort) -> Any:
    from handrank.engine.simulators.compiled import CompiledSimulator

    return CompiledSimulator(deal, effort.explain)


def _check_legal_deals_can_be_found(deal: Deal, trials: int) -> None:
    if not deal.ranges or (share := deal.ranges.legal_share) >= RARE:
        return
    problem = "the ranges overlap so much that their legal deals are too many to list"
    if not share:
        raise InputError(
            f"{problem}, and millions of random tries found none; expected wider ranges, or fewer"
            " seats"
        )
    if (most := int(MOST_SECONDS_DRAWING / costs.drawing(deal, 1, compiled=True))) < trials:
        raise InputError(
            f"{problem}, and only about 1 random try in {1 / share:,.0f} is legal; expected wider"
            f" ranges, fewer seats, or {option('trials')} {most} at most"
        )
