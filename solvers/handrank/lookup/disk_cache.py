"""Keeping a built-in game's lookup tables on disk, so that later runs needn't build them.

Those of a plugin (a user's own ruleset) are built afresh in each process, since its rule may depend
on anything. Only a built-in game that no program has changed has an `identity`, its key on disk.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from handrank.cache import cached_bytes
from handrank.rules.game import Game, cached_in_game

P = ParamSpec("P")
T = TypeVar("T")


def is_cached_on_disk(game: Game) -> bool:
    """Whether the game's lookup tables are kept on disk: it is built in, and unchanged."""
    return bool(game.identity)


def cached_on_disk(build: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
    """Decorates a function of a game, so that its results are cached in memory and on disk.

    The results must be picklable. The other arguments are part of the key, as their `repr`.
    """

    @wraps(build)
    def load_or_build(game: Game, /, *arguments: P.args, **options: P.kwargs) -> T:
        if not is_cached_on_disk(game):
            return build(game, *arguments, **options)
        # These are imported late, so that a job with no lookup table doesn't load them.
        import pickle

        import numpy as np

        def build_and_pickle() -> bytes:
            return pickle.dumps(build(game, *arguments, **options), protocol=5)

        name = f"{game.name}-{build.__name__.strip('_')}"
        key = f"{game.identity} {arguments} {options} {np.__version__}"
        result: T = pickle.loads(cached_bytes(name, key, build_and_pickle))
        return result

    return cached_in_game()(load_or_build)
