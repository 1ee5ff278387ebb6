"""The steps by which the C course's evaluator judges a hand, which its report lists.

They are shown beside the ranking, and play no part in it.
"""

from typing import NamedTuple

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import RANKS

SIZE = 5
_RUNS = [RANKS[low : low + SIZE] for low in range(len(RANKS) - SIZE + 1)]
_RUNS_FROM = {run[-1]: [set(run)] for run in _RUNS}
_RUNS_FROM["A"].append(set("A2345"))


class CourseSteps(NamedTuple):
    """What the course's evaluator finds in a hand. Its indexes are into `cards`."""

    cards: Cards
    """By value, highest first, then by suit."""
    flush_suit: str
    straights: dict[int, bool]
    """The index at which each straight starts, and whether it is a straight flush."""
    most_of_a_kind: int
    most_at: int
    second_pair_at: int | None


def course_steps(deck: Deck, hand: Cards) -> CourseSteps:
    cards = sorted(hand, key=lambda card: (-deck.rank_of(card), card))
    labels, suits = deck.labels_of(cards), deck.suits_of(cards)
    flush_suit = next((suit for suit in deck.suits if suits.count(suit) >= SIZE), "")
    suited = {label for label, suit in zip(labels, suits, strict=True) if suit == flush_suit}
    straights = {
        index: suits[index] == flush_suit and _starts_run(label, suited)
        for index, label in enumerate(labels[: len(cards) - SIZE + 1])
        if _starts_run(label, set(labels))
    }
    most = max(labels, key=labels.count)
    pairs = (i for i, label in enumerate(labels) if label != most and labels.count(label) > 1)
    return CourseSteps(
        cards, flush_suit, straights, labels.count(most), labels.index(most), next(pairs, None)
    )


def _starts_run(label: str, held: set[str]) -> bool:
    return any(run <= held for run in _RUNS_FROM.get(label, []))


def course_ranking(category: str) -> str:
    return category.replace("high card", "nothing").replace(" ", "_").upper()
