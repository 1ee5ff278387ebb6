"""Checking a whole class's programs, side by side."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from pathlib import Path

from more_itertools import ilen, longest_common_prefix

from handrank.errors import InputError
from handrank.feedback import Progress, listener
from handrank.rules.faults import RuleError
from handrank.showing.blocks import Block, Paragraph, Question, Sentence
from handrank.showing.results import Fixed, blocks_of
from handrank.showing.text import text_lines
from handrank.tutoring.check.examination import Examination
from handrank.tutoring.check.result import Check
from handrank.tutoring.check.starting import Exam
from handrank.tutoring.classroom.building import NotCompiledError
from handrank.tutoring.classroom.new_files import NewFiles, file_names
from handrank.tutoring.classroom.result import Grade, Grades, grade_blocks
from handrank.tutoring.classroom.submissions import Submission
from handrank.tutoring.mistakes.view import excerpt
from handrank.tutoring.running.program import scratch_folder
from handrank.tutoring.running.stopping import Stops

NOT_COMPILED, NOT_RUN = "not compiled", "not run"
_POLL_SECONDS = 0.2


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
    exam.inputs(exam.kinds[0])  # A fault in the ruleset shows here, before any program is run.
    stops = Stops()
    with stops.handled():
        grader = _Grader(exam, paths, runner, seconds, stops)
        grades = Grades(exam.seed, grader.grade_all(names, jobs))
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

    def grade_all(self, names: Sequence[str], jobs: int) -> tuple[Grade, ...]:
        """Grades the programs on `jobs` threads.

        After a signal, it waits only for the threads to stop their programs and tidy up.
        """
        pool = ThreadPoolExecutor(jobs)
        with self._stops.delayed():
            try:
                futures = [
                    pool.submit(copy_context().run, self._grade, name, path)
                    for name, path in zip(names, self._paths, strict=True)
                ]
                self._wait_for(futures)
            finally:
                pool.shutdown(cancel_futures=True)
        return tuple(future.result() for future in futures)

    def _wait_for(self, futures: Sequence[Future[Grade]]) -> None:
        pending = set(futures)
        count = 0
        while pending:
            # A wait with no end would miss a signal that the system gave to another thread.
            done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
            self._stops.raise_if_received()
            for future in done:
                future.result()
                count += 1
                progress = Progress(count / len(futures), f"{count} of {len(futures)} graded")
                listener().progress(progress)

    def _grade(self, name: str, path: Path) -> Grade:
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
