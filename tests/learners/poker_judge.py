"""A hold'em evaluator as a C student writes it, with one bug at a time."""

VALUES = "  234567890JQKA"
NAMES = ["NOTHING", "PAIR", "TWO_PAIR", "THREE_OF_A_KIND", "STRAIGHT", "FLUSH", "FULL_HOUSE"]
NAMES += ["FOUR_OF_A_KIND", "STRAIGHT_FLUSH"]
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def run_from(cards, start, suit, bug):
    top = cards[start][0]
    runs = [[top - step for step in range(4 if bug == "four-card-straight" else 5)]]
    if top == 14 and bug != "no-wheel":
        runs.append([14, 5, 4, 3, 2] if bug == "wheel-ace-high" else [5, 4, 3, 2, 14])
    if top == 14 and bug == "wraparound-straight":
        runs += [[14, 13, 12, 11, 2], [14, 13, 12, 3, 2], [14, 13, 4, 3, 2]]
    for run in runs:
        found = [[c for c in cards[start:] if c[0] == v and suit in (None, c[1])] for v in run]
        broken = bug == "straight-broken-by-pair" and any(len(each) > 1 for each in found[1:-1])
        if all(found) and not broken and suit in (None, cards[start][1]):
            if bug == "straight-copies-pair" and not suit and run[0] == top:
                return cards[start : start + 5]
            if bug == "straight-flush-copies-off-suit":
                return [found[0][0]] + [next(c for c in cards if c[0] == v) for v in run[1:]]
            return [each[0] for each in found]
    return None


def straight(cards, suit, bug):
    first, last = int(bug == "straight-search-late"), len(cards) - 4 + (bug == "four-card-straight")
    starts = range(first, last - (bug == "straight-search-early"))
    runs = [run for start in starts if (run := run_from(cards, start, suit, bug))]
    return max(runs, key=lambda run: run[0][0], default=None)


def evaluate(cards, bug):
    needed = 4 if bug == "four-card-flush" else 5
    suits = [suit for suit, name in SUITS.items() if bug != f"no-flush-in-{name}"]
    flush = next((suit for suit in suits if sum(c[1] == suit for c in cards) >= needed), None)
    if flush and (run := straight(cards, None if bug == "straight-and-flush" else flush, bug)):
        return 8, run
    counted = cards[bug == "first-card-uncounted" : len(cards) - (bug == "last-card-uncounted")]
    groups = [[c for c in counted if c[0] == value] for value in range(14, 1, -1)]
    main = max(groups, key=len)
    pairs = [group for group in groups if len(group) > 1 and group is not main]
    full = [group for group in pairs if bug != "two-sets-no-full-house" or len(group) == 2]
    if len(main) == 4:
        return 7, main
    if len(main) == 3 and full:
        return 6, main + full[0][:2]
    if flush:
        return 5, [c for c in cards if c[1] == flush][:5]
    if run := straight(cards, None, bug):
        return 4, run
    if len(main) == 2 and pairs:
        used = pairs[0] + main if bug == "two-pair-order" else main + pairs[0]
        singles = [group[0] for group in groups if len(group) == 1]
        return 2, used + (singles[:1] if bug == "two-pair-kicker" else [])
    return {3: 3, 2: 1, 1: 0}[len(main)], main if len(main) > 1 else []


def judged(text, bug):
    cards = [(VALUES.index(word[0].replace("T", "0")), word[1]) for word in text.split()]
    cards.sort(key=lambda card: (-card[0], card[1]))
    ranking, used = evaluate(cards, bug)
    ordered = used + [card for card in cards if card not in used]
    length = len(used) or 5 if bug == "kickers-ignored" else 5
    key = [value for value, _ in ordered[: 7 if bug == "sixth-card-breaks-tie" else length]]
    key = sorted(key, reverse=True) if bug == "kickers-first" and ranking not in (4, 8) else key
    suits = [suit for _, suit in ordered[:5] if bug == "suits-break-tie"]
    five = " ".join(VALUES[value] + suit for value, suit in ordered[:5])
    report = f" - evaluate_hand's ranking: {NAMES[ranking]}\n - 5 cards used for hand: {five}\n"
    return (ranking, key, suits), report


def main(lines, bug):
    out = ""
    for line in lines:
        (one, first), (other, second) = (judged(text, bug) for text in line.split(";"))
        out += first + second + ("Tie\n" if one == other else f"Hand {1 + (other > one)} wins!\n")
    return out
