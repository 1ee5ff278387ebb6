"""Ordering a game's two-card hands by their exact equity against one random hand."""

from contextlib import closing
from hashlib import sha256
from math import comb

import numpy as np

from handrank.cache import kept
from handrank.engine import costs
from handrank.engine.breakdown.parts import Parts, classes_in, holdings_numbered
from handrank.engine.breakdown.subset_sweep import SubsetSweeper
from handrank.engine.deal import Deal
from handrank.engine.methods import runs_compiled, sweeps_by_subsets
from handrank.engine.ranges.holdings import Holdings
from handrank.engine.workers.threads import in_threads
from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.lookup.questions import lookup_of
from handrank.lookup.symmetry import up_to_suits
from handrank.rules.choices import choices_in
from handrank.rules.game import Game
from handrank.rules.layouts import UNKNOWN, Player, Table

MOST_BOARDS, MOST_SECONDS = 10_000_000, 900
_DIGITS = 12
"""Equities that agree to so many digits are equal, and go by their ranks."""


def starting_order(game: Game) -> list[str]:
    """Returns the classes, best first. The cache keeps them under all that the rule answers."""
    deal = _heads_up(game)
    is_listable = game.board and comb(len(deal.stock), game.board) <= MOST_BOARDS
    if not (is_listable and runs_compiled(deal) and sweeps_by_subsets(deal)):
        raise _too_long(game)
    order = kept("starting-hands", _rule_of(game), lambda: " ".join(derived_order(game)).encode())
    return bytes(order).decode().split()


def derived_order(game: Game) -> list[str]:
    deal = _heads_up(game)
    boards = Holdings.every(len(deal.stock), game.board).cards
    chosen, counts = up_to_suits(game, np.array(deal.stock, np.uint8)[boards.T])
    boards = boards[chosen]
    share = len(boards) / counts.sum()
    if share * costs.sweeping_subsets(deal, compiled=True) > MOST_SECONDS:
        raise _too_long(game)
    sweeper, parts = SubsetSweeper(deal, compiled=True), Parts(deal)
    size = sweeper.chunk_size
    chunks = [slice(start, start + size) for start in range(0, len(boards), size)]
    pieces = in_threads(lambda chunk: sweeper.piece(boards[chunk], counts[chunk], 0), chunks, None)
    with closing(pieces):
        for done, piece in enumerate(pieces):
            parts.add(piece)
            listener().progress(Progress(done / len(chunks), "ordering the starting hands"))
    weights, shares, _ = parts.by_holding[0]
    numbers = np.flatnonzero(weights)
    classes, which = classes_in(game.deck, holdings_numbered(deal, 0, numbers))
    equities = np.bincount(which, shares[numbers]) / np.bincount(which, weights[numbers])
    return [classes[index] for index in np.argsort(-equities.round(_DIGITS), stable=True)]


def _heads_up(game: Game) -> Deal:
    seat = Player("", (UNKNOWN, UNKNOWN))
    return Deal(game, Table((seat, seat), (UNKNOWN,) * game.board))


def _rule_of(game: Game) -> str:
    """Returns a checksum of all that decides who wins."""
    digest = sha256()
    for half in game.halves:
        deck, lookup = half.deck, lookup_of(half)
        assert lookup
        stated = deck.codes, deck.copies, sorted(deck.wild), game.board
        digest.update(repr((stated, choices_in(half, 2, game.board).sets)).encode())
        for tables in lookup.basic.values():
            for it in tables:
                digest.update(it.tobytes() if isinstance(it, np.ndarray) else repr(it).encode())
    return digest.hexdigest()


def _too_long(game: Game) -> InputError:
    return InputError(
        f"the starting hands of {game.name} would take too long to put in order; expected the hands"
        " themselves, as in 77+,ATs+,KQs"
    )
