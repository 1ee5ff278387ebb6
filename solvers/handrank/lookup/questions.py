"""Asking a rule about every kind of hand, to fill the basic tables of `strength_tables.py`.

The rule is shown each hand's outline. Only if it then reads the suits, the sides or the order
dealt is it asked again about each arrangement of those.
"""

from functools import reduce
from itertools import accumulate, combinations, compress
from random import Random
from typing import NamedTuple

import numpy as np

from handrank.cards.spelling import WILD
from handrank.feedback import Progress, listener, with_progress
from handrank.lookup import multisets
from handrank.lookup.keeping import kept_for_game
from handrank.lookup.limits import (
    ASKING,
    MAX_ENTRIES,
    MAX_OUTLINES,
    MAX_PATTERNS,
    MAX_PATTERNS_IN_ALL,
    MAX_QUESTIONS,
    MAX_WIDTH,
    TooLargeError,
)
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.orders import lookup_by_order
from handrank.lookup.strength_tables import Kind, Lookup, StrengthTables, kinds_in, rank_codes_of
from handrank.lookup.suited_hands import SuitedHands, Way
from handrank.rules.choices import can_be_judged
from handrank.rules.evaluator import NOTHING, Play, best_play
from handrank.rules.game import Game
from handrank.rules.memo import memo_of, outlines
from handrank.rules.shape import HiddenFactError

_ENOUGH_TO_ESTIMATE = 100


class Case(NamedTuple):
    """An outline, in which the last `shared` symbols are the board's. Each side's are sorted."""

    symbols: str
    flush: bool
    shared: int


@kept_for_game
def lookup_of(game: Game) -> Lookup | None:
    """Returns the game's basic tables, or None if they would be too large."""
    deck, kinds = game.deck, _kinds_of(game)
    largest = max(kinds).size
    if largest > MAX_WIDTH or multisets.count(len(deck.symbol_counts()), largest) > MAX_OUTLINES:
        return None
    if deck.wild and deck.suits and any(kind.shared for kind in kinds):
        return None
    try:
        if game.ordered and not memo_of(game).needs_only_outlines:
            return lookup_by_order(game) if kinds == {Kind(game.size)} else None
        return _by_outline(game, kinds)
    except (TooLargeError, HiddenFactError):
        return None


def _kinds_of(game: Game) -> set[Kind]:
    if game.plays_any:
        return {Kind(game.size)}
    hands = [(game.dealt_size, game.board), *((n, 0) for n in game.whole_sizes if n < game.size)]
    if game.tells_sides:
        hands += [(n, game.board) for n in game.hole if can_be_judged(game, n, game.board)]
    return {kind for each in hands for kind in kinds_in(game, *each)}


def _by_outline(game: Game, kinds: set[Kind]) -> Lookup:
    numbering, every = Numbering(), _cases(game, kinds)
    plays = {case: _play_of(game, case) for case in with_progress(every, ASKING)}
    start = numbering.add(play[0] if play else NOTHING for play in plays.values())
    suited = SuitedHands(game, numbering)
    ways = _ask_with_suits(game, suited, [each for each in every if not plays[each]])
    numbers, levels = numbering.finish(game)
    found = dict(zip(every, numbers[start:].tolist(), strict=False))
    entries, distinct = dict[Case, bytes](), dict[bytes, bytes]()
    for case, (first, *others) in ((it, each) for it, each in ways.items() if each):
        if first.answers.example_of.max() == 0 and not others and WILD not in case.symbols:
            found[case] = numbers[first.answers.start]  # It has one answer for every pattern.
        else:
            row = _entries(game, suited, case, ways[case], numbers).tobytes()
            entries[case] = distinct.setdefault(row, row)
    if sum(map(len, distinct)) > MAX_ENTRIES * numbers.itemsize:
        raise TooLargeError
    flush_is_no_worse = all(found[it] >= found[it._replace(flush=False)] for it in every)
    return Lookup(
        {kind: _basic(game, kind, found, entries, numbers.dtype) for kind in kinds},
        levels,
        liftable=flush_is_no_worse and not (ways or game.tells_sides),
        has_gaps=bool(ways) or not all(found.values()),
    )


def _cases(game: Game, kinds: set[Kind]) -> list[Case]:
    found = []
    for size, shared in sorted(kinds):
        for symbols, flush in outlines(game, size):
            for board in dict.fromkeys(combinations(symbols, shared)):
                own = reduce(lambda left, symbol: left.replace(symbol, "", 1), board, symbols)
                found.append(Case(own + "".join(board), flush, shared))
    return found


def _play_of(game: Game, case: Case) -> Play | None:
    """Returns the best play of every hand of this case, or None if the rule reads their suits."""
    deck, (symbols, flush, shared) = game.deck, case
    outline = "".join(sorted(symbols, key=deck.rank_code.__getitem__)) if shared else symbols
    if (play := memo_of(game).outline_play(outline, flush)) or not deck.endless:
        return play
    cards = [min(deck.wild) if it == WILD else deck.codes[it] for it in symbols]
    return best_play(game, cards, tuple(range(len(cards) - shared, len(cards))))


def _ask_with_suits(game: Game, suited: SuitedHands, asked: list[Case]) -> dict[Case, list[Way]]:
    suits, ways = game.deck.suit_codes, {}
    patterns = [suits ** len(case.symbols) for case in asked]
    unsuited = compress(patterns, (not case.flush for case in asked))
    if asked and (max(patterns) > MAX_PATTERNS or sum(unsuited) > MAX_PATTERNS_IN_ALL):
        raise TooLargeError
    # In a random order, the first few cases show how many questions there will be in all.
    for done, case in enumerate(Random(0).sample(asked, len(asked)), 1):
        ways[case] = suited.ways(*case)
        expected = suited.asked * (1 if game.deck.wild else len(asked) / done)
        if done >= _ENOUGH_TO_ESTIMATE and expected > MAX_QUESTIONS:
            raise TooLargeError
        listener().progress(Progress(done / len(asked), ASKING))
    return ways


def _entries(game: Game, suited: SuitedHands, case: Case, ways: list[Way], numbers: Array) -> Array:
    """Returns a case's entries in `StrengthTables.by_suits`."""
    (symbols, flush, _), suits = case, game.deck.suit_codes
    natural = len(symbols) - symbols.count(WILD)
    found = suited.strengths(ways, natural, numbers)
    if flush:
        return np.array([found[(suit,) * natural] for suit in range(suits)])
    entries: Array = found.repeat(suits ** (len(symbols) - natural))
    return entries


def _basic(
    game: Game, kind: Kind, found: dict[Case, int], entries: dict[Case, bytes], dtype: np.dtype
) -> StrengthTables:
    symbols, (size, shared), own = game.deck.rank_codes + 1, kind, kind.size - kind.shared
    seats = multisets.count(symbols, own)
    terms = np.vstack([multisets.terms(symbols, own), seats * multisets.terms(symbols, shared)])
    count = seats * multisets.count(symbols, shared)

    def places_of(cases: list[Case]) -> Array:
        ranks = rank_codes_of(game.deck, (each.symbols for each in cases), size)
        return np.add(sum(map(np.take, terms, ranks)), [count * each.flush for each in cases])

    direct, suited = (
        [case for case in each if (len(case.symbols), case.shared) == kind]
        for each in (found, entries)
    )
    strengths = np.zeros(2 * count, dtype)
    strengths[places_of(direct)] = [found[each] for each in direct]
    if not suited:
        matters = any(found[it] != found[it._replace(flush=False)] for it in direct)
        kept = strengths[: count * (1 + matters)]
        return StrengthTables(terms, kept, count * matters, shared=shared)
    rows = [bytes(dtype.itemsize), *dict.fromkeys(map(entries.__getitem__, suited))]
    start_of = dict(zip(rows[1:], accumulate(map(len, rows)), strict=False))
    starts = np.zeros(2 * count, np.uint32)
    starts[places_of(suited)] = [start_of[entries[case]] // dtype.itemsize for case in suited]
    by_suits = np.frombuffer(b"".join(rows), dtype).copy()
    return StrengthTables(terms, strengths, count, starts, by_suits, shared=shared)
