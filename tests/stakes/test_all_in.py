"""Pots and prizes, against settling every deal one chip level at a time."""

import pickle
from fractions import Fraction
from itertools import permutations
from math import inf, prod
from random import Random
from statistics import fmean

import parametrize_from_file as pff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handrank
from handrank import registry
from handrank.deals import Stakes
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import Job
from handrank.engine.planner import METHODS
from handrank.engine.run import simulate
from handrank.errors import ignore
from handrank.reading.library import read_one_spot
from handrank.rules.evaluator import NOTHING
from handrank.stakes.payoffs import Payoffs
from support import fillings, known, plain_strength, random_cards

stacks_of = st.lists(st.integers(1, 6), min_size=2, max_size=6)


def by_every_order(stacks, before, prizes):
    """The independent chip model, as it is usually stated."""
    alive, found = [n for n, stack in enumerate(stacks) if stack], [0.0] * len(stacks)
    places = [*prizes, *[0] * len(stacks)]
    for order in permutations(alive):
        chance = prod(
            stacks[it] / sum(stacks[n] for n in order[at:]) for at, it in enumerate(order)
        )
        for player, prize in zip(order, places, strict=False):
            found[player] += chance * prize
    out = sorted((before[n] for n in range(len(stacks)) if n not in alive), reverse=True)
    for player in set(range(len(stacks))) - set(alive):
        tied = [len(alive) + at for at, stack in enumerate(out) if stack == before[player]]
        found[player] = fmean(places[at] for at in tied)
    return found


def settled(halves, seats, stacks, pot, posted):
    """Each chip of height is a pot of its own."""
    after = [0 if n in seats else stack - posted[n] for n, stack in enumerate(stacks)]
    dead = pot + sum(posted[n] for n in range(len(stacks)) if n not in seats)
    for height in range(1, max(stacks[n] for n in seats) + 1):
        live = [n for n in seats if stacks[n] >= height]
        parts = [each for each in halves if max(each[n] for n in live) != NOTHING]
        for half in parts:
            winners = [n for n in live if half[n] == max(half[n] for n in live)]
            for n in winners:
                after[n] += Fraction(len(live) + dead * (height == 1), len(parts) * len(winners))
    return after


@pytest.mark.slow
@settings(max_examples=30)
@given(st.sampled_from(["holdem", "omaha-hilo"]), stacks_of, st.integers(0, 3), st.randoms())
def test_chips_and_prizes_agree_with_every_deal(name, stacks, pot, random):
    game, random = registry.find(name), Random(random.random())
    seats, size = range(random.randint(2, min(len(stacks), 4))), game.dealt_size
    cards = game.deck.spell(random_cards(random, game, len(seats) * size + 4))
    hands, board = [cards[n * size :][:size] for n in seats], cards[-4:]
    posted = [random.randrange(stack + 1) for stack in stacks]
    prizes = [50, 30, 20][: random.randint(0, min(len(stacks), 3))]
    table = read_one_spot(game, hands, board)
    held = [[*player.cards, *table.board] for player in table.players]
    called, folded = [], []
    for filled in fillings(game, held, game.deck.without(known(table))):
        halves = [[plain_strength(half, hand, 5) for hand in filled] for half in game.halves]
        called.append(settled(halves, seats, stacks, pot, posted))
        folded.append(settled(halves, seats[1:], stacks, pot, posted))
    options = {"stacks": stacks, "pot": pot, "posted": posted, "prizes": prizes or None}
    found = handrank.equity(name, hands, board, **options)
    chips = [fmean(each[n] for each in called) for n in seats]
    assert [hand.chips for hand in found.hands] == pytest.approx(chips)
    if prizes:
        called, folded = (
            [by_every_order(it, stacks, prizes) for it in x] for x in (called, folded)
        )
        expected = [fmean(each[n] for each in called) for n in seats]
        assert [hand.prize for hand in found.hands] == pytest.approx(expected)
    call, fold = (fmean(each[0] for each in deals) for deals in (called, folded))
    assert (found.call, found.fold, found.gain) == pytest.approx((call, fold, call - fold))


@given(stacks_of, st.integers(0, 9), st.randoms())
def test_every_deal_keeps_the_chips_and_pays_the_prizes(stacks, pot, random):
    seats, stacks = random.randint(2, len(stacks)), tuple(map(Fraction, stacks))
    posted = tuple(stack * random.randrange(3) / 2 for stack in stacks)
    payoffs = Payoffs(Stakes(stacks, Fraction(pot), posted, None, (7, 3)), seats, 2)
    highs = [(random.randrange(3), ()) for _ in range(seats)]
    lows = [random.choice([NOTHING, NOTHING, (0, ()), (1, ())]) for _ in range(seats)]
    leads = payoffs.outcome([highs, lows])
    assert sum(payoffs.all_in.stacks_after(payoffs.claims(leads))) == sum(stacks) + pot
    assert sum(payoffs.prize(it, leads) for it in range(len(stacks))) == pytest.approx(10)


@pytest.mark.parametrize("prizes", [None, [1]])
def test_equal_stacks_give_the_plain_equities(prizes):
    table = "holdem", ["AsKs", "QQ,77:0.5", "AhKh"], "Qs7h2s"
    equities = [hand.equity for hand in handrank.equity(*table).hands]
    found = handrank.equity(*table, stacks=[10] * 3, prizes=prizes)
    assert [hand.chips / 30 for hand in found.hands] == pytest.approx(equities)
    assert list(found.pots[0].equities) == pytest.approx(equities)
    assert not prizes or [hand.prize for hand in found.hands] == pytest.approx(equities)


@pytest.mark.parametrize(
    ("name", "hands", "board", "times"),
    [
        ("holdem", ["AsKs", "QQ,77:0.5", "AhKh", "AdKd"], "Qs7h2sJd", 1),
        ("holdem", ["AsKs", "AcKc", "AhKh", "8d8c"], "Qs7h2s", 5),
        pytest.param(
            "omaha-hilo", ["As2s3dKd", "QhQcJhTc", "Ah2d9c9s"], "4c5dKc", 2, marks=pytest.mark.slow
        ),
    ],
)
@pytest.mark.parametrize("trials", [None, 3000])
def test_the_kernels_count_outcomes_as_plain_python_does(
    monkeypatch, name, hands, board, times, trials
):
    monkeypatch.setattr("handrank.engine.costs.LOAD_SECONDS", inf)  # So both draw the same deals.
    game, seats = registry.find(name), tuple(range(len(hands)))
    orders = (seats[::-1], seats[1:]) * times
    job = Job(DealSpace(game, read_one_spot(game, hands, board, "", ignore)), orders=orders)
    plain, compiled = (
        simulate(job, Effort(trials, seed=1, method=method)).tally
        for method in ("plain", "each deal")
    )
    assert plain.outcomes == compiled.outcomes
    assert len(plain.outcomes) > 2
    assert sum(plain.outcomes.values()) == plain.weight
    assert {it for it, method in METHODS.items() if method.cost(job) < inf} == {
        "plain",
        "each deal",
    }


def test_a_sample_has_honest_margins_on_any_threads():
    table = "holdem", ["AsKs", "QQ,77", "AhJh,KhJh,8s6s"], "Qs7h2s"
    stakes = {"stacks": "80,30,55,20", "posted": "2,0,1,1", "prizes": "50,30,20"}
    exact = handrank.equity(*table, **stakes)
    sample, again = (
        handrank.equity(*table, trials=9_000_000, seed=1, jobs=n, **stakes) for n in (1, 2)
    )
    assert sample == again
    pairs = [(sample, exact, key) for key in ("call", "fold", "gain")]
    pairs += [
        (*it, key)
        for it in zip(sample.hands, exact.hands, strict=True)
        for key in ("chips", "prize")
    ]
    for ours, right, key in pairs:
        assert (
            abs(getattr(ours, key) - getattr(right, key)) < 2 * getattr(ours, f"{key}_margin") < 0.1
        )
    for ours, right in zip(sample.pots, exact.pots, strict=True):
        assert ours.equities == pytest.approx(right.equities, abs=2 * max(ours.margins))
    assert str(pickle.loads(pickle.dumps(sample))) == str(sample)


@given(
    st.lists(st.integers(0, 6) | st.floats(1e-6, 1e9), min_size=1, max_size=6).filter(any),
    st.data(),
)
def test_icm_agrees_with_every_order(stacks, data):
    prizes = sorted(data.draw(st.lists(st.integers(1, 99), min_size=1, max_size=len(stacks))))[::-1]
    found = [player.prize for player in handrank.icm(stacks, prizes).players]
    assert found == pytest.approx(by_every_order(stacks, stacks, prizes), abs=1e-10)


@pytest.mark.parametrize("players", [10, 45, 200])
def test_icm_for_a_large_field(players):
    """With one large stack among equal ones, its chance of each place is a simple product."""
    prizes, left, expected = list(range(players, 0, -1)), 1.0, 0.0
    for place, prize in enumerate(prizes):
        chance = left * 7 / (7 + players - 1 - place)
        left, expected = left - chance, expected + chance * prize
    found = [player.prize for player in handrank.icm([7] + [1] * (players - 1), prizes).players]
    assert (found[0], sum(found)) == pytest.approx((expected, sum(prizes)), rel=1e-12)


@pff.parametrize(schema=pff.defaults(file=None))
def test_text(solve, arguments, file, prints):
    run = solve(arguments, file)
    assert run.status == 0, run.err
    assert prints in " ".join(run.out.split())
