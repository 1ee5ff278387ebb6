"""The values of holds, against dealing every card out."""

from bisect import bisect_left, bisect_right
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from more_itertools import powerset

from handrank import Badugi, Joker, registry
from handrank.casino.paytables import by_rung
from handrank.holding.holds import holds_by_rung, holds_by_share
from support import plain_strength


class SmallJoker(Joker):
    ranks, suits = "TJQKA", "cdh"


class SmallBadugi(Badugi):
    ranks = "A234"


@pytest.mark.parametrize("pays", [None, (9, 2.5, 1)])
@pytest.mark.parametrize("game", [SmallJoker, SmallBadugi])
def test_holds(game, pays):
    ruleset = registry.find(game)
    deck, size = ruleset.deck.cards, ruleset.size
    everything = sorted(plain_strength(ruleset, hand) for hand in combinations(deck, size))

    def worth(hand):
        strength = plain_strength(ruleset, sorted(hand))
        if pays:
            return dict(enumerate(pays)).get(len(ruleset.ladder) - 1 - strength[0], 0)
        below, up_to = bisect_left(everything, strength), bisect_right(everything, strength)
        return (below + up_to) / 2 / len(everything)

    hand = [deck[-1], *Random(1).sample(deck[:-1], size - 1)]
    left = set(deck) - set(hand)
    expected = {
        held: fmean(worth(held + drawn) for drawn in combinations(left, size - len(held)))
        for held in powerset(hand)
    }
    holds = (
        holds_by_rung(ruleset, tuple(by_rung(ruleset, pays, 0)))
        if pays
        else holds_by_share(ruleset)
    )
    ranked = holds.ranked(hand)
    assert {tuple(cards): value for cards, value in ranked} == pytest.approx(expected)
    assert [value for _, value in ranked] == pytest.approx(sorted(expected.values())[::-1])
    assert holds.pat(hand) == pytest.approx(worth(hand))
