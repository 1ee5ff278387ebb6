"""This module has the public functions that find mistakes in someone's solver, or in a class's.

A solver reads either *bids* (a hand and an amount on each line, as in Camel Cards) or *matchups*
(hands to compare on each line). A *known mistake* is one that the ruleset describes, such as
ranking a joker as a jack, or one that any game has, such as a wrong order of the ranks. An *exam*
is what a solver is tested on: the parts of the puzzle, and the inputs. docs/reference/checking.md
describes the commands.

Each function imports its job only when it is called, since those jobs load NumPy.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort, whole_number
from handrank.errors import InputError, quoted
from handrank.feedback import note, option
from handrank.reading.arguments import Given
from handrank.reading.library import is_whole_number
from handrank.registry import RulesetLike, find, parts_of
from handrank.rules.game import Game

if TYPE_CHECKING:
    from handrank.tutoring.check.examination import Examination
    from handrank.tutoring.check.gradescope import GradescopeResults
    from handrank.tutoring.running.functions import NamedFunction

_LEAST_TIMEOUT_SECONDS = 0.01
_MOST_TIMEOUT_SECONDS = 86_400

PathLike = str | os.PathLike[str]
TaskLayout = Literal["course", "euler"]
Ten = Literal["T", "0", "10"]


@warns
def diagnose(
    ruleset: RulesetLike, source: Given, got: int, *, part: int | None = None, explain: bool = False
) -> "handrank.Diagnosis":
    """Finds the known mistakes that would make a solver give a wrong total for a file.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        source: Bids or matchups, as a `Path`, the text itself, or a list of lines.
        got: The solver's total; or for matchups, how many it says that the first hand wins.
        part: The part of the puzzle that `got` answers. By default each is tried.
        explain: Whether the result's text should give the right total too.

    Returns:
        A `Diagnosis`, with the right `answer`, and the `mistakes` that fit. Each has a `name`, a
        `description`, a `fix`, and as `proof`, the fewest lines that come out differently.

    >>> bids = ["KJ4K4 2000", "J8882 7000", "98888 310000", "A9A23 15000", "T9TA3 66000"]
    >>> diagnosis = handrank.diagnose("camel", bids, got=1_377_000, part=2)
    >>> diagnosis.answer, diagnosis.mistakes[0].name
    (1680000, 'joker-keeps-value')
    """
    from handrank.tutoring.diagnosis import diagnose_file
    from handrank.tutoring.tasks.users_file import read_users_file

    game = find(ruleset)
    parts_of(game, part)  # Refuses a part that the game lacks.
    if not is_whole_number(got):
        raise InputError(f"{option('got')} is {got!r:.60}; expected a whole number")
    file = read_users_file(game, source)
    if not file.lines:  # The whole file is one matchup, with a hand to a line.
        raise InputError(
            f"{file.name}: this is one table, with no total; expected bids or matchups"
        )
    _note_if_no_known_mistakes(game)
    part_index = None if part is None else int(part) - 1
    return diagnose_file(parts_of(game), part_index, file, int(got), explain)


@warns
def audit(ruleset: RulesetLike, source: Given, *, complete: bool = False) -> "handrank.Audit":
    """Finds which known mistakes a test file would catch in a solver, and which it would miss.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        source: The test file, as a `Path`, the text itself, or a list of lines.
        complete: Whether to make `lines` that would catch the rest, if they were added.

    Returns:
        An `Audit`, with the names of the mistakes that are `caught` and `missed`; and its `gaps`,
        which are the comparisons of the rule that no line decides.

    >>> audit = handrank.audit("camel", ["KK677 28", "KTJJT 220"])
    >>> "card-order" in audit.missed
    True
    """
    from handrank.tutoring.audit import audit_file
    from handrank.tutoring.tasks.users_file import read_users_file

    game = find(ruleset)
    file = read_users_file(game, source)
    if complete and not file.lines:  # The whole file is one matchup, so it can't take more lines.
        raise InputError(
            f"{file.name}: this is one table; {option('complete')} expects bids or matchups"
        )
    _note_if_no_known_mistakes(game)
    return audit_file(file, complete)


@warns
def check(
    ruleset: RulesetLike,
    command: Sequence[PathLike] | Callable[[str], object],
    *,
    part: int | Sequence[int] | None = None,
    seed: int | None = None,
    timeout: float = 10,
    ten: Ten = "T",
    input: PathLike | None = None,
    on: PathLike | None = None,
    layout: TaskLayout | None = None,
    function: str | None = None,
) -> "handrank.Check":
    """Tests a solver on inputs that show every known mistake, and says what it gets wrong.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        command: The words that run the solver, such as `["python", "day7.py", "{}"]`. The input's
            path replaces `{}`. With neither that nor `input`, it comes on standard input. Or a
            function, which is called in this process with the input's text, and with no timeout.
            It returns its answer, or a pair for two parts, or else prints it.
        part: The part or parts that it must solve. By default, each that it prints is checked.
        seed: The `seed` of an earlier check, to repeat its inputs.
        timeout: The limit on each run, in seconds.
        ten: How the solver reads a poker ten: `"T"`, `"0"` or `"10"`.
        input: The name of the file that the solver opens, if it does. It then runs in a copy of the
            current folder, so that your own file is left as it is.
        on: A file of your own, to use as the only input.
        layout: How the solver reads matchups, `"course"` or `"euler"`. By default both are tried.
        function: The name of such a function, in the Python file that is `command`'s last word.

    Returns:
        A `Check`, which says whether it `passed`. If not, that has the `problem`; a small `input`
        on which it fails, with what was `expected` and what it `got`; and any `mistakes` that fit.

    This solver only adds up the bids:

    >>> import sys
    >>> solver = "import sys; print(sum(int(line.split()[1]) for line in sys.stdin))"
    >>> check = handrank.check("camel", [sys.executable, "-S", "-c", solver], part=1, seed=1)
    >>> check.passed, check.problem, len(check.input)
    (False, 'wrong answer', 2)
    """
    examined = _examined(ruleset, command, part, seed, timeout, ten, input, on, layout, function)
    with examined as examination:
        # There is a check for each part that failed, or else one that passed. The first will do.
        return next(examination.checks())


def check_for_gradescope(
    ruleset: RulesetLike, command: Sequence[str], part: Any = None, **options: Any
) -> "GradescopeResults":
    """Does `check`, and gives a score for each of the parts, which by default are all required."""
    from handrank.tutoring.check.gradescope import gradescope_results

    every_part = range(1, len(parts_of(find(ruleset))) + 1)
    with _examined(ruleset, command, list(every_part) if part is None else part, **options) as done:
        return gradescope_results(done, done.checked_parts)


@contextmanager
def _examined(
    ruleset: RulesetLike,
    command: object,
    part: object,
    seed: int | None = None,
    timeout: float = 10,
    ten: Ten = "T",
    input: PathLike | None = None,
    on: PathLike | None = None,
    layout: TaskLayout | None = None,
    function: str | None = None,
) -> Iterator["Examination"]:
    """Checks the arguments of `check`, and yields the solver's examination while it can be run."""
    from handrank.api.exams import exam_for, on_users_file
    from handrank.tutoring.check.examination import Examination
    from handrank.tutoring.running.folders import checked_input_name
    from handrank.tutoring.running.function_caller import print_answer
    from handrank.tutoring.running.launching import Launcher
    from handrank.tutoring.running.program import prepared_program

    game = find(ruleset)
    exam = exam_for(game, part, seed, layout, ten)
    _note_if_no_known_mistakes(game)
    in_process = None
    if callable(command):
        in_process = partial(print_answer, command, part_count=len(exam.parts))
        words = [getattr(command, "__name__", "function")]
    else:
        words = _checked_words("command", command, example="['python', 'day7.py']")
    named_function = _checked_function(function, game)
    if named_function:
        words = _command_to_call(named_function, words)
    seconds = _checked_timeout(timeout)
    if on is not None:
        exam = on_users_file(exam, game, _checked_path("on", on), is_layout_given=bool(layout))
    input_name = None if input is None else checked_input_name(_checked_path("input", input))
    with prepared_program(words, seconds, input_name) as program:
        yield Examination(exam, Launcher(program._replace(in_process=in_process)))


@warns
def grade(
    ruleset: RulesetLike,
    programs: Iterable[PathLike],
    *,
    part: int | Sequence[int] | None = None,
    feedback: PathLike | None = None,
    runner: Sequence[PathLike] | None = None,
    seed: int | None = None,
    timeout: float = 10,
    ten: Ten = "T",
    layout: TaskLayout | None = None,
    jobs: int | None = None,
    main: PathLike | None = None,
    function: str | None = None,
    roster: PathLike | Collection[str] | None = None,
    gradebook: PathLike | None = None,
) -> "handrank.Grades":
    """Checks a whole class's solvers on the same inputs.

    Each runs in a folder of its own, but with your rights: that is not a sandbox.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        programs: The path of each student's file, folder or zip; or of a Canvas or Moodle export.
        part: The part or parts that they must solve. By default, all.
        feedback: A folder in which to write a report on each.
        runner: The words to put before each path, such as `["python3.12"]`. By default a file's
            suffix says how to run it, or to compile it.
        seed: As for `check`; and so are `timeout`, `ten` and `layout`.
        jobs: How many solvers to run at once. By default, one for each core.
        main: The name of the file to run, where a student has several programs.
        function: The name of a function to call in each Python file, as for `check`.
        roster: The class, as a file's path or a list of names. Students with no work are `missing`.
        gradebook: A new file, in which to write the roster with a column of scores.

    Returns:
        `Grades`, whose `programs` are in the order given. Each has its `name`, whether it `passed`,
        the `parts` that are right, any `problem` and `mistakes`, and a `report` for its author;
        and its `student`, with their `id` and a `score` from 0 to 1.

    >>> import sys
    >>> from pathlib import Path
    >>> _ = Path("ann.py").write_text("print('To do')")
    >>> grades = handrank.grade("camel", ["ann.py"], part=1, runner=[sys.executable], seed=1)
    >>> [(grade.name, grade.passed, grade.problem) for grade in grades.programs]
    [('ann.py', False, 'no answer')]
    """
    from handrank.api.exams import exam_for
    from handrank.engine.workers.threads import core_count
    from handrank.tutoring.classroom.grading import ClassFiles, grade_class
    from handrank.tutoring.classroom.rosters import roster_of
    from handrank.tutoring.classroom.submissions import RunSettings

    game = find(ruleset)
    exam = exam_for(game, part, seed, layout, ten)
    if not exam.required_parts:  # The user named no part, so all are required.
        exam = exam._replace(required_parts=range(len(exam.parts)))
    _note_if_no_known_mistakes(game)
    paths = _checked_words("programs", programs, example="['ann.py', 'bo.js']")
    _check_programs(paths)
    if gradebook is not None and roster is None:
        raise InputError(f"{option('gradebook')} is a copy of the roster; add {option('roster')}")
    settings = RunSettings(
        runner=_runner_words(runner),
        timeout=_checked_timeout(timeout),
        main=None if main is None else _checked_path("main", main),
        function=_checked_function(function, game),
    )
    files = ClassFiles(
        roster=None if roster is None else roster_of(roster, "roster"),
        feedback=None if feedback is None else Path(_checked_path("feedback", feedback)),
        gradebook=None if gradebook is None else Path(_checked_path("gradebook", gradebook)),
    )
    jobs = Effort(jobs=jobs).jobs or core_count()  # `Effort` checks a given number.
    return grade_class(exam, paths, settings, jobs, files)


@warns
def generate(
    ruleset: RulesetLike,
    *,
    lines: int | None = None,
    seed: int | None = None,
    layout: TaskLayout | None = None,
    ten: Ten = "T",
    for_: PathLike | Collection[str] | None = None,
    into: PathLike | None = None,
) -> "handrank.Generated":
    """Makes an input on which every known mistake gives a wrong answer, or one for each student.

    The input is bids for a puzzle such as Camel Cards, and otherwise matchups.

    Args:
        ruleset: A game's name; or a plugin, as its class, an instance or its path.
        lines: How many lines. By default 1,000; or 200 in the course's layout.
        seed: The `seed` of an earlier result, to repeat it.
        layout: How to write matchups: `"course"`, which is the default, or `"euler"`.
        ten: How to write a poker ten: `"T"`, `"0"` or `"10"`.
        for_: A roster, as a file's path or a list of names. Each name gets a different input.
        into: The folder in which to write those inputs, with their answers in `key.csv`.

    Returns:
        A `Generated`, with the input's `lines`; or for a roster, the rows of the `key`.

    >>> generated = handrank.generate("camel", lines=100, seed=1)
    >>> len(generated.lines), handrank.audit("camel", generated.lines).missed
    (100, ())
    """
    from handrank.tutoring.classroom.generating import generate_handouts, generate_input
    from handrank.tutoring.classroom.rosters import roster_of
    from handrank.tutoring.tasks.layouts import tasks_for
    from handrank.tutoring.tasks.users_file import MAX_LINES

    game = find(ruleset)
    parts = parts_of(game)
    seed = Effort(seed=seed).seed  # This checks a given seed, or picks one at random.
    # A task knows how to make one kind of input. If no layout is given, the default comes first.
    task = tasks_for(game, layout, ten)[0]
    if lines is not None:
        lines = whole_number("lines", lines, 1, MAX_LINES)
    if for_ is None and into is None:
        return generate_input(task, parts, lines, seed)
    if for_ is None or into is None:
        raise InputError(f"expected both {option('for_')} and {option('into')}, or neither")
    names = roster_of(for_, "for_").names
    return generate_handouts(task, parts, lines, seed, names, Path(_checked_path("into", into)))


def _note_if_no_known_mistakes(game: Game) -> None:
    """Tells the user if a game has neither mistakes of its own, nor any that all games share."""
    from handrank.tutoring.mistakes.families import family_members_of
    from handrank.tutoring.mistakes.solver import mistakes_of

    if not (mistakes_of(game) or family_members_of(game)):
        note(f"{game.name} has no known mistakes")


def _checked_words(name: str, given: object, example: str) -> list[str]:
    """Returns the argument called `name` as a list of strings. It must list strings or paths.

    A lone string is refused, since no shell will split it into words.
    """
    words = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not words or not all(isinstance(word, str | os.PathLike) for word in words):
        raise InputError(f"{name}: {given!r:.80}: expected a list, as in {example}")
    return [os.fsdecode(word) for word in words]


def _checked_path(name: str, given: object) -> str:
    """Returns the option called `name` as a string, and refuses one that can't be a path."""
    path = os.fsdecode(given) if isinstance(given, str | os.PathLike) else ""
    if not path or "\0" in path:
        raise InputError(f"{option(name)} is {given!r:.60}; expected a file's name")
    return path


def _checked_function(name: object, game: Game) -> "NamedFunction | None":
    """Returns the function that the option `function` names, or None if that wasn't given."""
    from handrank.tutoring.running.functions import NamedFunction

    if name is None:
        return None
    if not (isinstance(name, str) and name.isidentifier()):
        raise InputError(f"{option('function')} is {name!r:.60}; expected a name, such as solve")
    return NamedFunction(name, len(parts_of(game)))


def _command_to_call(function: "NamedFunction", words: list[str]) -> list[str]:
    """Returns the command that calls a function in a file, given `day7.py` or `python day7.py`."""
    from handrank.tutoring.running.functions import python_command

    *python, file = words
    if not (file.lower().endswith(".py") and os.path.isfile(file)):
        raise InputError(
            f"there is no Python file {quoted(file, 300)}; with {option('function')}, expected the"
            " file that defines it, such as day7.py"
        )
    return function.command(python or python_command(), file)


def _checked_timeout(timeout: object) -> float:
    """Returns a timeout in seconds, and refuses one that is not a number or is out of range."""
    least = _LEAST_TIMEOUT_SECONDS
    most = _MOST_TIMEOUT_SECONDS
    if isinstance(timeout, Real) and least <= float(timeout) <= most:
        return float(timeout)
    raise InputError(
        f"{option('timeout')} is {timeout!r:.60}; expected {least} to {most:,} seconds"
    )


def _check_programs(paths: list[str]) -> None:
    """Refuses a program that doesn't exist, before any is run."""
    for path in paths:
        if not os.path.exists(path):
            raise InputError(f"there is no file {quoted(path, 300)}; expected a program to grade")


def _runner_words(runner: object) -> list[str]:
    """Checks `grade`'s `runner`, the words to put before each program, such as `["python3"]`.

    The executable, and any word that names a file, get absolute paths, since each program is run in
    a folder of its own.
    """
    if runner in (None, [], ()):
        return []
    name, *arguments = _checked_words("runner", runner, example="['python']")
    executable = shutil.which(name)
    if not executable:
        raise InputError(f"can't run {quoted(name, 300)}; expected a program, such as python")
    arguments = [os.path.abspath(word) if os.path.isfile(word) else word for word in arguments]
    return [os.path.abspath(executable), *arguments]
