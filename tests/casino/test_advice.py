"""Holds and play-or-fold values, against dealing every card out."""

from bisect import bisect_left, bisect_right
from itertools import combinations, permutations
from random import Random
from statistics import fmean

import pytest
from more_itertools import powerset

from handrank import Badugi, Hand, Joker, Threecard, registry
from handrank.casino.dealer_values import DealerValues, qualifies
from handrank.casino.holds import Holds
from support import plain_strength


class SmallJoker(Joker):
    ranks, suits = "TJQKA", "cdh"


class SmallBadugi(Badugi):
    ranks = "A234"


class SmallThreecard(Threecard):
    ranks = "789TJQ"


class SmallWildLow(SmallThreecard):
    wild, lowest_wins, dealer_needs = "7", True, "J"


class SmallOrdered(Threecard):
    ranks, suits, ordered = "89TJQ", "cd", True

    def tiebreak(self, shape):
        return shape.dealt


class NoTiebreak(SmallThreecard):
    def tiebreak(self, shape):
        return ()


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
    holds = Holds(ruleset, pays)
    ranked = holds.ranked(hand)
    assert {tuple(cards): value for cards, value in ranked} == pytest.approx(expected)
    assert [value for _, value in ranked] == pytest.approx(sorted(expected.values())[::-1])
    assert holds.pat(hand) == pytest.approx(worth(hand))


@pytest.mark.parametrize("game", [SmallThreecard, SmallWildLow, SmallOrdered, NoTiebreak])
def test_playing_against_the_dealer(game):
    ruleset = registry.find(game)
    deals = permutations if ruleset.ordered else combinations
    hands = {cards: Hand(ruleset, cards) for cards in deals(ruleset.deck.cards, 3)}
    qualified = {
        cards for cards, hand in hands.items() if qualifies(ruleset, ruleset.bet.needs, hand)
    }
    assert 0 < len(qualified) < len(hands)
    dealer = DealerValues(ruleset, ruleset.bet.needs, bonus=(7,))
    for cards in Random(1).sample(list(hands), 25):
        hand = hands[cards]
        gains = (
            2 * ((hand > other) - (hand < other)) if theirs in qualified else 1
            for theirs, other in hands.items()
            if set(theirs).isdisjoint(cards)
        )
        play = fmean(gains) + 7 * (hand.category == ruleset.rungs[-1].name)
        assert dict(dealer.ranked(cards)) == pytest.approx({"play": play, "fold": -1})
