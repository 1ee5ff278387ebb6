"""The inputs of every layout decide every comparison that the manual promises, with any seed.

A judge that shares no code with handrank reads each input as a program would. Each *slip* spoils
one comparison in the judge's keys, and must change what the judge prints.
"""

import re
from functools import cache, partial
from itertools import combinations, pairwise

import pytest

import handrank
from handrank import Hand, registry
from handrank.tutoring.inputs.bids import bids_to_check
from handrank.tutoring.tasks.layouts import tasks_for
from learners.poker_keys import HIGH, RANKS, poker_key

SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 11))]
POKER_PLACES = [5, 4, 3, 3, 1, 5, 2, 2, 1]
"""For each category, how many different ranks its tiebreak has."""
ONE_DECK_PLACES = [5, 4, 3, 1, 1, 5, 1, 1, 1]
"""Two hands from one deck can't hold three of the same rank each."""
OMAHA_PLACES = [5, 4, 3, 3, 1, 4, 2, 1, 1]
"""Each seat plays two cards of its own, so flushes differ sooner, and no two have the same four."""


@cache
def matchup_keys(line):
    cards = re.findall(r"[2-9TJQKA][CDHS]\b", line.upper())
    hands, board = (cards[:8], cards[8:]) if "board" in line else (cards, [])
    keys = []
    for hand in hands[: len(hands) // 2], hands[len(hands) // 2 :]:
        from_board = [
            two + three for two in combinations(hand, 2) for three in combinations(board, 3)
        ]
        keys.append(max(map(poker_key, from_board or combinations(hand, 5))))
    return keys


def camel_key(hand, ranks):
    jokers_as = hand if ranks[0] == "J" else "J"
    alike = max(sum(map(new.count, new)) for new in map(partial(hand.replace, "J"), jokers_as))
    deciding = hand[0] if ranks == RANKS and alike == 25 else hand
    return [5, 7, 9, 11, 13, 17, 25].index(alike), list(map(ranks.index, deciding))


def categories_exchanged(low, high, category, tiebreak):
    return {low: high, high: low}.get(category, category), tiebreak


def ranks_exchanged(low, high, category, tiebreak):
    return category, [{low: high, high: low}.get(rank, rank) for rank in tiebreak]


def place_scaled(only, place, factor, category, tiebreak):
    factors = {place: factor} if category == only else {}
    return category, [rank * factors.get(index, 1) for index, rank in enumerate(tiebreak)]


def place_put_last(only, place, category, tiebreak):
    moved = [*tiebreak[:place], *tiebreak[place + 1 :], *tiebreak[place : place + 1]]
    return category, moved if category == only else tiebreak


def slips(places):
    for low, high in pairwise(range(len(places))):
        yield partial(categories_exchanged, low, high)
    for low, high in pairwise(range(len(RANKS))):
        yield partial(ranks_exchanged, low, high)
    for category, count in enumerate(places):
        for place in range(count):
            yield partial(place_scaled, category, place, -1)
            yield partial(place_scaled, category, place, 0)
        for place in range(count - 1):
            yield partial(place_put_last, category, place)


def no_slip(category, tiebreak):
    return category, tiebreak


def verdicts(keys, slip):
    pairs = ((slip(*first), slip(*second)) for first, second in keys)
    return [(first > second) - (first < second) for first, second in pairs]


def wins(keys, slip):
    return verdicts(keys, slip).count(1)


def total(rows, slip):
    ranked = sorted(rows, key=lambda row: slip(*row[0]))
    return sum(rank * bid for rank, (_, bid) in enumerate(ranked, 1))


def unnoticed(inputs, answer, places):
    rights = [answer(keys, no_slip) for keys in inputs]
    return [
        slip
        for slip in slips(places)
        if all(answer(keys, slip) == right for keys, right in zip(inputs, rights, strict=True))
    ]


def inputs_of_check(name, layout, seed):
    game = registry.find(name)
    [task] = tasks_for(game, layout)
    return [list(map(task.line, items)) for items in task.inputs(registry.parts_of(game), seed)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_eulers_counts_show_every_slip(seed):
    inputs = [list(map(matchup_keys, lines)) for lines in inputs_of_check("draw", "euler", seed)]
    assert unnoticed(inputs, wins, ONE_DECK_PLACES) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["draw", "holdem", "stud", "omaha"])
def test_the_matchups_that_every_seed_shares_show_every_slip(name):
    inputs = [set(inputs_of_check(name, "course", seed)[0]) for seed in (1, 2, 3)]
    shared = list(map(matchup_keys, set.intersection(*inputs)))
    places = {"stud": ONE_DECK_PLACES, "omaha": OMAHA_PLACES}.get(name, POKER_PLACES)
    missed = {(slip.func, slip.args[0]) for slip in unnoticed([shared], verdicts, places)}
    # Where seats share a board, the manual allows that the rarest are missed.
    assert missed <= ({(place_put_last, HIGH)} if name == "omaha" else set())


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_bids_show_every_slip(seed):
    files = [list(map(str.split, lines)) for lines in inputs_of_check("camel", None, seed)]
    for ranks, last_places in (RANKS, 1), ("J23456789TQKA", 5):
        inputs = [[(camel_key(hand, ranks), int(bid)) for hand, bid in rows] for rows in files]
        assert unnoticed(inputs, total, [5] * 6 + [last_places]) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_eulers_lines_have_a_winner_and_ten_different_cards(seed):
    handout = handrank.generate("draw", layout="euler", seed=seed).lines
    for lines in handout, *inputs_of_check("draw", "euler", seed):
        assert {len(set(line.split())) for line in lines} == {10}
        assert 0 not in verdicts(map(matchup_keys, lines), no_slip)


def test_lines_that_complete_eulers_file_keep_to_its_rules():
    lines = handrank.audit("draw", "2C 3D AH 2D 3H 2H 2S 3S 4S 4C", complete=True).lines
    assert {len(set(line.split())) for line in lines} == {10}
    assert 0 not in verdicts(map(matchup_keys, lines), no_slip)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_aimed_hand_is_crowded_out_by_random_ones(seed):
    """Random hands often repeat a five of a kind, which must not push the aimed one out."""
    parts = registry.parts_of(registry.find("camel"), None)
    first_input = next(bids_to_check(parts, seed))
    jokers = parts[1]
    categories = [Hand(jokers, bid.cards).category for bid in first_input]
    assert "JJJJJ" in [jokers.deck.write(bid.cards) for bid in first_input]
    assert categories.count("five of a kind") > 5
