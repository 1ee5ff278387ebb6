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
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from more_itertools import ilen, longest_common_prefix, map_reduce

from handrank.errors import InputError
from handrank.feedback import Progress, listener, note
from handrank.rules.faults import RuleError
from handrank.showing.blocks import Block, Paragraph, Question, Sentence
from handrank.showing.results import FixedView, blocks_of
from handrank.showing.text import text_lines
from handrank.tutoring.check.examination import Examination
from handrank.tutoring.check.result import Check
from handrank.tutoring.check.starting import Exam
from handrank.tutoring.classroom.building import NotCompiledError
from handrank.tutoring.classroom.gradebook import gradebook_text
from handrank.tutoring.classroom.handins import Handin, handins_at
from handrank.tutoring.classroom.matching import students_of
from handrank.tutoring.classroom.new_files import NewFiles, safe_file_names
from handrank.tutoring.classroom.result import MISSING, Grade, Grades, grade_blocks
from handrank.tutoring.classroom.rosters import Roster, Student
from handrank.tutoring.classroom.submissions import RunSettings, Submission
from handrank.tutoring.report_blocks import MOST_LINES_SHOWN, excerpt
from handrank.tutoring.running.program import scratch_folder
from handrank.tutoring.running.stopping import StopSignals

# The problems of a program that was never examined, as users see them.
_NOT_COMPILED = "not compiled"
_NOT_RUN = "not run"

_MOST_HANDINS = 2000
_POLL_SECONDS = 0.2


class ClassFiles(NamedTuple):
    """What the teacher gives besides the students' work, and where the results are to go."""

    roster: Roster | None
    feedback: Path | None
    """The folder for a report on each student."""
    gradebook: Path | None


def grade_class(
    exam: Exam, names: Sequence[str], settings: RunSettings, jobs: int, files: ClassFiles
) -> Grades:
    """Grades the work at the paths `names`, on `jobs` threads, and writes the files asked for."""
    # Files that can't be written are refused before any program is run.
    gradebook = files.gradebook and NewFiles(files.gradebook.parent, [files.gradebook.name])
    # Making the inputs shows any fault in the ruleset just as early. The exam keeps them for later.
    exam.inputs(exam.kinds[0])
    signals = StopSignals()
    with signals.handled(), scratch_folder(signals) as scratch:
        handins = handins_at(names, scratch)
        _check_handins(handins)
        reports = files.feedback and NewFiles(files.feedback, _report_names(handins))
        students = students_of(handins, files.roster.students) if files.roster else []
        if gradebook and not any(students):  # It would be blank, and in the way of the next try.
            raise InputError(
                "no work matches anyone in the roster, so the gradebook would be blank; expected an"
                " export, or a file or folder named for each student, as in class/*"
            )
        programs = _Grader(exam, handins, settings, signals).grade_all(jobs)
    if reports:
        reports.write(f"{grade.report}\n" for grade in programs)
    if files.roster:
        if gradebook:
            gradebook.write([gradebook_text(files.roster, _scores_of(students, programs))])
        programs = tuple(_with_roster(programs, students, files.roster))
    grades = Grades(exam.seed, programs)
    given = [("Runner", " ".join(settings.runner))] if settings.runner else []
    question = Question(f"Grades for {exam.kinds[0].game.name}", given)
    blocks = grade_blocks(grades, files.feedback, files.gradebook, has_parts=len(exam.parts) > 1)
    return grades._with_view(FixedView(question, blocks))


def _check_handins(handins: Sequence[Handin]) -> None:
    """Refuses too large a class; or the only thing given, such as an export, if it won't open."""
    if len(handins) > _MOST_HANDINS:
        raise InputError(f"there are {len(handins):,} programs; expected at most {_MOST_HANDINS:,}")
    if len(handins) == 1 and handins[0].problem and not handins[0].author.system:
        raise InputError(handins[0].problem)


def _scores_of(students: Sequence[Student | None], grades: Sequence[Grade]) -> dict[Student, float]:
    """Returns the score of each student who handed in just one thing."""
    scores = {}
    pairs = zip(students, grades, strict=True)
    for student, own in map_reduce(pairs, itemgetter(0), itemgetter(1)).items():
        if student and len(own) == 1:
            scores[student] = own[0].score
        elif student:
            names = " and ".join(grade.name for grade in own)
            note(f"{student.name} handed in {names}, so the gradebook has no score for them")
    return scores


def _with_roster(
    grades: Sequence[Grade], students: Sequence[Student | None], roster: Roster
) -> Iterator[Grade]:
    """Yields the grades under their students' names, and then one for each student with none."""
    for grade, student in zip(grades, students, strict=True):
        yield replace(grade, student=student.name, id=student.id or grade.id) if student else grade
    for student in roster.students:
        if student not in students:
            report = _report_text(student.name, [Sentence("Nothing was handed in.")])
            yield Grade(
                name="", problem=MISSING, report=report, student=student.name, id=student.id
            )


class _Grader:
    """The settings that the threads share while they grade one class."""

    def __init__(
        self, exam: Exam, handins: Sequence[Handin], settings: RunSettings, signals: StopSignals
    ) -> None:
        self._exam = exam
        self._handins = handins
        self._paths = [handin.path for handin in handins]
        self._settings = settings
        self._signals = signals

    def grade_all(self, jobs: int) -> tuple[Grade, ...]:
        """Grades the hand-ins on `jobs` threads, and returns the grades in the same order.

        After a signal, it waits only for the threads to stop their programs and tidy up.
        """
        pool = ThreadPoolExecutor(jobs)
        with self._signals.delayed():
            try:
                # The listener that shows notes to the user is in a context variable, which a thread
                # sees only through a copy of the context.
                futures = [
                    pool.submit(copy_context().run, self._grade, handin) for handin in self._handins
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

    def _grade(self, handin: Handin) -> Grade:
        """Examines one student's work, and returns its grade."""
        if handin.problem:
            return _grade_of_not_run(handin, handin.problem)
        try:
            with scratch_folder(self._signals) as scratch:
                submission = Submission(handin, self._paths, self._settings, scratch, self._signals)
                examination = Examination(self._exam, submission)
                checks = list(examination.checks())
        except RuleError:
            raise  # A fault in the ruleset is not the student's, and ends the grading.
        except NotCompiledError as error:
            last_lines = str(error).splitlines()[-MOST_LINES_SHOWN:]
            output = excerpt("The end of the compiler's output", last_lines)
            blocks: list[Block] = [Sentence(f"Failed: {_NOT_COMPILED}."), output]
            return _grade_of(handin, blocks, problem=_NOT_COMPILED)
        except InputError as error:
            return _grade_of_not_run(handin, str(error))
        right_parts = tuple(index + 1 for index in examination.right_parts)
        mistakes = dict.fromkeys(mistake for check in checks for mistake in check.mistakes)
        return _grade_of(
            handin,
            list(_report_blocks(right_parts, checks)),
            passed=checks[0].passed,
            parts=right_parts,
            problem=checks[0].problem,
            mistakes=tuple(mistakes),
            score=len(right_parts) / len(self._exam.required_parts),
        )


def _grade_of(handin: Handin, report: Sequence[Block], **findings: Any) -> Grade:
    """Returns a hand-in's grade. `findings` are the fields that tell how the program did."""
    return Grade(
        name=handin.name,
        student=handin.author.name,
        id=handin.author.id,
        report=_report_text(_path_as_given(handin).name, report),
        **findings,
    )


def _grade_of_not_run(handin: Handin, reason: str) -> Grade:
    report: list[Block] = [Sentence("Not run."), Paragraph(reason)]
    return _grade_of(handin, report, problem=_NOT_RUN, reason=reason)


def _path_as_given(handin: Handin) -> Path:
    return Path(os.path.abspath(handin.name))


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


def _report_text(name: str, blocks: Sequence[Block]) -> str:
    """Returns a report as text: the program's name, an empty line, and then the blocks.

    `running/copying.py` recognises a report by this opening, to hide it from students' programs.
    """
    return "\n".join(text_lines([Sentence(name), Sentence(), *blocks]))


def _report_names(handins: Sequence[Handin]) -> list[str]:
    """Returns a file name for each report, made of what tells its hand-in's path from the others.

    So `class/ann/main.py` and `class/bo/main.py` give `ann-main.py.txt` and `bo-main.py.txt`.
    """
    paths = [_path_as_given(handin) for handin in handins]
    shared_folders = ilen(longest_common_prefix(path.parent.parts for path in paths))
    return safe_file_names("-".join(path.parts[shared_folders:]) for path in paths)
