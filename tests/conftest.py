import json
import shlex
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from handrank.cli.app import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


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
