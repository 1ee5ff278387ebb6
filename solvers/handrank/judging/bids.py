"""Total winnings, as in Camel Cards: the sum of each hand's rank times its bid.

The weakest hand has rank 1. With bids of 140 and 35, where the second hand is the stronger, the
total is 1 * 140 + 2 * 35 = 210. In this file a *rank* is such a position, not a card's rank.

A puzzle's *parts* rank the same bids by different rules, so each part is a `Game`. A *block* is a
piece of the display, such as a sentence or some columns, which is rendered as text or as HTML.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from handrank.cards.deck import Cards
from handrank.deals import Bids, PackedRows
from handrank.engine.costs import LOAD_SECONDS, PLAIN_SECONDS
from handrank.errors import Notify
from handrank.feedback import note
from handrank.judging.showdown.view import points_columns
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_text
from handrank.rules.memo import memo_of
from handrank.showing.blocks import CARDS, FIGURES, Block, Column, Columns, Question, Sentence
from handrank.showing.records import (
    Record,
    Sheet,
    json_items_of,
    rows_of,
    sheet_of,
    with_a_column_each,
)
from handrank.showing.results import Result, View

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array


@dataclass(frozen=True, slots=True, repr=False)
class RankedBid(Record):
    """One line of a file of bids."""

    name: str
    cards: tuple[str, ...]
    category: str
    rank: int
    """The hand's position, from 1 for the weakest."""
    bid: int
    tiebreak: str | None
    """What orders the hand within its category. It is given only with `explain`."""
    score: int | None = None
    """In a game with points, their sum."""
    points: dict[str, int] | None = None
    """In a game with points, what the hand gets for each."""


@dataclass(frozen=True, slots=True, repr=False)
class Winnings(Result):
    """The result for a file of bids."""

    answers: tuple[int, ...]
    """The total for each part of the puzzle."""
    hands: Sequence[RankedBid]
    """The hands in the order of the input, as the first part ranks them."""

    def _sheet(self) -> Sheet:
        """Returns the CSV, with a row for each hand and a column for each kind of points.

        Every row has the same keys (`are_alike`), so the rows needn't all be kept in memory.
        """
        rows = (with_a_column_each(json_items_of(hand)) for hand in self.hands)
        return sheet_of(rows, are_alike=True)


class Ranking(NamedTuple):
    """The bids as one part of a puzzle ranks them."""

    game: Game
    bids: Bids
    ranks: Sequence[int]
    """The rank of each bid, in the order of the input."""
    total: int


def winnings_of(parts: Sequence[Game], bids: Bids, explain: bool, is_bare: bool) -> Winnings:
    """Totals the bids under each part's rules.

    `explain` adds each hand's rank and tiebreak to the text. If `is_bare`, as when the user asks
    for one part, a total is printed with no label.
    """
    rankings = [rank_bids(part, bids, note) for part in parts]
    return Winnings(
        answers=tuple(ranking.total for ranking in rankings),
        hands=rows_of(partial(_ranked_bid, rankings[0], explain), len(bids.hands)),
    )._with_view(_WinningsView(rankings, explain, is_bare))


def _ranked_bid(ranking: Ranking, explain: bool, index: int) -> RankedBid:
    """Returns the row of the result for the bid on one line."""
    hand = Hand(ranking.game, ranking.bids.hands[index])
    return RankedBid(
        name=f"Hand {index + 1}",
        cards=hand.cards,
        category=hand.category,
        rank=ranking.ranks[index],
        bid=ranking.bids.amounts[index],
        tiebreak=tiebreak_text(hand) if explain else None,
        score=hand.score,
        points=hand.points,
    )


def rank_bids(game: Game, bids: Bids, notify: Notify) -> Ranking:
    """Ranks the hands and totals the winnings. Equal hands rank in input order, with a note."""
    hands = bids.hands
    # A long file arrives packed in an array. Lookup tables are used for it only if plain Python
    # would take longer than loading them does.
    if isinstance(hands, PackedRows) and len(hands) * PLAIN_SECONDS >= LOAD_SECONDS:
        order = _order_by_lookup_tables(game, hands.cards)
    else:
        order = _order_in_python(game, hands)
    if order.repeats:
        first, second = (game.deck.write(hands[index]) for index in order.weakest_equal_pair)
        more = f" (and {order.repeats - 1:,} more)" if order.repeats > 1 else ""
        notify(f"equal hands rank in input order: {first} and {second}{more}")
    return Ranking(game, bids, order.ranks, total=sum(map(mul, order.ranks, bids.amounts)))


class _Order(NamedTuple):
    """How some hands rank, and what the note on equal hands needs."""

    ranks: Sequence[int]
    """The rank of each hand, in the order of the input."""
    repeats: int
    """How many hands are exactly as strong as the hand that ranks just below them."""
    weakest_equal_pair: Sequence[int] = ()
    """If there are repeats, the indexes of the two weakest hands that are equal."""


def _order_in_python(game: Game, hands: Sequence[Cards]) -> _Order:
    """Ranks the hands with no lookup table, which is quickest for a puzzle's thousand lines."""
    strengths = list(map(memo_of(game).strength, hands))
    # A strength is a rung, which is the category's number, and a tiebreak. Sorting by tiebreak and
    # then by rung is several times quicker than comparing both at once.
    rungs, tiebreaks = zip(*strengths, strict=True)
    weakest_first = sorted(range(len(hands)), key=tiebreaks.__getitem__)
    weakest_first.sort(key=rungs.__getitem__)
    ranks = [0] * len(hands)
    for rank, index in enumerate(weakest_first, 1):
        ranks[index] = rank

    repeats = len(hands) - len(set(strengths))
    if not repeats:
        return _Order(ranks, repeats)
    equal_pairs = (
        (lower, higher)
        for lower, higher in pairwise(weakest_first)
        if strengths[lower] == strengths[higher]
    )
    return _Order(ranks, repeats, next(equal_pairs))


def _order_by_lookup_tables(game: Game, cards: "Array") -> _Order:
    """Ranks very many hands, given as an array with a row of cards for each."""
    import numpy as np

    from handrank.engine.strengths import score_columns

    [strengths], _ = score_columns(game, [cards.T])
    weakest_first = strengths.argsort(stable=True)
    ranks = np.empty(len(cards), np.int64)
    ranks[weakest_first] = np.arange(1, len(cards) + 1)

    equal_to_next = np.flatnonzero(np.diff(strengths[weakest_first]) == 0)
    if not len(equal_to_next):
        return _Order(ranks.tolist(), repeats=0)
    first = equal_to_next[0]
    return _Order(ranks.tolist(), len(equal_to_next), weakest_first[first : first + 2].tolist())


class _WinningsView(View[Winnings]):
    """Shows `Winnings` to people."""

    def __init__(self, rankings: list[Ranking], explain: bool, is_bare: bool) -> None:
        self._rankings = rankings
        self._explain = explain
        self._is_bare = is_bare

    def question(self, result: Winnings) -> Question:
        """Returns the title and the inputs that open an HTML page: the game, and every bid."""
        game = self._rankings[0].game
        given = [("Game", game.description)]
        for bid in self._rankings[0].bids.one_by_one():
            given.append((game.deck.write(bid.cards), f"bids {bid.amount}"))
        return Question(f"Total winnings in {game.name}", given)

    def blocks(self, result: Winnings) -> Iterator[Block]:
        """Yields each part's total; and with `explain`, its hands in order before that."""
        for part, ranking in enumerate(self._rankings, 1):
            if self._explain:
                if part > 1:
                    yield Sentence()
                yield _columns_from_weakest(ranking)
            label = f"Part {part}" if len(result.answers) > 1 else "Total winnings"
            yield Sentence(str(ranking.total) if self._is_bare else f"{label}: {ranking.total}")


def _columns_from_weakest(ranking: Ranking) -> Columns:
    """Returns what `explain` shows: each hand in order of rank, and what it adds to the total."""
    game = ranking.game
    ranked_bids = sorted(zip(ranking.ranks, ranking.bids.one_by_one(), strict=True))
    hands = [Hand(game, bid.cards) for _, bid in ranked_bids]
    columns = [
        Column("Rank", [str(rank) for rank, _ in ranked_bids], FIGURES),
        Column("Cards", [game.deck.write(bid.cards) for _, bid in ranked_bids], CARDS),
        Column("Category", [hand.category for hand in hands]),
    ]
    if game.scoring:
        columns += points_columns(hands)
    columns += [
        Column("Tiebreak", [tiebreak_text(hand) for hand in hands]),
        Column("Bid", [str(bid.amount) for _, bid in ranked_bids], FIGURES),
        Column("Rank x bid", [str(rank * bid.amount) for rank, bid in ranked_bids], FIGURES),
    ]
    return Columns(columns)
