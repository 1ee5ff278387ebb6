"""`check` never changes the user's files, whatever the program does."""

import shlex
import sys
from pathlib import Path

import parametrize_from_file as pff
import pytest

from handrank import InputError
from handrank.tutoring.running import copying, program
from support import posix_only, shell

pytestmark = posix_only
SOLVER = "import os, sys; print(sum(int(line.split()[1]) for line in open({})))\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")
    return tmp_path / "mine"


def filled_in(text):
    return text.replace("PYTHON", sys.executable).replace("HERE", str(Path.cwd()))


def assert_runs_twice_and_changes_nothing(folder, command, name=None):
    def files():
        return {path: path.lstat().st_mtime_ns for path in folder.parent.rglob("*")}

    before = files()
    with program.prepared_program(command, 60, name) as tested:
        for bid in 3, 4:
            ran = program.run(tested, f"AAAAA {bid}\nKKKKK 10\n".encode())
            assert (ran.status, ran.stdout.split()[:1]) == (0, [f"1{bid}"]), ran.stderr
    assert files() == before


@pff.parametrize(schema=pff.defaults(name="in.txt", command="PYTHON mine.py"))
def test_the_users_files_stay_as_they_are(here, name, command, before, then):
    assert shell(f"set -e; {filled_in(before)}").returncode == 0
    (here / "mine.py").write_text(SOLVER.format(repr(name)) + then)
    assert_runs_twice_and_changes_nothing(here, shlex.split(filled_in(command)), name)


@pff.parametrize
def test_output_and_input_may_be_misused(here, script):
    (here / "mine.py").write_text(SOLVER.format("sys.argv[1]"))
    path = ["{}"] if "$0" in script else []
    assert_runs_twice_and_changes_nothing(here, ["sh", "-c", filled_in(script), *path])


@pytest.mark.parametrize("fill", ["truncate -s 501M videos/a", "touch videos/{1..9}"])
def test_a_folder_that_is_too_large_is_refused(here, monkeypatch, fill):
    monkeypatch.setattr(copying, "MAX_COPY_FILES", 8)
    shell(f"mkdir videos; touch a b; {fill}")
    refusal = pytest.raises(InputError, match=r"above all 'videos'.* a folder of its own")
    with refusal, program.prepared_program(["true"], 1, "in.txt"):
        pass
