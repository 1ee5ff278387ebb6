"""What `diagnose`, `audit` and `check` found, as text."""

from collections.abc import Iterator

from more_itertools import unique_everseen

from handrank.cli.terminal import printable, wrapped
from handrank.errors import counted
from handrank.results import details_of
from handrank.tutoring.audit import Audit
from handrank.tutoring.check import Check
from handrank.tutoring.diagnosis import Diagnosis
from handrank.tutoring.files import BidsFile, Proof, UsersFile
from handrank.tutoring.solver import AnyMistake
from handrank.tutoring.trial import CRASHED, SILENT, TIMED_OUT, UNREAD, WRONG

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
            yield from map(printable, _proved(proof, file, bool(diagnosis.warning)))
    if not result.findings:
        yield f"No known mistake, or pair of them, gives {got}."
        for part, answer in result.answers.items():
            yield f"It is too {'high' if got > answer else 'low'}{of(part)}."
        yield "To find a small input that your program fails: solve check RULESET -- COMMAND"
    if explain:
        yield from (f"The right total{of(p)} is {answer}." for p, answer in result.answers.items())


def _described(mistake: AnyMistake) -> Iterator[str]:
    yield f"\n{mistake.name}"
    for text in mistake.does, f"Fix: {mistake.fix}":
        yield from wrapped(text, "  ")


def _proved(proof: Proof, file: UsersFile, in_doubt: bool) -> Iterator[str]:
    yield from (f"  Line {file.lines[i].number}: {file.lines[i].text}" for i in proof.lines)
    for title, found in (("Yours", proof.wrong), ("Right", proof.right)) if proof.lines else ():
        if isinstance(file.content, BidsFile):
            ranks = (f"rank {n} for {file.lines[i].text}" for n, i in enumerate(found, 1))
            yield f"  {title}, with no other lines: {', '.join(ranks) or 'it counts for nothing'}"
        else:
            yield f"  {title}: {'a tie' if len(found) > 1 else f'hand {found[0] + 1} wins'}"
    if in_doubt and proof.lines and isinstance(file.content, BidsFile):
        wrong, right = map(file.content.answer_of, (proof.wrong, proof.right))
        yield f"  To tell, run it on just these. This mistake gives {wrong}, and not {right}."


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
        for mistake in unique_everseen(details_of(result).missed, lambda each: each.name):
            yield from wrapped(f"{mistake.name}: {mistake.does}", "  ", "    ")
    if result.gaps:
        yield ""
        yield from _block("No line tests", list(result.gaps))
    if result.missed or result.gaps:
        yield "\nFor lines that catch these, add --complete."


def check_text(result: Check) -> Iterator[str]:
    (failure, mistakes), seed = details_of(result), result.seed
    parts = "".join(
        f" part {part}" if index == 0 else f" and part {part}"
        for index, part in enumerate(result.parts)
    )
    if not failure:
        yield f"Passed{parts}: {counted(result.runs, 'run')}, seed {seed}."
        return
    why = {
        CRASHED: f", with status {failure.ran.status}",
        TIMED_OUT: " (it hung, or printed without end)",
    }
    is_unjudged = failure.problem in (SILENT, UNREAD)
    title = "Not checked" if is_unjudged else f"Failed{parts * (failure.problem == WRONG)}"
    yield f"{title}: {failure.problem}{why.get(failure.problem, '')}. Seed {seed}."
    if failure.problem != UNREAD:
        yield from _block("Input", failure.lines)
        yield from _block("Expected", failure.expected.split("\n"))
    if failure.problem == WRONG:
        yield from _block("Got", (failure.got or "").split("\n"))
    for stream, text in ("output", result.stdout), ("stderr", result.stderr):
        if text and text.strip() and (stream == "stderr" or failure.problem != WRONG):
            yield from _block(f"The end of its {stream}", text.splitlines()[-_MOST_LINES_SHOWN:])
    sentences = [*filter(None, [result.advice]), *result.beliefs]
    yield from [""] * bool(sentences) + [line for each in sentences for line in wrapped(each)]
    if failure.problem == WRONG:
        yield "\nMistakes that fit:" if mistakes else "\nNo known mistake fits."
    for mistake in mistakes:
        yield from _described(mistake)


def _block(title: str, lines: list[str]) -> Iterator[str]:
    yield f"{title}:"
    yield from (f"  {printable(line[:200])}" for line in lines[:_MOST_LINES_SHOWN])
    if more := lines[_MOST_LINES_SHOWN:]:
        yield f"  ... and {counted(len(more), 'more line')}"
