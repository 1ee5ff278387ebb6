"""The cache may cost time, but never an answer."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import parametrize_from_file as pff
import pytest

from handrank import Holdem
from handrank.cache import cached_bytes
from handrank.lookup.disk_cache import cached_on_disk
from handrank.registry import find
from support import ROOT, posix_only, shell


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRANK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_result_is_made_once_for_each_key(folder):
    assert cached_bytes("name", "key", lambda: b"first") == b"first"
    assert cached_bytes("name", "key", lambda: b"second") == b"first"
    assert cached_bytes("name", "other key", lambda: b"third") == b"third"
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"]
)
def test_a_damaged_file_is_made_again(folder, damage):
    cached_bytes("name", "key", lambda: b"first")
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached_bytes("name", "key", lambda: b"second") == b"second"
    assert cached_bytes("name", "key", lambda: b"third") == b"second"


@posix_only
def test_a_file_that_others_could_write_is_not_used(folder):
    cached_bytes("name", "key", lambda: b"first")
    next(folder.iterdir()).chmod(0o666)
    assert cached_bytes("name", "key", lambda: b"second") == b"second"


def test_it_works_with_nowhere_to_write(folder):
    folder.write_text("a file, where the folder should be")
    assert cached_bytes("name", "key", lambda: b"made") == b"made"


def test_a_failed_write_leaves_nothing(folder, monkeypatch):
    def full(*_):
        raise OSError("no space left")

    monkeypatch.setattr(os, "replace", full)
    assert cached_bytes("name", "key", lambda: b"made") == b"made"
    assert list(folder.iterdir()) == []


JOB = "solve holdem AsKs QdQc"


@pytest.mark.slow
@posix_only
def test_a_second_run_makes_nothing_again_and_damage_costs_only_time(folder):
    def files():
        return {path.name: path.stat().st_ino for path in folder.iterdir()}

    first, made = shell(JOB), files()
    assert "46.21%" in first.stdout
    assert {name.rpartition("-")[0] for name in made} >= {"count_classes", "holdem-board_tables"}
    assert (shell(JOB).stdout, files()) == (first.stdout, made)
    for path in folder.iterdir():
        data = path.read_bytes()
        path.write_bytes(data[: len(data) // 2] + b"damage" + data[len(data) // 2 + 6 :])
    again = shell(JOB)
    assert (again.returncode, again.stdout, again.stderr) == (0, first.stdout, "")


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("before", ["", "ulimit -f 1; trap '' XFSZ; "], ids=["empty", "full"])
def test_eight_processes_can_share_it(folder, before):
    run = shell(f"{before}for n in $(seq 8); do {JOB} & done; wait")
    assert (run.stdout.count("46.21%"), run.stderr) == (8, "")
    assert not list(folder.glob("*.part"))


def test_only_a_built_in_games_own_tables_are_kept(folder):
    class Swapped(Holdem):
        ladder = (Holdem.ladder[1], Holdem.ladder[0], *Holdem.ladder[2:])

    tables = cached_on_disk(lambda game: game.ladder[0].name)
    holdem = find("holdem")
    assert tables(holdem) == "high card"
    assert tables(find(Swapped)) == tables(replace(holdem, ladder=Swapped.ladder)) == "pair"
    assert len(list(folder.iterdir())) == 1


@posix_only
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HANDRANK_CACHE", "~/kept")
    cached_bytes("name", "key", lambda: b"made")
    assert len(list((tmp_path / "kept").iterdir())) == 1


@posix_only
def test_it_works_with_no_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "HANDRANK_CACHE", "XDG_CACHE_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.chdir(tmp_path)
    assert (cached_bytes("name", "key", lambda: b"made"), list(tmp_path.iterdir())) == (b"made", [])


def test_another_stamp_outdates_it(folder, monkeypatch):
    cached_bytes("name", "key", lambda: b"first")
    monkeypatch.setattr("handrank.cache._source_stamp", lambda: "newer")
    assert cached_bytes("name", "key", lambda: b"second") == b"second"


KEEPING = """
import os, shutil, time
from handrank.cache import cached_bytes
def keep(text): print(bytes(cached_bytes("name", "key", text.encode)).decode())
def edit(file): time.sleep(0.02); open(f"handrank/{file}", "a").write("# Upgraded.")
"""


@pytest.mark.slow
@pff.parametrize
def test_an_upgrade(folder, tmp_path, running, prints):
    """A copy of handrank is upgraded under one process. Then two more ask for the same key."""
    ignored = shutil.ignore_patterns("__pycache__")
    for name in "handrank", "newer":
        shutil.copytree(ROOT / "solvers" / "handrank", tmp_path / name, ignore=ignored)
    printed = []
    for script in running, "keep('new')", "keep('not kept')":
        command = [sys.executable, "-B", "-c", KEEPING + script]
        printed += subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert printed == prints.split()
