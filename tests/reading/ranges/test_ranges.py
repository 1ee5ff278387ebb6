import json
from itertools import combinations
from shlex import quote

import parametrize_from_file as pff
import pytest
from hypothesis import given
from hypothesis import strategies as st

import handrank
from handrank import registry
from handrank.engine import starting_hands
from handrank.errors import ignore
from handrank.reading.library import read_one_spot

in_holdem = pff.parametrize(schema=pff.defaults(ruleset="holdem"))
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def range_of(text, ruleset="holdem", notify=ignore):
    return read_one_spot(registry.find(ruleset), [text], notify=notify).players[0].range


def weights_of(text, ruleset="holdem"):
    return range_of(text, ruleset).weights


@in_holdem
def test_combinations(text, count, ruleset):
    assert len(weights_of(text, ruleset)) == int(count)


@pff.parametrize
def test_weights(text, weights):
    assert set(weights_of(text).values()) == set(map(float, weights.split()))


@pff.parametrize
def test_x_is_a_star(ruleset, text):
    assert weights_of(text, ruleset) == weights_of(text.upper().replace("X", "*"), ruleset)


def test_x_may_be_a_rank():
    class WithX(handrank.Omaha):
        ranks = "9XJQKA"

    assert len(weights_of("AAxx", WithX)) == 6 * 6


def test_a_plus_raises_the_kicker_and_a_span_keeps_its_gap():
    assert weights_of("KTs+") == weights_of("KTs,KJs,KQs")
    assert weights_of("J9o-97o") == weights_of("J9o,T8o,97o")


@in_holdem
def test_refused(solve, text, says, ruleset):
    """On a file's first line, where it could be taken for a title."""
    run = solve(f"{ruleset} in.txt", text + ("\n7c2d" if ruleset == "holdem" else "\n7c2d7h2h"))
    assert (run.status, run.out) == (2, "")
    assert "error: in.txt, line 1: " in run.err
    assert says in run.err


@in_holdem
def test_notes(text, says, ruleset):
    range_of(text, ruleset, (notes := []).append)
    assert says in "\n".join(notes)


@pytest.mark.slow
@pff.parametrize
def test_words_that_are_no_range(solve, ruleset, file, names):
    hands = solve(f"{ruleset} in.txt --trials 9 --format json", file).json["hands"]
    assert [hand["name"] for hand in hands] == names.split()


@pff.parametrize
def test_files(solve, file, arguments, counts):
    hands = solve(f"holdem {arguments} --trials 9 --format json", file).json["hands"]
    assert [str(hand["combinations"]) for hand in hands if "combinations" in hand] == counts.split()


@pff.parametrize
def test_files_refused(solve, file, arguments, says):
    run = solve(f"holdem {arguments}", file)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pytest.mark.parametrize(("sign", "between"), [(":", ","), (": ", ", "), (":", " "), (":", "\r\n")])
def test_a_solvers_export_reads_as_it_is(solve, tmp_path, sign, between):
    weights = {b + a: (n % 7 / 6) ** 9 for n, (a, b) in enumerate(combinations(DECK, 2))}
    text = between.join(f"{hand}{sign}{weight:g}" for hand, weight in weights.items())
    (tmp_path / "BTN vs BB.txt").write_bytes(text.encode("utf-16"))
    run = solve("study holdem '@BTN vs BB.txt' 2c2d --board 3c3d3h3s4c --format json")
    chances = json.loads(run.out)["hands"][0]["chances"]
    assert (run.err, run.json["hands"][0]["combinations"]) == ("", 1326 - 190)
    assert chances["AsKs"] / chances["AsAh"] == pytest.approx(
        weights["AsKs"] / weights["AsAh"], rel=1e-4
    )
    if between != "\r\n":
        assert weights_of(text) == weights_of(run.json["hands"][0]["cards"])


@given(st.sampled_from(["holdem", "shortdeck"]), st.integers(1, 990))
def test_a_percent_is_the_fewest_best_hands_and_its_note_spells_them(ruleset, tenths):
    hands = range_of(f"{tenths / 10}%", ruleset)
    spelt = hands.notes[0].partition(" is ")[2].partition(", by ")[0]
    assert weights_of(spelt, ruleset) == hands.weights
    assert 0 <= len(hands.weights) - tenths / 1000 * len(weights_of("**", ruleset)) < 12


@pytest.mark.parametrize("name", ["shortdeck", pytest.param("holdem", marks=pytest.mark.slow)])
def test_a_built_in_order_is_what_the_rule_gives(name):
    game = registry.find(name)
    assert game.starting_order.split() == starting_hands.exact_order(game)


class Small(handrank.Holdem):
    ranks = "9TJQKA"


class SmallSplit(handrank.Holdem):
    ranks, split_with = "A2345K", handrank.EightOrBetter


class OneEyed(Small):
    wild, ladder = ("Jh", "Js"), (*Small.ladder, handrank.FIVE_OF_A_KIND)


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        Small,
        *(pytest.param(each, marks=pytest.mark.slow) for each in (SmallSplit, OneEyed)),
    ],
)
def test_a_plugin_has_its_own_order(kind):
    order = starting_hands.starting_order(registry.find(kind))
    equities = [handrank.equity(kind, [it, "random"], exact=True).hands[0].equity for it in order]
    assert len(order) == 36
    assert equities == pytest.approx(sorted(equities, reverse=True))
    assert weights_of("0.1%", kind) == weights_of(order[0], kind)


def test_an_order_that_would_take_too_long_is_refused():
    shoe = type("Shoe", (handrank.Holdem,), {"decks": 6})
    with pytest.raises(handrank.InputError, match="too long to put in order"):
        range_of("10%", shoe)


@pytest.mark.parametrize(
    "given", [{"KK": 1, "AQs": 0.5, "77": 0.25}, '{"KK": 1, "AQs": 0.5, "77": 0.25}']
)
def test_an_object_of_weights(given):
    assert weights_of(given) == weights_of("KK,AQs:0.5,77:0.25")


def test_a_set_of_terms():
    assert weights_of({"KK", "AsQs", "77"}) == weights_of("KK,AsQs,77")


@pytest.mark.parametrize(
    ("ruleset", "text"),
    [
        *(("holdem", it) for it in ("*", "AsKs,QdQc", "['AA', 'KK']", "100:AA,24:KK", "A♠ K♠")),
        *(("omaha", it) for it in ("AsAhKsKh,AdAcKdKc", "*A*", "As Ah Ks Kh Qd")),
    ],
)
def test_an_argument_a_line_a_file_and_a_string_give_the_same_seat(solve, ruleset, text):
    options = "--board 2c3d4h5s9c --trials 50 --seed 1 --format json"
    expected = handrank.equity(ruleset, [text, "random"], "2c3d4h5s9c", trials=50, seed=1)
    for seats, file in (
        (f"{quote(text)} random", ""),
        ("in.txt", f"{text}\nrandom"),
        ("@in.txt random", text),
    ):
        assert solve(f"{ruleset} {seats} {options}", file).json == expected.to_dict()


@pytest.mark.slow
def test_omahas_best_hands():
    best = weights_of("15%", "omaha")
    assert 0 <= len(best) - 0.15 * 270_725 < 24
    assert best.keys() >= weights_of("AAKKds", "omaha").keys()
    assert best.keys().isdisjoint(weights_of("222*", "omaha"))


@pytest.mark.parametrize("piece", ["*", "_", "!", "(", "AA,", "a:"])
def test_a_long_line_of_one_piece_is_refused(solve, piece):
    run = solve("holdem in.txt", "AsKs " + piece * 3000 + " Zz9")
    assert run.status == 2
    assert "line 1" in run.err
