"""Decks whose ranks have another order or spelling than the usual."""

import parametrize_from_file as pff
import pytest

import handrank
from handrank import FIVE_OF_A_KIND, Draw, Threecard, evaluate
from handrank.rules.hand import tiebreak_text


def with_ranks(base, ranks, **stated):
    return type("Game", (getattr(handrank, base),), {"ranks": ranks, **stated})


@pff.parametrize(schema=pff.defaults(wild=""))
def test_faces(ranks, wild, hand, faces):
    ladder = (*Draw.ladder, FIVE_OF_A_KIND)
    game = with_ranks(
        "Draw", ranks, wild=wild, ladder=ladder, tiebreak=lambda _, shape: shape.faces
    )
    assert tiebreak_text(evaluate(game, hand)) == faces


@pff.parametrize(schema=pff.defaults(board=""))
def test_a_built_in_rule_with_other_ranks(base, ranks, hand, board, holds):
    assert str(evaluate(with_ranks(base, ranks), hand, board)) == holds


def test_small_letters_play_as_capitals_do():
    small = with_ranks("Threecard", "23456789tjqka", dealer_needs="q")
    assert handrank.odds(small).counts == handrank.odds(Threecard).counts
    assert handrank.edge(small).edge == pytest.approx(handrank.edge(Threecard).edge)


def test_the_ranks_that_a_dealer_needs_may_be_in_any_order():
    games = [with_ranks("Threecard", "9TJQKA", dealer_needs=needs) for needs in ("AQ", "QA", "A")]
    falling, rising, ace = (handrank.edge(game).edge for game in games)
    assert falling == rising != ace
