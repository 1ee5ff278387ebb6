"""Counting every board for some seats, without going through the boards one by one.

Apart from flushes, only a board's ranks matter. So each multiset of ranks is judged once, and
counted as often as it can be dealt. Then the count is corrected, a suit at a time, for the boards
that can give someone a flush. That needs only a *view* of the seats: their ranks, and which of
their cards are in the suit. Seen from spades, AsKh and AsKd are one view, and are judged once.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, chain, combinations, pairwise
from math import comb

import numpy as np
from more_itertools import map_reduce

from handrank.engine.deal import Deal, Seating
from handrank.engine.kernels import boards
from handrank.engine.kernels.steps import addresses_of, step
from handrank.engine.ranges.holdings import Holdings, all_together
from handrank.engine.simulators import board_classes
from handrank.engine.simulators.counting_steps import Numbers, Scoreboard
from handrank.engine.simulators.scoring_steps import pairs_of
from handrank.engine.tally import Tally, amount
from handrank.lookup.board_tables import board_tables
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game

_NO_SUIT = -1


class BoardCounter:
    """Counts a deal by class. It needs board tables. A chunk is `batch` deals of the seats."""

    compiled = True

    def __init__(self, deal: Deal, seating: Seating, with_rungs: bool, batch: int) -> None:
        board, seats = seating
        self._deal, self._seats, self._batch = deal, seats, batch
        self._known = sorted(card for card in board if card >= 0)
        self._to_come = len(board) - len(self._known)
        self._free = sorted(card for card in chain(deal.stock, *seats) if card >= 0)
        self._columns = list(pairwise(accumulate(map(len, seats), initial=0)))
        self._choosing = pairs_of([range(*span) for span in self._columns])
        self._halves = tuple(filter(None, map(board_tables, deal.game.halves)))
        self._seen_from = _cards_seen_from(deal.game)
        self._numbers = Numbers.of(deal.game, with_rungs)

    def chunks(self) -> Iterator[Holdings]:
        deal = self._deal
        if deal.slots == self._to_come:
            return iter([Holdings.of({tuple(chain(*self._seats)): 1})])
        each = (
            deal.live.get(seat) or self._fillings(cards) for seat, cards in enumerate(self._seats)
        )
        return all_together(list(map(Holdings.of, each)), self._batch, deal.game.deck.rank_of)

    def count(self, ways: Holdings) -> Tally:
        board = Scoreboard(self._deal, self._numbers)
        totals, free = np.zeros(board.scores.counts.shape), np.array(self._free, np.uint8)
        for classes, suits in self._passes():
            views = boards.Views(*self._views(ways, suits), self._seen_from[suits[0]][free])
            looked_up = (
                self._choosing,
                self._halves,
                classes,
                views,
                boards.ClassScratch.new(classes),
            )
            step(
                boards.count_classes, *looked_up, board.scores, addresses_of(board.steps), totals
            ).run()
        each = comb(len(self._deal.stock) - self._deal.slots + self._to_come, self._to_come)
        return board.tally(totals, ways.size * each, amount(ways.weights.sum()) * each)

    def _fillings(self, cards: list[int]) -> dict[tuple[int, ...], float]:
        known = [card for card in cards if card >= 0]
        rests = combinations(self._deal.stock, len(cards) - len(known))
        return {(*known, *rest): 1 for rest in rests}

    def _passes(self) -> Iterator[tuple[boards.Classes, list[int]]]:
        """Yields the classes of each pass, with its suits. Suits with the same ranks share a
        pass."""
        deck, both = self._deal.game.deck, (self._known, self._free)
        ranks = tuple(map(deck.rank_of, self._known))
        yield board_classes.by_ranks(ranks, self._to_come), [_NO_SUIT]
        by_suit = [map_reduce(cards, deck.suit_of, deck.rank_of, tuple) for cards in both]
        alike: dict[tuple[board_classes.Ranks, ...], list[int]] = defaultdict(list)
        for suit in range(deck.suit_codes):
            alike[tuple(each.get(suit, ()) for each in by_suit)].append(suit)
        for (suited, _), suits in alike.items():
            if classes := board_classes.by_flush(
                ranks, suited, self._to_come, self._deal.game.size
            ):
                yield classes, suits

    def _views(self, ways: Holdings, suits: list[int]) -> tuple[Array, Array]:
        """Returns the seats' distinct views from these suits, and each view's weight."""
        seen = self._seen_from[suits].take(ways.cards, axis=1).reshape(-1, ways.cards.shape[1])
        if ways.size == 1:
            return seen, ways.weights.repeat(len(suits))
        for start, stop in self._columns:
            seen[:, start:stop].sort()
        distinct, which = np.unique(seen.view(f"V{seen.shape[1]}").ravel(), return_inverse=True)
        weights = np.bincount(which, np.tile(ways.weights, len(suits)))
        return distinct.view(np.uint8).reshape(len(distinct), -1), weights


@cached_in_game()
def _cards_seen_from(game: Game) -> Array:
    """Returns each card as a view has it, by suit and card: suit 0 if it has that suit, else 1.

    The last row, `_NO_SUIT`, is for the pass that ignores flushes.
    """
    deck, cards = game.deck, np.arange(game.deck.card_codes)
    others = (suit != deck.suit_of(cards) for suit in range(deck.suit_codes + 1))
    return np.array([deck.code(deck.rank_of(cards), other) for other in others], np.uint8)
