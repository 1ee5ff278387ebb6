"""The baseline for long tables and matchups: poker as a student would write it, with no checks."""

import sys
from collections import Counter

VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}


def top_of_straight(values: list[int]) -> int:
    held = {*values, 1} if 14 in values else set(values)
    tops = (top for top in sorted(held, reverse=True) if held.issuperset(range(top - 4, top)))
    return next(tops, 0)


def strength(cards: list[str]) -> tuple[int, ...]:
    values = sorted((VALUES[card[0]] for card in cards), reverse=True)
    [(suit, length)] = Counter(card[1] for card in cards).most_common(1)
    if length >= 5:
        suited = sorted((VALUES[card[0]] for card in cards if card[1] == suit), reverse=True)
        return (8, top) if (top := top_of_straight(suited)) else (5, *suited[:5])
    (first, most), (second, next_most), *_ = Counter(values).most_common()
    others = [value for value in values if value != first]
    if most == 4:
        return 7, first, others[0]
    if most == 3 and next_most > 1:
        return 6, first, second
    if top := top_of_straight(values):
        return 4, top
    if most == 2 == next_most:
        return 2, first, second, max(value for value in others if value != second)
    return 3 if most == 3 else most - 1, first, *others[: 5 - most]


layout, path = sys.argv[1:]
with open(path) as file:
    lines = [line.split() for line in file]
if layout == "table":
    strengths, place, above = list(map(strength, lines)), 0, None
    for count, index in enumerate(
        sorted(range(len(lines)), key=strengths.__getitem__, reverse=True)
    ):
        place, above = place if strengths[index] == above else count + 1, strengths[index]
        print(place, f"Hand {index + 1}", *lines[index], above)
else:
    for number, cards in enumerate(lines, 1):
        first, second = strength(cards[:5]), strength(cards[5:])
        print(number, "tie" if first == second else f"Hand {1 + (second > first)}", first, second)
