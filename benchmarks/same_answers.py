"""Runs several hundred seeded commands here and in the released handrank, and compares them.

`uv run python benchmarks/same_answers.py`. JSON may gain keys. Any other difference is printed,
to be judged: text may be reworded, and new games and mistakes lengthen the lists.
What a seed samples may change, so a sample is compared only in JSON, and within its margins.
"""

import contextlib
import io
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from released import ROOT, released_source

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
PLUGINS = ROOT / "puzzles" / "plugins"
HAND_SIZES = {
    **dict.fromkeys(["draw", "deuce-seven", "ace-five", "deuces-wild", "joker"], 5),
    **{"jacks-or-better": 5, "threecard": 3, "threecard-lab": 3, "badugi": 4, "fourcard": 6},
    **{"holdem": 7, f"{PLUGINS}/four_flush.py": 5, f"{PLUGINS}/spades_high.py": 3},
}
SEAT_SIZES = {"holdem": 2, "shortdeck": 2, "omaha": 4, "omaha-hilo": 5}
SEAT_SIZES |= dict.fromkeys(["stud", "stud-hilo", "razz"], 6)
RANGES = ["QQ+,AKs", "77+,ATs+,KQo:0.5", "random", "JTs-76s"]
_SAMPLED = r"Sampled: |,margin,|00 times \("
"""The mark of a sample in the formats other than JSON."""
ANSWERS = "?\n1\n?\nc\np\n1 2\n?\nb\n" * 8


def commands() -> Iterator[str]:
    random = Random(1)
    for command in [*_main_jobs(random), *_main_jobs(random)]:
        for output in "json", random.choice(["text", "csv", "course"]):
            yield f"{command} --format {output}" + " --explain" * random.randrange(2)
    for command in _other_jobs(random):
        start, dashes, program = command.partition(" -- ")
        yield from (f"{start} --format {output}{dashes}{program}" for output in ("json", "text"))
    for game in "draw", "badugi", "jacks-or-better", "threecard", "threecard-lab":
        yield f"play {game} --seed 1"


def _main_jobs(random: Random) -> Iterator[str]:
    def hands(size: int, count: int, unknown: int = 0, deck: list[str] = DECK) -> list[str]:
        cards = iter(random.sample(deck, size * count))
        known = ([next(cards) for _ in range(size - unknown)] for _ in range(count))
        return [" ".join(each + ["?"] * unknown) for each in known]

    def job(game: str, *words: str) -> str:
        return shlex.join([game, *words, "--seed", str(random.randrange(1000))])

    for game, size in HAND_SIZES.items():
        yield job(game, *hands(size, 3))
        yield job(game, *(f"{hand} {random.randrange(99)}" for hand in hands(size, 4)))
        yield job(game, *("; ".join(hands(size, 2)) for _ in range(3)))
        yield job(game, *hands(size, 2, unknown=1))
        yield job(game, *hands(size, 2, unknown=2), "--trials", random.choice(["300", "300000"]))
    for game, size in SEAT_SIZES.items():
        deck = DECK[16:] if game == "shortdeck" else DECK
        *seats, rest, more, last = hands(size, 5, deck=deck)
        board = f"{rest} {more} {last}".split()[: random.randint(3, 5) * (size < 6)]
        yield job(game, *seats, "--board", " ".join(board), "--exact")
        yield job(game, *seats, "random", "--dead", rest, "--trials", "200000")
        yield job(game, *["; ".join(seats)] * 2, "--trials", "100")
        if size == 2:
            yield job(game, *random.sample(RANGES, 2), "--board", " ".join(board))
            yield job(game, *random.sample(RANGES, 3), "--margin", "0.5")
    for game in "camel", "camel-jokers":
        yield job(game, str(ROOT / "inputs" / "day7.txt"))
        yield job(game, "AJJ??", "KK2?3", "--part", "2")
    for game in [*HAND_SIZES, *SEAT_SIZES, "camel"]:
        yield f"deal {game} --players 3 --seed {random.randrange(1000)}"


def _other_jobs(random: Random) -> Iterator[str]:
    bids, showdowns = ROOT / "inputs" / "day7.txt", ROOT / "inputs" / "showdowns.txt"
    learner = shlex.join([sys.executable, str(ROOT / "tests" / "learners" / "camel_solver.py")])
    yield from (f"odds {game}" for game in [*HAND_SIZES, "shortdeck", "stud-hilo", "camel"])
    yield from ["list", "odds threecard --pays 40-30-6.5", "odds razz --pays 1-1", "edge draw"]
    yield from ["edge threecard", "edge threecard --bonus 4-3", f"edge {PLUGINS}/spades_high.py"]
    for game, size in HAND_SIZES.items():
        yield f"advise {game} {''.join(random.sample(DECK, size))}"
    yield from ["advise draw AhKhQhJh2c --pays 9-5-1", f"diagnose holdem {showdowns} --got 1"]
    yield from (f"diagnose camel {bids} --got {got} --part 1" for got in (256265088, 256594517, 7))
    yield from [f"audit camel-jokers {bids}", f"audit holdem {showdowns} --complete"]
    for bug in "''", "ascii-order", "five-jokers":
        yield f"check camel --part 2 --seed 1 -- {learner} 2 {bug}"
    yield "check omaha --seed 1 -- echo 1"


def _run_all(source: str, saved: str) -> None:
    """In a process of its own, with the package from the folder `source`."""
    sys.path.insert(0, source)
    from handrank.cli.app import main

    found = []
    for command in commands():
        sys.argv = ["solve", *shlex.split(command)]
        sys.stdin = io.TextIOWrapper(io.BytesIO(ANSWERS.encode()))
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            try:
                main()
            except SystemExit as stop:
                found.append((stop.code, _with_dead_cards_sorted(out.getvalue())))
    Path(saved).write_text(json.dumps(found))


def _with_dead_cards_sorted(text: str) -> str:
    """The release lists them in no particular order."""
    return re.sub("(?m)(?<=^Dead: ).*", lambda line: " ".join(sorted(line[0].split())), text)


def _is_near(new: Any, old: Any) -> bool:
    """What a seed samples may change, so two samples need only agree within their margins."""
    gap, margins = abs(new["equity"] - old["equity"]), new["margin"] + old["margin"]
    return bool(old.keys() <= new.keys() and gap <= 2 * margins)


def _has_all_of(new: Any, old: Any) -> bool:
    if isinstance(old, float):
        return math.isclose(new, old, abs_tol=1e-12)
    if isinstance(old, dict):
        if old.get("exact") is False and "hands" in old:
            return new["exact"] is True or all(map(_is_near, new["hands"], old["hands"]))
        return all(key in new and _has_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_has_all_of, new, old))
    return bool(new == old)


def compare() -> int:
    with tempfile.TemporaryDirectory() as folder:
        files = {ROOT / "solvers": Path(folder, "new"), released_source(): Path(folder, "old")}
        for run in [subprocess.Popen([sys.executable, __file__, *each]) for each in files.items()]:
            run.wait()
        new, old = (json.loads(file.read_text()) for file in files.values())
    differences = 0
    for command, ours, theirs in zip(commands(), new, old, strict=True):
        if "--format json" in command and ours[1] and theirs[1]:
            ours[1], theirs[1] = json.loads(ours[1]), json.loads(theirs[1])
        elif re.search(_SAMPLED, theirs[1]):
            ours, theirs = ours[0], theirs[0]
        if not _has_all_of(ours, theirs):
            differences += 1
            print(f"solve {command}\n  here:     {ours!s:.500}\n  released: {theirs!s:.500}")
    refused = sum(status == 2 for status, _ in old)
    print(f"{len(old)} commands, of which the release refused {refused}; {differences} differ")
    return bool(differences)


if __name__ == "__main__":
    sys.exit(_run_all(*sys.argv[1:]) if sys.argv[1:] else compare())
