"""Keeps on disk a built-in game's play for every set of ranks, so that a memo needn't ask its rule.

Seven cards have 49,205 sets of ranks. A program that judges some thousands of hands meets a new set
most of the time, and would spend longer filling its memo (`memo.py`) than using it.

A *play* is a strength, with the shape that gives it. These plays hold no flush and no wild card.
"""

import marshal
from collections.abc import Callable

from handrank.cache import cached_bytes
from handrank.rules.evaluator import Play
from handrank.rules.game import Game
from handrank.rules.shape import Shape

PlaysByRanks = dict[int, Play]
"""The best play for each set of ranks. A key counts a hand's cards of each rank, in bit fields."""


def saved_plays(game: Game, size: int, find_all: Callable[[], PlaysByRanks]) -> PlaysByRanks:
    """Returns what `find_all` does for hands of this size, from the cache if they are there."""
    cache_key = f"{game.identity} {size} {marshal.version}"
    content = cached_bytes(f"{game.name}-plays", cache_key, lambda: _as_bytes(find_all()))
    rank_keys, indexes, distinct_plays = marshal.loads(content)
    plays = []
    for strength, ranks, groups, is_straight in distinct_plays:
        shape = Shape()
        shape.ranks = ranks
        shape.groups = groups
        shape.straight = is_straight
        shape.flush = False
        shape._deck = game.deck
        plays.append(Play(strength, shape))
    return dict(zip(rank_keys, map(plays.__getitem__, indexes), strict=True))


def _as_bytes(plays: PlaysByRanks) -> bytes:
    """Lists each distinct play once. `marshal` loads far more quickly than `pickle` does."""
    index_of = {play: index for index, play in enumerate(dict.fromkeys(plays.values()))}
    indexes = [index_of[play] for play in plays.values()]
    facts = [(strength, shape.ranks, shape.groups, shape.straight) for strength, shape in index_of]
    return marshal.dumps((list(plays), indexes, facts))
