from itertools import combinations
from random import Random

import numpy as np
import pytest

from handrank import evaluate_many, registry
from handrank.engine.many_hands import strengths_of
from handrank.lookup.basic_tables import lookup_of
from support import EVERY_GAME, cases, dense_ranks, plain_strength, random_cards, shapes_of_hands


def all_sets(size, cards=52):
    return np.array(list(combinations(range(cards), size)), np.uint8)


@pytest.mark.parametrize(
    "ruleset", cases([each for each in EVERY_GAME if not each.second_half], {"holdem"})
)
def test_tables_order_hands_as_the_plain_evaluator_does(ruleset):
    random, shapes = Random(2), shapes_of_hands(ruleset)
    for size, board in {shapes[0], shapes[-1]}:
        hands = [random_cards(random, ruleset, size) for _ in range(250)]
        found = strengths_of(ruleset, hands).tolist()
        expected = [plain_strength(ruleset, hand, board) for hand in hands]
        assert dense_ranks(found) == dense_ranks(expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.names())
def test_every_built_in_game_has_tables(name):
    assert all(map(lookup_of, registry.find(name).halves))


@pytest.mark.slow
def test_the_table_of_every_five_card_hand():
    draw, hands = registry.find("draw"), all_sets(5)
    expected = dense_ranks([plain_strength(draw, hand) for hand in hands.tolist()])
    assert evaluate_many("draw", hands).tolist() == expected


@pytest.mark.slow
def test_every_seven_card_hand():
    fives, found = all_sets(5), np.zeros(7462, np.int64)
    for first, second in combinations(range(47), 2):
        rest = fives[np.searchsorted(fives[:, 0], second + 1) :]
        hands = np.column_stack([np.full((len(rest), 2), [first, second], np.uint8), rest])
        found += np.bincount(evaluate_many("holdem", hands) - 1, minlength=len(found))
    classes = [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]
    by_category = np.add.reduceat(found, np.cumsum([0, *classes[:-1]])).tolist()
    assert by_category == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]
    assert found.sum() == 133_784_560
    assert np.count_nonzero(found) == 4824
