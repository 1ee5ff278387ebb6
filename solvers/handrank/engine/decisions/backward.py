"""Working back from every full board to the cards that are out, in a game with seats.

Each class of full boards is judged once, for all hands. Its figures are added to each earlier board
that it contains, where a decision is made; and so on back. If the sums for all the player's hands
would take too much memory, that is done for some of the hands at a time.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.decisions.choosing import DealerCounts, Summed, choose
from handrank.engine.decisions.full_boards import FullBoards
from handrank.engine.decisions.renaming import Level, Stock
from handrank.engine.decisions.sizes import Size
from handrank.engine.decisions.tree import (
    FIGURES,
    Choice,
    Fold,
    Node,
    needs_dealer,
    options_of,
)
from handrank.engine.jit.steps import aligned
from handrank.engine.workers.threads import in_threads
from handrank.feedback import Progress, listener
from handrank.lookup.lifting import has_tables
from handrank.lookup.multisets import Array
from handrank.rules.game import Game

_HANDS_IN_A_CHUNK = 1 << 17
_RESULT = -1
"""In place of a number of cards, the key of the sums that are returned."""


class Totals(NamedTuple):
    hands: list[Cards]
    """One for each class, with its highest card first."""
    figures: Array
    """By class and node, summed over the class's hands."""


class RoundSoFar(NamedTuple):
    game: Game
    nodes: Sequence[Node]
    """None may be a fold."""
    needed: int
    """The weakest rung with which a dealer qualifies."""
    board: Cards = ()
    hand: Cards = ()
    """If there is none, it is about every hand."""


def totals_for(so_far: RoundSoFar) -> Totals:
    return _Backward(so_far).totals()


class _Backward:
    def __init__(self, so_far: RoundSoFar) -> None:
        self._so_far, self._game = so_far, (game := so_far.game)
        self._to_come = game.board - len(so_far.board)
        self._has_dealer = any(map(needs_dealer, so_far.nodes))
        self._slots = self._nodes_to_keep()
        kept = Counter(max(size, 0) for size, nodes in self._slots.items() for _ in nodes)
        size = Size(game, len(so_far.board), self._has_dealer, bool(so_far.hand), kept)
        self._stock = Stock(game, so_far.board)
        self._is_compiled = has_tables(game, {game.dealt_size + game.board}, game.board)
        self._passes = size.passes(len(self._stock.renamings), self._is_compiled)
        self._levels = {size: Level(self._stock, max(size, 0)) for size in self._slots}

    def _size_at(self, node: Node) -> int:
        """Returns how many more cards are out when it is reached."""
        return node.seen - len(self._so_far.board) if isinstance(node, Choice) else self._to_come

    def _nodes_to_keep(self) -> dict[int, list[Node]]:
        """Returns the options of the decisions before the last card, by `_size_at` the decision."""
        slots = {_RESULT: sorted(dict.fromkeys(self._so_far.nodes), key=self._size_at)}
        for size in range(self._to_come):
            here = (it for nodes in slots.values() for it in nodes if self._size_at(it) == size)
            if options := _options_in(list(here)):
                slots[size] = sorted(options, key=self._size_at)
        return slots

    def totals(self) -> Totals:
        stock, hands = self._stock, self._stock.every(self._game.dealt_size)
        numbers, found, figures = stock.number_of(hands), list[Cards](), []
        players = self._players(numbers)
        classes = stock.renamed_numbers(hands[:, players]).min(axis=0)
        parts = [it for it in np.array_split(np.unique(classes), self._passes) if len(it)]
        full_boards = stock.standard(self._to_come)
        for done, part in enumerate(parts):
            some = players[np.isin(classes, part)]
            renamed = numbers[some].searchsorted(stock.renamed_numbers(hands[:, some]))
            sums = self._sums(some, renamed.astype(np.uint32), *full_boards, done / len(parts))
            firsts = numbers[some].searchsorted(part)
            found += stock.cards.take(hands[:, some[firsts]]).T.tolist()
            figures.append(sums[0, firsts].reshape(len(firsts), -1, len(FIGURES)))
        slots = list(map(self._slots[_RESULT].index, self._so_far.nodes))
        return Totals(found, np.concatenate(figures)[:, slots])

    def _players(self, numbers: Array) -> Array:
        """Returns the indexes of the hands asked about, and of their renamings."""
        if not (hand := sorted(self._so_far.hand)):
            return np.arange(len(numbers))
        copies = [hand[:place].count(card) for place, card in enumerate(hand)]
        places = self._stock.cards.searchsorted(hand) + copies
        return numbers.searchsorted(np.unique(self._stock.renamed_numbers(places[:, None])))

    def _sums(
        self, players: Array, renamed: Array, boards: Array, weights: Array, done: float
    ) -> Array:
        """Returns the figures of the nodes asked about, for these players."""
        sums = {
            size: aligned(float, level.boards.shape[1], len(players), len(FIGURES) * len(nodes))
            for (size, level), nodes in zip(self._levels.items(), self._slots.values(), strict=True)
        }
        last = list(self._targets(self._to_come))
        moves = {size: self._levels[size].moves_from(boards, weights, renamed) for size, *_ in last}
        ends = _options_in([node for _, _, nodes in last for node in nodes])
        with closing(self._judged(boards, players, ends)) as chunks:
            for rows, source in chunks:
                share = rows.start / len(weights) / self._passes
                listener().progress(Progress(done + share, "playing every hand on every board"))
                for size, first, nodes in last:
                    choose(source, ends, nodes, moves[size].only(rows), sums[size], first)
        for later in sorted(set(sums) - {_RESULT}, reverse=True):
            boards, summed = self._levels[later].boards, Summed(sums.pop(later))
            for size, first, nodes in self._targets(later):
                # Each full board is reached from an earlier one through so many of these.
                ways = comb(self._to_come - max(size, 0), later - max(size, 0))
                shares = np.full(boards.shape[1], 1 / ways)
                these = self._levels[size].moves_from(boards, shares, renamed)
                choose(summed, self._slots[later], nodes, these, sums[size], first)
        return sums[_RESULT]

    def _targets(self, later: int) -> Iterator[tuple[int, int, list[Node]]]:
        """Yields the nodes that are reached with `later` more cards out, by where they are kept:
        the key of the sums, the first slot, and the nodes."""
        for size, slots in self._slots.items():
            if nodes := [it for it in slots if self._size_at(it) == later]:
                yield size, slots.index(nodes[0]), nodes

    def _judged(
        self, boards: Array, players: Array, ends: Sequence[Node]
    ) -> Generator[tuple[slice, DealerCounts], None, None]:
        needed = self._so_far.needed if self._has_dealer else None
        full = FullBoards(self._game, self._stock, self._so_far.board, players, ends, needed)
        count = max(_HANDS_IN_A_CHUNK // full.hands, 1)
        chunks = [slice(start, start + count) for start in range(0, boards.shape[1], count)]
        jobs = None if self._is_compiled else 1
        return in_threads(lambda it: (it, full.judged(boards[:, it])), chunks, jobs)


def _options_in(nodes: Sequence[Node]) -> list[Node]:
    options = (it for node in nodes for it in options_of(node) if not isinstance(it, Fold))
    return list(dict.fromkeys(options))
