"""From a clone to the first answers, here and in the release. Only uv's downloads are cached."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from pairing import paired
from released import ROOT, released_source
from whole_process import QUESTIONS

JOBS = [*QUESTIONS, "holdem AsKs" + " random" * 5, "stud AsAd9s KhQhJh", "odds holdem"]
INSTALL = "uv venv && uv pip install ."
README = "python3 -m pip install -qU --target .uv uv && .uv/bin/uv run solve camel inputs/day7.txt"


def first_run() -> Iterator[bool]:
    six_jobs = " && ".join([INSTALL, *(f".venv/bin/solve {job}" for job in JOBS)])
    for title, script, least in (
        ("install and six jobs", six_jobs, 2),
        ("the README's first command", README, 1 / 1.5),
    ):
        ours, theirs = (partial(_seconds, script, at) for at in (ROOT, released_source().parent))
        yield paired(f"{title}, and the release", ours, theirs, 3, least, "s")


def _seconds(script: str, project: Path) -> float:
    with TemporaryDirectory() as folder:
        for part in "solvers", "inputs":
            skipped = shutil.ignore_patterns("__pycache__", "mine")
            shutil.copytree(project / part, Path(folder, part), ignore=skipped)
        for part in "pyproject.toml", "README.md":
            shutil.copy(project / part, folder)
        usual = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "VIRTUAL_ENV"))}
        # This environment's own python3 has no pip.
        paths = [each for each in usual["PATH"].split(os.pathsep) if ".venv" not in each]
        env = usual | {"HANDRANK_CACHE": f"{folder}/cache", "PATH": os.pathsep.join(paths)}
        start = time.perf_counter()
        subprocess.run(script, shell=True, cwd=folder, env=env, check=True, capture_output=True)
        return time.perf_counter() - start
