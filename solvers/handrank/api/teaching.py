"""`diagnose`, `audit` and `check`: for someone's own solver. NumPy is imported only on a call."""

import os
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Literal

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.feedback import note, option
from handrank.reading.arguments import Given
from handrank.reading.values import is_whole
from handrank.registry import RulesetLike, find, parts_of
from handrank.rules.game import Game

MIN_TIMEOUT, MAX_TIMEOUT = 0.01, 86_400


@warns
def diagnose(
    ruleset: RulesetLike, source: Given, got: int, *, part: int | None = None, explain: bool = False
) -> "handrank.Diagnosis":
    """The known mistakes that would give the total `got` for this file of bids.

    For matchups, `got` is how many the first hand wins. `source` is as for `solve`. Every part of
    a puzzle is tried, unless `part` is given. With `explain`, its text gives the right total too.
    """
    from handrank.tutoring.diagnosis import diagnose_file
    from handrank.tutoring.files import read_file

    game = find(ruleset)
    parts_of(game, part)  # Refuses a part that the game lacks.
    if not is_whole(got):
        raise InputError(f"{option('got')} is {got!r:.60}; expected a whole number")
    if not (file := read_file(game, source)).lines:
        raise InputError(
            f"{file.name}: this is one table, with no total; expected bids or matchups"
        )
    _note_if_no_mistakes(game)
    return diagnose_file(parts_of(game), part and int(part) - 1, file, int(got), explain)


@warns
def audit(ruleset: RulesetLike, source: Given, *, complete: bool = False) -> "handrank.Audit":
    """The known mistakes that a test file catches, and those that it misses.

    `source` is as for `solve`. `complete` adds `lines`, which would catch the rest.
    """
    from handrank.tutoring.audit import audit_file
    from handrank.tutoring.files import read_file

    file = read_file(game := find(ruleset), source)
    if complete and not file.lines:
        raise InputError(
            f"{file.name}: this is one table; {option('complete')} expects bids or matchups"
        )
    _note_if_no_mistakes(game)
    return audit_file(file, complete)


@warns
def check(
    ruleset: RulesetLike,
    command: Sequence[str | os.PathLike[str]],
    *,
    part: int | None = None,
    seed: int | None = None,
    timeout: float = 10,
    ten: Literal["T", "0", "10"] = "T",
    input: str | os.PathLike[str] | None = None,
) -> "handrank.Check":
    """Runs a program on inputs of ours, and shrinks the first that it gets wrong.

    `command` is a list such as `["python", "day7.py", "{}"]`. It gets a file for `{}`, or under
    the name `input`, or else standard input. Each part that it prints is checked, unless `part` is
    given. `timeout` is the seconds for each run, and `ten` is how it reads a poker ten.
    """
    from handrank.tutoring.check import check_program
    from handrank.tutoring.folders import checked_name
    from handrank.tutoring.program import prepared

    parts_of(game := find(ruleset), part)  # Refuses a part that the game lacks.
    words = [] if isinstance(command, str) or not isinstance(command, Iterable) else list(command)
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise InputError(f"command: {command!r:.80}: expected a list, as in ['python', 'day7.py']")
    if not (isinstance(timeout, Real) and MIN_TIMEOUT <= float(timeout) <= MAX_TIMEOUT):
        limits = f"{MIN_TIMEOUT} to {MAX_TIMEOUT:,} seconds"
        raise InputError(f"{option('timeout')} is {timeout!r:.60}; expected {limits}")
    if ten not in ("T", "0", "10"):
        raise InputError(f"{option('ten')} is {ten!r:.60}; expected 'T', '0' or '10'")
    if not isinstance(input, str | os.PathLike | None):
        raise InputError(f"{option('input')} is {input!r:.60}; expected a file's name")
    _note_if_no_mistakes(game)
    name = None if input is None else checked_name(os.fspath(input))
    seed = Effort(seed=seed).seed
    with prepared(list(map(os.fsdecode, words)), float(timeout), name) as tested:
        return check_program(parts_of(game), part and int(part) - 1, tested, seed, ten)


def _note_if_no_mistakes(game: Game) -> None:
    from handrank.tutoring.families import members_of
    from handrank.tutoring.solver import mistakes_of

    if not (mistakes_of(game) or members_of(game)):
        note(f"{game.name} has no known mistakes")
