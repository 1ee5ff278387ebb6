"""Asking a rule about every kind of hand, to fill the basic tables that `tables.py` describes.

The rule is shown each hand's outline. Only if it then reads the suits, or the order dealt, is it
asked again about each arrangement of those.
"""

from itertools import compress
from random import Random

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
    MAX_QUESTIONS,
    MAX_WIDTH,
    TooLargeError,
)
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.orders import lookup_by_order
from handrank.lookup.strength_tables import Lookup, StrengthTables, rank_codes_of
from handrank.lookup.suited_hands import SuitedHands, Way
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import NOTHING
from handrank.rules.game import Game
from handrank.rules.memo import Outline, memo_of, outlines
from handrank.rules.shape import HiddenFactError

_ENOUGH_TO_ESTIMATE = 100


@kept_for_game
def lookup_of(game: Game) -> Lookup | None:
    """Returns the game's basic tables, or None if they would be too large."""
    sizes = {game.size} if game.plays_any else choices_in(game, game.dealt_size, game.board).sizes
    if (
        max(sizes) > MAX_WIDTH
        or multisets.count(len(game.deck.symbol_counts()), max(sizes)) > MAX_OUTLINES
    ):
        return None
    try:
        if game.ordered and not memo_of(game).needs_only_outlines:
            return lookup_by_order(game) if sizes == {game.size} else None
        return _by_outline(game, sizes)
    except (TooLargeError, HiddenFactError):
        return None


def _by_outline(game: Game, sizes: set[int]) -> Lookup:
    numbering, play_of = Numbering(), memo_of(game).outline_play
    every = [outline for size in sizes for outline in outlines(game, size)]
    plays = {outline: play_of(*outline) for outline in with_progress(every, ASKING)}
    start = numbering.add(play[0] if play else NOTHING for play in plays.values())
    suited = SuitedHands(game, numbering)
    ways = _ask_with_suits(game, suited, numbering, [each for each in every if not plays[each]])
    numbers, rungs = numbering.finish()
    found = dict(zip(every, numbers[start:].tolist(), strict=False))
    entries = {each: _entries(game, suited, each, ways[each], numbers) for each in ways}
    return Lookup(
        {size: _basic(game, size, found, entries, numbers.dtype) for size in sizes},
        rungs,
        liftable=not ways and all(found[each] >= found[each[0], False] for each in every),
        has_gaps=bool(ways) or not all(found.values()),
    )


def _ask_with_suits(
    game: Game, suited: SuitedHands, numbering: Numbering, asked: list[Outline]
) -> dict[Outline, list[Way]]:
    suits, ways = game.deck.suit_codes, {}
    patterns = [suits ** len(symbols) for symbols, _ in asked]
    unsuited = compress(patterns, (not flush for _, flush in asked))
    if asked and (game.deck.endless or max(patterns) > MAX_PATTERNS or sum(unsuited) > MAX_ENTRIES):
        raise TooLargeError
    # In a random order, the first few outlines show how many questions there will be in all.
    before = numbering.count
    for done, outline in enumerate(Random(0).sample(asked, len(asked)), 1):
        ways[outline] = suited.ways(*outline)
        expected = (numbering.count - before) * (1 if game.deck.wild else len(asked) / done)
        if done >= _ENOUGH_TO_ESTIMATE and expected > MAX_QUESTIONS:
            raise TooLargeError
        listener().progress(Progress(done / len(asked), ASKING))
    return ways


def _entries(
    game: Game, suited: SuitedHands, outline: Outline, ways: list[Way], numbers: Array
) -> Array:
    """Returns an outline's entries in `StrengthTables.by_suits`."""
    (symbols, flush), suits = outline, game.deck.suit_codes
    natural = len(symbols) - symbols.count(WILD)
    found = suited.strengths(ways, natural, numbers)
    if flush:
        return np.array([found[(suit,) * natural] for suit in range(suits)])
    entries: Array = found.repeat(suits ** (len(symbols) - natural))
    return entries


def _basic(
    game: Game, size: int, found: dict[Outline, int], entries: dict[Outline, Array], kind: np.dtype
) -> StrengthTables:
    symbols = game.deck.rank_codes + 1
    terms, count = multisets.terms(symbols, size), multisets.count(symbols, size)

    def places_of(kept: list[Outline]) -> Array:
        ranks = rank_codes_of(game.deck, (each for each, _ in kept), size)
        return np.add(multisets.number_of(symbols, ranks), [count * flush for _, flush in kept])

    direct, suited = ([each for each in it if len(each[0]) == size] for it in (found, entries))
    strengths = np.zeros(2 * count, kind)
    strengths[places_of(direct)] = [found[each] for each in direct]
    if not suited:
        matters = any(found[each] != found[each[0], False] for each in direct)
        return StrengthTables(terms, strengths[: count * (1 + matters)], count * matters)
    by_suits, starts = (
        [np.zeros(1, kind), *map(entries.__getitem__, suited)],
        np.zeros(2 * count, np.uint32),
    )
    starts[places_of(suited)] = np.cumsum(list(map(len, by_suits[:-1])))
    return StrengthTables(terms, strengths, count, starts, np.concatenate(by_suits))
