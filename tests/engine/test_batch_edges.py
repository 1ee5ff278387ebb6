"""The kernels, with every index checked, at sizes around the edges of a vector and of a batch."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

import handrank
from handrank import Ruleset, registry
from handrank.engine.jit.memory import WIDTH
from handrank.engine.kernels import LANES
from handrank.engine.strengths import score_columns
from handrank.lookup.lifting import has_lookup_tables
from handrank.rules.faults import RuleError
from support import EVERY_GAME, cases, equity_by, random_cards, shapes_of_hands

pytestmark = pytest.mark.usefixtures("checked_indexes")
SIZES = [1, *(edge + more for edge in (WIDTH, LANES, 2 * LANES) for more in (-1, 0, 1))]


class OneSuit(Ruleset):
    """Its table of flushes has no entry for more jokers than the deck has."""

    ranks, suits, joker, size, spare = "23456789TJQKABEFGILM", "w", 2, 3, 4
    ladder = (handrank.HIGH_CARD, handrank.PAIR, handrank.TRIPS, handrank.FLUSH)


GAMES = [*EVERY_GAME, registry.find(OneSuit)]
QUICK = {"holdem", "one-suit"}


def with_no_steps(game):
    """A game keeps its steps, and those made so far may be unchecked."""
    fresh = replace(game, second_half=game.second_half and with_no_steps(game.second_half))
    object.__setattr__(fresh, "identity", game.identity)
    return fresh


@pytest.mark.parametrize("game", cases((it for it in GAMES if not it.second_half), QUICK))
def test_an_array_of_any_length_is_judged_alike(game):
    game, random = with_no_steps(game), Random(1)
    size, _ = shapes_of_hands(game)[:3][-1]
    hands = np.array([random_cards(random, game, size) for _ in range(30)], np.uint8)
    expected = handrank.evaluate_many(game, hands)
    for count in SIZES:
        rows = np.resize(np.arange(len(hands)), count)
        found = handrank.evaluate_many(game, hands[rows])
        assert np.array_equal(found.argsort(stable=True), expected[rows].argsort(stable=True))


@pytest.mark.parametrize("game", cases(GAMES, {"holdem"}))
def test_any_number_of_columns_is_scored_alike(game):
    game, (size, board) = with_no_steps(game), shapes_of_hands(game)[0]
    hands = np.array([random_cards(Random(seed), game, size) for seed in range(30)], np.uint8).T
    [expected], _ = score_columns(game, [hands], board)
    for count in SIZES:
        columns = np.resize(np.arange(30), count)
        assert np.array_equal(
            score_columns(game, [hands[:, columns]], board)[0][0], expected[columns]
        )


def test_an_array_that_ends_inside_a_batch():
    hands = handrank.encode(OneSuit, ["Jk Jk 2w 3w 4w 5w 6w"] * (LANES + 1))
    assert len(set(handrank.evaluate_many(with_no_steps(GAMES[-1]), hands).tolist())) == 1


@pytest.mark.parametrize("game", cases(GAMES, QUICK))
def test_no_cards_of_the_deck_lead_outside_a_table(game):
    """Lanes that are not in use hold what was left there, which need not be a hand."""
    game, cards = with_no_steps(game), [0, *game.deck.copies]
    for half, (size, board) in product(game.halves, shapes_of_hands(game)[:3]):
        hands = np.random.default_rng(1).choice(cards, (size, LANES)).astype(np.uint8)
        hands[:, : len(cards)] = cards
        hands[-1, len(cards) : 2 * len(cards)] = cards
        if has_lookup_tables(half, {size}, board):
            with suppress(RuleError):  # Cards that are no hand may fit no category.
                [strengths], levels = score_columns(half, [hands], board)
                assert strengths.max() < len(levels.indexes)


@pytest.mark.parametrize("game", cases(GAMES, {"holdem"}))
def test_a_sample_has_as_many_deals_as_were_asked_for(game):
    game = with_no_steps(game)
    hands = ["random", "random"] + ["22+,A2+,K2+"] * (game.name == "holdem")
    for trials in SIZES:
        result = equity_by("each deal", game, hands, trials=trials, seed=1, explain=True)
        assert sum(hand.wins for hand in result.hands) + result.ties == result.deals == trials


@pytest.mark.slow
@pytest.mark.parametrize("count", [n for n in SIZES if n <= LANES + 1])
def test_a_range_of_any_size_is_counted_alike(count):
    game = with_no_steps(registry.find("holdem"))
    cards = [card for card in game.deck.codes if card not in "AsKs9h8h2s"]
    pairs = Random(1).sample([a + b for a in cards for b in cards if a < b], count)
    spot = game, ["AsKs", ",".join(pairs)], "9h8h2s"
    expected = equity_by("each deal", *spot, exact=True)
    for method in "by class", "sweep":
        assert equity_by(method, *spot, exact=True) == expected
