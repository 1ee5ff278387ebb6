"""How many of a game's hands, as dealt, are in each category."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.methods import runs_compiled, seconds_to_count
from handrank.engine.simulate import simulate
from handrank.errors import InputError
from handrank.lookup import multisets
from handrank.lookup.census import MAX_HANDS, census_of, census_size
from handrank.lookup.lifting import lookups_for
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.lookup.tables import StrengthTables
from handrank.rules.choices import choices_in
from handrank.rules.evaluator import seconds_a_choice
from handrank.rules.game import Game
from handrank.rules.layouts import UNKNOWN, Player, Table

COUNT_SECONDS = 150
COMPILED_TRIALS, PLAIN_TRIALS = 10_000_000, 10_000


class Frequencies(NamedTuple):
    counts: Sequence[int]
    """How many hands are on each rung."""
    hands: int
    """How many hands the game has. If the counts add up to less, they are a sample."""


def frequencies_of(game: Game, effort: Effort) -> Frequencies:
    """Counts the hands of one half of a game, or samples them if that would take minutes."""
    size, board = game.dealt_size + game.board, 0 if game.plays_any else game.board
    if size > len(game.deck.cards) and not game.deck.endless:
        raise InputError(f"one hand of {game.name} needs more cards than its deck has")
    deal = Deal(game, Table((Player("", (UNKNOWN,) * (size - board)),), (UNKNOWN,) * board))
    compiled = runs_compiled(deal)
    if compiled and not game.hole and census_size(game) <= MAX_HANDS:
        census = census_of(game)
        counts = np.bincount(census.rungs, census.ways, len(game.ladder)).round()
    elif compiled and not board and (tables := _one_lifted_lookup(game, size)):
        counts = _from_lifted_tables(game, tables)
    else:
        return _simulated(deal, compiled, effort)
    return Frequencies(list(map(int, counts)), deal.count)


def _one_lifted_lookup(game: Game, size: int) -> StrengthTables | None:
    """Returns the lifted tables that judge a hand, if its ranks alone say how often it is dealt."""
    deck, [(tables, _), *_] = game.deck, lookups_for(game, size, 0)
    is_simple = deck.suits and not (deck.wild or deck.has_copies or tables.every_suit)
    return tables if is_simple and game.plays_any and tables.width > game.size else None


def _from_lifted_tables(game: Game, tables: StrengthTables) -> Array:
    """Counts each multiset of ranks as if it had no flush, then corrects for the flushes."""
    lookup, size, suits, symbols = (
        lookup_of(game),
        tables.width,
        len(game.deck.suits),
        game.deck.rank_codes + 1,
    )
    assert lookup
    rungs, counts = lookup.rungs, np.zeros(len(game.ladder), np.int64)
    np.add.at(counts, rungs[tables.strengths], _ways(game, size, suits))
    if tables.flushes is None:
        return counts
    for in_suit in range(game.size, size + 1):
        suited = multisets.listed(symbols, in_suit)[:, _ways(game, in_suit, 1) > 0]
        hands = multisets.all_joined(suited, multisets.listed(symbols, size - in_suit))
        unsuited = tables.strengths[multisets.number_of(symbols, hands)]
        flushes = tables.flushes[(1 << suited.astype(int)).sum(axis=0)[:, None]]
        ways = np.tile(suits * _ways(game, size - in_suit, suits - 1), (len(flushes), 1))
        np.subtract.at(counts, rungs[unsuited], ways)
        np.add.at(counts, rungs[np.maximum(unsuited, flushes)], ways)
    return counts


def _ways(game: Game, size: int, suits: int) -> Array:
    """Returns, for each multiset of ranks, how many sets of cards in `suits` suits have it."""
    hands = multisets.listed(game.deck.rank_codes + 1, size)
    ways = np.ones(hands.shape[1], np.int64)
    for label, symbol in game.deck.rank_code.items():
        by_count = np.array([comb(suits * (label in game.deck.ranks), n) for n in range(size + 1)])
        ways *= by_count[(hands == symbol).sum(axis=0)]
    return ways


def _simulated(deal: Deal, compiled: bool, effort: Effort) -> Frequencies:
    if compiled:
        quick = seconds_to_count(deal, effort) <= COUNT_SECONDS
    else:
        choices = choices_in(deal.game, deal.slots - deal.board, deal.board).sets
        quick = deal.count * len(choices) <= COUNT_SECONDS / seconds_a_choice(deal.game)
    trials = effort.trials or (COMPILED_TRIALS if compiled else PLAIN_TRIALS)
    is_counted = (quick and not effort.trials) or deal.count <= trials
    job = Effort(None if is_counted else trials, is_counted, seed=effort.seed, explain=True)
    job.simulator = effort.simulator
    tally, _ = simulate(deal, job)
    counts = [int(tally.rungs.get((0, rung), 0)) for rung in range(len(deal.game.ladder))]
    return Frequencies(counts, deal.count)
