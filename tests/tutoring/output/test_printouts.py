"""Finding answers in what programs print."""

import parametrize_from_file as pff

from handrank.tutoring.output.totals import numbers_in, totals_by_part
from handrank.tutoring.output.verdicts import verdicts_in


@pff.parametrize
def test_totals(output, totals):
    """The right totals are 6100 and 5200."""
    found = totals_by_part(numbers_in(output), {0: 6100, 1: 5200}, range(2000, 8000))
    names = {0: "first", 1: "second", None: "either"}
    assert {f"{names[part]}={it.text}" for part, it in found.items()} == set(totals.split())


@pff.parametrize
def test_verdicts(output, verdicts):
    assert (verdicts_in(output, 3) or "none").split() == verdicts.split()
