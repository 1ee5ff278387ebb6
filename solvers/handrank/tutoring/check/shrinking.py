"""This module shrinks a failing input to a few lines on which the program still fails.

Every try costs a run of the program, so dropping one line at a time would be far too slow. Instead
a binary search finds the shortest prefix of the input that fails. The last line of that prefix is
needed, since the program is right without it. That line is kept, everything after it is dropped,
and the search is repeated on the lines before it, until the kept lines fail by themselves.

Say that a program goes wrong whenever an input has both 3 and 6, and is given 1 to 8:

    1 2 3 4        passes
    1 2 3 4 5 6    fails
    1 2 3 4 5      passes, so 6 is needed
              6    passes, so something before it is needed too
    1 2       6    passes
    1 2 3     6    fails, so 3 is needed
        3     6    fails, and is the result

>>> shrink(range(1, 9), fails=lambda lines: 3 in lines and 6 in lines)
[3, 6]

Of a thousand lines, each line that is needed costs about ten runs.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from handrank.tutoring.check.trial import RUNS_TO_CONFIRM, Failure, Trial
from handrank.tutoring.tasks.task import Task

T = TypeVar("T")
_MAX_RUNS_TO_SHRINK = 100


def smallest_failure(trial: Trial, task: Task[Any], original: Failure) -> Failure:
    """Returns a failure with the same problem as `original`, on as few lines as can be found.

    `trial` runs the program, and `task` knows the right answers. An *item* is what one line holds.
    The runs may be used up before shrinking ends, so the smallest failure that was seen is taken.
    """
    failures = [original]
    # Some of the trial's runs are left for confirming the cause afterwards.
    run_limit = min(trial.runs + _MAX_RUNS_TO_SHRINK, trial.run_limit - RUNS_TO_CONFIRM)

    def fails(items: Sequence[Any]) -> bool:
        """Whether the program has the same problem with these items. If so, that is recorded."""
        if trial.runs >= run_limit or trial.has_timed_out:
            return False  # The search then runs out without any more runs.
        failure = trial.failure_on(task, items)
        if not failure or failure.problem != original.problem:
            return False
        failures.append(failure)
        return True

    # If the program answers each line, its first wrong line will probably do, with no search.
    answers_each_line = "\n" in (original.got or "")
    if not (answers_each_line and fails(_wrongly_answered(original)[:1])):
        shrink(original.items, fails)  # Its result is among those that `fails` records.
    return min(failures, key=lambda failure: len(failure.items))


def _wrongly_answered(failure: Failure) -> list[Any]:
    """Returns the items that were answered wrongly, by a program that prints a line for each."""
    right_answers = failure.expected.split("\n")
    given_answers = (failure.got or "").split("\n")
    answers = zip(failure.items, right_answers, given_answers, strict=False)
    return [item for item, right, given in answers if given != right]


def shrink(items: Sequence[T], fails: Callable[[Sequence[T]], bool]) -> list[T]:
    """Returns a short sublist of `items` for which `fails` is true. The whole list must fail."""
    needed: list[T] = []
    candidates = list(items)
    while candidates:
        length = _shortest_failing_prefix(candidates, needed, fails)
        *candidates, last_of_prefix = candidates[:length]
        needed = [last_of_prefix, *needed]
        if not candidates or fails(needed):
            break
    return needed


def _shortest_failing_prefix(
    candidates: list[T], needed: list[T], fails: Callable[[Sequence[T]], bool]
) -> int:
    """Returns the length of the shortest prefix of `candidates` that fails with `needed` after it.

    The empty prefix is known to pass, and the whole list to fail.
    """
    passing_length = 0
    failing_length = len(candidates)
    while failing_length - passing_length > 1:
        middle = (passing_length + failing_length) // 2
        if fails(candidates[:middle] + needed):
            failing_length = middle
        else:
            passing_length = middle
    return failing_length
