"""However a rule reads a fact, its tables agree with the plain evaluator."""

import contextlib
import functools
import operator
from itertools import combinations

import numpy as np
import parametrize_from_file as pff

from handrank import Points, Ruleset, evaluate, registry
from handrank.engine.strengths import score_columns
from handrank.lookup.basic_tables import lookup_of
from support import dense_ranks, plain_strength


@pff.parametrize(schema=pff.defaults(stated="{}"))
def test_a_rule_that_looks_closely(code, stated):
    names = {"contextlib": contextlib, "functools": functools, "same": operator.is_}
    exec(code, names)
    attributes = {"ranks": "QKA", "suits": "cdh", "size": 3, "hole": (2,), "board": 1}
    attributes |= eval(stated) | {"points": (Points("worth", names["worth"]),)}
    game = registry.find(type("Close", (Ruleset,), attributes))
    cards = game.deck.cards
    hands = [(*seat, last) for seat in combinations(cards, 2) for last in cards if last not in seat]
    expected = [plain_strength(game, hand, 1) for hand in hands]
    assert len(set(expected)) > 1
    assert lookup_of(game)
    [found], _ = score_columns(game, [np.array(hands, np.uint8).T], 1)
    assert dense_ranks(found.tolist()) == dense_ranks(expected)
    for hand, (_, [score]) in zip(hands, expected, strict=True):
        assert evaluate(game, game.deck.spell(hand[:2]), game.deck.spell(hand[2:])).score == score
