"""Every line of a stream is accounted for, and so is every file in a folder."""

import json
import os
import sys
from itertools import permutations
from random import Random

import pytest

import handrank
from handrank.reading import source
from handrank.reading.histories import passages
from random_histories import (
    as_coinpoker,
    as_ignition,
    as_ohh,
    as_phh,
    as_room_text,
    as_winamax,
    play,
)
from support import ROOT

NIGHT = (ROOT / "inputs" / "night.txt").read_text()
FIRST, SECOND, THIRD = (f"PokerStars{text}" for text in NIGHT.split("PokerStars")[1:])
UNREAD_ROOM = """\
***** 888poker Hand History for Game 5 *****
$1/$2 Blinds No Limit Holdem - *** 02 01 2025 03:04:05
Seat 1: Ann ( $50 )
Seat 2: Bo ( $50 )
Ann folds
** Summary **
"""
WRITERS = {
    "stars": as_room_text,
    "gg": lambda hand: as_room_text(hand, gg=True),
    "coinpoker": as_coinpoker,
    "winamax": as_winamax,
    "ignition": as_ignition,
    "ohh": as_ohh,
    "ohh on a line": lambda hand: json.dumps(json.loads(as_ohh(hand))),
    "phhs": as_phh,
    "phh": lambda hand: as_phh(hand).partition("\n")[2],
}


def outcomes(review):
    return [(hand.board, hand.all_in, hand.players) for hand in review.hands]


@pytest.mark.slow
@pytest.mark.parametrize("joint", ["\n\n", "\n", "", "\r\n\N{BYTE ORDER MARK}"])
def test_formats_may_be_mixed_in_any_order(reviewed, joint):
    random = Random(2)
    texts = [write(play(random, n, shoves=0)).strip() for n, write in enumerate(WRITERS.values())]
    texts += [write(play(random, 9, shoves=0)).strip() for write in (as_phh, WRITERS["phh"])]
    alone = {text: outcomes(reviewed(text)) for text in texts}
    for first, second in permutations(texts, 2):
        found = reviewed(first + joint + second)
        assert (found.unread, outcomes(found)) == ((), alone[first] + alone[second])


@pytest.mark.parametrize("form", WRITERS)
def test_a_hand_that_is_cut_short_costs_no_other(reviewed, form):
    random = Random(4)
    cut = WRITERS[form](play(random, 1, shoves=0)).strip()
    for write in WRITERS.values():
        whole = write(play(random, 2, shoves=0))
        [wanted] = outcomes(reviewed(whole))
        for length in random.sample(range(40, len(cut) * 2 // 3), 4):
            found = reviewed(cut[:length] + "\n" + whole)
            assert outcomes(found)[-1] == wanted
            assert found.read + len(found.unread) == 2, cut[:length]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize(
    "header",
    [
        "PokerStars Mano #8: Hold'em No Limit ($0.50/$1.00 USD) - 2025/03/07 20:00:00 ET\n",
        "Раздача №8\n",
        "kerStars Hand #8:  Hold'em No Limit\n",
        "PokerStars Ha\n",
        "",
    ],
)
def test_a_hand_with_an_unknown_header_is_unread(reviewed, header, gap, place):
    hands = [text.strip() for text in (FIRST, SECOND, THIRD)]
    wanted = outcomes(reviewed(NIGHT))
    del wanted[place]
    hands[place] = header + hands[place].partition("\n")[2]
    found = reviewed(gap.join(hands))
    line = "".join(text + gap for text in hands[:place]).count("\n") + 1
    assert (outcomes(found), [hand.line for hand in found.unread]) == (wanted, [line])
    assert "header is missing or unknown" in found.unread[0].reason


def test_no_part_of_a_hand_joins_the_one_before(reviewed):
    lines = SECOND.replace("Hand #", "Mano #").strip().splitlines(keepends=True)
    wanted = outcomes(reviewed(FIRST))
    for start in range(len(lines)):
        found = reviewed(FIRST + "".join(lines[start:]))
        assert (outcomes(found), len(found.unread)) == (wanted, 1)


@pytest.mark.parametrize("other", [SECOND.replace("Hand #", "Mano #"), UNREAD_ROOM])
def test_a_cut_hand_takes_no_lines_from_an_unknown_one(reviewed, other):
    lines = FIRST.splitlines(keepends=True)
    for end in range(1, lines.index("*** SUMMARY ***\n") + 2):
        found = reviewed("".join(lines[:end]) + other + "\n" + THIRD)
        assert (found.read, [hand.line for hand in found.unread]) == (1, [1, end + 1])


@pytest.mark.parametrize("form", WRITERS)
def test_stray_text_is_noted(solve, form):
    random = Random(6)
    first, second = (WRITERS[form](play(random, number)).strip() for number in (1, 2))
    run = solve("review in.txt --format json", f"Friday\n{first}\nA break\n\n{second}\nBye\nAnn")
    assert (run.json["read"], run.json["unread"]) == (2, [])
    line = first.count("\n") + 3
    for words in "line 1: skipped 'Friday'", f"line {line}: skipped 'A break'", "'Bye', and what":
        assert words in run.err


def test_an_unknown_line_in_a_hand_is_noted(solve):
    text = SECOND.replace("Bo: folds", "Bo: folds\nBo: sighs").replace("Board", "Well!\nBoard")
    run = solve("review in.txt --format json", text.replace("Table", "[late]\nTable"))
    assert (run.json["read"], run.json["unread"]) == (1, [])
    for words in "line 2: skipped '[late]'", "line 13: skipped 'Bo: sighs'", "skipped 'Well!'":
        assert words in run.err


def test_what_says_nothing_gets_no_note(solve):
    random = Random(7)
    ohh = [json.loads(as_ohh(play(random, number))) for number in (1, 2)]
    ohh[1] = {"source": {"note": "} PokerStars Hand #1: {"}, "id": 5} | ohh[1]
    phh = WRITERS["phh"](play(random, 3)).replace('", "', '",  # Next:\n    "')
    text = (
        f"Hand #1\n{FIRST}***** # 2 *****\n{SECOND}{json.dumps(ohh)}\n"
        f"# From PokerStars Hand #3:\n{phh}_source = '''\n{THIRD}'''\n# The end.\n"
    )
    run = solve("review in.txt --format json", text)
    assert (run.json["read"], run.json["unread"], run.err) == (5, [], "")


def test_a_double_spaced_file(reviewed):
    assert outcomes(reviewed(NIGHT.replace("\n", "\r\r\n"))) == outcomes(reviewed(NIGHT))


def test_a_file_longer_than_what_is_held_in_memory(reviewed, monkeypatch):
    monkeypatch.setattr(passages, "MAX_HAND_LENGTH", 7000)
    monkeypatch.setattr(source, "_BYTES_AT_ONCE", 37)
    random = Random(1)
    writers = random.choices([as_room_text, as_ohh, as_phh], k=60)
    texts = [write(play(random, number, shoves=0)) for number, write in enumerate(writers)]
    starts = ["".join(texts[:number]).count("\n") + 1 for number in range(len(texts))]
    assert [hand.line for hand in reviewed("".join(texts)).hands] == starts


@pytest.mark.parametrize(
    ("room", "text"),
    [
        ("partypoker", "***** Hand History for Game 5 *****\n"),
        ("888poker", "#Game No : 5\n***** 888poker Hand History for Game 5 *****\n"),
    ],
)
def test_another_room_is_named(solve, tmp_path, room, text):
    (tmp_path / "night.txt").write_text(NIGHT)
    run = solve("review in.txt", text)
    assert (run.status, f"from {room}" in run.err) == (2, True)
    [skipped] = solve("review . --format json").json["skipped_files"]
    assert (skipped["file"][-6:], room in skipped["reason"]) == ("in.txt", True)
    assert room in solve("review . --format csv").err
    for mixed in text + "\n" + NIGHT, NIGHT + text:
        found = solve("review in.txt --format json", mixed).json
        assert (found["read"], [room in hand["reason"] for hand in found["unread"]]) == (3, [True])


def test_skipped_files_are_named(solve, tmp_path):
    files = {"notes.txt": b"Ann owes $5", "a.toml": b"[tool]\nx = 1", "b.png": b"\0", "c.txt": b""}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    found = solve("review . --format json", NIGHT).json
    assert {os.path.basename(file["file"]) for file in found["skipped_files"]} == set(files)
    assert (found["skipped"], found["unread"]) == (len(files), [])
    assert all(name in solve("review .").out for name in files)
    assert all(name in solve("review . --format csv").err for name in files)


@pytest.mark.skipif(os.name != "posix", reason="links need special rights")
def test_links_are_followed_once(tmp_path):
    for name, text in ("new", FIRST), ("old", SECOND):
        (tmp_path / name).mkdir()
        (tmp_path / name / "hands.txt").write_text(text)
    for link, target in {"new/2024": "../old", "old/back": "../new", "new/lost": "lost"}.items():
        (tmp_path / link).symlink_to(target)
    found = handrank.review(tmp_path / "new")
    skipped = [os.path.basename(file.file) for file in found.skipped_files]
    assert (found.read, found.repeats, skipped) == (2, 0, ["lost", "back"])


def test_a_closed_standard_input(solve, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    run = solve("review -")
    assert (run.status, "it is closed" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("variant = 'NT'\nstarting_stacks = [1e99999999999999999999]", "too large"),
        ("variant = 'NT'\nhand = 0x" + "f" * 5000, "too large"),
        ("variant = 'NT'\nhand = " + "9" * 5000, "isn't TOML"),
        ("variant = 'NT'\n" + "a." * 5000 + "a = 1", "too many dots"),
        ("variant = 'NT'\nx = {" + "'a' . " * 5000 + "a = 1}", "too many dots"),
        ("variant = 'NT'\nx = " + "[" * 5000, "isn't TOML"),
        ("variant = 'NT'\nstarting_stacks = [[0, [1], 99999999999999999999]]", "an amount"),
        ('{"ohh": {"table_size": 1e99999999999999999999}}', "too large"),
        ('{"ohh": ' + "[" * 50_000, "isn't JSON"),
        (SECOND.replace("Bo: folds", "Bo" + " wins" * 5000), "too long"),
    ],
    ids=range(10),
)
def test_what_is_too_large_costs_only_its_own_hand(reviewed, text, reason):
    found = reviewed(f"{text}\n{THIRD}")
    assert (found.read, [reason in hand.reason for hand in found.unread]) == (1, [True])
