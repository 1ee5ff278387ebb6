from decimal import Decimal
from fractions import Fraction

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from handrank import registry
from handrank.deals import Stakes
from handrank.errors import ignore
from handrank.reading.amounts.numbers import read_amounts
from handrank.reading.files.layout import read_layout
from handrank.reading.source import Line, from_text


@pff.parametrize(schema=pff.defaults(fewest=2))
def test_amounts(text, fewest, means):
    found = read_amounts(Line("stacks", 0, text), text, int(fewest))
    assert found.values == tuple(map(Fraction, means.split()))


@pff.parametrize
def test_files(text, means):
    table = read_layout(registry.find("holdem"), from_text(text), [], ignore)
    assert table.stakes == eval(f"Stakes({means})", {"Stakes": Stakes})
    assert len(table.players) == 2


@pff.parametrize(schema=pff.defaults(file=None))
def test_refusals(solve, arguments, file, says):
    run = solve(arguments.replace("TABLE", "holdem QsQh AcKc JcJd"), file)
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())


@pytest.mark.parametrize(
    "stacks",
    [(1500, 2.5), ["1,500", "2.5"], np.array([1500, 2.5]), [Decimal(1500), Fraction(5, 2)]],
)
def test_python_values(stacks):
    assert [each.stack for each in handrank.icm(stacks, 1).players] == [1500, 2.5]


@pytest.mark.parametrize(
    "stacks",
    [None, [], [1, None], [True, 2], {1, 2}, [1, float("nan")], [1, 10**400], [1, -1], [[1]]],
)
def test_bad_python_values(stacks):
    with pytest.raises(handrank.InputError, match="stacks"):
        handrank.icm(stacks, 1)


def test_python_values_are_never_taken_for_thousands():
    players = handrank.icm([1.125, 12, 500, "8", "250"], 1).players
    assert [player.stack for player in players] == [1.125, 12, 500, 8, 250]
