"""Total winnings: the sum of rank times bid, where the weakest hand has rank 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, pairwise
from operator import mul
from typing import NamedTuple

from handrank.errors import Notify
from handrank.feedback import note
from handrank.results import Result, rows
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.layouts import Bid
from handrank.rules.memo import memo_of


class Ranking(NamedTuple):
    game: Game
    bids: Sequence[Bid]
    order: Sequence[int]
    """The bids' indexes, from the weakest hand to the strongest."""
    total: int

    def ranks(self) -> list[int]:
        """Each bid's rank, in input order."""
        ranks = [0] * len(self.order)
        for rank, index in enumerate(self.order, 1):
            ranks[index] = rank
        return ranks


@dataclass(frozen=True, slots=True, repr=False)
class RankedBid(Result[None]):
    name: str
    cards: tuple[str, ...]
    category: str
    rank: int
    bid: int
    tiebreak: str | None
    """What orders it within its category. It is given only with `explain`."""


@dataclass(frozen=True, slots=True, repr=False)
class Winnings(Result[list[Ranking]]):
    answers: tuple[int, ...]
    """The total for each part."""
    hands: Sequence[RankedBid]
    """In input order, as the first part ranks them."""


def winnings_of(parts: Sequence[Game], bids: Sequence[Bid], explain: bool) -> Winnings:
    rankings = [rank_bids(part, bids, note) for part in parts]
    ranks = cache(rankings[0].ranks)

    def ranked(index: int) -> RankedBid:
        hand, rank = Hand(parts[0], bids[index].cards), ranks()[index]
        tiebreak = tiebreak_of(hand) if explain else None
        name = f"Hand {index + 1}"
        return RankedBid(name, hand.cards, hand.category, rank, bids[index].amount, tiebreak)

    return Winnings(tuple(each.total for each in rankings), rows(ranked, len(bids)))._with(rankings)


def rank_bids(game: Game, bids: Sequence[Bid], notify: Notify) -> Ranking:
    """Ranks the hands and totals the winnings. Equal hands rank in input order."""
    strengths = list(map(memo_of(game).strength, (bid.cards for bid in bids)))
    # Sorting by tiebreak and then by rung is several times quicker than comparing both at once.
    rungs, tiebreaks = zip(*strengths, strict=True)
    order = sorted(range(len(bids)), key=tiebreaks.__getitem__)
    order.sort(key=rungs.__getitem__)
    if repeats := len(bids) - len(set(strengths)):
        pair = next((a, b) for a, b in pairwise(order) if strengths[a] == strengths[b])
        first, second = (game.deck.write(bids[index].cards) for index in pair)
        more = f" (and {repeats - 1:,} more)" if repeats > 1 else ""
        notify(f"equal hands rank in input order: {first} and {second}{more}")
    total = sum(map(mul, count(1), (bids[index].amount for index in order)))
    return Ranking(game, bids, order, total)
