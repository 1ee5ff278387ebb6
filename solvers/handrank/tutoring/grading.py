"""Checking a whole class's programs, side by side."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from pathlib import Path

from more_itertools import ilen, longest_common_prefix

from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.rules.faults import RuleError
from handrank.showing.blocks import Block, Paragraph, Question, Sentence
from handrank.showing.results import Fixed, blocks_of
from handrank.showing.text import text_lines
from handrank.tutoring.check import Examination
from handrank.tutoring.check_result import Check
from handrank.tutoring.grade_result import Grade, Grades, grade_blocks
from handrank.tutoring.mistake_blocks import excerpt
from handrank.tutoring.new_files import NewFiles, file_names
from handrank.tutoring.program import scratch_folder
from handrank.tutoring.starting import Exam
from handrank.tutoring.stopping import Stops
from handrank.tutoring.submissions import NotCompiledError, Submission

NOT_COMPILED, NOT_RUN = "not compiled", "not run"


def grade_programs(
    exam: Exam,
    names: Sequence[str],
    runner: Sequence[str],
    seconds: float,
    jobs: int,
    feedback: Path | None,
) -> Grades:
    """`names` are the programs' paths, as the user gave them."""
    paths = [Path(os.path.abspath(name)) for name in names]
    reports = feedback and NewFiles(feedback, _report_names(paths))
    exam.inputs(exam.kinds[0])  # Made once, before the threads need them.
    with (stops := Stops()).handled():
        grader, pool = _Grader(exam, paths, runner, seconds, stops), ThreadPoolExecutor(jobs)
        try:
            futures = [
                pool.submit(copy_context().run, grader.grade, name, path)
                for name, path in zip(names, paths, strict=True)
            ]
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                listener().progress(Progress(done / len(futures), f"{done} of {len(names)} graded"))
        finally:
            pool.shutdown(cancel_futures=True)
    grades = Grades(exam.seed, tuple(future.result() for future in futures))
    if reports:
        reports.write(f"{each.report}\n" for each in grades.programs)
    given = [("Runner", " ".join(runner))] if runner else []
    question = Question(f"Grades for {exam.kinds[0].game.name}", given)
    return grades._with(Fixed(question, grade_blocks(grades, len(exam.parts) > 1, feedback)))


class _Grader:
    def __init__(
        self, exam: Exam, paths: Sequence[Path], runner: Sequence[str], seconds: float, stops: Stops
    ) -> None:
        self._exam, self._paths, self._runner = exam, paths, runner
        self._seconds, self._stops = seconds, stops

    def grade(self, name: str, path: Path) -> Grade:
        try:
            with scratch_folder(self._stops) as scratch:
                setting = self._runner, scratch, self._seconds, self._stops
                examination = Examination(self._exam, Submission(path, self._paths, *setting))
                checks = list(examination.checks())
        except RuleError:
            raise
        except NotCompiledError as error:
            said = excerpt("The end of the compiler's output", str(error).splitlines()[-10:])
            report = _report(path, [Sentence(f"Failed: {NOT_COMPILED}."), said])
            return Grade(name, False, (), NOT_COMPILED, (), report)
        except InputError as error:
            report = _report(path, [Sentence("Not run."), Paragraph(str(error))])
            return Grade(name, False, (), NOT_RUN, (), report)
        parts = tuple(part + 1 for part in examination.right_parts)
        mistakes = tuple(dict.fromkeys(name for check in checks for name in check.mistakes))
        report = _report(path, list(_verdicts(parts, checks)))
        return Grade(name, checks[0].passed, parts, checks[0].problem, mistakes, report)


def _verdicts(right_parts: Sequence[int], checks: Sequence[Check]) -> Iterator[Block]:
    if not checks[0].passed:
        for part in right_parts:
            yield from (Sentence(f"Passed part {part}."), Sentence())
    for index, check in enumerate(checks):
        if index:
            yield Sentence()
        yield from blocks_of(check)


def _report(path: Path, blocks: Sequence[Block]) -> str:
    return "\n".join(text_lines([Sentence(path.name), Sentence(), *blocks]))


def _report_names(paths: Sequence[Path]) -> list[str]:
    """`ann/main.py` and `bo/main.py` get `ann-main.py.txt` and `bo-main.py.txt`."""
    shared = ilen(longest_common_prefix(path.parent.parts for path in paths))
    return file_names(["-".join(path.parts[shared:]) for path in paths])
