import re
from collections import Counter
from itertools import combinations, permutations, product
from math import comb
from random import Random

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
import support
from handrank import Category, EightOrBetter, Holdem, Omaha, Points, Stud, Threecard, registry
from handrank.casino.odds import count_categories, odds_of
from handrank.engine.census import MAX_HANDS, census_of, census_size
from handrank.engine.effort import Effort
from handrank.engine.margins import margin_of_mean
from handrank.engine.tally import margin_of
from handrank.rules.evaluator import level_of
from support import EVERY_GAME, cases, plain_strength


class SmallHoldem(Holdem):
    ranks, suits = "9TJQKA", "cdh"


class OneSuit(Holdem):
    suits = "s"


class SmallLowball(SmallHoldem):
    lowest_wins = True


class SmallWild(support.JokerHoldem):
    ranks, suits = "TJQKA", "cdh"


class SmallHilo(Stud):
    ranks, suits, split_with = (
        "23456789A",
        "cd",
        type("Low", (EightOrBetter,), {"ranks": "A23456789"}),
    )


class SmallOmaha(Omaha):
    ranks, suits, hole, board = "TJQKA", "cd", (3,), 4


class AceFirst(Threecard):
    ranks, ordered = "9TJQKA", True
    ladder = (*Threecard.ladder, Category("ace first", lambda shape: shape.dealt[0] == "A"))


OTHER_METHODS = {"small-holdem": ["by ranks"], "one-suit": ["by ranks"], "ace-first": ["by census"]}


def every_hand(ruleset):
    deck, size = ruleset.deck.cards, ruleset.dealt_size
    if ruleset.ordered:
        return permutations(deck, size)
    if ruleset.plays_any:
        return combinations(deck, size + ruleset.board)
    deals = product(combinations(deck, size), combinations(deck, ruleset.board))
    return (seat + board for seat, board in deals if set(seat).isdisjoint(board))


@pytest.mark.slow
@pytest.mark.parametrize(
    "ruleset",
    cases(
        map(
            registry.find,
            [SmallHoldem, OneSuit, SmallLowball, SmallWild, SmallHilo, SmallOmaha, AceFirst],
        ),
        quick={"one-suit", "small-omaha", "ace-first"},
    ),
)
def test_counts_agree_with_the_plain_evaluator(ruleset):
    for half in ruleset.halves:
        rungs = Counter(plain_strength(half, h, ruleset.board)[0] for h in every_hand(ruleset))
        expected = {half.rungs[r].name if r >= 0 else "none": n for r, n in rungs.items()}
        for method in None, "each deal", *OTHER_METHODS.get(ruleset.name, []):
            odds = count_categories(half, Effort(method=method))
            assert odds.exact
            assert {name: count for name, count in odds.rows if count} == expected


@pytest.mark.slow
@pff.parametrize
def test_known_counts(solve, name, counts):
    found = solve(f"odds {name} --format json").json
    assert list(found["counts"].values()) == list(map(int, counts.split()))
    assert (found["exact"], found["total"]) == (True, sum(found["counts"].values()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "ruleset",
    cases(
        [each for each in EVERY_GAME if not each.hole and census_size(each) < MAX_HANDS],
        quick={"deuces-wild", "first-card-wins", "flush-is-worst"},
    ),
)
def test_a_census_has_every_hand_once_in_the_plain_evaluators_order(ruleset):
    census = census_of(ruleset)
    cards, numbers, levels = census.cards, census.strengths, census.levels
    keys = sum(row.astype(int) << 8 * place for place, row in enumerate(cards))
    assert len(np.unique(keys)) == len(keys) == census_size(ruleset)
    picks = [*Random(1).sample(range(len(keys)), 300), numbers.argmax(), numbers.argmin()]
    judged = sorted({(plain_strength(ruleset, cards[:, i].tolist()), numbers[i]) for i in picks})
    assert [number for _, number in judged] == sorted({numbers[i] for i in picks})
    assert len({strength for strength, _ in judged}) == len(judged)
    assert all(level_of(ruleset, s) == levels.values[levels.indexes[n]] for s, n in judged)


def test_a_sample_has_honest_margins():
    game = registry.find(SmallOmaha)
    whole, sample = (odds_of(game, (9, 5, 3), Effort(trials, seed=1)) for trials in (None, 3000))
    assert (whole.total, sample.exact, sample.total, sample.seed) == (4200, False, 3000, 1)
    assert abs(sample.edge - whole.edge) < 2 * sample.margin < 0.3
    for seen, count in zip(sample.counts.values(), whole.counts.values(), strict=True):
        assert abs(seen / 3000 - count / whole.total) < 2 * margin_of(3000, seen, seen) < 0.04


class Jackpot(Threecard):
    """Three aces, one hand in 5,525, are nearly all of its mean score."""

    points = (Points("aces", lambda shape: 10**6 if tuple(shape.ranks) == (14, 14, 14) else 1),)


class JackpotWithNoTable(Jackpot):
    ordered = True

    def tiebreak(self, shape):
        return shape.dealt + shape.suits


@pytest.mark.slow
@pytest.mark.parametrize("trials", [100, 1500, 3000])
def test_margins_allow_for_a_rare_payout(trials):
    pays = (10**6, 30, 6, 4, 1)
    edge = handrank.odds("threecard", pays=pays).edge
    samples = [handrank.odds("threecard", pays=pays, trials=trials, seed=n) for n in range(60)]
    assert sum(abs(sample.edge - edge) > sample.margin for sample in samples) <= 4


def test_a_margin_covers_a_jackpot_of_any_rarity():
    """The chance of a miss is worked out exactly, from the binomial distribution."""
    trials = 1000
    for chance in np.geomspace(1e-5, 0.02, 60):
        covered = 0
        for hits in range(80):
            margin = margin_of_mean([(1, hits), (0, trials - hits)], possible=(0, 1))
            if abs(hits / trials - chance) <= margin:
                covered += comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)
        assert covered >= 0.95


def test_a_sampled_score_allows_for_a_rare_one():
    sample = handrank.odds(Jackpot, trials=200, seed=1)
    margin = re.search(r"Mean score: 1.0000 ±([0-9,]+)", str(sample))[1]
    assert int(margin.replace(",", "")) > handrank.odds(Jackpot).mean
    exact = {choice.hold: choice.value for choice in handrank.advise(Jackpot, "As 7d 2c").choices}
    for choice in handrank.advise(Jackpot, "As 7d 2c", trials=20, seed=1).choices:
        assert abs(choice.value - exact[choice.hold]) <= (choice.margin or 0)


def test_a_score_with_no_known_limit_has_no_margin():
    assert "no margin" in str(handrank.odds(JackpotWithNoTable, trials=50))
    advice = handrank.advise(JackpotWithNoTable, "As 7d 2c", trials=20)
    assert not advice.exact
    assert {choice.margin for choice in advice.choices} == {None}
    assert "no margin" in " ".join(str(advice).split())


def test_a_sample_calls_no_category_impossible(solve):
    assert solve("odds draw --trials 100 --seed 1").err == ""


def test_the_size_of_a_hand_can_be_chosen(solve):
    assert handrank.odds("holdem", cards=5).counts == handrank.odds("draw").counts
    assert "of 5 cards, seed 1." in solve("odds stud --cards 5 --trials 9 --seed 1").out
    assert "--cards sets the size of a hand: 5 to 9." in solve("odds holdem --trials 9").out
    assert "--cards" not in solve("odds threecard").out
    assert "expected 4 to 6" in solve("odds omaha --cards 7").err


@pytest.mark.slow
def test_a_larger_seat_agrees_with_the_plain_evaluator():
    game = registry.find(type("Larger", (SmallOmaha,), {"hole": (3, 4)}))
    deals = product(combinations(game.deck.cards, 4), repeat=2)
    hands = (seat + board for seat, board in deals if set(seat).isdisjoint(board))
    expected = Counter(game.rungs[plain_strength(game, hand, 4)[0]].name for hand in hands)
    assert +Counter(odds_of(game, None, Effort(), cards=4).counts) == expected
