"""The classes of boards that `by_class.py` counts. They depend on no rule, and on no seat's
cards."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from handrank.engine.kernels.boards import COUNTS, LONGEST_RUN, Classes
from handrank.lookup.board_tables import ABSENT, BOARD_WIDTH, SYMBOLS
from handrank.lookup.multisets import Array, all_joined, number_of

Ranks = tuple[int, ...]


@lru_cache(maxsize=64)
def by_ranks(known: Ranks, to_come: int) -> Classes:
    """Returns a class for each multiset of ranks that could be added to the board."""
    classes = _classes(known, (), to_come, [0])
    return classes._replace(ends=classes.ends[:1].repeat(3))


@lru_cache(maxsize=64)
def by_flush(known: Ranks, suited: Ranks, to_come: int, flush: int) -> Classes | None:
    """Returns the classes of boards on which two more cards could make a flush in one suit.

    `suited` are the ranks that the board has in that suit, and `flush` is a flush's size.
    """
    needed = [max(flush - own - len(suited), 0) for own in range(3)]
    if needed[-1] > to_come:
        return None
    classes = _classes(known, suited, to_come, list(range(to_come, needed[-1] - 1, -1)))
    ends = [classes.ends[to_come - count] if count <= to_come else 0 for count in needed]
    return classes._replace(ends=np.array(ends), corrects=True)


def _classes(known: Ranks, suited: Ranks, to_come: int, in_suit: list[int]) -> Classes:
    """Builds the classes, for each number in `in_suit` of cards to come in the suit."""
    runs, numbers, all_rests, ends = [], list[Array](), list[Ranks](), []
    for count in in_suit:
        sets = list(combinations(range(ABSENT), count))
        rests = list(combinations_with_replacement(range(ABSENT), to_come - count))
        by_suit, first = _numbers([suited + ranks for ranks in sets], [()]), sum(map(len, numbers))
        for (index, ranks), rest in product(enumerate(sets), range(0, len(rests), LONGEST_RUN)):
            starts = first + index * len(rests) + rest, len(all_rests) + rest
            mask = sum(1 << rank for rank in ranks)
            runs.append((mask, by_suit[index], *starts, min(LONGEST_RUN, len(rests) - rest)))
        numbers.append(_numbers([known + ranks for ranks in sets], rests))
        all_rests += rests
        ends.append(len(runs))
    codes = np.zeros((len(all_rests[-1]), len(all_rests)), np.uint8)
    for column, ranks in zip(codes.T, all_rests, strict=True):
        column[: len(set(ranks))] = [COUNTS * rank + ranks.count(rank) for rank in set(ranks)]
    every_number = np.hstack(numbers).astype(np.uint16)
    return Classes(np.array(runs, np.uint16), every_number, codes, np.array(ends), corrects=False)


def _numbers(starts: list[Ranks], rests: list[Ranks]) -> Array:
    """Returns the multiset number of each board made of one of `starts` and one of `rests`."""
    padding = (ABSENT,) * (BOARD_WIDTH - len(starts[0]) - len(rests[0]))
    first, second = (np.array(each, np.uint8) for each in (starts, [r + padding for r in rests]))
    return number_of(SYMBOLS, all_joined(first.T, second.T)).ravel()
