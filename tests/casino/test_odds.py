from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import numpy as np
import parametrize_from_file as pff
import pytest

import support
from handrank import Category, EightOrBetter, Holdem, Omaha, Stud, Threecard, registry
from handrank.casino.odds import counts_of, odds_of
from handrank.engine.census import MAX_HANDS, census_of, census_size
from handrank.engine.effort import Effort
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
            odds = counts_of(half, Effort(method=method))
            assert odds.exact
            assert {name: count for name, count in odds.rows if count} == expected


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
