"""Camel Cards as a learner writes it, with one bug at a time: camel_solver.py PART BUG < bids"""

import sys
from collections import Counter


def kind(hand, jokers, bug):
    counts = Counter(hand)
    if jokers and "J" in hand and bug != "joker-not-wild":
        if hand == "JJJJJ":
            return 0 if bug == "five-jokers" else 6
        if bug == "first-joker-only":
            return max(kind(hand.replace("J", card, 1), False, "") for card in "23456789TQKA")
        wild = counts.pop("J")
        if bug == "joker-steps-up":
            return min(kind(hand.replace("J", "") + "vwxy"[:wild], False, "") + wild, 6)
        target = counts.most_common(1)[0][0]
        if bug == "jokers-join-highest":
            target = max(counts, key="23456789TQKA".index)
        if bug == "jokers-join-themselves" and wild > counts[target]:
            target = "J"
        if bug == "joker-most-common":
            target = max(hand, key=hand.count)
        counts[target] += wild
    sizes = sorted(counts.values(), reverse=True)
    if sizes[0] == 5:
        return 6
    if sizes[0] == 4 or (bug == "full-house-as-four" and len(sizes) == 2):
        return 5
    lost = bug == "full-house-missed" or (bug == "joker-two-pair" and "J" in hand)
    if sizes == [3, 2] and not lost:
        return 4
    if sizes[0] == 3 or (bug == "two-pair-as-three" and len(sizes) == 3):
        return 3
    if sizes == [2, 2, 1] and bug != "two-pair-missed":
        return 2
    return sizes[0] - 1


def tiebreak(hand, jokers, bug):
    order = "J23456789TQKA" if jokers and bug != "joker-keeps-value" else "23456789TJQKA"
    if bug == "ascii-order":
        return hand
    if bug == "hex-replace-order":
        for old, new in ("T", "A"), ("J", "1" if jokers else "B"), ("Q", "C"), ("K", "D"):
            hand = hand.replace(old, new)
        return hand.replace("A", "E")
    if bug == "joker-substituted":
        others = hand.replace("J", "") or "A"
        hand = hand.replace("J", max(others, key=lambda c: (others.count(c), order.index(c))))
    values = [order.index(card) for card in hand]
    if bug == "sorted-cards":
        return sorted(values, reverse=True)
    if bug == "poker-tiebreak":
        return sorted(values, key=lambda value: (values.count(value), value), reverse=True)
    return values[:1] if bug == "first-card-only" else values


def main(lines, part, bug):
    misread = {
        "last-line-dropped": lines[:-1],
        "first-line-dropped": lines[1:],
        "last-line-cut-short": [*lines[:-1], lines[-1][:-1]],
        "bids-cut-short": [line[:-1] for line in lines],
        "long-bid-cut-short": [line[:9] for line in lines],
        "hand-read-as-bid": [f"{x[:5]} {x[:5]}" if x[:5].isdigit() else x for x in lines],
    }
    rows = [(line[:5], line[6:] or 0) for line in misread.get(bug, lines)]
    rows.sort(key=lambda row: (kind(row[0], part == 2, bug), tiebreak(row[0], part == 2, bug)))
    if bug == "reversed-ranks":
        rows.reverse()
    first = {"ranks-from-zero": 0, "blank-line-counted": 2}.get(bug, 1)
    return f"Part {part}: {sum(rank * int(bid) for rank, (_, bid) in enumerate(rows, first))}"


if __name__ == "__main__":
    print(main(sys.stdin.read().splitlines(), int(sys.argv[1]), sys.argv[2]))
