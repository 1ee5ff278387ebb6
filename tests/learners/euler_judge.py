"""Project Euler 54 as a learner writes it: euler_judge.py BUG < lines"""

import sys


def strength(cards, bug):
    assert all(card[1] in "CDHS" for card in cards)
    values = ["23456789TJQKA".index(card[0]) for card in cards]
    ordered = sorted(values, key=lambda value: (values.count(value), value), reverse=True)
    if ordered == [12, 3, 2, 1, 0] and bug != "no-wheel":
        ordered = [3, 2, 1, 0, -1]
    alike, flush = sum(map(values.count, values)), len({card[1] for card in cards}) == 1
    straight = alike == 5 and ordered[0] - ordered[4] == 4
    kind = max(alike, 11.5 * straight, 12 * flush, 20 * (straight and flush))
    return kind, sorted(ordered, reverse=True) if "kickers-first" in bug else ordered


rows, bug = [line.split() for line in sys.stdin], sys.argv[1]
wins = sum(strength(row[:5], bug) > strength(row[5:], bug) for row in rows)
print(f"Player 1 wins {wins} of {len(rows)} hands")
