import json
import os
import shlex
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from handrank.__main__ import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# Without bytecode, each command that a test starts would compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A shell's background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # Likewise under nohup.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session", autouse=True)
def own_cache(pytestconfig):
    """Compiled code is kept between runs of the tests, but not in the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDRANK_CACHE", str(pytestconfig.cache.mkdir("handrank")))
        yield


@pytest.fixture
def checked_indexes(monkeypatch):
    """Steps that are made during the test check every index."""
    monkeypatch.setattr("handrank.engine.jit.steps.CHECKS_INDEXES", True)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def solve(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder, with `file` saved as in.txt."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, file=None):
        if file is not None:
            (tmp_path / "in.txt").write_bytes(file if isinstance(file, bytes) else file.encode())
        monkeypatch.setattr(sys, "argv", ["solve", *shlex.split(arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a package's files, as pip would, in a folder on the path."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(package, name, code):
        (info := tmp_path / f"{package}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[handrank.rulesets]\n{name} = {package}:Game\n")
        (tmp_path / f"{package}.py").write_text("from handrank import *\n" + code)
        monkeypatch.delitem(sys.modules, package, raising=False)

    return make
