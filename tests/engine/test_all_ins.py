"""The chances of all-ins between starting hands, against the plain evaluator."""

from itertools import combinations, product

import numpy as np
import pytest

import handrank
from handrank import FLUSH, HIGH_CARD, PAIR, TRIPS, Ruleset
from handrank.cards.classes import class_of, pairs_by_class
from handrank.engine.all_ins import chances
from handrank.engine.all_ins.chances import FINISHES, all_in_chances
from handrank.registry import find


class Plain(Ruleset):
    ranks = "JQKA"
    suits = "hds"
    size = 3
    wheel = False
    ladder = (HIGH_CARD, PAIR, FLUSH, TRIPS)
    hole = (2,)
    board = 2


class SpadesWin(Plain):
    def tiebreak(self, shape):
        return (shape.suits.count("s"), *shape.ranks)


class Joker(Plain):
    ranks = "QKA"
    joker = True


class TwoDecks(Plain):
    ranks = "QKA"
    suits = "hs"
    decks = 2


def count_by_evaluating(ruleset):
    """Returns the deals by finish and by the two starting hands."""
    deck = find(ruleset).deck
    names = list(pairs_by_class(deck))
    counts = np.zeros((3, len(names), len(names)))
    places = range(len(deck.cards) - 1, -1, -1)
    for board in combinations(places, ruleset.board):
        board_text = deck.write([deck.cards[place] for place in board])
        hands = []
        for hole in combinations([place for place in places if place not in board], 2):
            cards = [deck.cards[place] for place in hole]
            hand = handrank.evaluate(ruleset, deck.write(cards), board=board_text)
            hands.append((set(hole), names.index(class_of(deck, cards)), hand))
        for (hole, first, hand), (other_hole, second, other) in product(hands, repeat=2):
            if hole.isdisjoint(other_hole):
                finish = (int(other > hand), int(hand > other))
                counts[FINISHES[2].index(finish), first, second] += 1
    return counts


@pytest.mark.slow
@pytest.mark.usefixtures("checked_indexes")
@pytest.mark.parametrize("ruleset", [Plain, SpadesWin, Joker, TwoDecks])
def test_two_hands_are_counted_exactly(ruleset):
    found = all_in_chances(find(ruleset), False, 0)
    counts = count_by_evaluating(ruleset)
    assert not found.is_sampled
    joint = found.first[:, None] * found.second * found.two_way
    assert joint == pytest.approx(counts / counts.sum())


@pytest.mark.slow
@pytest.mark.usefixtures("checked_indexes")
@pytest.mark.parametrize("ruleset", [SpadesWin, TwoDecks])
def test_a_deck_that_is_too_large_is_sampled(ruleset, monkeypatch):
    monkeypatch.setattr(chances, "can_count_pairs", lambda game: False)
    found = all_in_chances(find(ruleset), False, 1)
    counts = count_by_evaluating(ruleset)
    assert found.is_sampled
    joint = found.first[:, None] * found.second * found.two_way
    assert joint == pytest.approx(counts / counts.sum(), abs=3e-4)


def test_three_hands_agree_with_their_equities():
    hands = ["AKo", "QQ", "KJs"]
    game = find(Plain)
    first, second, third = map(list(pairs_by_class(game.deck)).index, hands)
    by_finish = all_in_chances(game, True, 0).three_way[first, second, :, third]
    is_winner = np.equal(FINISHES[3], 0)
    shares = by_finish @ (is_winner / is_winner.sum(axis=1, keepdims=True)) / by_finish.sum()
    equities = [hand.equity for hand in handrank.equity(Plain, hands, exact=True).hands]
    assert shares == pytest.approx(equities, abs=0.03)
