import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from random import Random

import parametrize_from_file as pff
import pytest
from hypothesis import given
from hypothesis import strategies as st

import handrank
from handrank import Hand, OmahaHilo, evaluate, registry
from support import EVERY_GAME, EXAMPLES, name_of, random_cards, shapes_of_hands


@pff.parametrize
def test_description(ruleset, cards, text, best):
    hand = evaluate(ruleset, cards)
    assert str(hand) == text
    assert " ".join(hand.best) == best
    assert hand.category in text


@pff.parametrize
def test_best_to_worst(ruleset, hands):
    """Hands on one line are equal."""
    rungs = [[evaluate(ruleset, cards) for cards in line.split("=")] for line in hands.splitlines()]
    assert all(len(set(rung)) == 1 for rung in rungs)
    assert all(better[0] > worse[0] for better, worse in pairwise(rungs))


@pytest.mark.parametrize(
    "name", [name for name in registry.names() if registry.find(name).deck.suits]
)
@given(seed=st.integers(), suits=st.permutations(range(4)))
def test_order_and_suits_change_nothing(name, seed, suits):
    ruleset, random = registry.find(name), Random(seed)
    size, board = shapes_of_hands(ruleset)[-1]
    cards = random_cards(random, ruleset, size)
    parts = cards[: size - board], cards[size - board :]
    shuffled = [card for part in parts for card in random.sample(part, len(part))]
    swapped = [
        card if card == ruleset.deck.joker_code else card - card % 4 + suits[card % 4]
        for card in shuffled
    ]
    assert Hand(ruleset, swapped, board) == Hand(ruleset, cards, board)
    assert str(Hand(ruleset, swapped, board)) == str(Hand(ruleset, cards, board))


@pytest.mark.parametrize("name", ["camel", "camel-jokers"])
@given(labels=st.text("29JQA", min_size=5, max_size=5))
def test_camel_order_breaks_ties_but_keeps_the_category(name, labels):
    hand, backwards = evaluate(name, labels), evaluate(name, labels[::-1])
    assert hand.category == backwards.category
    assert (hand == backwards) == (labels == labels[::-1])


def test_hands_of_different_games_do_not_compare():
    with pytest.raises(TypeError):
        assert evaluate("camel", "AAAAA") > evaluate("draw", "2c 3c 4c 5c 7d")


def unpickled(hand):
    return pickle.loads(pickle.dumps(hand))


@pytest.mark.parametrize("ruleset", [*EVERY_GAME, registry.find(OmahaHilo())], ids=name_of)
@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, unpickled])
def test_a_hand_is_pickled_and_copied(ruleset, twin):
    size, board = shapes_of_hands(ruleset)[-1]
    spread = [*ruleset.deck.cards[-1:], *ruleset.deck.cards[::3], *ruleset.deck.cards[1::3]]
    whole = Hand(ruleset, spread[:size], board)
    for hand in filter(None, [whole, whole.low]):
        assert (twin(hand), repr(twin(hand)), twin(hand).best) == (hand, repr(hand), hand.best)


def test_hands_pass_between_processes():
    plugin = next(path for path in EXAMPLES if "four_flush" in path)
    hands = [evaluate(name, "As Ks Qs Js Ts") for name in ("holdem", plugin)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(copy.copy, hands)) == hands


def test_a_flush_is_judged_though_its_ranks_alone_would_fit_no_category():
    class OneSuit(handrank.Draw):
        suits, ladder = "s", (handrank.FLUSH, handrank.STRAIGHT_FLUSH)

    assert handrank.evaluate(OneSuit, "As Ks 9s 4s 2s").category == "flush"
