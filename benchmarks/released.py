"""The released handrank, taken from git, to run beside this one."""

import compileall
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

RELEASE = "ab08456"
ROOT = Path(__file__).resolve().parent.parent
_SCRATCH = tempfile.TemporaryDirectory()


@cache
def released_source() -> Path:
    archive = Path(_SCRATCH.name, "source.tar")
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(_SCRATCH.name, filter="data")
    compileall.compile_dir(_SCRATCH.name, quiet=1)
    return Path(_SCRATCH.name, "solvers")


def solve_from(source: Path) -> list[str]:
    """The command `solve`, with the package that is in the folder `source`."""
    start = f"import sys; sys.path.insert(0, {os.fspath(source)!r}); import handrank.cli.app as app"
    return [sys.executable, "-c", f"{start}; app.main()"]
