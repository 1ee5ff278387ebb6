"""Files of bids for a program to total."""

from collections.abc import Iterator, Sequence
from itertools import chain

from more_itertools import chunked

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.coverage import bids_coverage
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.solver import Solver

MOST_LINES = 1000
"""As long as a puzzle's input, since some programs have room for no more."""


def bids_for(parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
    """Yields inputs that decide every part's comparisons and show its mistakes; then random ones.

    The first is as long as a puzzle's. No two hands of one input tie.
    """
    picker = HandPicker(parts[0], seed)

    def as_bids(hands: list[Cards], count: int) -> list[Bid]:
        for part in parts:
            strength = memo_of(part).strength
            hands = list({strength(hand): hand for hand in reversed(hands)}.values())[::-1]
        return picker.bids(picker.random.sample(hands[:count], len(hands[:count])))

    examples = (pairs for part in parts for pairs in comparisons_of(part).examples().values())
    hands = [hand for pairs in examples for hand in chain(*pairs)]
    bids = as_bids(hands, len(hands))
    hands += [bid.cards for part in parts for bid in bids_coverage(part, bids, seed).added]
    for aimed in chunked(dict.fromkeys(map(tuple, hands)), MOST_LINES) if hands else [[]]:
        filled = [*aimed, *(picker.hand() for _ in range(MOST_LINES))]
        yield _telling_parts_apart(parts, as_bids(filled, MOST_LINES))
    for count in 5, 100, MOST_LINES, MOST_LINES:
        yield as_bids([picker.hand() for _ in range(count)], count)
    yield as_bids([picker.any_hand() for _ in range(MOST_LINES)], MOST_LINES)


def _telling_parts_apart(parts: Sequence[Game], bids: list[Bid]) -> list[Bid]:
    """Gives the highest bids to the hands that rise most from the first part to the last.

    So the parts' totals are far apart, and a wrong total is nearest to the one that was meant.
    """
    if len(parts) == 1:
        return bids
    first, last = (
        {i: n for n, i in enumerate(Solver(it).order(bids))} for it in (parts[0], parts[-1])
    )
    rising = sorted(first, key=lambda index: (last[index] - first[index], bids[index].amount))
    amounts = dict(zip(rising, sorted(bid.amount for bid in bids), strict=True))
    return [Bid(bid.cards, amounts[index]) for index, bid in enumerate(bids)]
