"""Lists the mistakes that people's solvers of Camel Cards are known to make.

Camel Cards calls a rank a *label*, and a category a *type*. In part 2, J is a *joker*: it is wild
for the type, but the weakest card in a tie.

A `Reading` is how a solver sees a hand, and a mistake is a *step* that changes the right reading. A
hand's type depends only on `reading.groups`, such as (3, 2) for a full house, so a mistake about
types changes those, in its `sees`. Ties are broken by `reading.dealt`, the labels in the order
dealt, so a mistake about ties changes that, in its `keeps`.

When two mistakes are combined, they act in the order of `MISTAKES`.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from handrank.cards.spelling import RANKS, are_usual
from handrank.rules.mistakes import Mistake, Reading, regroup
from handrank.rules.ruleset import Ruleset

_Step = Callable[[Reading], Reading]
_Relabelling = Callable[[Reading], str]
"""Returns the labels that a mistaken solver puts in place of those dealt."""

# The groups of each type that is confused with another.
_PAIR = (2, 1, 1, 1)
_TWO_PAIR = (2, 2, 1)
_THREE_OF_A_KIND = (3, 1, 1)
_FULL_HOUSE = (3, 2)
_FOUR_OF_A_KIND = (4, 1)


def _has_jokers(ruleset: Ruleset) -> bool:
    return bool(ruleset.wild)


def _joker_count(reading: Reading) -> int:
    return sum(map(reading.dealt.count, reading.ruleset.wild))


# Wrong ways to relabel a hand.


def _jokers_as_commonest_label(reading: Reading) -> str:
    """Returns the labels with each joker as the commonest label, even if that is J itself."""
    [(commonest, _)] = Counter(reading.dealt).most_common(1)
    wild = reading.ruleset.wild
    return "".join(commonest if label in wild else label for label in reading.dealt)


def _jokers_as_best_label(reading: Reading, *, by_count: bool) -> str:
    """Returns the labels with each joker as the highest other label.

    With `by_count`, the commonest other label is taken, and the highest only among equals. A hand
    of nothing but jokers takes the deck's highest label.
    """
    if not _joker_count(reading):
        return reading.dealt
    ranks = reading.ruleset.ranks
    wild = reading.ruleset.wild
    others = Counter(label for label in reading.dealt if label not in wild)
    if by_count:
        best = max(others, key=lambda label: (others[label], ranks.index(label)), default=ranks[-1])
    else:
        best = max(others, key=ranks.index, default=ranks[-1])
    return "".join(best if label in wild else label for label in reading.dealt)


def _first_joker_as_best_label(reading: Reading, *, unless_jokers: int) -> str:
    """Returns the labels with just the first joker replaced: `QJJQ2` gives `QQJQ2`.

    A hand with at least `unless_jokers` is left alone. A solver that tries J as a replacement too
    does that from four jokers, and one with a special case for JJJJJ does it from five.
    """
    dealt = reading.dealt
    if _joker_count(reading) >= unless_jokers:
        return dealt
    first = min(dealt.index(wild) for wild in reading.ruleset.wild if wild in dealt)
    replaced = _jokers_as_best_label(reading, by_count=True)
    return replaced[: first + 1] + dealt[first + 1 :]


def _highest_first(reading: Reading) -> str:
    """Returns the labels from the highest: `427Q4` gives `Q7442`."""
    return "".join(sorted(reading.dealt, key=reading.ruleset.ranks.index, reverse=True))


def _in_poker_order(reading: Reading) -> str:
    """Returns the labels with larger groups first, and then higher first: `427Q4` gives `44Q72`."""
    labels = sorted(reading.dealt, key=reading.ruleset.ranks.index, reverse=True)
    labels.sort(key=reading.dealt.count, reverse=True)
    return "".join(labels)


def _largest_group_first(reading: Reading) -> str:
    """Returns the labels with larger groups first, and then as dealt: `427Q4` gives `4427Q`."""
    return "".join(label * count for label, count in Counter(reading.dealt).most_common())


# Wrong ways to find a hand's type.


def _type_from(relabel: _Relabelling) -> _Step:
    """Returns a step that gives a hand with jokers the type of its new labels, with none wild."""

    def sees(reading: Reading) -> Reading:
        if not _joker_count(reading):
            return reading
        values = reading.ruleset.deck.values
        return regroup(reading, [values[label] for label in relabel(reading)])

    return sees


_type_with_none_wild = _type_from(lambda reading: reading.dealt)


def _jokers_join_themselves(reading: Reading) -> Reading:
    """Adds the jokers to the commonest label even if that is J, so that JJJ23 is three of a kind.

    That happens only if the hand has more jokers than it has of any other label.
    """
    jokers = _joker_count(reading)
    wild = reading.ruleset.wild
    if all(jokers > reading.dealt.count(label) for label in reading.dealt if label not in wild):
        return _type_with_none_wild(reading)
    return reading


def _step_up_for_each_joker(reading: Reading, *, fewest_grouped: int) -> Reading:
    """Finds the hand's type with no card wild, and then moves it up one type for each joker.

    For the starting type, the jokers count as a group if there are at least `fewest_grouped` of
    them, and otherwise as single cards. No hand moves above five of a kind.
    """
    jokers = _joker_count(reading)
    if not jokers:
        return reading
    if jokers >= fewest_grouped:
        groups = list(Counter(reading.dealt).values())
    else:
        others = Counter(label for label in reading.dealt if label not in reading.ruleset.wild)
        groups = [*others.values(), *[1] * (len(reading.dealt) - others.total())]
    types = _types(len(reading.dealt))
    start = types.index(tuple(sorted(groups, reverse=True)))
    return reading._replace(groups=types[min(start + jokers, len(types) - 1)])


@cache
def _types(size: int) -> list[tuple[int, ...]]:
    """Returns each way to split `size` cards into groups, from the weakest.

    >>> _types(4)
    [(1, 1, 1, 1), (2, 1, 1), (2, 2), (3, 1), (4,)]
    """
    if size == 0:
        return [()]
    return [
        (largest, *rest)
        for largest in range(1, size + 1)
        for rest in _types(size - largest)
        if not rest or rest[0] <= largest
    ]


def _only_jokers_as_high_card(reading: Reading) -> Reading:
    """Takes JJJJJ for five single cards, as a solver does that finds no group for them to join."""
    size = len(reading.dealt)
    return reading._replace(groups=(1,) * size) if _joker_count(reading) == size else reading


def _joker_full_house_as_three(reading: Reading) -> Reading:
    """Takes two pair and a joker for three of a kind, by forgetting the second pair."""
    if reading.groups == _FULL_HOUSE and _joker_count(reading):
        return reading._replace(groups=_THREE_OF_A_KIND)
    return reading


def _confuse(right: tuple[int, ...], *, taken_for: tuple[int, ...]) -> _Step:
    """Returns a step that takes one type for another. Each is given by its groups."""
    return lambda reading: (
        reading._replace(groups=taken_for) if reading.groups == right else reading
    )


# Wrong ways to break a tie.


def _break_ties_by(relabel: _Relabelling) -> _Step:
    """Returns a step that breaks ties by a hand's new labels, and not by those dealt."""

    def keeps(reading: Reading) -> Reading:
        labels = relabel(reading)
        return reading if labels == reading.dealt else reading._replace(dealt=labels)

    return keeps


def _break_ties_in_order_of(key: Callable[[str], str | int]) -> _Step:
    """Returns a step that breaks ties as if the labels ranked in the order that `key` sorts them.

    The game's rule always compares in the right order, so the hand is relabelled instead. The label
    that the solver takes for the lowest is replaced by the true lowest, and so on upward.
    """

    @cache
    def replacements(ranks: str) -> dict[int, int]:
        return str.maketrans("".join(sorted(ranks, key=key)), ranks)

    def relabel(reading: Reading) -> str:
        return reading.dealt.translate(replacements(reading.ruleset.ranks))

    return _break_ties_by(relabel)


MISTAKES = (
    Mistake(
        "joker-not-wild",
        "It makes J the weakest card, but never wild.",
        "Add the jokers to the commonest other label before finding the type.",
        sees=_type_with_none_wild,
        applies=_has_jokers,
    ),
    Mistake(
        "jokers-join-themselves",
        "It adds the jokers to the commonest label even when that is J, so then they aren't wild.",
        "Take the jokers out of the counts before finding the commonest label.",
        sees=_jokers_join_themselves,
        applies=_has_jokers,
    ),
    Mistake(
        "joker-most-common",
        "It replaces J with the commonest label, which may be J itself: the first, if several tie.",
        "Leave the jokers out when finding the commonest label.",
        sees=_type_from(_jokers_as_commonest_label),
        applies=_has_jokers,
    ),
    *(
        Mistake(
            "joker-steps-up",
            "It moves a hand up one category for each J.",
            "A joker joins the largest group, which may skip a category: a pair becomes three.",
            sees=partial(_step_up_for_each_joker, fewest_grouped=fewest_grouped),
            applies=_has_jokers,
        )
        # The jokers are never a group, are one only in JJJJJ, or are like any other label.
        for fewest_grouped in (6, 5, 2)
    ),
    Mistake(
        "jokers-join-highest",
        "It adds the jokers to the highest card.",
        "Add them to the commonest card: the size of the group decides the type.",
        sees=_type_from(partial(_jokers_as_best_label, by_count=False)),
        applies=_has_jokers,
    ),
    *(
        Mistake(
            "first-joker-only",
            "It replaces only the first joker of a hand.",
            "Replace every joker: they all join the same label.",
            sees=_type_from(partial(_first_joker_as_best_label, unless_jokers=jokers)),
            applies=_has_jokers,
        )
        for jokers in (4, 5, 6)
    ),
    Mistake(
        "five-jokers",
        "It ranks JJJJJ as high card, since no other label is left to count.",
        "Make five jokers five of a kind.",
        sees=_only_jokers_as_high_card,
        applies=_has_jokers,
    ),
    Mistake(
        "joker-two-pair",
        "It makes two pair and a joker only three of a kind.",
        "The joker joins one pair, and the other pair remains: that is a full house.",
        sees=_joker_full_house_as_three,
        applies=_has_jokers,
    ),
    Mistake(
        "full-house-missed",
        "It takes a full house for three of a kind.",
        "Look at the second largest group, as well as the largest.",
        sees=_confuse(_FULL_HOUSE, taken_for=_THREE_OF_A_KIND),
    ),
    Mistake(
        "two-pair-missed",
        "It takes two pair for one pair.",
        "Look at the second largest group, as well as the largest.",
        sees=_confuse(_TWO_PAIR, taken_for=_PAIR),
    ),
    Mistake(
        "full-house-as-four",
        "It takes a full house for four of a kind, since both have two distinct labels.",
        "Look at the sizes of the groups, not only at how many there are.",
        sees=_confuse(_FULL_HOUSE, taken_for=_FOUR_OF_A_KIND),
    ),
    Mistake(
        "two-pair-as-three",
        "It takes two pair for three of a kind, since both have three distinct labels.",
        "Look at the sizes of the groups, not only at how many there are.",
        sees=_confuse(_TWO_PAIR, taken_for=_THREE_OF_A_KIND),
    ),
    Mistake(
        "joker-substituted",
        "It breaks ties after replacing each J by the label that it joins.",
        "Replace jokers only to find the type, and break ties on the hand as dealt.",
        keeps=_break_ties_by(partial(_jokers_as_best_label, by_count=True)),
        applies=_has_jokers,
    ),
    Mistake(
        "hex-replace-order",
        "It turns T into A before it turns A into E, so tens count as aces.",
        "Replace all the letters in one pass, or replace A first.",
        keeps=_break_ties_by(lambda reading: reading.dealt.replace("T", "A")),
        applies=lambda ruleset: {"T", "A"} <= set(ruleset.ranks),
    ),
    Mistake(
        "joker-keeps-value",
        "It leaves J between T and Q when it breaks a tie.",
        "Make J the weakest card, below 2.",
        keeps=_break_ties_in_order_of(RANKS.index),
        applies=lambda ruleset: _has_jokers(ruleset) and are_usual(ruleset.ranks),
    ),
    Mistake(
        "ascii-order",
        "It breaks ties by comparing the text as it is, in which A < J < K < Q < T.",
        "Compare each label's strength, not its letter.",
        keeps=_break_ties_in_order_of(str),
    ),
    *(
        Mistake(
            "poker-tiebreak",
            "It breaks ties as poker does, comparing the largest group first.",
            "Compare the cards in the order dealt, from the first.",
            keeps=_break_ties_by(relabel),
        )
        for relabel in (_in_poker_order, _largest_group_first)
    ),
    Mistake(
        "sorted-cards",
        "It sorts each hand, and breaks ties by the highest card.",
        "Compare the cards in the order dealt, from the first.",
        keeps=_break_ties_by(_highest_first),
    ),
    Mistake(
        "first-card-only",
        "It breaks ties by the first card alone.",
        "When the first cards are equal, go on to the second, and so on.",
        keeps=_break_ties_by(lambda reading: reading.dealt[0] * len(reading.dealt)),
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
        # The weakest bid then counts for nothing, and every other moves down a rank.
        ranks=lambda order: order[1:],
    ),
)
