"""Ante and raise against a dealer: the exact value of a hand, and the house's edge.

A player who doesn't fold adds a raise. If the dealer doesn't qualify, the ante wins and the raise
is returned. Otherwise the better hand wins both, and a winning raise may have a paytable.
"""

from collections import Counter
from math import comb, perm
from typing import Any

import numpy as np

from handrank.cards.deck import Cards
from handrank.casino.dealer_terms import DealerTerms, Strategy
from handrank.casino.edge_result import Edge
from handrank.casino.paytables import by_name, by_rung
from handrank.casino.subsets import Subsets, too_large
from handrank.engine.census import census_of, ways_from, ways_to_deal
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand, shape_in, strength_of

MOST_TERMS = 10**10
"""The most terms of inclusion and exclusion: a minute or so."""
PLAY, FOLD = "play", "fold"
FOLD_GAIN = -1.0


def qualifies(game: Game, needs: str, hand: Hand) -> bool:
    """Whether the dealer's hand is at least the ranks `needs`; or in lowball, at most."""
    needed = [game.deck.values[label] for label in needs]
    rung, _ = strength_of(hand)
    ranks = list(shape_in(hand).ranks[: len(needed)])
    if game.lowest_wins:
        return not needed or (rung == len(game.ladder) - 1 and ranks <= needed)
    return rung > 0 or ranks >= needed


def ranked_actions(
    game: Game, terms: DealerTerms, hand: Cards, shown: Cards
) -> list[tuple[str, float]]:
    """Returns playing and folding, each with its expected gain in antes; the better first."""
    census, keys = census_of(game), _keys(game, terms.needs)
    index, cards = census.index_of(hand, game.ordered), census.cards
    choices = np.ones(len(keys))
    for card, count in Counter(shown).items():
        held = (cards == card).sum(axis=0, dtype=np.uint8)
        kept = np.flatnonzero(held >= count)
        choices = choices[kept] * np.take(
            [comb(n, count) for n in range(game.size + 1)], held[kept]
        )
        cards, keys = cards[:, kept], keys[kept]
    ways = choices * ways_to_deal(game.deck, cards, game.ordered, gone=hand)
    strength = int(census.strengths[index])
    below = [ways[keys < limit].sum() for limit in (1, strength, strength + 1)]
    gain = float(_gains(game, terms, census.rungs[index], below, ways.sum()))
    return sorted([(FOLD, FOLD_GAIN), (PLAY, gain)], key=lambda each: -each[1])


def dealer_edge(game: Game, terms: DealerTerms) -> Edge:
    from handrank.casino.dealer_counts import dealers_below

    subsets, census, size, stock = Subsets(game), census_of(game), game.size, len(game.deck.cards)
    players, weights = symmetry_of(game).chosen(census.cards)
    order = census.strengths[players].argsort(stable=True)
    players, weights = players[order], weights[order]
    weights = weights if census.ways is None else weights * census.ways[players]
    if len(players) * multisets.count(subsets.kinds, terms.shows) << size > MOST_TERMS:
        raise too_large(game)
    hands_in = perm if game.ordered else comb
    every = hands_in(stock - size - terms.shows, size - terms.shows)
    values, played = np.zeros((2, len(players)))
    keys, sets = _keys(game, terms.needs), subsets.listed(terms.shows)
    for part, below in dealers_below(subsets, census, keys, players, terms.shows):
        gains = _gains(game, terms, census.rungs[players[part], None], below, every)
        ways = _ways_to_show(game, census.cards[:, players[part]], sets)
        values[part] = np.average(np.maximum(gains, FOLD_GAIN), axis=1, weights=ways)
        played[part] = np.average(gains > FOLD_GAIN, axis=1, weights=ways)
    strategy = _strategy(game, terms, players, weights, played)
    return Edge(
        edge=0.0 - float(np.average(values, weights=weights)),
        deals=hands_in(stock, size) * hands_in(stock - size, size),
        weakest=strategy.weakest.best if strategy.weakest else None,
        bonus=by_name(game, terms.bonus) or None,
        pays=by_name(game, terms.raise_pays) or None,
    )._with(strategy)


def _gains(game: Game, terms: DealerTerms, rungs: Any, below: Any, every: float) -> Any:
    """Returns the expected gain of playing. `below` is as `dealers_below` counts."""
    (out, beaten, matched), stake = below, terms.raise_size
    pays, bonus = by_rung(game, terms.raise_pays, 1), by_rung(game, terms.bonus, 0)
    wins = out + (1 + stake * np.take(pays, rungs)) * (beaten - out)
    return (wins - (1 + stake) * (every - matched)) / every + np.take(bonus, rungs)


def _ways_to_show(game: Game, hands: Array, sets: Array) -> Array:
    """Returns in how many ways each column of `sets` can be dealt, beside each of the `hands`."""
    codes = np.arange(game.deck.card_codes)
    copies = np.array([game.deck.copies.get(card, 0) for card in codes])
    return ways_from(copies - (hands[..., None] == codes).sum(axis=0), sets)


def _strategy(
    game: Game, terms: DealerTerms, players: Array, weights: Array, played: Array
) -> Strategy:
    """`players` index the census, from the weakest; `played` is how often each is."""
    cards, strengths = census_of(game).cards, census_of(game).strengths[players]

    def first(chosen: Array) -> Hand | None:
        return Hand(game, cards[:, players[chosen.argmax()]].tolist()) if chosen.any() else None

    could_play = strengths >= strengths[played > 0].min(initial=strengths[-1]) + (not played.any())
    return Strategy(
        game,
        terms,
        played=float(np.average(played, weights=weights)),
        weakest=first(played > 0),
        exceptions=round(weights[could_play & (played < 1)].sum()),
        surest=first(strengths > strengths[played < 1].max(initial=0)),
    )


@cached_in_game(1)
def _keys(game: Game, needs: str) -> Array:
    """Returns the strength of each hand in the census, or 0 if a dealer with it doesn't qualify."""
    census = census_of(game)
    cards, strengths, rungs = census.cards, census.strengths, census.rungs
    deck, deciding = game.deck, len(game.ladder) - 1 if game.lowest_wins else 0
    keys: Array = strengths * (not (game.lowest_wins and needs))
    doubtful = np.flatnonzero(rungs == deciding)
    # Hands of one strength with the same symbols are alike, so only one of them is asked about.
    symbol_of = [
        deck.rank_codes if c in deck.wild else deck.rank_of(c) for c in range(deck.card_codes)
    ]
    symbols = multisets.number_of(
        deck.rank_codes + 1, np.array(symbol_of, np.uint8)[cards[:, doubtful]]
    )
    alike = strengths[doubtful].astype(np.int64) << 32 | symbols
    _, firsts, which = np.unique(alike, return_index=True, return_inverse=True)
    asked = [qualifies(game, needs, Hand(game, it)) for it in cards[:, doubtful[firsts]].T.tolist()]
    keys[doubtful] = strengths[doubtful] * np.array(asked, bool)[which]
    return keys
