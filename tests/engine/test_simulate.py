from random import Random

import parametrize_from_file as pff
import pytest

from handrank import InputError, equity
from handrank.engine import simulate
from handrank.reading.values import read_table
from support import EVERY_RULESET, brute_force_equities, name_of, random_cards


@pytest.fixture(params=["plain", "compiled"])
def either_simulator(request, monkeypatch):
    monkeypatch.setattr(simulate, "_is_small", lambda *_: request.param == "plain")


def equities(result):
    return [hand.equity for hand in result.hands]


def assert_near(sampled, expected):
    """Two margins are about four standard errors."""
    assert not sampled.exact
    for hand, share in zip(sampled.hands, expected, strict=True):
        assert abs(hand.equity - share) <= 2 * hand.margin


def random_spot(random, ruleset):
    """Whole hands with two unknown cards, shared in any pattern; and dead cards, to be quick."""
    hands = []
    for _ in range(random.choice([2, 3])):
        size = random.choice(ruleset.whole_sizes[:3])
        cards = list(ruleset.deck.spell(random_cards(random, ruleset, size)))
        unknowns = random.choice([["?0"], ["?1"], ["?0", "?1"]])
        for place, unknown in zip(random.sample(range(size), 2), unknowns, strict=False):
            cards[place] = unknown
        hands.append(cards)
    unseen = sorted(set(ruleset.deck.codes).difference(*hands))
    return hands, [] if ruleset.deck.endless else random.sample(unseen, len(unseen) - 8)


@pytest.mark.usefixtures("either_simulator")
@pytest.mark.parametrize("ruleset", EVERY_RULESET, ids=name_of)
def test_counting_and_sampling_agree_with_brute_force(ruleset):
    random = Random(3)
    for seed in range(4):
        hands, dead = random_spot(random, ruleset)
        expected = brute_force_equities(ruleset, read_table(ruleset, hands, "", dead))
        assert equities(equity(ruleset, hands, dead=dead, exact=True)) == pytest.approx(expected)
        assert_near(equity(ruleset, hands, dead=dead, trials=1000, seed=seed), expected)


@pff.parametrize(schema=pff.defaults(ruleset="holdem", board="", dead=""))
def test_known_equity(ruleset, hands, board, dead, deals, wins, ties):
    spot = ruleset, hands.split(";"), board, dead
    exact = equity(*spot, exact=True)
    assert (exact.exact, exact.deals, exact.ties) == (True, int(deals), int(ties))
    assert [hand.wins for hand in exact.hands] == list(map(int, wins.split()))
    assert sum(equities(exact)) == pytest.approx(1)
    for trials in 3000, 1_000_003:
        sampled = equity(*spot, trials=trials, seed=1)
        assert sampled.deals == trials
        assert_near(sampled, equities(exact))


def test_a_seed_gives_one_answer_on_any_number_of_threads():
    def run(seed, jobs):
        return equity("holdem", ["AsKs", "random"], trials=7_000_000, seed=seed, jobs=jobs)

    assert run(4, 1) == run(4, 2) == run(4, 5)
    assert run(4, 1).hands != run(5, 1).hands


def test_an_unseeded_run_reports_the_seed_that_repeats_it():
    first = equity("draw", ["random", "random"], trials=200)
    assert equity("draw", ["random", "random"], trials=200, seed=first.seed) == first


@pytest.mark.parametrize("margin", [0.05, 0.002, None])
def test_sampling_stops_just_under_the_margin(margin):
    result = equity("holdem", ["AsKs", "random", "random", "random"], margin=margin, seed=1)
    assert 0.9 < max(hand.margin for hand in result.hands) / (margin or 0.0005) <= 1


def test_a_count_that_would_take_days_is_refused():
    with pytest.raises(InputError, match="would take days"):
        equity("holdem", ["random"] * 6, exact=True)
