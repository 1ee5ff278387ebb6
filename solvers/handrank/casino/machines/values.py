"""A machine's exact return: every deal, with its best hold.

First the final hands that contain each subset of cards are counted, by category. The hands that
hold some of a deal's cards and none of its discards follow by inclusion and exclusion.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from handrank.casino.edge_result import Edge, edge_in_words
from handrank.casino.paytables import Paytable, by_name, by_rung, listed
from handrank.engine.census import Census, census_of, census_size
from handrank.engine.subsets import Subsets, subset_numbers, too_large
from handrank.errors import counted
from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.game import Game, by_category, discard_limit
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Question, Sentence
from handrank.showing.results import Fixed

MOST_HOLDS = 400_000_000
_HOLDS_AT_ONCE = 1 << 18
_DIGITS = 15
"""Rounding a chance to so many hides what is left over from terms that cancel."""


def machine_edge(game: Game, pays: Paytable) -> Edge:
    if census_size(game) << game.size > MOST_HOLDS:
        raise too_large(game)
    payouts = by_rung(game, pays, otherwise=0)
    worth = np.array(payouts, float)
    chances = _final_chances(game, worth).round(_DIGITS).clip(0, 1) + 0.0
    mean = float(chances @ worth)
    edge = Edge(
        edge=1 - mean,
        return_=mean,
        variance=float(chances @ (worth - mean) ** 2),
        deals=comb(len(game.deck.cards), game.size),
        pays=by_name(game, pays),
        finals=by_category(game, dict(enumerate(chances.tolist()))),
        contributions=by_category(game, dict(enumerate((chances * worth).tolist()))),
    )
    given = [("Game", game.description), ("It pays, for one", listed(game, pays))]
    blocks = _blocks(game, edge, payouts[::-1], chances.tolist()[::-1])
    return edge._with(Fixed(Question(f"The house edge of {game.name}", given), blocks))


def _blocks(game: Game, edge: Edge, payouts: list[float], chances: list[float]) -> Iterator[Block]:
    """Both lists start at the best category."""
    parts = [chance * payout for chance, payout in zip(chances, payouts, strict=True)]
    yield Columns(
        [
            Column("Final hand", [category.name for category in game.rungs[::-1]]),
            Column("Pays", list(map(str, payouts)), FIGURES),
            Column("Chance", [f"{it:.6%}" for it in chances], FIGURES, chances),
            Column("1 in", [f"{1 / it:,.2f}" if it else "-" for it in chances], FIGURES),
            Column("Return", [f"{it:.4%}" for it in parts], FIGURES, parts),
        ]
    )
    yield Sentence(f"Return: {edge.return_:.4%}. Variance: {edge.variance:,.4f}.")
    yield Sentence(f"House edge: {edge_in_words(edge.edge, 'coin')}")
    deals = counted(edge.deals, "deal")
    yield Sentence(f"Exact: all {deals}, each with its best hold. Payouts are for one.")


def _final_chances(game: Game, worth: Array) -> Array:
    """Returns the chance of ending on each rung, when each deal gets its best hold."""
    subsets, census, size = Subsets(game), census_of(game), game.size
    counts = _hands_containing(subsets, census, len(worth))
    kept, weights = symmetry_of(game).chosen(census.cards)
    weights = weights if census.ways is None else weights * census.ways[kept]
    # Among equal holds the first is taken, so as in `advise`, those that keep more cards go first.
    holds = np.array(sorted(range(1 << size), key=lambda hold: -hold.bit_count()))
    holds = holds[size - np.bitwise_count(holds).astype(int) <= discard_limit(game, size)]
    held = np.bitwise_count(np.arange(1 << size)).astype(int)
    draws = np.array([comb(len(game.deck.cards) - size, size - each) for each in held])
    totals, factors, pat = worth @ counts, np.zeros(counts.shape[1]), np.zeros(len(worth))
    for start in range(0, len(kept), step := max(_HOLDS_AT_ONCE >> size, 1)):
        listener().progress(Progress(start / len(kept), "finding each deal's best hold"))
        deals = kept[start : start + step]
        kinds, rungs = subsets.kinds_of(census.cards[:, deals]), census.rungs[deals]
        numbers = np.array(subset_numbers(subsets.terms, kinds, np.zeros_like(deals))[:-1])
        values = _without_discards(np.vstack([totals[numbers], worth[rungs]])) / draws[:, None]
        best = holds[values[holds].argmax(axis=0)]
        # The best hold's final hands are a sum of counts, each times a factor.
        has_best = np.arange(1 << size)[:, None] & best == best
        signs = 1 - 2 * (held[:, None] - held[best] & 1)
        added = has_best * signs * (weights[start : start + step] / draws[best])
        np.add.at(factors, numbers.ravel(), added[:-1].ravel())
        pat += np.bincount(rungs, added[-1], len(pat))
    chances: Array = (counts @ factors + pat) / weights.sum()
    return chances


def _without_discards(totals: Array) -> Array:
    """Turns totals for hands with each subset of a deal into those for hands with no more of it."""
    for card in range(len(totals).bit_length() - 1):
        without, with_it = totals.reshape(-1, 2, 1 << card, totals.shape[1]).swapaxes(0, 1)
        without -= with_it
    return totals


def _hands_containing(subsets: Subsets, census: Census, rungs: int) -> Array:
    """Returns how many hands on each rung contain each subset that is less than a hand."""
    size, starts = len(census.cards), subsets.starts
    counts = np.zeros((rungs, starts[size]))
    for start in range(0, len(census.rungs), _HOLDS_AT_ONCE):
        listener().progress(Progress(start / len(census.rungs), "counting the final hands"))
        part = slice(start, start + _HOLDS_AT_ONCE)
        rows = census.rungs[part] * np.intp(starts[size])
        ways = 1.0 if census.ways is None else census.ways[part]
        for numbers in _one_fewer(subsets, subsets.kinds_of(census.cards[:, part])):
            np.add.at(counts.ravel(), rows + numbers, ways)
    for smaller in reversed(range(size - 1)):
        larger = counts[:, starts[smaller + 1] : starts[smaller + 2]]
        for numbers in _one_fewer(subsets, multisets.listed(subsets.kinds, smaller + 1)):
            for row, above in zip(counts, larger, strict=True):
                np.add.at(row, numbers, above)
        # A hand was counted once for each of its other cards.
        counts[:, starts[smaller] : starts[smaller + 1]] /= size - smaller
    if census.ways is not None:
        counts /= np.hstack([subsets.ways(each) for each in range(size)])
    return counts


def _one_fewer(subsets: Subsets, kinds: Array) -> list[Array]:
    """Returns the number of each sorted column without its first card, its second, and so on."""
    found = [sum(map(np.take, subsets.terms, kinds[1:]), np.zeros(kinds.shape[1], np.uint32))]
    for terms, first, second in zip(subsets.terms, kinds, kinds[1:], strict=False):
        found.append(found[-1] + terms.take(first) - terms.take(second))
    return found
