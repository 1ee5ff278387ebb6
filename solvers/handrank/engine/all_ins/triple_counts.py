"""Samples how every three starting hands finish, when all three are all in.

A *class* is a starting hand such as `AKs`. There are five million triples of them, so the sample
must be large. Each deal therefore has ten hands, and counts for all 120 triples among them.

A *finish* says how many of the three hands beat each one. So `(0, 1, 2)` has them in order, and in
`(2, 0, 0)` the last two tie and beat the first. A *kernel* is a Python function that emits machine
code (see `engine/jit/__init__.py`).
"""

from itertools import permutations, product
from math import comb

import numpy as np

from handrank.engine.abilities import runs_compiled
from handrank.engine.deal_space import DealSpace
from handrank.engine.jit.control import loop
from handrank.engine.jit.steps import step
from handrank.engine.kernels.dealing_steps import DealSource
from handrank.engine.starting_hands import random_hands
from handrank.engine.strengths import score_columns
from handrank.engine.workers.threads import map_with_progress
from handrank.errors import InputError
from handrank.lookup.multisets import Array
from handrank.rules.game import Game

MOST_CLASSES = 200
"""The counts take 52 bytes for each triple of classes. Hold'em has 169 classes."""

_MOST_HANDS_PER_DEAL = 10
_SAMPLES_PER_TRIPLE = 50
"""How many triples of hands are sampled, on average, for each ordered triple of classes."""
_FEWEST_DEALS = 200_000
_MOST_DEALS_IN_PYTHON = 250_000
_DEALS_PER_CHUNK = 20_000

_SORTED_FINISHES = {(0, 0): (0, 1, 2), (0, 1): (0, 1, 1), (1, 0): (0, 0, 2), (1, 1): (0, 0, 0)}
"""The finish of three hands, best first, by whether the first two tie and whether the last do."""

THREE_WAY_FINISHES = sorted(
    {order for finish in _SORTED_FINISHES.values() for order in permutations(finish)}
)
"""The 13 finishes of three hands."""


def sample_triples(game: Game, class_by_cards: Array, seed: int) -> Array:
    """Returns the counts, by the first hand's class, the second's, the finish and the third's.

    `class_by_cards` has the class of any two cards, by their codes.
    """
    class_count = int(class_by_cards.max()) + 1
    if class_count > MOST_CLASSES:
        raise InputError(
            f"{game.name} has {class_count} starting hands, which is too many to sample in threes;"
            f" expected at most {MOST_CLASSES}"
        )
    by_ties = _sample_sorted_triples(game, class_by_cards, class_count, seed).astype(np.float32)

    # Three sorted hands could have been dealt in any order, so they count once for each.
    shape = (class_count, class_count, len(THREE_WAY_FINISHES), class_count)
    counts = np.zeros(shape, np.float32)
    for ties, order in product(_SORTED_FINISHES, permutations(range(3))):
        finish = tuple(_SORTED_FINISHES[ties][hand] for hand in order)
        counts[:, :, THREE_WAY_FINISHES.index(finish)] += by_ties[ties].transpose(order)
    return counts


def _sample_sorted_triples(game: Game, class_by_cards: Array, class_count: int, seed: int) -> Array:
    """Returns counts by the two keys of `_SORTED_FINISHES`, and then by the classes, best first."""
    hands_that_fit = (len(game.deck.cards) - game.board) // 2
    hands = _MOST_HANDS_PER_DEAL if game.deck.endless else min(hands_that_fit, _MOST_HANDS_PER_DEAL)
    space = random_hands(game, hands)
    deals = max(_SAMPLES_PER_TRIPLE * class_count**3 // comb(hands, 3), _FEWEST_DEALS)
    if deals > _MOST_DEALS_IN_PYTHON and not runs_compiled(space):
        raise InputError(
            f"the lookup tables of {game.name} would be too large, and without them its all-ins"
            " would take hours; expected a smaller deck, or a simpler rule"
        )
    source = DealSource(space)

    def deal(chunk_number: int) -> tuple[Array, Array]:
        stream = source.random_deals((seed, chunk_number, _DEALS_PER_CHUNK))
        return _sorted_hands(space, np.hstack(list(stream.batches())), class_by_cards)

    counts = np.zeros((2, 2, class_count, class_count, class_count), np.uint32)
    chunk_numbers = range(deals // _DEALS_PER_CHUNK)
    for strengths, classes in map_with_progress(deal, chunk_numbers, "sampling all-ins"):
        step(_count_triples, strengths, classes, counts).run()
    return counts


def _sorted_hands(space: DealSpace, slots: Array, class_by_cards: Array) -> tuple[Array, Array]:
    """Returns the hands' strengths and their classes, with a row for each deal, best first.

    `slots` has a column of cards for each deal.
    """
    hole_slots = [space.slots_of(seat) for seat in range(len(space.hands))]
    board = np.delete(slots, hole_slots, axis=0)
    hole_cards = [slots[own_slots] for own_slots in hole_slots]
    whole_hands = [np.vstack([cards, board]) for cards in hole_cards]
    strengths = np.column_stack(score_columns(space.game, whole_hands, len(board)).strengths)
    classes = np.column_stack([class_by_cards[first, second] for first, second in hole_cards])
    best_first = strengths.argsort(stable=True)[:, ::-1]
    return np.take_along_axis(strengths, best_first, 1), np.take_along_axis(classes, best_first, 1)


def _count_triples(strengths: Array, classes: Array, counts: Array) -> None:
    """The kernel that adds 1 to `counts` for every three hands of each deal."""
    hands = strengths.shape[1]
    for deal in loop(strengths.shape[0]):
        strength = strengths[deal]
        hand_class = classes[deal]
        for best in loop(hands):
            for middle in loop(hands, start=best + 1):
                top_tie = (strength[best] == strength[middle]).astype(int)
                for worst in loop(hands, start=middle + 1):
                    bottom_tie = (strength[middle] == strength[worst]).astype(int)
                    by_classes = counts[top_tie, bottom_tie]
                    by_classes[hand_class[best], hand_class[middle], hand_class[worst]] += 1
