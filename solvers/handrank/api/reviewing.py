"""This module has the public function `review`, which reads poker hand histories."""

import os
from collections.abc import Iterable
from typing import overload

import handrank
from handrank.api.warning import warns
from handrank.errors import InputError
from handrank.feedback import option
from handrank.reading.arguments import NamedRanges

FilePath = str | os.PathLike[str]
Paths = FilePath | Iterable[FilePath]


@overload
def review(paths: Paths, *, player: str | None = None) -> "handrank.Review": ...
@overload
def review(
    paths: Paths, *, player: str | None = None, hand: str | int, range: NamedRanges = None
) -> "handrank.HandReplay": ...
@warns
def review(
    paths: Paths,
    *,
    player: str | None = None,
    hand: str | int | None = None,
    range: NamedRanges = None,
) -> "handrank.Review | handrank.HandReplay":
    """Finds what each player won in some hand histories, and what their all-ins were worth.

    It reads PokerStars, GGPoker, PokerNow, Winamax, CoinPoker, Ignition and Bovada; and the formats
    PHH and Open Hand History.

    Args:
        paths: A file, a folder or a zip, or a list of them.
        player: A name, to keep only that player's hands and totals.
        hand: A hand's ID, to get only that hand, street by street.
        range: With `hand`, what players might hold: `"Bo: TT+,AK"`, a list of those, or a dict.

    Returns:
        A `Review`. Its `totals` have each player's `net` winnings, and those `expected` if every
        all-in had paid its exact equity. Its `hands` have the same for each hand. What could not be
        read is listed in `unread` and `skipped_files`. With `hand`, it is a `HandReplay` instead,
        whose `streets` each have a `pot`, `equities` and `actions`.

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
    from handrank.reviewing.reviews import review_histories, review_one_hand

    name = None if player is None else str(player)
    if hand is not None:
        return review_one_hand(_path_names(paths), name, str(hand), range)
    if range is not None:
        raise InputError(f"{option('range')} is for one hand; expected {option('hand')} too")
    return review_histories(_path_names(paths), name)


def _path_names(paths: Paths) -> list[str]:
    """Returns one path or several as a list of strings, and refuses anything else."""
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    if not given or not all(isinstance(path, str | os.PathLike) for path in given):
        raise InputError(f"paths: {paths!r:.80}: expected a file or a folder, or a list of them")
    return [os.fsdecode(path) for path in given]
