"""What solvers of Camel Cards get wrong. Where two are combined, they act in this order."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from handrank.cards.spelling import RANKS, are_usual
from handrank.rules.mistakes import Mistake, Reading, regrouped
from handrank.rules.ruleset import Ruleset


def _typed_as(labels: Callable[[Reading], str]) -> Callable[[Reading], Reading]:
    """Finds the type of a hand with jokers from other labels."""

    def sees(r: Reading) -> Reading:
        return regrouped(r, [r.ruleset.deck.values[it] for it in labels(r)]) if _jokers(r) else r

    return sees


def _compared_as(labels: Callable[[Reading], str]) -> Callable[[Reading], Reading]:
    return lambda r: r if (dealt := labels(r)) == r.dealt else r._replace(dealt=dealt)


def _ordered_by(key: Callable[[str], str | int]) -> Callable[[Reading], Reading]:
    """Compares the labels in another order."""

    @cache
    def table(ranks: str) -> dict[int, int]:
        return str.maketrans("".join(sorted(ranks, key=key)), ranks)

    return _compared_as(lambda r: r.dealt.translate(table(r.ruleset.ranks)))


def _mistaking(groups: tuple[int, ...], for_: tuple[int, ...]) -> Callable[[Reading], Reading]:
    return lambda r: r._replace(groups=for_) if r.groups == groups else r


def _sorted(r: Reading, by_group: bool) -> str:
    labels = sorted(r.dealt, key=r.ruleset.ranks.index, reverse=True)
    return "".join(sorted(labels, key=r.dealt.count, reverse=True) if by_group else labels)


def _grouped_as_dealt(r: Reading) -> str:
    return "".join(label * count for label, count in Counter(r.dealt).most_common())


def _jokers_as(r: Reading, by_count: bool) -> str:
    """The labels, with each joker as the commonest other one, or else the highest."""
    if not _jokers(r):
        return r.dealt
    ranks, others = r.ruleset.ranks, Counter(c for c in r.dealt if c not in r.ruleset.wild)
    best = max(others, key=lambda c: (others[c] * by_count, ranks.index(c)), default=ranks[-1])
    return "".join(best if label in r.ruleset.wild else label for label in r.dealt)


def _jokers(r: Reading) -> int:
    return sum(map(r.dealt.count, r.ruleset.wild))


def _jokers_outnumber(r: Reading) -> bool:
    return all(_jokers(r) > r.dealt.count(c) for c in r.dealt if c not in r.ruleset.wild)


def _stepped_up(r: Reading, group_from: int) -> Reading:
    """Moves the hand up a category for each joker, from its type with no card wild.

    For that type, the jokers are a group if there are `group_from` of them, and else single cards.
    """
    if not _jokers(r):
        return r
    jokers_pair = _jokers(r) >= group_from
    counts = Counter(c for c in r.dealt if jokers_pair or c not in r.ruleset.wild)
    groups = sorted([*counts.values(), *[1] * (len(r.dealt) - counts.total())], reverse=True)
    types = _types(len(r.dealt))
    return r._replace(groups=types[min(types.index(tuple(groups)) + _jokers(r), len(types) - 1)])


@cache
def _types(size: int) -> list[tuple[int, ...]]:
    """Returns the ways to split a hand into groups, from the weakest."""
    firsts = range(1, size + 1)
    return [(n, *rest) for n in firsts for rest in _types(size - n) if rest[:1] <= (n,)] or [()]


def _jokers_as_commonest(r: Reading) -> str:
    [(commonest, _)] = Counter(r.dealt).most_common(1)
    return "".join(commonest if label in r.ruleset.wild else label for label in r.dealt)


def _has_jokers(ruleset: Ruleset) -> bool:
    return bool(ruleset.wild)


_as_dealt = _typed_as(lambda r: r.dealt)

MISTAKES = (
    Mistake(
        "joker-not-wild",
        "It makes J the weakest card, but never wild.",
        "Add the jokers to the commonest other label before finding the type.",
        sees=_as_dealt,
        applies=_has_jokers,
    ),
    Mistake(
        "jokers-join-themselves",
        "It adds the jokers to the commonest label even when that is J, so then they aren't wild.",
        "Take the jokers out of the counts before finding the commonest label.",
        sees=lambda r: _as_dealt(r) if _jokers_outnumber(r) else r,
        applies=_has_jokers,
    ),
    Mistake(
        "joker-most-common",
        "It replaces J with the commonest label, which may be J itself: the first, if several tie.",
        "Leave the jokers out when finding the commonest label.",
        sees=_typed_as(_jokers_as_commonest),
        applies=_has_jokers,
    ),
    *(
        Mistake(
            "joker-steps-up",
            "It moves a hand up one category for each J.",
            "A joker joins the largest group, which may skip a category: a pair becomes three.",
            sees=partial(_stepped_up, group_from=group_from),
            applies=_has_jokers,
        )
        for group_from in (6, 5, 2)
    ),
    Mistake(
        "jokers-join-highest",
        "It adds the jokers to the highest card.",
        "Add them to the commonest card: the size of the group decides the type.",
        sees=_typed_as(lambda r: _jokers_as(r, by_count=False)),
        applies=_has_jokers,
    ),
    Mistake(
        "five-jokers",
        "It ranks JJJJJ as high card, since no other label is left to count.",
        "Make five jokers five of a kind.",
        sees=lambda r: r._replace(groups=(1,) * len(r.dealt)) if _jokers(r) == len(r.dealt) else r,
        applies=_has_jokers,
    ),
    Mistake(
        "joker-two-pair",
        "It makes two pair and a joker only three of a kind.",
        "The joker joins one pair, and the other pair remains: that is a full house.",
        sees=lambda r: _mistaking((3, 2), (3, 1, 1))(r) if _jokers(r) else r,
        applies=_has_jokers,
    ),
    Mistake(
        "full-house-missed",
        "It takes a full house for three of a kind.",
        "Look at the second largest group, as well as the largest.",
        sees=_mistaking((3, 2), (3, 1, 1)),
    ),
    Mistake(
        "two-pair-missed",
        "It takes two pair for one pair.",
        "Look at the second largest group, as well as the largest.",
        sees=_mistaking((2, 2, 1), (2, 1, 1, 1)),
    ),
    Mistake(
        "full-house-as-four",
        "It takes a full house for four of a kind, since both have two distinct labels.",
        "Look at the sizes of the groups, not only at how many there are.",
        sees=_mistaking((3, 2), (4, 1)),
    ),
    Mistake(
        "two-pair-as-three",
        "It takes two pair for three of a kind, since both have three distinct labels.",
        "Look at the sizes of the groups, not only at how many there are.",
        sees=_mistaking((2, 2, 1), (3, 1, 1)),
    ),
    Mistake(
        "joker-substituted",
        "It breaks ties after replacing each J by the label that it joins.",
        "Replace jokers only to find the type, and break ties on the hand as dealt.",
        keeps=_compared_as(lambda r: _jokers_as(r, by_count=True)),
        applies=_has_jokers,
    ),
    Mistake(
        "hex-replace-order",
        "It turns T into A before it turns A into E, so tens count as aces.",
        "Replace all the letters in one pass, or replace A first.",
        keeps=_compared_as(lambda r: r.dealt.replace("T", "A")),
        applies=lambda ruleset: {"T", "A"} <= set(ruleset.ranks),
    ),
    Mistake(
        "joker-keeps-value",
        "It leaves J between T and Q when it breaks a tie.",
        "Make J the weakest card, below 2.",
        keeps=_ordered_by(RANKS.index),
        applies=lambda ruleset: _has_jokers(ruleset) and are_usual(ruleset.ranks),
    ),
    Mistake(
        "ascii-order",
        "It breaks ties by comparing the text as it is, in which A < J < K < Q < T.",
        "Compare each label's strength, not its letter.",
        keeps=_ordered_by(str),
    ),
    *(
        Mistake(
            "poker-tiebreak",
            "It breaks ties as poker does, comparing the largest group first.",
            "Compare the cards in the order dealt, from the first.",
            keeps=_compared_as(labels),
        )
        for labels in (partial(_sorted, by_group=True), _grouped_as_dealt)
    ),
    Mistake(
        "sorted-cards",
        "It sorts each hand, and breaks ties by the highest card.",
        "Compare the cards in the order dealt, from the first.",
        keeps=_compared_as(lambda r: _sorted(r, by_group=False)),
    ),
    Mistake(
        "first-card-only",
        "It breaks ties by the first card alone.",
        "When the first cards are equal, go on to the second, and so on.",
        keeps=_compared_as(lambda r: r.dealt[0] * len(r.dealt)),
    ),
    Mistake(
        "reversed-ranks",
        "It gives rank 1 to the strongest hand.",
        "Sort from the weakest hand to the strongest.",
        ranks=lambda order: order[::-1],
    ),
    Mistake(
        "ranks-from-zero",
        "It gives the weakest hand rank 0.",
        "Count the ranks from 1.",
        ranks=lambda order: order[1:],
    ),
)
