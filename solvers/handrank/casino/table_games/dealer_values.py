"""A table game with no board: the player's hands against the dealer's, given any cards shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

import numpy as np

from handrank.cards.deck import Cards
from handrank.casino.table_games.rounds import Round, qualifies
from handrank.engine.census import census_of, ways_from, ways_to_deal
from handrank.engine.decisions.sizes import hands_in
from handrank.engine.decisions.tree import FIGURES, Choice, Fold, Node, figures_of
from handrank.engine.subsets import Subsets, too_large
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.categories import Category
from handrank.rules.game import Game, cached_in_game
from handrank.rules.hand import Hand

MOST_TERMS = 10**10
"""The most terms of inclusion and exclusion: a minute or so."""

# A player's counts are of the dealer's hands that don't qualify; of those and the ones beaten; of
# those and the ones tied; and of all. These rows turn them into the `CASES`.
_QUALIFIED = np.array([[-1, 1, 0, 0], [0, -1, 1, 0], [0, 0, -1, 1]])
_UNQUALIFIED = np.array([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])


def figures_without_board(rules: Round, nodes: Sequence[Node], hand: Cards, shown: Cards) -> Array:
    """Returns the figures of each end, for one hand."""
    game, census = rules.game, census_of(rules.game)
    index, cards = census.index_of(hand, game.ordered), census.cards
    choices, others = np.ones(cards.shape[1]), census.strengths
    qualified = _qualified(game, rules.dealer_needs)
    for card, count in Counter(shown).items():
        held = (cards == card).sum(axis=0, dtype=np.uint8)
        kept = np.flatnonzero(held >= count)
        choices = choices[kept] * np.take(
            [comb(n, count) for n in range(len(hand) + 1)], held[kept]
        )
        cards, others, qualified = cards[:, kept], others[kept], qualified[kept]
    ways = choices * ways_to_deal(game.deck, cards, game.ordered, gone=hand)
    ours = census.strengths[index]
    results = others < ours, others == ours, others > ours
    counts = [ways @ (those & it) for those in (~qualified, qualified) for it in results]
    return np.asarray(np.array(counts) @ figures_of(nodes)[census.rungs[index]])


def totals_without_board(rules: Round, nodes: Sequence[Choice]) -> tuple[Array, Array, Array]:
    """Returns the `cards`, `figures` and `strengths` of `Played`."""
    from handrank.engine.decisions.choosing import DealerCounts, Moves, choose

    game, shows = rules.game, rules.dealer_shows
    subsets, census = Subsets(game), census_of(game)
    players, weights = symmetry_of(game).chosen(census.cards)
    order = census.strengths[players].argsort(stable=True)
    players, weights = players[order], weights[order]
    weights = weights if census.ways is None else weights * census.ways[players]
    if len(players) * multisets.count(subsets.kinds, shows) << game.dealt_size > MOST_TERMS:
        raise too_large(game)
    ends = [it for it in dict.fromkeys(rules.whole.options) if not isinstance(it, Fold)]
    figures, sets = figures_of(ends), subsets.listed(shows)
    by_result = bool(np.ptp(figures[:, :, : len(_UNQUALIFIED)], axis=2).any())
    figures = _to_cases(by_result).T @ figures
    columns, cases = np.arange(sets.shape[1], dtype=np.uint32), (None,) * figures.shape[2]
    sums = np.zeros((len(players), 1, len(nodes) * len(FIGURES)))
    for part, counts in _counts(rules, subsets, players, by_result):
        counts *= _ways_to_show(game, census.cards[:, players[part]], sets)[..., None]
        strengths = census.strengths[players[part], None].repeat(len(columns), axis=1)
        source = DealerCounts(strengths, columns, census.levels.indexes, counts, cases, figures)
        rows = np.arange(len(counts), dtype=np.uint32)[:, None]
        moves = Moves(weights[part], rows, np.zeros_like(rows), np.zeros_like(columns)[None])
        choose(source, ends, nodes, moves, sums[part])
    sums = sums.reshape(len(players), len(nodes), len(FIGURES))
    return census.cards[:, players], sums, census.strengths[players]


def _counts(
    rules: Round, subsets: Subsets, players: Array, by_result: bool
) -> Iterator[tuple[slice, Array]]:
    """Yields some of the players, and their counts for each set of cards shown.

    If gains against a dealer who doesn't qualify go `by_result`, there are as many counts again,
    with those who do and don't qualify exchanged.
    """
    from handrank.engine.decisions.dealer_counts import dealers_below

    game, shows, census = rules.game, rules.dealer_shows, census_of(rules.game)
    hidden, qualified = game.dealt_size - shows, _qualified(game, rules.dealer_needs)
    every = hands_in(game, len(game.deck.cards) - game.dealt_size - shows, hidden)
    kinds = [qualified, ~qualified] if by_result else [qualified]
    counters = [
        dealers_below(subsets, census, census.strengths * it, players, shows) for it in kinds
    ]
    for found in zip(*counters, strict=True):
        for _, counts in found:
            counts[..., -1] = every
        part, first = found[0]
        yield part, np.concatenate([it for _, it in found], axis=2) if by_result else first


def _to_cases(by_result: bool) -> Array:
    if by_result:
        return np.kron([[0, 1], [1, 0]], _QUALIFIED)
    return np.vstack([_UNQUALIFIED, _QUALIFIED])


def _ways_to_show(game: Game, hands: Array, sets: Array) -> Array:
    """Returns in how many ways each column of `sets` can be dealt, beside each of the `hands`."""
    codes = np.arange(game.deck.card_codes)
    copies = np.array([game.deck.copies.get(card, 0) for card in codes])
    return ways_from(copies - (hands[..., None] == codes).sum(axis=0), sets)


@cached_in_game(1)
def _qualified(game: Game, needs: Category | str) -> Array:
    """Returns whether a dealer qualifies with each hand of the census."""
    census = census_of(game)
    cards, strengths, rungs = census.cards, census.strengths, census.rungs
    if not isinstance(needs, str):
        return rungs >= game.rungs.index(needs)
    deck, deciding = game.deck, len(game.ladder) - 1 if game.lowest_wins else 0
    found = np.full(len(rungs), not (game.lowest_wins and needs))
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
    found[doubtful] = np.array(asked, bool)[which]
    return found
