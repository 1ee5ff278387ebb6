"""The baseline for large files: Camel Cards as a puzzle solver would write it, with no checks."""

import sys
from collections import Counter
from functools import partial
from pathlib import Path


def key(order: str, wild: str, line: list[str]) -> tuple[list[int], list[int]]:
    counts = Counter(line[0])
    jokers = counts.pop(wild, 0)
    groups = sorted(counts.values(), reverse=True) or [0]
    groups[0] += jokers
    return groups, [order.index(card) for card in line[0]]


lines = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
for part, order, wild in (1, "23456789TJQKA", ""), (2, "J23456789TQKA", "J"):
    ranked = sorted(lines, key=partial(key, order, wild))
    print(f"Part {part}: {sum(rank * int(bid) for rank, (_, bid) in enumerate(ranked, 1))}")
