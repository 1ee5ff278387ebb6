"""Keeping a built-in game's lookup tables between runs.

A plugin's are built afresh in each process, since its rule may depend on anything at all.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from handrank.cache import kept
from handrank.rules.game import Game, cached_in_game

P = ParamSpec("P")
T = TypeVar("T")


def is_kept(game: Game) -> bool:
    return bool(game.identity)


def kept_for_game(make: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
    """Like `cached_in_game`, and also on disk."""

    @wraps(make)
    def made(game: Game, /, *arguments: P.args, **options: P.kwargs) -> T:
        if not is_kept(game):
            return make(game, *arguments, **options)
        import pickle

        import numpy as np

        key = f"{game.identity} {arguments} {options} {np.__version__}"
        name = f"{game.name}-{make.__name__.strip('_')}"
        found: T = pickle.loads(
            kept(name, key, lambda: pickle.dumps(make(game, *arguments, **options), protocol=5))
        )
        return found

    return cached_in_game()(made)
