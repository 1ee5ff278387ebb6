"""What `diagnose`, `audit` and `check` found, as text."""

from collections.abc import Iterator

from handrank.cli.terminal import printable, wrapped
from handrank.errors import counted
from handrank.results import details_of
from handrank.rules.mistakes import Mistake
from handrank.tutoring.audit import Audit
from handrank.tutoring.check import CRASHED, TIMED_OUT, WRONG, Check
from handrank.tutoring.diagnosis import Diagnosis
from handrank.tutoring.files import BidsFile, Proof, UsersFile

_MOST_LINES_SHOWN = 10


def diagnosis_text(diagnosis: Diagnosis, explain: bool) -> Iterator[str]:
    file, got, in_parts, result = details_of(diagnosis)

    def of(part: int) -> str:
        return f" for part {part + 1}" * in_parts

    if result.right_for is not None:
        yield f"{got} is right{of(result.right_for)}."
        return
    for index, (part, mistakes) in enumerate(result.findings):
        what = "This mistake gives" if len(mistakes) == 1 else "These two mistakes together give"
        yield "\n" * bool(index) + f"{what} {got}{of(part)}:"
        for mistake, proof in mistakes:
            yield from _described(mistake)
            yield from map(printable, _proved(proof, file))
    if not result.findings:
        yield f"No known mistake, or pair of them, gives {got}."
        for part, answer in result.answers.items():
            yield f"It is too {'high' if got > answer else 'low'}{of(part)}."
        yield "To find a small input that your program fails: solve check RULESET -- COMMAND"
    if explain:
        yield from (f"The right total{of(p)} is {answer}." for p, answer in result.answers.items())


def _described(mistake: Mistake) -> Iterator[str]:
    yield f"\n{mistake.name}"
    for text in mistake.does, f"Fix: {mistake.fix}":
        yield from wrapped(text, "  ")


def _proved(proof: Proof, file: UsersFile) -> Iterator[str]:
    yield from (f"  Line {file.lines[i].number}: {file.lines[i].text}" for i in proof.lines)
    for title, found in (("Yours", proof.wrong), ("Right", proof.right)) if proof.lines else ():
        if isinstance(file.content, BidsFile):
            ranks = (f"rank {n} for {file.lines[i].text}" for n, i in enumerate(found, 1))
            yield f"  {title}, with no other lines: {', '.join(ranks) or 'it counts for nothing'}"
        else:
            yield f"  {title}: {'a tie' if len(found) > 1 else f'hand {found[0] + 1} wins'}"


def audit_text(result: Audit) -> Iterator[str]:
    if result.lines is not None:
        yield from result.lines
        return
    known = len(result.caught) + len(result.missed)
    yield f"This file catches {len(result.caught)} of {counted(known, 'known mistake')}."
    if result.caught:
        yield ""
        yield from wrapped(f"Caught: {', '.join(result.caught)}")
    if result.missed:
        yield "\nMissed:"
        for mistake in details_of(result).missed:
            yield from wrapped(f"{mistake.name}: {mistake.does}", "  ", "    ")
        yield "\nFor lines that catch these, add --complete."


def check_text(result: Check) -> Iterator[str]:
    (failure, mistakes), seed = details_of(result), result.seed
    if not failure:
        yield f"Passed: {counted(result.runs, 'run')}, seed {seed}."
        return
    why = {
        CRASHED: f", with status {failure.ran.status}",
        TIMED_OUT: " (it hung, or printed without end)",
    }
    yield f"Failed: {failure.problem}{why.get(failure.problem, '')}. Seed {seed}."
    yield from _block("Input", failure.lines)
    yield from _block("Expected", failure.expected.split("\n"))
    if failure.got:
        yield from _block("Got", failure.got.split("\n"))
    elif failure.ran.out.strip():
        yield from _block(
            "The end of its output", failure.ran.out[-1000:].splitlines()[-_MOST_LINES_SHOWN:]
        )
    if failure.ran.err.strip():
        yield from _block(
            "The end of its stderr", failure.ran.err.splitlines()[-_MOST_LINES_SHOWN:]
        )
    if failure.problem == WRONG:
        yield "\nMistakes that fit:" if mistakes else "\nNo known mistake fits."
    for mistake in mistakes:
        yield from _described(mistake)


def _block(title: str, lines: list[str]) -> Iterator[str]:
    yield f"{title}:"
    yield from (f"  {printable(line[:200])}" for line in lines[:_MOST_LINES_SHOWN])
    if more := lines[_MOST_LINES_SHOWN:]:
        yield f"  ... and {counted(len(more), 'more line')}"
