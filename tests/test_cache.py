"""The cache may cost time, but never an answer."""

import os

import pytest

from handrank.cache import kept
from support import posix_only, shell


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRANK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_result_is_made_once_for_each_key(folder):
    assert kept("name", "key", lambda: b"first") == b"first"
    assert kept("name", "key", lambda: b"second") == b"first"
    assert kept("name", "other key", lambda: b"third") == b"third"
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"]
)
def test_a_damaged_file_is_made_again(folder, damage):
    kept("name", "key", lambda: b"first")
    [file] = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert kept("name", "key", lambda: b"second") == b"second"
    assert kept("name", "key", lambda: b"third") == b"second"


@posix_only
def test_a_file_that_others_could_write_is_not_used(folder):
    kept("name", "key", lambda: b"first")
    next(folder.iterdir()).chmod(0o666)
    assert kept("name", "key", lambda: b"second") == b"second"


def test_it_works_with_nowhere_to_write(folder):
    folder.write_text("a file, where the folder should be")
    assert kept("name", "key", lambda: b"made") == b"made"


def test_a_failed_write_leaves_nothing(folder, monkeypatch):
    def full(*_):
        raise OSError("no space left")

    monkeypatch.setattr(os, "replace", full)
    assert kept("name", "key", lambda: b"made") == b"made"
    assert list(folder.iterdir()) == []


@posix_only
def test_cached_kernels_run_without_numba():
    job = "solve holdem AsKs QdQc"
    run = shell(f"{job} > /dev/null && PYTHONPROFILEIMPORTTIME=1 {job}")
    assert "46.21%" in run.stdout
    assert ("llvmlite" in run.stderr, "numba" in run.stderr) == (True, False)
