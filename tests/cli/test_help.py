"""The help is in a newcomer's words, and each example in it runs."""

import os
import re
import shlex
import shutil
import socket
import sys
from glob import glob
from pathlib import Path
from zipfile import ZipFile

import pytest

from handrank import registry
from support import ROOT, posix_only

ASKING_FOR_HELP = ["", "--help", *(f"{name} --help" for name in registry.COMMANDS)]
ASKING_ABOUT_A_GAME = [f"{name} --help" for name in registry.names()]
MAY_FIND_A_FAULT = ("diagnose", "audit")

SOLVER = """\
import fileinput
from handrank import solve
print(*solve("camel", list(fileinput.input())).answers, sep="\\n")
"""


@pytest.fixture
def files_of_the_examples(tmp_path, monkeypatch):
    for folder in "class", "histories":
        (tmp_path / folder).mkdir()
    for name in "night.txt", "histories/night.txt":
        shutil.copy(ROOT / "inputs/night.txt", tmp_path / name)
    shutil.copy(ROOT / "inputs/day7.txt", tmp_path)
    (tmp_path / "class/ann.py").write_text(SOLVER)
    (tmp_path / "day7.py").write_text(SOLVER)
    (tmp_path / "range.txt").write_text("QQ+,AKs")
    (tmp_path / "roster.txt").write_text("Ann\nBo\n")
    (tmp_path / "roster.csv").write_text("Name\nAnn\nBo\n")
    with ZipFile(tmp_path / "submissions.zip", "w") as export:
        export.writestr("ann_101_9001_day7.py", SOLVER)
        export.writestr("bo_102_9002_day7.py", SOLVER)
    (tmp_path / "tests.txt").write_text("Ac 2d 3h 4s 5c; Jd Tc 9d 8d 7d\n")
    (tmp_path / "mine.py").write_text("from handrank import *\nclass Mine(Holdem): pass\n")
    # The page would be served until Ctrl-C, and its usual port may be taken.
    monkeypatch.setattr("handrank.web.server.PageServer.run", lambda server: None)
    monkeypatch.setattr("socket.create_server", lambda address: socket.socket())
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    with open(os.devnull) as nothing:  # `play` leaves at the end of its input.
        monkeypatch.setattr(sys, "stdin", nothing)
        yield


def as_from_a_shell(example):
    """Returns an example's arguments, with its patterns expanded and no redirection."""
    words = shlex.split(example.partition(" > ")[0])
    return shlex.join(path for word in words for path in ("/*" in word and glob(word)) or [word])


@pytest.mark.slow
@posix_only
@pytest.mark.usefixtures("files_of_the_examples")
@pytest.mark.parametrize("asking", ASKING_FOR_HELP + ASKING_ABOUT_A_GAME)
def test_each_example_runs(solve, tmp_path, asking):
    listed = r"^ +(?:Example: )?solve (.+?)(?:  .*)?$"
    text = solve(asking).out
    examples = re.findall(listed, text, re.MULTILINE)
    assert examples
    for example in examples:
        if "--input input.txt" in example:  # This program opens its input by name.
            (tmp_path / "day7.py").write_text(SOLVER.replace("input()", "input('input.txt')"))
        run = solve(as_from_a_shell(example))
        statuses = (0, 1) if example.startswith(MAY_FIND_A_FAULT) else (0,)
        assert run.status in statuses, (example, run)


@pytest.mark.parametrize("asking", [*ASKING_FOR_HELP, "holdem --help", "stud --help"])
def test_it_has_none_of_the_codes_own_terms(solve, asking):
    text = " ".join(solve(asking).out.split())
    assert not re.findall(r"\bseats?\b|whole hand|main job|\bluck\b|combinations", text)
