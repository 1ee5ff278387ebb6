"""Total winnings: the sum of rank times bid, where the weakest hand has rank 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from handrank.cards.deck import Cards
from handrank.deals import Bids, Packed
from handrank.engine.costs import LOAD_SECONDS, PLAIN_SECONDS
from handrank.errors import Notify
from handrank.feedback import note
from handrank.judging.showdown.view import points_columns
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.memo import memo_of
from handrank.showing.blocks import CARDS, FIGURES, Block, Column, Columns, Question, Sentence
from handrank.showing.records import Record, Sheet, entries_of, rows, sheet_of, spread
from handrank.showing.results import Result, View

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array


class Ranking(NamedTuple):
    game: Game
    bids: Bids
    ranks: Sequence[int]
    """Each bid's, in input order."""
    total: int


@dataclass(frozen=True, slots=True, repr=False)
class RankedBid(Record):
    name: str
    cards: tuple[str, ...]
    category: str
    rank: int
    bid: int
    tiebreak: str | None
    """What orders it within its category. It is given only with `explain`."""
    score: int | None = None
    points: dict[str, int] | None = None
    """In a game with points, their sum, and what it gets for each."""


@dataclass(frozen=True, slots=True, repr=False)
class Winnings(Result):
    answers: tuple[int, ...]
    """The total for each part."""
    hands: Sequence[RankedBid]
    """In input order, as the first part ranks them."""

    def _sheet(self) -> Sheet:
        return sheet_of((spread(entries_of(it)) for it in self.hands), are_alike=True)


class _WinningsView(View[Winnings]):
    def __init__(self, rankings: list[Ranking], explain: bool, is_bare: bool) -> None:
        self._rankings, self._explain, self._is_bare = rankings, explain, is_bare

    def question(self, result: Winnings) -> Question:
        game, bids, *_ = self._rankings[0]
        given = [(game.deck.write(cards), f"bids {amount}") for cards, amount in bids.each()]
        return Question(f"Total winnings in {game.name}", [("Game", game.description), *given])

    def blocks(self, result: Winnings) -> Iterator[Block]:
        for number, part in enumerate(self._rankings, 1):
            if self._explain:
                yield from (Sentence(), _working(part)) if number > 1 else (_working(part),)
            label = f"Part {number}" if len(result.answers) > 1 else "Total winnings"
            yield Sentence(str(part.total) if self._is_bare else f"{label}: {part.total}")


def _working(part: Ranking) -> Columns:
    game, by_rank = part.game, sorted(zip(part.ranks, part.bids.each(), strict=True))
    bids = [bid for _, bid in by_rank]
    hands, ranks = [Hand(game, bid.cards) for bid in bids], range(1, len(bids) + 1)
    amounts = [bid.amount for bid in bids]
    return Columns(
        [
            Column("Rank", list(map(str, ranks)), FIGURES),
            Column("Cards", [game.deck.write(bid.cards) for bid in bids], CARDS),
            Column("Category", [hand.category for hand in hands]),
            *(points_columns(hands) if game.scoring else ()),
            Column("Tiebreak", list(map(tiebreak_of, hands))),
            Column("Bid", list(map(str, amounts)), FIGURES),
            Column("Rank x bid", list(map(str, map(mul, ranks, amounts))), FIGURES),
        ]
    )


def winnings_of(parts: Sequence[Game], bids: Bids, explain: bool, is_bare: bool) -> Winnings:
    """If it `is_bare`, its text has only the number."""
    rankings = [rank_bids(part, bids, note) for part in parts]

    def ranked(index: int) -> RankedBid:
        hand, rank = Hand(parts[0], bids.hands[index]), rankings[0].ranks[index]
        tiebreak = tiebreak_of(hand) if explain else None
        about = f"Hand {index + 1}", hand.cards, hand.category, rank, bids.amounts[index]
        return RankedBid(*about, tiebreak, hand.score, hand.points)

    result = Winnings(tuple(each.total for each in rankings), rows(ranked, len(bids.hands)))
    return result._with(_WinningsView(rankings, explain, is_bare))


def rank_bids(game: Game, bids: Bids, notify: Notify) -> Ranking:
    """Ranks the hands and totals the winnings. Equal hands rank in input order."""
    hands = bids.hands
    if isinstance(hands, Packed) and len(hands) * PLAIN_SECONDS >= LOAD_SECONDS:
        ranks, repeats, equal = _ranked_by_tables(game, hands.cards)
    else:
        ranks, repeats, equal = _ranked(game, hands)
    if repeats:
        first, second = (game.deck.write(hands[index]) for index in equal)
        more = f" (and {repeats - 1:,} more)" if repeats > 1 else ""
        notify(f"equal hands rank in input order: {first} and {second}{more}")
    return Ranking(game, bids, ranks, sum(map(mul, ranks, bids.amounts)))


def _ranked(game: Game, hands: Sequence[Cards]) -> tuple[Sequence[int], int, Sequence[int]]:
    """Returns each hand's rank; how many equal the hand below them; and the weakest such pair."""
    strengths = list(map(memo_of(game).strength, hands))
    # Sorting by tiebreak and then by rung is several times quicker than comparing both at once.
    rungs, tiebreaks = zip(*strengths, strict=True)
    order = sorted(range(len(hands)), key=tiebreaks.__getitem__)
    order.sort(key=rungs.__getitem__)
    ranks = [0] * len(hands)
    for rank, index in enumerate(order, 1):
        ranks[index] = rank
    equal = ((a, b) for a, b in pairwise(order) if strengths[a] == strengths[b])
    return ranks, (repeats := len(hands) - len(set(strengths))), next(equal) if repeats else ()


def _ranked_by_tables(game: Game, cards: "Array") -> tuple[Sequence[int], int, Sequence[int]]:
    """Like `_ranked`, for a row of cards for each hand."""
    import numpy as np

    from handrank.engine.strengths import scored

    [strengths], _ = scored(game, [cards.T])
    order, ranks = strengths.argsort(stable=True), np.empty(len(cards), np.int64)
    ranks[order] = np.arange(1, len(cards) + 1)
    repeats = np.flatnonzero(np.diff(strengths[order]) == 0)
    return ranks.tolist(), len(repeats), order[repeats[0] :][:2].tolist() if len(repeats) else ()
