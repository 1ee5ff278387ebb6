"""This module has the public function `review`, which reads poker hand histories."""

import os
from collections.abc import Iterable

import handrank
from handrank.api.warning import warns
from handrank.errors import InputError

FilePath = str | os.PathLike[str]


@warns
def review(paths: FilePath | Iterable[FilePath], *, player: str | None = None) -> "handrank.Review":
    """Finds what each player won in some hand histories, and what their all-ins were worth.

    It reads the text of PokerStars and GGPoker, PHH and Open Hand History.

    Args:
        paths: A file or a folder, or a list of them.
        player: A name, to keep only that player's hands and totals.

    Returns:
        A `Review`. Its `totals` have each player's `net` winnings, and those `expected` if every
        all-in had paid its exact equity. Its `hands` have the same for each hand. What could not be
        read is listed in `unread` and `skipped_files`.

    Here Ann is all in on the turn, and Bo hits one of his 2 outs among 44 cards:

    >>> from pathlib import Path
    >>> _ = Path("hand.phh").write_text('''
    ... variant = "NT"
    ... antes = [0, 0]
    ... blinds_or_straddles = [1, 2]
    ... min_bet = 2
    ... starting_stacks = [110, 110]
    ... players = ["Ann", "Bo"]
    ... actions = [
    ...     "d dh p1 AsAh", "d dh p2 KsKh", "p2 cc", "p1 cc",
    ...     "d db 9c7d2c", "p1 cc", "p2 cc",
    ...     "d db 4h", "p1 cbr 108", "p2 cc", "p1 sm AsAh", "p2 sm KsKh",
    ...     "d db Kd",
    ... ]
    ... ''')
    >>> [total] = handrank.review("hand.phh", player="Ann").totals
    >>> total.net, round(total.expected, 2)
    (-110.0, 100.0)
    """
    from handrank.reviewing.reviews import review_histories

    return review_histories(_path_names(paths), None if player is None else str(player))


def _path_names(paths: FilePath | Iterable[FilePath]) -> list[str]:
    """Returns one path or several as a list of strings, and refuses anything else."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not given or not all(isinstance(path, str | os.PathLike) for path in given):
        raise InputError(f"paths: {paths!r:.80}: expected a file or a folder, or a list of them")
    return [os.fsdecode(path) for path in given]
