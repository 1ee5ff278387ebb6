import csv
import decimal
import pickle
import shlex
from random import Random

import parametrize_from_file as pff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handrank
from random_histories import (
    GAMES,
    PLAIN_NAMES,
    as_ignition,
    as_ohh,
    as_phh,
    as_room_text,
    as_winamax,
    play,
)
from support import ROOT

NIGHT = (ROOT / "inputs" / "night.txt").read_text()
FIRST, SECOND, THIRD = (f"PokerStars{each}" for each in NIGHT.split("PokerStars")[1:])
ODD_NAMES = ["Ann", "Ann: calls", "Ann Lee", "[Bo] (2)", "12345", "Seat 1", "José", "*** x ***"]
ODD_NAMES += ["E=mc2", "{Di}", "Table '"]
FORMATS = {
    "stars": as_room_text,
    "older": lambda hand: as_room_text(hand, says_returned=False).replace("\n", " \r\n"),
    "gg": lambda hand: as_room_text(hand, gg=True),
    "ohh": as_ohh,
    "phh": as_phh,
}


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.integers(0, 10**6), st.sampled_from(sorted(GAMES)), st.sampled_from([PLAIN_NAMES, ODD_NAMES])
)
def test_random_hands_read_back_in_every_format(reviewed, seed, game, names):
    random, expected = Random(seed), {}
    hands = [play(random, number, game, names, shoves=0.3) for number in range(6)]
    for form, write in FORMATS.items():
        found = reviewed("".join(map(write, hands)))
        assert (found.read, found.unread, found.disagreements) == (len(hands), (), 0), form
        for ours, hand in zip(found.hands, hands, strict=True):
            assert [(it.name, it.net) for it in ours.players] == list(
                zip(hand.names, hand.nets(raked=form != "phh"), strict=True)
            )
            assert ours.agrees is (True if hand.left[1:] and form != "phh" else None)
            assert sum(it.expected - it.net for it in ours.players) == pytest.approx(0, abs=1e-6)
        expected[form] = [it.expected for hand in found.hands for it in hand.players]
    assert expected["stars"] == expected["older"] == expected["gg"] == expected["ohh"]


def test_an_all_in_is_valued_pot_by_pot_after_the_rake(reviewed):
    [hand] = reviewed(FIRST).hands
    main = handrank.equity("holdem", ["QsQh", "AcKc", "JcJd"]).hands
    side = handrank.equity("holdem", ["QsQh", "JcJd"], dead="AcKc").hands
    chips = [75 * main[0].equity + 70 * side[0].equity, 75 * main[1].equity]
    assert [pot.size for pot in hand.pots] == [75, 70]
    assert [it.expected for it in hand.players[:2]] == pytest.approx(
        [chips[0] * 143 / 145 - 60, chips[1] * 143 / 145 - 25]
    )


def test_each_command_reproduces_its_all_in(reviewed, solve):
    random, tried = Random(5), 0
    for hand in (play(random, number, seats=5, shoves=0.6) for number in range(25)):
        found = reviewed(as_phh(hand))
        for line in (it for it in str(found).splitlines() if it.startswith("  solve holdem")):
            table, tried = solve(shlex.join(line.split()[1:]) + " --format json").json, tried + 1
            chips = {frozenset(each["cards"]): each["chips"] for each in table["hands"]}
            for seat in hand.left:
                ours = found.hands[0].players[seat]
                expected = ours.expected + hand.put_in[seat] / 100
                assert chips[frozenset(ours.cards)] == pytest.approx(expected, abs=1e-4)
    assert tried > 5


def changed(text, changes):
    for old, new in (line.split(" => ") for line in changes.splitlines()):
        assert old.replace("\\n", "\n") in text
        text = text.replace(old.replace("\\n", "\n"), new.replace("\\n", "\n"))
    return text


@pff.parametrize(schema=pff.defaults(changes="", holds="True"))
def test_hands(reviewed, text, changes, nets, holds):
    found = reviewed(changed(globals().get(text, text), changes))
    [hand] = found.hands
    assert [each.net for each in hand.players] == list(map(float, nets.split()))
    assert eval(holds, {"hand": hand, "found": found}), hand


@pff.parametrize(schema=pff.defaults(line="1"))
def test_what_is_left_out(reviewed, text, changes, line, reason):
    found = reviewed(changed(globals().get(text, text), changes) + SECOND)
    assert (found.read, [each.line for each in found.unread]) == (1, [int(line)])
    assert reason in found.unread[0].reason
    assert "Left out 1 hand" in str(found)


@pff.parametrize
def test_refusals(solve, file, says):
    run = solve("review in.txt", file)
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())


@pytest.mark.slow
@pytest.mark.parametrize("write", [as_room_text, as_winamax, as_ignition, as_ohh, as_phh])
def test_damage_never_crashes(reviewed, write):
    random = Random(3)
    good = write(play(random, 0))
    for number in range(1, 150):
        text = write(play(random, number, shoves=0))
        start = random.randrange(25, len(text))
        junk = random.choice(["", "9", "-", "[]", '"', "null", "\n", "1e999", "Ann"])
        found = reviewed(
            good + text[:start] + junk + text[start + random.choice([0, 1, 5, 9999]) :]
        )
        assert found.read + len(found.unread) >= 2


def test_folders_repeats_and_other_files(tmp_path, solve):
    (deep := tmp_path / "2025" / "March").mkdir(parents=True)
    (deep / "night.TXT").write_text(NIGHT, encoding="utf-16")
    (deep / "bo.txt").write_text(SECOND.replace("Dealt to Ann [Ad 9d]", "Dealt to Bo [7c 2d]"))
    (deep / "euros.txt").write_text(
        SECOND.replace("$", "€").replace("USD", "EUR").replace("($40", "($41").replace("Bo", "Di"),
        "cp1252",
    )
    (deep / "notes.txt").write_text("Ann owes Cy $5")
    (deep / "photo.png").write_bytes(bytes(range(256)))
    found = solve("review 2025 --player Ann --format json").json
    assert [found[key] for key in ("read", "repeats", "skipped", "unread")] == [4, 1, 2, []]
    assert [(it["unit"], it["net"]) for it in found["totals"]] == [("USD", -16), ("EUR", 2.75)]
    assert "Did you mean 'Ann'?" in solve("review 2025 --player ann").err
    assert "no such file" in solve("review 2024").err


def test_names_stay_text(solve):
    text = NIGHT.replace("Ann", "=<b>\x1b[1m")
    rows = list(csv.DictReader(solve("review in.txt --format csv", text).out.splitlines()))
    assert (len(rows), rows[0]["name"], rows[0]["net"]) == (9, "'=<b>\\x1b[1m", "-60.0")
    page = solve("review in.txt --format html").out
    assert ("<b>" in page, page.count("<polyline")) == (False, 2)
    assert "\x1b" not in page + solve("review in.txt").out


def test_a_disagreement_is_a_finding(solve):
    run = solve("review in.txt", THIRD.replace("Ann collected", "Bo collected"))
    assert (run.status, "didn't pay as the rules do\nHand 3, in.txt, line 1" in run.out) == (
        1,
        True,
    )


def test_many_hands_pickle_and_ignore_the_callers_decimals(reviewed):
    text = "".join(SECOND.replace("#2", f"#{number}") for number in range(150))
    with decimal.localcontext(prec=2):
        found = reviewed(text)
    again = pickle.loads(pickle.dumps(found))
    assert (again, str(again), found.totals[0].net) == (found, str(found), 150 * 2.75)


def test_a_history_pasted_with_no_break_spaces(tmp_path):
    night = ROOT / "inputs" / "night.txt"
    pasted = tmp_path / "pasted.txt"
    pasted.write_text(night.read_text().replace(" ", "\N{NO-BREAK SPACE}"), encoding="utf-8")
    assert handrank.review(pasted).totals == handrank.review(night).totals


def test_csv_does_not_hide_an_unread_hand(solve, tmp_path):
    text = (ROOT / "inputs" / "night.txt").read_text()
    (tmp_path / "night.txt").write_text(text.replace("Total pot $145", "Total pot lots"))
    run = solve(f"review {tmp_path.as_posix()} --format csv")
    assert "left out 1 hand that couldn't be read" in run.err
