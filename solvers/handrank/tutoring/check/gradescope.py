"""This module gives a check as Gradescope's `results.json`, which has a test for each part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from handrank.showing.results import Result
from handrank.tutoring.check.examination import Examination


@dataclass(frozen=True, slots=True, repr=False)
class GradescopeResults(Result):
    """The result of `check --format gradescope`. It is shown only as JSON."""

    tests: tuple[dict[str, Any], ...]

    @property
    def _is_finding(self) -> bool:
        return not all(test["score"] for test in self.tests)


def gradescope_results(examination: Examination, parts: Sequence[int]) -> GradescopeResults:
    """Returns a test worth one point for each of the parts, which are given by index."""
    tests = []
    for part in parts:
        is_right = part in examination.right_parts
        output = "Passed." if is_right else str(examination.failed_check(part))
        test = {"name": f"Part {part + 1}", "score": int(is_right), "max_score": 1}
        tests.append(test | {"output": output})
    return GradescopeResults(tuple(tests))
