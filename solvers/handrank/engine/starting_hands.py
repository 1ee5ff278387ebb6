"""Ordering a game's starting hands by their equity against one random hand.

For two cards that is exact. Wider seats have too many deals, so theirs is from a fixed sample.
"""

from contextlib import closing
from hashlib import sha256
from itertools import permutations
from math import comb

import numpy as np

from handrank.cache import kept
from handrank.deals import UNKNOWN, Combination, Player, Spot
from handrank.engine import costs
from handrank.engine.abilities import can_be_swept, runs_compiled
from handrank.engine.breakdown_sums import BreakdownSums, classes_in, combos_numbered
from handrank.engine.deal_space import DealSpace
from handrank.engine.job import BREAKDOWN, Job
from handrank.engine.methods.each_deal import EachDeal
from handrank.engine.methods.sweep.sweeper import Sweeper
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.engine.workers.threads import in_threads
from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.lookup.questions import lookup_of
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.choices import choices_in
from handrank.rules.game import Game

MOST_BOARDS, MOST_SECONDS = 10_000_000, 900
MOST_SEATS, MOST_CLASSES, SAMPLED_DEALS = 1_000_000, 30_000, 40_000
_DIGITS = 12
"""Equities that agree to so many digits are equal, and go by their ranks."""


def starting_order(game: Game) -> list[str]:
    """Returns the classes, best first. The cache keeps them under all that the rule answers."""
    space = _heads_up(game)
    is_listable = game.board and comb(len(space.stock), game.board) <= MOST_BOARDS
    if not (is_listable and runs_compiled(space) and can_be_swept(space)):
        raise _too_long(game)
    order = kept("starting-hands", _rule_of(game), lambda: " ".join(derived_order(game)).encode())
    return bytes(order).decode().split()


def derived_order(game: Game) -> list[str]:
    space = _heads_up(game)
    job, parts = Job(space, BREAKDOWN), BreakdownSums(space)
    if costs.sweeping(job) > MOST_SECONDS:
        raise _too_long(game)
    sweeper = Sweeper(job)
    with closing(in_threads(sweeper.count, chunks := list(sweeper.chunks()), None)) as pieces:
        for done, piece in enumerate(pieces):
            parts.add(piece)
            listener().progress(Progress(done / len(chunks), "ordering the starting hands"))
    weights, shares, _ = parts.by_holding[0]
    numbers = np.flatnonzero(weights)
    classes, which = classes_in(game.deck, combos_numbered(space, 0, numbers))
    equities = np.bincount(which, shares[numbers]) / np.bincount(which, weights[numbers])
    return [classes[index] for index in np.argsort(-equities.round(_DIGITS), stable=True)]


def sampled_order(game: Game) -> list[list[Combination]]:
    """Returns the hands of each class, best first. A class's hands differ only in suits' names."""
    deck, size = game.deck, game.dealt_size
    if (
        comb(len(deck.cards), size) > MOST_SEATS
        or deck.has_copies
        or not runs_compiled(_heads_up(game))
    ):
        raise _too_long(game)
    cards = np.array(deck.cards, np.uint8)[SeatDeals.every(len(deck.cards), size).cards]
    chosen, counts = symmetry_of(game).chosen(cards.T)
    if len(chosen) > MOST_CLASSES:
        raise _too_long(game)
    seats = list(map(tuple, cards[chosen].tolist()))
    equities = np.frombuffer(kept("starting-hands", _rule_of(game), lambda: _sampled(game, seats)))
    suits = sorted(map(deck.coded_suits.index, deck.suits))
    renamings = [dict(zip(suits, each, strict=True)) for each in permutations(suits)]
    tables = [bytes(deck.with_suits(range(deck.card_codes), it)).ljust(256) for it in renamings]

    def class_of(index: int) -> list[Combination]:
        hands = (
            bytes(seats[index]).translate(it) for it in tables[: None if counts[index] > 1 else 1]
        )
        return list(dict.fromkeys(tuple(sorted(hand, reverse=True)) for hand in hands))

    return list(map(class_of, np.argsort(-equities, stable=True).tolist()))


def _sampled(game: Game, seats: list[Combination]) -> bytes:
    """Returns each seat's equity. One seed serves all, so that their luck is much the same."""
    other, board = Player("", (UNKNOWN,) * game.dealt_size), (UNKNOWN,) * game.board

    def equity_of(seat: Combination) -> float:
        space = DealSpace(game, Spot((Player("", seat), other), board))
        return EachDeal(Job(space)).sample((0, 0, SAMPLED_DEALS)).equity(0)

    found = np.empty(len(seats))
    with closing(in_threads(equity_of, seats, None)) as equities:
        for done, equity in enumerate(equities):
            found[done] = equity
            listener().progress(Progress(done / len(seats), "ordering the starting hands"))
    return found.tobytes()


def _heads_up(game: Game) -> DealSpace:
    seat = Player("", (UNKNOWN,) * game.dealt_size)
    return DealSpace(game, Spot((seat, seat), (UNKNOWN,) * game.board))


def _rule_of(game: Game) -> str:
    """Returns a checksum of all that decides who wins."""
    digest = sha256()
    for half in game.halves:
        deck, lookup = half.deck, lookup_of(half)
        assert lookup
        stated = deck.codes, deck.copies, sorted(deck.wild), game.board
        digest.update(repr((stated, choices_in(half, game.dealt_size, game.board).sets)).encode())
        for tables in lookup.basic.values():
            for it in tables:
                digest.update(it.tobytes() if isinstance(it, np.ndarray) else repr(it).encode())
    return digest.hexdigest()


def _too_long(game: Game) -> InputError:
    return InputError(
        f"the starting hands of {game.name} would take too long to put in order; expected the hands"
        " themselves"
    )
