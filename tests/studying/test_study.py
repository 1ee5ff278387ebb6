import csv
import io
import pickle
import re
import warnings
from collections import Counter, defaultdict
from itertools import combinations, permutations, product
from math import prod

import parametrize_from_file as pff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handrank
import support
from handrank.cards.classes import class_of
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import BREAKDOWN, Job
from handrank.engine.planner import quickest_method
from handrank.errors import ignore
from handrank.reading.library import read_one_spot
from handrank.rules.evaluator import NOTHING
from handrank.showing.results import TEXT, lines_of
from handrank.studying.studies import study_of
from studied_games import DECK, game_named

UNSWEPT = "CrissCross", "NoTables"
"""The order of their cards matters."""
TERMS = ["QQ+", "AKs:0.25", "99-66", "A5s-A2s", "KQo:0.5", "JTs", "(Ah*!AKs)", "T9s:1e-9"]


def brute_force(game, table):
    """Yields each deal's weight, seats, cards to come, and each seat's share and category."""
    stock = game.deck.without(support.known(table))
    board = [card for card in table.board if card != "?"]
    seats = [
        support.dealt_from(stock, player.range)
        if player.range
        else [(places, 1) for places in combinations(range(len(stock)), player.cards.count("?"))]
        for player in table.players
    ]
    for held in product(*seats):
        taken = [place for places, _ in held for place in places]
        if len(set(taken)) < len(taken):
            continue
        hands = [
            [card for card in player.cards if card != "?"] + [stock[place] for place in places]
            for player, (places, _) in zip(table.players, held, strict=True)
        ]
        left = [card for place, card in enumerate(stock) if place not in taken]
        for coming in permutations(left, game.board - len(board)):
            whole = [[*hand, *board, *coming] for hand in hands]
            halves = [
                [support.plain_strength(r, h, game.board) for h in whole] for r in game.halves
            ]
            halves = [found for found in halves if max(found) != NOTHING]
            shares = [
                [
                    (found[seat] == max(found)) / found.count(max(found)) / len(halves)
                    for found in halves
                ]
                for seat in range(len(hands))
            ]
            ends = [game.rungs[rung].name for rung, _ in halves[0]]
            yield prod(weight for _, weight in held), hands, coming, shares, ends


def means(pairs):
    totals = defaultdict(lambda: [0, 0])
    for key, weight, share in pairs:
        totals[key][0] += weight
        totals[key][1] += weight * share
    return pytest.approx({key: share / weight for key, (weight, share) in totals.items()})


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(dead=""))
def test_against_the_plain_evaluator(ruleset, hands, board, dead):
    game = game_named(ruleset)
    table = read_one_spot(game, hands.split(), board, dead, ignore)
    deals, spot = list(brute_force(game, table)), (game, hands.split(), board, dead)
    plain = support.equity_by("plain", *spot, exact=True)
    methods = support.methods_for(*spot, wants=BREAKDOWN)
    assert {"each deal", "sweep"} <= {*methods} or len(table.players) > 2 or ruleset in UNSWEPT
    for method in methods:
        check_study(game, study_of(game, table, Effort(exact=True, method=method)), deals, plain)


def check_study(game, study, deals, plain):
    deck = game.deck
    total = sum(weight for weight, *_ in deals)
    for seat, hand in enumerate(study.hands):
        rows = [(w, sorted(h[seat])[::-1], c, s[seat], e[seat]) for w, h, c, s, e in deals]
        assert hand.by_combination == means(
            ("".join(deck.spell(cards)), w, sum(s)) for w, cards, _, s, _ in rows
        )
        assert hand.by_class == means((class_of(deck, h), w, sum(s)) for w, h, _, s, _ in rows)
        assert {card: each[seat] for card, each in (study.next or {}).items()} == means(
            (deck.spellings[coming[0]], w, sum(s)) for w, _, coming, s, _ in rows if coming
        )
        ends = Counter()
        for weight, *_, category in rows:
            ends[category] += weight / total
        assert {name: it for name, it in hand.ends.items() if it} == pytest.approx(ends)
        assert hand.equity == pytest.approx(sum(w * sum(s) for w, _, _, s, _ in rows) / total)
        if game.second_half:
            assert hand.high == pytest.approx(sum(w * s[0] for w, _, _, s, _ in rows) / total)
    assert (study.deals, study.ties) == (plain.deals, plain.ties)
    assert [(it.wins, it.ties) for it in study.hands] == [(it.wins, it.ties) for it in plain.hands]


@pytest.mark.slow
@given(
    seats=st.lists(
        st.lists(st.sampled_from(TERMS), min_size=2, max_size=3, unique=True),
        min_size=2,
        max_size=3,
    ),
    board=st.lists(st.sampled_from(DECK), min_size=3, max_size=4, unique=True),
    trials=st.sampled_from([None, 5000]),
)
@pytest.mark.filterwarnings("ignore::handrank.InputWarning")
@settings(max_examples=20)
def test_the_parts_add_up_to_the_whole(seats, board, trials):
    hands = list(map(",".join, seats))
    study = handrank.study("holdem", hands, board, trials=trials, seed=1)
    for seat, hand in enumerate(study.hands):
        whole = pytest.approx(hand.equity, abs=1e-9)
        assert sum(hand.chances[it] * equity for it, equity in hand.by_combination.items()) == whole
        assert sum(study.next_chances[it] * each[seat] for it, each in study.next.items()) == whole
        for shares in hand.chances, hand.holds, hand.ends:
            assert sum(shares.values()) == pytest.approx(1)
        assert not any(card in name for card in board for name in hand.by_combination)
    assert all(sum(each) == pytest.approx(1) for each in study.next.values())
    if study.exact:
        card = next(iter(study.next))
        after = handrank.equity("holdem", hands, [*board, card], exact=True)
        assert study.next[card] == pytest.approx([hand.equity for hand in after.hands], abs=1e-6)


@pff.parametrize(schema=pff.defaults(ruleset="holdem", has=""))
def test_features(ruleset, hand, board, holds, has):
    [seat, _] = handrank.study(ruleset, [hand, "random"], board, trials=10).hands
    assert {name for name, share in seat.features.items() if share} == {*has.split(", ")} - {""}
    assert seat.holds[holds] == 1


def test_a_sample_is_within_its_margins_and_the_same_on_any_threads():
    spot = "holdem", ["QQ+,AKs:0.5", "99-77,KQs", "JTs"], "Jh9h4c"
    exact = handrank.study(*spot, exact=True)
    one, two = (handrank.study(*spot, trials=300_000, seed=2, jobs=jobs) for jobs in (1, 2))
    assert one == two == pickle.loads(pickle.dumps(two))
    errors = [
        abs(equity - getattr(right, key)[name]) / hand.margins[key][name]
        for hand, right in zip(one.hands, exact.hands, strict=True)
        for key in ("by_combination", "by_class")
        for name, equity in getattr(hand, key).items()
    ] + [
        abs(one.next[c][0] - exact.next[c][0]) / m for c, m in one.hands[0].margins["next"].items()
    ]
    assert sum(error < 1 for error in errors) / len(errors) > 0.85
    assert 0.5 < max(errors) < 2


def test_two_seats_on_a_flop_are_exact():
    study = handrank.study("holdem", ["random", "random"], "Ah7d2c")
    assert (study.exact, study.deals) == (True, 1176 * 1081 * 990)
    assert (len(study.hands[0].by_combination), len(study.hands[0].by_class)) == (1176, 169)


def test_before_the_flop_there_is_no_next_card():
    study = handrank.study("holdem", ["AK", "QQ"], trials=1000)
    assert (study.next, study.hands[0].holds, study.hands[0].features) == (None, None, None)
    assert set(study.hands[0].by_class) == {"AKs", "AKo"}


def test_a_seat_with_too_many_combinations_has_only_its_totals():
    with pytest.warns(handrank.InputWarning, match="hand 2 has too many combos"):
        study = handrank.study("omaha", ["AsAdKsKd2c", "?????"], "Jh9h4c", trials=1000)
    assert (study.hands[1].by_combination, len(study.next)) == (None, 44)


@pff.parametrize
def test_text(solve, arguments, shows):
    run = solve(f"study {arguments}")
    assert run.status == 0, run.err
    assert max(map(len, run.out.splitlines())) <= 80
    assert [line for line in shows.splitlines() if line not in run.out] == []


def test_the_colours_follow_the_equities():
    with warnings.catch_warnings(action="error"):
        study = handrank.study("holdem", ["AA,33", "KK"], "Ah7d2c9s")
    [aces, threes] = (
        line for line in lines_of(study, TEXT, in_colour=True) if "48;5" in line and line[2] in "A3"
    )
    assert ("48;5;221m  100" in aces, "48;5;104m    5" in threes) == (True, True)
    assert re.sub("\x1b.*?m", "", aces).split()[:3] == ["A", "100", "."]


def test_csv_has_the_figures_of_the_json(solve):
    spot = "study holdem '=Ann: KK,99' TT,AJo --board Jh9h4c --format"
    rows = csv.DictReader(io.StringIO(solve(f"{spot} csv").out))
    found = {(row["part"], row["item"]): row for row in rows if row["name"] == "'=Ann"}
    whole = solve(f"{spot} json").json
    assert float(found["by_class", "KK"]["equity"]) == whole["hands"][0]["by_class"]["KK"]
    assert float(found["next", "Ah"]["equity"]) == whole["next"]["Ah"][0]
    assert float(found["features", "set"]["chance"]) == whole["hands"][0]["features"]["set"]
    assert len([key for key in found if key[0] == "by_combination"]) == 9


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(f"study {arguments}")
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pff.parametrize(schema=pff.defaults(board=""))
def test_the_sweep_against_a_known_hand(ruleset, hands, board):
    game = game_named(ruleset)
    dead = [card for card in DECK if card[0] in "6789TJ" + "5Q" * (not board) and card not in board]
    table = read_one_spot(game, hands.split(), board, dead, ignore)
    assert quickest_method(Job(DealSpace(game, table), BREAKDOWN))[0] == "known sweep"
    ours, theirs = (
        study_of(game, table, Effort(exact=True, method=method))
        for method in ("known sweep", "each deal")
    )
    assert (ours.deals, ours.ties) == (theirs.deals, theirs.ties)
    for card, equities in (theirs.next or {}).items():
        assert ours.next[card] == pytest.approx(equities)
    for hand, right in zip(ours.hands, theirs.hands, strict=True):
        for part in "equity", "wins", "high", "by_combination", "chances", "ends":
            assert getattr(hand, part) == pytest.approx(getattr(right, part))


def test_counts_leave_out_what_a_known_seat_rules_out():
    seat = handrank.study("holdem", ["AsQd", "AA,QQ,AQs,AsJs,KsJs"], "Qs8s3d").hands[1]
    # Three AA, one QQ, AhQh, AcQc and KsJs are left.
    assert seat.live == 7
    counts = {name: count for name, count in seat.feature_counts.items() if count}
    assert counts == {
        "overpair": 3,
        "top pair": 2,
        "top pair top kicker": 2,
        "set": 1,
        "flush draw": 1,
    }


def test_pairs_and_sets_are_counted_on_the_river():
    seat = handrank.study("holdem", ["5s5d", "AQ,88,KsJs"], "Qs8s3d2c7h").hands[1]
    counts = {name: count for name, count in seat.feature_counts.items() if count}
    assert counts == {"top pair": 12, "top pair top kicker": 12, "set": 3, "air": 1}
    assert seat.features["top pair"] == pytest.approx(12 / 16)
