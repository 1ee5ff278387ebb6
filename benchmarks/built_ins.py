"""Sampling each kind of built-in game, here and in the released handrank."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pairing import paired
from reading import LEVEL
from released import ROOT, released_source

SPOTS = {
    **dict.fromkeys(["draw", "deuces-wild", "ace-five", "badugi"], "random random"),
    **dict.fromkeys(["threecard", "fourcard", "camel", "stud-hilo"], "random random"),
    "holdem": "AsKs QdQc",
    "shortdeck": "QQ+,AKs 66+,A6s+,KTs+,AJo+ random",
    "omaha-hilo": "As2s3dKd QhQcJhTc",
    "stud": "AsAd9s KhQhJh",
    "razz": "As2d3c 4h5s6d",
}
_SERVER = """if True:
    import sys, time; sys.path.insert(0, sys.argv[1]); import handrank
    for game, *hands in map(str.split, sys.stdin):
        start = time.perf_counter()
        handrank.equity(game, hands, trials=10**7, jobs=1)
        print((time.perf_counter() - start) * 100, flush=True)"""


def built_ins() -> Iterator[bool]:
    with _started(ROOT / "solvers") as new, _started(released_source()) as old:
        for game, hands in SPOTS.items():
            ours, theirs = (partial(_sampling, each, f"{game} {hands}") for each in (new, old))
            yield paired(f"sampling {game}, and the release", ours, theirs, 9, LEVEL, "ns a deal")


def _started(source: Path) -> "subprocess.Popen[str]":
    command = [sys.executable, "-c", _SERVER, source]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _sampling(process: "subprocess.Popen[str]", spot: str) -> float:
    print(spot, file=process.stdin, flush=True)
    return float(process.stdout.readline())
