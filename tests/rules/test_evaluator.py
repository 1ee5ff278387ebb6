"""Every hand of a game, against the counts that combinatorics gives."""

from collections import Counter
from itertools import combinations, product
from random import Random

import parametrize_from_file as pff
import pytest

from handrank import Hand, InputError, evaluate, registry
from handrank.rules.categories import PAIR
from handrank.rules.evaluator import best_choice, best_play
from handrank.rules.memo import Memo, memo_of
from handrank.rulesets.draw import Draw
from support import EVERY_GAME, name_of, plain_strength, random_cards, shapes_of_hands


@pytest.mark.slow
@pff.parametrize
def test_every_hand(name, counts, classes):
    ruleset = registry.find(name)
    deck, size, memo = ruleset.deck, ruleset.size, memo_of(ruleset)
    strengths = Counter()
    for hand in (
        product(deck.cards, repeat=size) if deck.endless else combinations(deck.cards, size)
    ):
        strength = plain_strength(ruleset, hand)
        assert memo.strength(hand) == strength
        strengths[strength] += 1
    rungs = Counter(rung for rung, _ in strengths.elements())
    assert [rungs[rung] for rung in range(len(ruleset.ladder))] == list(map(int, counts.split()))
    assert len(strengths) == int(classes)


@pytest.mark.parametrize("ruleset", EVERY_GAME, ids=name_of)
def test_the_memo_agrees_with_the_plain_evaluator(ruleset):
    random = Random(1)
    for _ in range(60):
        size, board = random.choice(shapes_of_hands(ruleset))
        cards = random_cards(random, ruleset, size)
        for half in ruleset.halves:
            assert memo_of(half).strength(cards, board) == plain_strength(half, cards, board)
        best = [ruleset.deck.codes[card] for card in Hand(ruleset, cards, board).best]
        shared = tuple(i for i, card in enumerate(best) if card in cards[size - board :])
        found, _ = best_play(ruleset, best, shared if ruleset.tells_sides else ())
        assert found == plain_strength(ruleset, cards, board)


def test_a_hand_that_fits_no_category_is_refused():
    class PairsOnly(Draw):
        ladder = (PAIR,)

    with pytest.raises(InputError, match=r"pairs-only: no category .* fits the hand AKQ32"):
        evaluate(PairsOnly, "As Kd Qh 3c 2c")


@pytest.mark.parametrize(
    ("name", "size"), [("holdem", 6), pytest.param("shortdeck", 7, marks=pytest.mark.slow)]
)
def test_saved_plays_are_those_of_the_plain_evaluator(name, size, monkeypatch, tmp_path):
    monkeypatch.setenv("HANDRANK_CACHE", str(tmp_path))
    game = registry.find(name)
    random = Random(1)
    hands = [random.sample(game.deck.cards, size) for _ in range(700)]
    for memo in Memo(game), Memo(game):  # The first saves the plays, and the second loads them.
        for cards in hands:
            play, _ = memo.best_choice(cards)
            expected, _ = best_choice(game, cards)
            assert (play.strength, play.shape.ranks) == (expected.strength, expected.shape.ranks)
        assert len(memo._plays_by_ranks) > len(hands)  # More than these hands could teach it.
        monkeypatch.setattr(Memo, "_find_all_ranks", lambda *_: pytest.fail("It wasn't saved."))
