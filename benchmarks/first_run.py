"""From a clone to the first answers, beside an install of NumPy and llvmlite alone.

Only uv's downloads are cached.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from holdem import a_count
from pairing import paired
from whole_process import QUESTIONS, ROOT, seconds

JOBS = [*QUESTIONS, "holdem AsKs" + " random" * 5, "stud AsAd9s KhQhJh", "odds holdem"]
INSTALL = "uv venv && uv pip install ."
README = "python3 -m pip install -qU --target .uv uv && .uv/bin/uv run solve camel inputs/day7.txt"
BASELINE = (
    "python3 -m pip install -qU --target .uv uv && .uv/bin/uv venv && .uv/bin/uv pip install numpy"
    " llvmlite && .venv/bin/python -c 'import numpy, llvmlite.binding'"
)


def first_run() -> Iterator[bool]:
    six_jobs = " && ".join([INSTALL, *(f".venv/bin/solve {job}" for job in JOBS)])
    baseline = partial(_seconds, BASELINE)
    for title, script in ("install and six jobs", six_jobs), ("the README's first command", README):
        yield paired(
            f"{title}, and a bare install", partial(_seconds, script), baseline, 3, 1 / 3, "s"
        )


def readme_tests() -> Iterator[bool]:
    """The tests keep their compiled code in pytest's cache, so clearing that empties it."""
    tests = seconds(sys.executable, "-m", "pytest", "--cache-clear", ROOT / "tests")
    yield paired("the README's tests, and a count", tests, a_count, 1, 1 / 100, "s")


def _seconds(script: str) -> float:
    with TemporaryDirectory() as folder:
        for part in "solvers", "inputs":
            skipped = shutil.ignore_patterns("__pycache__", "mine")
            shutil.copytree(ROOT / part, Path(folder, part), ignore=skipped)
        for part in "pyproject.toml", "README.md":
            shutil.copy(ROOT / part, folder)
        usual = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "VIRTUAL_ENV"))}
        # This environment's own python3 has no pip.
        paths = [each for each in usual["PATH"].split(os.pathsep) if ".venv" not in each]
        env = usual | {"HANDRANK_CACHE": f"{folder}/cache", "PATH": os.pathsep.join(paths)}
        start = time.perf_counter()
        subprocess.run(script, shell=True, cwd=folder, env=env, check=True, capture_output=True)
        return time.perf_counter() - start
