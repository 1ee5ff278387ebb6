"""The classes of boards that `runouts.py` counts. They depend on no rule and on no cards."""

from math import comb

import numpy as np

from handrank.cards.codes import RANK_CODES, SUIT_CODES
from handrank.engine.jit.steps import padded
from handrank.engine.methods.by_class.class_kernel import COPIES, LONGEST_RUN, Classes
from handrank.lookup.board_tables import ABSENT, BOARD_WIDTH, SYMBOLS
from handrank.lookup.multisets import Array, all_joined, count, listed, number_of


def classes_of(to_come: int, flush_size: int) -> Classes:
    """Returns the classes for so many cards to come. It leaves out those that give no flush."""
    least = max(flush_size - 2 - (BOARD_WIDTH - to_come), 0)
    rests = [listed(RANK_CODES, size) for size in range(to_come + 1)]
    first_rests = np.cumsum([0, *(each.shape[1] for each in rests)])
    masks, sets, numbers, runs = list[int](), list[int](), list[int](), list[tuple[int, ...]]()
    ends = np.zeros((to_come + 1, 3), np.int64)
    for size in range(to_come, least - 1, -1):
        ranks = listed(RANK_CODES, size)
        ranks = ranks[:, (ranks[1:] > ranks[:-1]).all(axis=0)]
        by_rest = number_of(SYMBOLS, all_joined(rests[to_come - size], ranks))
        for rest, row in enumerate(by_rest.tolist(), first_rests[to_come - size]):
            for start in range(0, len(row), LONGEST_RUN):
                length = min(len(row) - start, LONGEST_RUN)
                runs.append((len(numbers) + start, len(sets) + start, rest, length))
            numbers += row
        absent = np.full((to_come - size, 1), ABSENT, np.uint8)
        sets += number_of(SYMBOLS, all_joined(absent, ranks)).ravel().tolist()
        masks += (1 << ranks.astype(int)).sum(axis=0).tolist()
        ends[: size + 1] = len(runs), len(sets), first_rests[to_come - size + 1]
    known, coming = listed(SYMBOLS, BOARD_WIDTH - to_come), listed(SYMBOLS, to_come)
    boards = number_of(SYMBOLS, all_joined(known, coming))
    choose = [[comb(n, k) for k in range(COPIES)] for n in range(SUIT_CODES + 1)]
    shorter, tops = _links(rests, first_rests)
    return Classes(
        masks=padded(masks, np.uint16),
        sets=padded(sets, np.uint16),
        shorter=padded(shorter, np.uint16),
        tops=padded(tops, np.uint16),
        numbers=padded(numbers, np.uint16),
        runs=np.array(runs, np.int64).reshape(-1, 4),
        ends=ends,
        multisets=count(RANK_CODES, to_come),
        boards=padded(boards, np.uint16),
        choose=np.array(choose, np.int16),
    )


def _links(rests: list[Array], firsts: Array) -> tuple[Array, Array]:
    """Returns `Classes.shorter` and `Classes.tops`."""
    shorter, tops = [np.zeros(1, int)], [np.zeros(1, int)]
    for size, ranks in enumerate(rests[1:], 1):
        copies = (ranks == ranks[-1]).sum(axis=0)
        starts = [firsts[kept] + number_of(SYMBOLS, ranks[:kept]) for kept in range(size)]
        shorter.append(np.choose(size - copies, starts))
        tops.append(COPIES * ranks[-1] + copies)
    return np.hstack(shorter), np.hstack(tops)
