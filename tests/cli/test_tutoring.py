import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import parametrize_from_file as pff
import pytest

from handrank import registry
from support import ROOT, environment, posix_only

BIDS = "Day 7\nJJJJJ 3\nKK4K4 20\nAJ345 100\nQJQ77 8\n99A62 51\n"
LEARNER = shlex.join([sys.executable, str(ROOT / "tests" / "learners" / "camel_solver.py")])


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(file=BIDS, never="\x1b"))
def test_finding(solve, arguments, file, status, says, never):
    if os.name != "posix" and re.search(" -- (sh|sed|true|yes)", arguments):
        pytest.skip("it runs a POSIX program")
    run = solve(arguments.replace("LEARNER", LEARNER), file)
    assert run.status == int(status)
    assert all(text in run.out + run.err for text in says.split("|"))
    assert never not in run.out


@pytest.mark.slow
def test_check_repeats_with_its_seed(solve):
    command = f"check camel --format json {{}} -- {LEARNER} 1 sorted-cards"
    first = solve(command.format(""))
    assert solve(command.format(f"--seed {json.loads(first.out)['seed']}")) == first


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.names())
def test_check_gives_every_game_input_that_it_can_read(solve, tmp_path, name):
    (tmp_path / "judge.py").write_text(
        "import json, subprocess, sys\n"
        "report = json.loads(subprocess.check_output(['solve', sys.argv[1], '--format=json']))\n"
        "for won in (each['winners'] for each in report.get('matchups', [])):\n"
        "    print('tie' if won[1:] else won[0])\n"
        "print(*report.get('answers', [])[:1])\n"
    )
    path = f"PATH={environment()['PATH']}"
    assert solve(f"check {name} --seed 1 -- env '{path}' python judge.py {name}").status == 0


@posix_only
@pytest.mark.parametrize(
    ("stop", "status"), [("", 1), ("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1)]
)
@pytest.mark.slow
def test_a_programs_children_and_files_are_removed(tmp_path, stop, status):
    (scratch := tmp_path / "scratch").mkdir()
    script, noted = "sleep 600 & echo $! > child; wait", tmp_path / "child"
    command = ["solve", "check", "camel", "--timeout", "60" if stop else "1"]
    options = {
        "cwd": tmp_path,
        "env": environment(TMPDIR=str(scratch)),
        "stdout": subprocess.DEVNULL,
    }
    with subprocess.Popen([*command, "--", "sh", "-c", script], **options) as process:
        while process.poll() is None and not (noted.exists() and noted.read_text()):
            time.sleep(0.05)
        if stop:
            process.send_signal(signal.Signals[stop])
    assert (process.returncode, list(scratch.iterdir())) == (status, [])
    state = Path("/proc", noted.read_text().strip(), "stat")
    # A process that was killed may take a moment to end.
    with suppress(FileNotFoundError, ProcessLookupError):
        assert any(state.read_text().split()[2] == "Z" or time.sleep(0.05) for _ in range(100))
