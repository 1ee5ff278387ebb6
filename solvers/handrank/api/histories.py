"""`review`."""

import os
from collections.abc import Iterable

import handrank
from handrank.api.warning import warns
from handrank.errors import InputError

FilePath = str | os.PathLike[str]


@warns
def review(paths: FilePath | Iterable[FilePath], *, player: str | None = None) -> "handrank.Review":
    """Who won what in some hand histories, and what each all-in was worth: `review("hands/")`.

    `paths` are files and folders, or just one. `player` keeps only that player's hands and totals.
    """
    from handrank.reviewing.reviews import review_of

    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not (given and all(isinstance(each, str | os.PathLike) for each in given)):
        raise InputError(f"paths: {paths!r:.80}: expected a file or a folder, or a list of them")
    return review_of(list(map(os.fsdecode, given)), None if player is None else str(player))
