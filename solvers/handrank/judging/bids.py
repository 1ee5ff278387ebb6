"""Total winnings: the sum of rank times bid, where the weakest hand has rank 1."""

from collections.abc import Sequence
from itertools import count, pairwise
from operator import mul
from typing import NamedTuple

from handrank.errors import Notify
from handrank.rules.layouts import Bid
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset


class Winnings(NamedTuple):
    ruleset: Ruleset
    bids: Sequence[Bid]
    order: Sequence[int]
    """The bids' indexes, from the weakest hand to the strongest."""
    total: int

    @property
    def ranks(self) -> list[int]:
        """Each bid's rank, in input order."""
        ranks = [0] * len(self.order)
        for rank, index in enumerate(self.order, 1):
            ranks[index] = rank
        return ranks


def rank_bids(ruleset: Ruleset, bids: Sequence[Bid], notify: Notify) -> Winnings:
    """Equal hands rank in input order."""
    strengths = list(map(memo_of(ruleset).strength, (bid.cards for bid in bids)))
    # Sorting by each half in turn is several times quicker than comparing the pairs.
    rungs, tiebreaks = zip(*strengths, strict=True)
    order = sorted(range(len(bids)), key=tiebreaks.__getitem__)
    order.sort(key=rungs.__getitem__)
    if repeats := len(bids) - len(set(strengths)):
        pair = next((a, b) for a, b in pairwise(order) if strengths[a] == strengths[b])
        first, second = (ruleset.deck.write(bids[index].cards) for index in pair)
        more = f" (and {repeats - 1:,} more)" if repeats > 1 else ""
        notify(f"equal hands rank in input order: {first} and {second}{more}")
    total = sum(map(mul, count(1), (bids[index].amount for index in order)))
    return Winnings(ruleset, bids, order, total)
