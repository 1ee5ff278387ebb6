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
from handrank.lookup.lifting import whole_tables
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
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
    if compiled and size == game.size and not board and census_size(game) <= MAX_HANDS:
        counts = np.bincount(census_of(game).rungs, minlength=len(game.ladder)).tolist()
    elif compiled and game.deck.suits and whole_tables(game, size).width > game.size:
        counts = _from_lifted_tables(game, size)
    else:
        return _simulated(deal, compiled, effort)
    return Frequencies(counts, deal.count)


def _from_lifted_tables(game: Game, size: int) -> list[int]:
    """Counts each multiset of ranks as if it had no flush, then corrects for the flushes."""
    tables, lookup, suits = whole_tables(game, size), lookup_of(game), len(game.deck.suits)
    assert lookup
    rungs, counts = lookup.rungs, np.zeros(len(game.ladder), np.int64)
    np.add.at(counts, rungs[tables.strengths], _ways(game, size, suits))
    for in_suit in range(game.size, size + 1) if len(tables.flushes) else ():
        suited = multisets.listed(in_suit)[_ways(game, in_suit, 1) > 0]
        hands = multisets.all_joined(suited, multisets.listed(size - in_suit))
        unsuited = tables.strengths[multisets.number_of(hands)]
        flushes = tables.flushes[(1 << suited.astype(int)).sum(axis=1, keepdims=True)]
        ways = np.tile(suits * _ways(game, size - in_suit, suits - 1), (len(suited), 1))
        np.subtract.at(counts, rungs[unsuited], ways)
        np.add.at(counts, rungs[np.maximum(unsuited, flushes)], ways)
    return list(map(int, counts))


def _ways(game: Game, size: int, suits: int) -> Array:
    """Returns, for each multiset of ranks, how many sets of cards in `suits` suits have it."""
    ways = np.ones(len(multisets.listed(size)), np.int64)
    in_deck = {game.deck.rank_code[label] for label in game.deck.ranks}
    for symbol in range(multisets.SYMBOLS):
        by_count = np.array([comb(suits * (symbol in in_deck), n) for n in range(size + 1)])
        ways *= by_count[(multisets.listed(size) == symbol).sum(axis=1)]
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
