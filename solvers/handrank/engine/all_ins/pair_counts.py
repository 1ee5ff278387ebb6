"""Counts the deals in which each starting hand beats each other one, in one pass over the boards.

A *class* is a starting hand such as `AKs`, which stands for all its combos. On each board the
combos are scored, and passed from the weakest. A running count says how many of each class have
been passed, and a combo beats all of those, less the ones that hold one of its own two cards.

Say that `AsKs` is reached when all 6 combos of `QQ` have been passed, and 12 of `AQo`, of which 3
hold the `As`. On this board it adds 6 wins of `AKs` over `QQ`, and 9 over `AQo`.

A *place* is a card's index in the deck, which tells apart the copies of a card. A *kernel* is a
Python function that emits machine code (see `engine/jit/__init__.py`).
"""

from collections.abc import Iterator
from math import ceil, comb
from typing import NamedTuple

import numpy as np
from more_itertools import sliced

from handrank.cache import cached_bytes
from handrank.engine.abilities import can_be_swept, runs_compiled
from handrank.engine.decisions.full_boards import RunoutScorer
from handrank.engine.decisions.renaming import Stock, WeightedBoards
from handrank.engine.jit.control import loop, repeat_while, vectors, when
from handrank.engine.jit.operands import Operand, Variable
from handrank.engine.jit.steps import aligned_zeros, step
from handrank.engine.starting_hands import random_hands, rule_checksum
from handrank.engine.strengths import sorted_keys
from handrank.engine.workers.threads import map_with_progress
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.game import Game

_MOST_HANDS_SCORED = 5 * 10**9
"""The limit for an exact count, which is about a minute's work. Hold'em scores 0.2 billion."""
_MOST_HANDS_SCORED_IN_PYTHON = 2 * 10**6
_MOST_BOARDS_PER_CHUNK = 200
_COUNT = np.uint16
"""The type of a chunk's counts. It is narrow so that one vector holds many classes."""
_CLASSES_PER_VECTOR = 16


class PairCounts(NamedTuple):
    """Numbers of deals of two hands and a board, by the first hand's class and the second's."""

    deals: Array
    wins: Array
    """The deals that the first hand wins outright."""


class _Combos(NamedTuple):
    """Every two cards of the deck."""

    places: Array
    """A column for each combo."""
    classes: Array


def can_count_pairs(game: Game) -> bool:
    """Whether `count_pairs` can do this game, in a reasonable time."""
    space = random_hands(game, 2)
    if not can_be_swept(space):
        return False
    cards = len(space.stock)
    hands_scored = comb(cards, 2) * comb(cards, game.board) / symmetry_of(game).renamings
    limit = _MOST_HANDS_SCORED if runs_compiled(space) else _MOST_HANDS_SCORED_IN_PYTHON
    # A class has no more combos than two ranks have, and one board's counts must fit their type.
    cards_of_a_rank = np.bincount(game.deck.rank_of(np.array(space.stock))).max()
    return bool(hands_scored <= limit and cards_of_a_rank**4 <= np.iinfo(_COUNT).max)


def count_pairs(game: Game, class_by_cards: Array) -> PairCounts:
    """Counts every deal. `class_by_cards` has the class of any two cards, by their codes."""
    stock = Stock(game, ())
    places = np.ascontiguousarray(stock.sets(2))
    first_cards, second_cards = stock.cards.take(places)
    combos = _Combos(places, class_by_cards[first_cards, second_cards])

    def wins_as_bytes() -> bytes:
        return _count_wins(game, stock, combos).tobytes()

    if runs_compiled(random_hands(game, 2)):
        stored = cached_bytes("pair-wins", rule_checksum(game), wins_as_bytes)
    else:  # A rule with no lookup tables has no checksum.
        stored = wins_as_bytes()
    boards_per_pair = comb(len(stock.cards) - 4, game.board)
    deals = _count_disjoint_combos(combos) * boards_per_pair
    return PairCounts(deals, wins=np.frombuffer(stored).reshape(deals.shape))


def _count_disjoint_combos(combos: _Combos) -> Array:
    """Returns the ways to deal a combo of one class and then of another, by the two classes."""
    is_in_class = np.eye(combos.classes.max() + 1)[combos.classes]  # By combo and class.
    has_place = np.eye(combos.places.max() + 1)[combos.places].sum(axis=0)  # By combo and place.
    sizes = is_in_class.sum(axis=0)
    holders = has_place.T @ is_in_class  # By place and class.
    # A combo overlaps itself on two cards, so it is taken away twice, and is added back once.
    counts: Array = np.outer(sizes, sizes) - holders.T @ holders + np.diag(sizes)
    return counts


def _count_wins(game: Game, stock: Stock, combos: _Combos) -> Array:
    """Returns `PairCounts.wins`."""
    scorer = RunoutScorer(game, stock, (), stock.hands(2))
    sizes = np.bincount(combos.classes)
    class_count = len(sizes)
    row_length = ceil(class_count / _CLASSES_PER_VECTOR) * _CLASSES_PER_VECTOR

    def wins_on(chunk: WeightedBoards) -> Array:
        strengths, rungs = scorer.strengths_and_rungs(chunk.boards)
        keys, combo_bits = sorted_keys(strengths, highest=len(rungs) - 1)
        passed = aligned_zeros(_COUNT, len(stock.cards) + 1, row_length)
        wins = aligned_zeros(_COUNT, class_count, row_length)
        step(_sweep_classes, combos, keys, combo_bits, passed, wins).run()
        weighted_wins: Array = wins[:, :class_count] * np.float64(chunk.weights[0])
        return weighted_wins

    boards_per_chunk = min(np.iinfo(_COUNT).max // sizes.max() ** 2, _MOST_BOARDS_PER_CHUNK)
    chunks = list(_chunks_of_one_weight(stock.board_classes(game.board), boards_per_chunk))
    by_chunk = map_with_progress(wins_on, chunks, "counting every all-in of two hands")
    return sum(by_chunk, np.zeros((class_count, class_count)))


def _chunks_of_one_weight(every_board: WeightedBoards, size: int) -> Iterator[WeightedBoards]:
    """Divides the boards so that the kernel need not multiply each count by its board's weight."""
    boards, weights = every_board
    for weight in np.unique(weights):
        for chosen in sliced(np.flatnonzero(weights == weight).tolist(), size):
            yield WeightedBoards(boards[:, chosen], weights[chosen])


def _sweep_classes(
    combos: _Combos, keys: Array, combo_bits: Operand, passed: Array, wins: Array
) -> None:
    """The kernel that passes each board's combos from the weakest, and adds to `wins`."""
    # `keys` has a sorted row for each board, from `sorted_keys`. A combo that holds one of the
    # board's cards has strength 0. `passed` counts by class: its row for each place counts the
    # combos that hold that card, and its last row counts them all.
    combo_mask = (1 << combo_bits) - 1
    all_passed = passed[passed.shape[0] - 1]
    flat_passed = passed.view(_COUNT)
    for board in loop(keys.shape[0]):
        for lanes in vectors(flat_passed.shape[0], _CLASSES_PER_VECTOR):
            flat_passed[lanes] = 0
        row = keys[board]
        next_to_pass = Variable(0)
        for index in loop(keys.shape[1]):
            # Only weaker combos are passed, so that a tie is no win.
            lowest_equal_key = row[index] >> combo_bits << combo_bits
            with repeat_while(lambda: row[next_to_pass] < lowest_equal_key):  # noqa: B023
                with when(row[next_to_pass] > combo_mask):
                    weaker = row[next_to_pass] & combo_mask
                    weaker_class = combos.classes[weaker]
                    all_passed[weaker_class] += 1
                    passed[combos.places[0, weaker], weaker_class] += 1
                    passed[combos.places[1, weaker], weaker_class] += 1
                next_to_pass += 1

            with when(lowest_equal_key > 0):
                combo = row[index] & combo_mask
                own_wins = wins[combos.classes[combo]]
                with_first_card = passed[combos.places[0, combo]]
                with_second_card = passed[combos.places[1, combo]]
                for lanes in vectors(wins.shape[1], _CLASSES_PER_VECTOR):
                    blocked = with_first_card[lanes] + with_second_card[lanes]
                    own_wins[lanes] += all_passed[lanes] - blocked
