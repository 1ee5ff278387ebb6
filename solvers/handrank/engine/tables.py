"""Lookup tables, built by asking a ruleset's rule. They are quick to build, so none is saved.

Strengths are numbered from 1, so that 0 can mean "no flush". There are three kinds of `Tables`:

- *Plain*, for exactly `Ruleset.size` cards: by their ranks, in one half of `strengths` if they are
  a flush and in the other if not. A larger hand looks up each choice of its cards.
- *Lifted*, for a larger hand at once: the better of `strengths`, by all its ranks, and `flushes`,
  by the mask of its ranks in its commonest suit.
- *Board* tables are the same for a pair of a seat's cards and a board, numbered apart.
"""

from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from handrank.engine import multisets
from handrank.engine.multisets import ABSENT, SYMBOLS, Array
from handrank.rules.deck import RANKS, SUITS
from handrank.rules.evaluator import Strength
from handrank.rules.memo import memo_of, outlines
from handrank.rules.ruleset import Ruleset

MAX_ORDERED_HANDS = 400_000
MAX_WIDTH = 9
BOARD_WIDTH = 5
STEP = 4
"""How many symbols the kernels number with one lookup."""


class Tables(NamedTuple):
    """What the kernels need to judge `width` cards."""

    width: int
    ordered: bool
    """Whether the cards are looked up as dealt, not sorted."""
    steps: Array
    """Each `STEP` symbols, read as the digits of a number, add this to a hand's place."""
    flush_offset: int
    strengths: Array
    flushes: Array


class Lookup(NamedTuple):
    """A rule's answers for exactly `Ruleset.size` cards."""

    tables: Tables
    numbers: dict[Strength, int]
    rungs: Array
    """By a strength's number."""
    liftable: bool
    """Whether a larger hand's best is the better of its best ranks and its best flush."""

    @property
    def halves(self) -> Array:
        """The strengths without a flush, and with one if the deck has suits."""
        return self.tables.strengths.reshape(1 + bool(self.tables.flush_offset), -1)


@lru_cache(maxsize=16)
def lookup_of(ruleset: Ruleset) -> Lookup | None:
    """None if no kind of table is safe for this rule."""
    if ruleset.size > MAX_WIDTH or (ruleset.wild and ruleset.suits):
        return None
    if memo_of(ruleset).is_blind:
        return _lookup(ruleset.size, _by_outline(ruleset), ordered=False)
    if len(ruleset.ranks) ** ruleset.size <= MAX_ORDERED_HANDS:
        return _lookup(ruleset.size, _in_every_order(ruleset), ordered=True)
    return None


@lru_cache(maxsize=16)
def whole_tables(ruleset: Ruleset, cards: int) -> Tables:
    """Tables for up to this many cards if that is safe, else for each choice of them in turn."""
    lookup = lookup_of(ruleset)
    assert lookup
    tables, size = lookup.tables, ruleset.size
    if not (lookup.liftable and size < cards < 2 * size and cards <= MAX_WIDTH):
        return tables
    strengths = multisets.lifted(lookup.halves[0], size, cards)
    flushes = _by_mask(lookup.halves[1], size) if ruleset.suits else tables.flushes
    return Tables(cards, False, _steps(multisets.terms(cards)), 0, strengths, flushes)


def _by_mask(flushes: Array, size: int) -> Array:
    """For each set of symbols, its best flush."""
    table, sets = np.zeros(1 << SYMBOLS, flushes.dtype), np.flatnonzero(flushes)
    table[(1 << multisets.listed(size)[sets].astype(int)).sum(axis=1)] = flushes[sets]
    for symbol in range(SYMBOLS):
        without, with_it = table.reshape(-1, 2, 1 << symbol).swapaxes(0, 1)
        np.maximum(with_it, without, out=with_it)
    return table


@lru_cache(maxsize=16)
def board_tables(ruleset: Ruleset) -> Tables | None:
    """Tables by a pair of a seat's cards, then by the board; if a seat never plays more.

    A flush must need most of the board, so that only one suit can matter.
    """
    lookup, size, board = lookup_of(ruleset), ruleset.size, ruleset.board
    used = range(max(size - board, 0), min(max(ruleset.hole, default=0), size) + 1)
    if not (lookup and lookup.liftable and ruleset.suits and used and board <= BOARD_WIDTH):
        return None
    if used[-1] > 2 or 2 * (size - used[-1]) <= BOARD_WIDTH:
        return None

    def by_pair_and_board(table: Array) -> Array:
        best = np.zeros([len(multisets.listed(width)) for width in (2, BOARD_WIDTH)], table.dtype)
        for own in used:
            hands = multisets.all_joined(multisets.listed(size - own), multisets.listed(own))
            by_board = multisets.lifted(table[multisets.number_of(hands)], size - own, BOARD_WIDTH)
            np.maximum(best, multisets.lifted(by_board.T, own, 2), out=best)
        return best.ravel()

    return Tables(2, False, lookup.tables.steps, 0, *map(by_pair_and_board, lookup.halves))


Answers = tuple[dict[tuple[int, ...], Strength], dict[tuple[int, ...], Strength]]
"""Strengths by ranks: without a flush, and with one."""


def _by_outline(ruleset: Ruleset) -> Answers:
    answers: Answers = {}, {}
    for labels, flush in outlines(ruleset):
        play = memo_of(ruleset).blind_play(labels, flush)
        assert play
        answers[flush][tuple(map(RANKS.index, labels))] = play[0]
    return answers


def _in_every_order(ruleset: Ruleset) -> Answers:
    """The rule sees no suits, only whether there is a flush, so any suits will do."""
    answers: Answers = {}, {}
    strength, size = memo_of(ruleset).strength, ruleset.size
    for ranks in product(map(RANKS.index, ruleset.ranks), repeat=size):
        cards = [len(SUITS) * rank for rank in ranks]
        if ruleset.suits and len(set(ranks)) == size:
            answers[True][ranks] = strength(cards)
        cards[0] += bool(ruleset.suits)
        if not ruleset.suits or max(map(ranks.count, ranks)) <= len(ruleset.suits):
            answers[False][ranks] = strength(cards)
    return answers


def _lookup(size: int, answers: Answers, ordered: bool) -> Lookup:
    strengths = sorted({*answers[False].values(), *answers[True].values()})
    numbers = {strength: number for number, strength in enumerate(strengths, 1)}
    dtype = np.promote_types(np.min_scalar_type(len(numbers)), np.uint16)
    digits = np.outer(SYMBOLS ** np.arange(size), np.arange(SYMBOLS))
    terms = digits if ordered else multisets.terms(size)

    halves = np.zeros((1 + bool(answers[True]), terms[:, ABSENT].sum() + 1), dtype)
    for half, found in zip(halves, answers, strict=False):
        places = terms[np.arange(size), np.array(list(found))].sum(axis=1)
        half[places] = [numbers[strength] for strength in found.values()]
    offset = halves[1:].size
    tables = Tables(size, ordered, _steps(terms), offset, halves.ravel(), halves[0, :0])
    handicap = any(flush < answers[False][ranks] for ranks, flush in answers[True].items())
    rungs = np.array([0, *(rung for rung, _ in strengths)], np.uint16)
    return Lookup(tables, numbers, rungs, liftable=not (ordered or handicap))


def _steps(terms: Array) -> Array:
    """There are at least two. A position past the last adds nothing, whatever its symbol."""
    padded = np.zeros((STEP * max(ceil(len(terms) / STEP), 2), SYMBOLS), np.uint32)
    padded[: len(terms)] = terms
    return np.array([np.ravel(sum(np.ix_(*group))) for group in chunked(padded, STEP)])
