"""`check` blames a program only for what the evidence shows."""

import shlex
import sys

import parametrize_from_file as pff
import pytest

import handrank
from support import ROOT

TOTAL = """
import sys
def total(lines):
    kind = lambda hand: sum(map(hand.count, hand))
    key = lambda row: (kind(row[0]), *map("23456789TJQKA".find, row[0]))
    return sum(n * int(row[1]) for n, row in enumerate(sorted(map(str.split, lines), key=key), 1))
"""
OWN = ["Q7Q72 140", "9J9A9 35", "44T48 612"]


def unescaped(text):
    return text.encode().decode("unicode_escape")


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(options="", never="\x1b"))
def test_a_verdict(solve, code, options, status, says, never):
    command = shlex.join([sys.executable, "-c", TOTAL + code])
    run = solve(f"check camel --seed 1 {options} -- {command}")
    text = " ".join(run.out.split())
    assert run.status == int(status), text
    assert [each for each in says.split("|") if each not in text] == []
    assert never not in text


@pff.parametrize(schema=pff.defaults(head="", newline=r"\n", advice=""))
def test_a_users_own_file(tmp_path, code, head, newline, end, advice):
    data = unescaped(head + newline.join(OWN) + end).encode()
    (path := tmp_path / "own.txt").write_bytes(data)
    result = handrank.check("camel", [sys.executable, "-c", TOTAL + code], part=1, on=path)
    assert (result.passed, path.read_bytes()) == (not advice, data)
    assert advice in (result.advice or "")
    assert set(result.input or ()) < set(OWN)


@pytest.mark.slow
@pytest.mark.parametrize("layout", [None, "euler"])
@pytest.mark.parametrize("bug", ["none", "no-wheel", "kickers-first"])
def test_a_judge_for_euler(bug, layout):
    command = [sys.executable, ROOT / "tests" / "learners" / "euler_judge.py", bug]
    result = handrank.check("draw", command, seed=1, layout=layout)
    assert result.passed == (bug == "none")
    assert result.passed or (result.mistakes, len(result.input)) == ((bug,), 1)


def test_eulers_lines_are_completed_as_such_and_a_count_proves_little(solve):
    line = "2C 3D AH 2D 3H 2H 2S 3S 4S 4C"
    added = solve("audit draw in.txt --complete", line).out.splitlines()
    assert {(len(it), it.isupper(), ";" in it) for it in added} == {(len(line), True, False)}
    assert solve("diagnose draw in.txt --got 1").out.startswith("This total proves little")
