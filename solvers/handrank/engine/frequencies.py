"""How many of a game's hands, as dealt, are in each category."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.engine import costs, multisets
from handrank.engine.census import MAX_HANDS, census_of, census_size
from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.lookups import lookup_of
from handrank.engine.methods import runs_compiled, seconds_to_count
from handrank.engine.multisets import Array
from handrank.engine.simulate import simulate
from handrank.engine.tables import whole_tables
from handrank.errors import InputError, Notify
from handrank.rules.choices import choices_in
from handrank.rules.deck import JOKER_LABEL, RANKS
from handrank.rules.layouts import UNKNOWN, Player, Table
from handrank.rules.ruleset import Ruleset

COUNT_SECONDS = 150
COMPILED_TRIALS, PLAIN_TRIALS = 10_000_000, 10_000


class Frequencies(NamedTuple):
    counts: Sequence[int]
    """By rung."""
    hands: int
    """How many there are. If the counts add up to less, they are a sample."""
    interrupted: bool = False
    """Whether Ctrl-C cut the sample short. It is left to the caller to stop."""


def frequencies_of(ruleset: Ruleset, effort: Effort, notify: Notify) -> Frequencies:
    """For a rule with one ladder. They are sampled if counting would take minutes."""
    size, board = ruleset.dealt_size + ruleset.board, 0 if ruleset.plays_any else ruleset.board
    if size > len(ruleset.deck.cards) and not ruleset.deck.endless:
        raise InputError(f"one hand of {ruleset.name} needs more cards than its deck has")
    deal = Deal(ruleset, Table((Player("", (UNKNOWN,) * (size - board)),), (UNKNOWN,) * board))
    compiled = runs_compiled(deal, effort)
    if compiled and size == ruleset.size and not board and census_size(ruleset) <= MAX_HANDS:
        counts = np.bincount(census_of(ruleset).rungs, minlength=len(ruleset.ladder)).tolist()
    elif compiled and ruleset.suits and whole_tables(ruleset, size).width > ruleset.size:
        counts = _from_lifted_tables(ruleset, size)
    else:
        return _simulated(deal, compiled, effort, notify)
    return Frequencies(counts, deal.count)


def _from_lifted_tables(ruleset: Ruleset, size: int) -> list[int]:
    """Counts each multiset of ranks as if it made no flush; then moves the hands that make one."""
    tables, lookup, suits = whole_tables(ruleset, size), lookup_of(ruleset), len(ruleset.suits)
    assert lookup
    rungs, counts = lookup.rungs, np.zeros(len(ruleset.ladder), np.int64)
    np.add.at(counts, rungs[tables.strengths], _ways(ruleset, size, suits))
    for in_suit in range(ruleset.size, size + 1) if len(tables.flushes) else ():
        suited = multisets.listed(in_suit)[_ways(ruleset, in_suit, 1) > 0]
        hands = multisets.all_joined(suited, multisets.listed(size - in_suit))
        unsuited = tables.strengths[multisets.number_of(hands)]
        flushes = tables.flushes[(1 << suited.astype(int)).sum(axis=1, keepdims=True)]
        ways = np.tile(suits * _ways(ruleset, size - in_suit, suits - 1), (len(suited), 1))
        np.subtract.at(counts, rungs[unsuited], ways)
        np.add.at(counts, rungs[np.maximum(unsuited, flushes)], ways)
    return list(map(int, counts))


def _ways(ruleset: Ruleset, size: int, suits: int) -> Array:
    """By multiset of ranks, in how many ways it can be taken from this many suits."""
    ways = np.ones(len(multisets.listed(size)), np.int64)
    for symbol, label in enumerate(RANKS + JOKER_LABEL):
        by_count = np.array([comb(suits * (label in ruleset.ranks), n) for n in range(size + 1)])
        ways *= by_count[(multisets.listed(size) == symbol).sum(axis=1)]
    return ways


def _simulated(deal: Deal, compiled: bool, effort: Effort, notify: Notify) -> Frequencies:
    if compiled:
        quick = seconds_to_count(deal, effort) <= COUNT_SECONDS
    else:
        choices = choices_in(deal.ruleset, deal.slots - deal.board, deal.board).sets
        quick = deal.count * len(choices) <= COUNT_SECONDS / costs.untabled(deal.ruleset)
    trials = COMPILED_TRIALS if compiled else PLAIN_TRIALS
    job = Effort(exact=True) if quick or deal.count <= trials else Effort(trials, seed=effort.seed)
    job.categories, job.watch = True, effort.watch
    tally, _, interrupted = simulate(deal, job, notify)
    counts = [int(tally.rungs.get((0, rung), 0)) for rung in range(len(deal.ruleset.ladder))]
    return Frequencies(counts, deal.count, interrupted)
