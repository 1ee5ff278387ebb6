"""This module checks a whole class's programs on the same exam, several at a time.

Each program gets a grade and a report for its author. Whatever goes wrong with one program, such
as a failure to compile, costs only that program's grade.

An *exam* has the inputs for each kind of program that is expected, and the `parts` of the puzzle.
Examining a program gives a `Check` for each part that it fails, or else one check that passed.
"""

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
from handrank.showing.results import FixedView, blocks_of
from handrank.showing.text import text_lines
from handrank.tutoring.check.examination import Examination
from handrank.tutoring.check.result import Check
from handrank.tutoring.check.starting import Exam
from handrank.tutoring.classroom.building import NotCompiledError
from handrank.tutoring.classroom.new_files import NewFiles, safe_file_names
from handrank.tutoring.classroom.result import Grade, Grades, grade_blocks
from handrank.tutoring.classroom.submissions import Submission
from handrank.tutoring.report_blocks import MOST_LINES_SHOWN, excerpt
from handrank.tutoring.running.program import scratch_folder
from handrank.tutoring.running.stopping import StopSignals

# The problems of a program that was never examined, as users see them.
_NOT_COMPILED = "not compiled"
_NOT_RUN = "not run"

_POLL_SECONDS = 0.2


def grade_programs(
    exam: Exam,
    names: Sequence[str],
    runner: Sequence[str],
    timeout: float,
    jobs: int,
    feedback: Path | None,
) -> Grades:
    """Grades the programs on `jobs` threads, and writes their reports into the folder `feedback`.

    `names` are the programs' paths, as the user gave them. `runner` is the command that runs each
    program, or is empty if a file's suffix is to decide. `timeout` is the seconds for each run.
    """
    paths = [Path(os.path.abspath(name)) for name in names]
    # This refuses reports that can't be written, before any program is run.
    report_files = NewFiles(feedback, _report_names(paths)) if feedback else None
    # Making the inputs shows any fault in the ruleset just as early. The exam keeps them for later.
    exam.inputs(exam.kinds[0])
    signals = StopSignals()
    with signals.handled():
        grader = _Grader(exam, paths, runner, timeout, signals)
        grades = Grades(exam.seed, grader.grade_all(names, jobs))
    if report_files:
        report_files.write(f"{grade.report}\n" for grade in grades.programs)
    given = [("Runner", " ".join(runner))] if runner else []
    question = Question(f"Grades for {exam.kinds[0].game.name}", given)
    blocks = grade_blocks(grades, feedback, has_parts=len(exam.parts) > 1)
    return grades._with_view(FixedView(question, blocks))


class _Grader:
    """The settings that the threads share while they grade one class."""

    def __init__(
        self,
        exam: Exam,
        paths: Sequence[Path],
        runner: Sequence[str],
        timeout: float,
        signals: StopSignals,
    ) -> None:
        self._exam = exam
        self._paths = paths
        self._runner = runner
        self._timeout = timeout
        self._signals = signals

    def grade_all(self, names: Sequence[str], jobs: int) -> tuple[Grade, ...]:
        """Grades the programs on `jobs` threads, and returns the grades in the order of `names`.

        After a signal, it waits only for the threads to stop their programs and tidy up.
        """
        pool = ThreadPoolExecutor(jobs)
        with self._signals.delayed():
            try:
                # The listener that shows notes to the user is in a context variable, which a thread
                # sees only through a copy of the context.
                futures = [
                    pool.submit(copy_context().run, self._grade, name, path)
                    for name, path in zip(names, self._paths, strict=True)
                ]
                self._wait_with_progress(futures)
            finally:
                pool.shutdown(cancel_futures=True)
        return tuple(future.result() for future in futures)

    def _wait_with_progress(self, futures: Sequence[Future[Grade]]) -> None:
        """Waits for all the grades, but raises at once after a signal or an error in a thread."""
        pending = set(futures)
        graded = 0
        while pending:
            # A wait with no end would miss a signal that the system gave to another thread.
            done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
            self._signals.raise_if_received()
            for future in done:
                future.result()  # This raises the thread's error, if it had one.
                graded += 1
                progress = Progress(graded / len(futures), f"{graded} of {len(futures)} graded")
                listener().progress(progress)

    def _grade(self, name: str, path: Path) -> Grade:
        """Examines the program at `path`, which the user called `name`, and returns its grade."""
        try:
            with scratch_folder(self._signals) as scratch:
                submission = Submission(
                    path,
                    programs=self._paths,
                    runner=self._runner,
                    scratch=scratch,
                    timeout=self._timeout,
                    signals=self._signals,
                )
                examination = Examination(self._exam, submission)
                checks = list(examination.checks())
        except RuleError:
            raise  # A fault in the ruleset is not the student's, and ends the grading.
        except NotCompiledError as error:
            last_lines = str(error).splitlines()[-MOST_LINES_SHOWN:]
            output = excerpt("The end of the compiler's output", last_lines)
            report = _report_text(path, [Sentence(f"Failed: {_NOT_COMPILED}."), output])
            return _unexamined_grade(name, _NOT_COMPILED, report)
        except InputError as error:
            report = _report_text(path, [Sentence("Not run."), Paragraph(str(error))])
            return _unexamined_grade(name, _NOT_RUN, report)
        right_parts = tuple(index + 1 for index in examination.right_parts)
        mistakes = dict.fromkeys(mistake for check in checks for mistake in check.mistakes)
        return Grade(
            name=name,
            passed=checks[0].passed,
            parts=right_parts,
            problem=checks[0].problem,
            mistakes=tuple(mistakes),
            report=_report_text(path, list(_report_blocks(right_parts, checks))),
        )


def _unexamined_grade(name: str, problem: str, report: str) -> Grade:
    """Returns the failing grade of a program that couldn't be compiled or started."""
    return Grade(name=name, passed=False, parts=(), problem=problem, mistakes=(), report=report)


def _report_blocks(right_parts: Sequence[int], checks: Sequence[Check]) -> Iterator[Block]:
    """Yields a program's checks, with gaps between them.

    A failed check tells of only its own part, so any parts that are right are listed first.
    """
    if not checks[0].passed:
        for part in right_parts:
            yield Sentence(f"Passed part {part}.")
            yield Sentence()
    yield from blocks_of(checks[0])
    for check in checks[1:]:
        yield Sentence()
        yield from blocks_of(check)


def _report_text(path: Path, blocks: Sequence[Block]) -> str:
    """Returns a report as text: the program's name, an empty line, and then the blocks.

    `running/copying.py` recognises a report by this opening, to hide it from students' programs.
    """
    return "\n".join(text_lines([Sentence(path.name), Sentence(), *blocks]))


def _report_names(paths: Sequence[Path]) -> list[str]:
    """Returns a file name for each program's report, made of what tells its path from the others.

    >>> _report_names([Path("class/ann/main.py"), Path("class/bo/main.py")])
    ['ann-main.py.txt', 'bo-main.py.txt']
    """
    shared_folders = ilen(longest_common_prefix(path.parent.parts for path in paths))
    return safe_file_names("-".join(path.parts[shared_folders:]) for path in paths)
