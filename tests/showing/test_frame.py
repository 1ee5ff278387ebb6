"""`to_frame` gives the rows of the CSV, and only then needs pandas."""

import io
import subprocess
import sys

import pandas as pd
import pytest

import handrank
from handrank.showing.results import lines_of

CALLS = [
    'equity("holdem", ["Ann: AsKs", "QQ+"], "Js9s4d", stacks=[5, 3])',
    'study("holdem", ["KK,AJs", "TT"], "Jh9h4c2d")',
    'deal("holdem", players=3, seed=1)',
    'deal("camel", players=2500, seed=1)',
    'solve("camel", "Q7Q72 140\\n9J9A9 35")',
    'solve("threecard", ["Ah Kh Qh vs 2c 2d 9s", "3c 4d 9h vs Jc Jd Js"])',
    'advise("threecard", "Qs 6h 3d")',
    'odds("threecard")',
    "icm([5, 3], [1])",
    "list_rulesets()",
]


@pytest.mark.parametrize("call", CALLS)
def test_a_frame_is_what_pandas_reads_from_the_csv(call):
    result = eval(f"handrank.{call}")
    text = "\n".join(lines_of(result, "csv"))
    pd.testing.assert_frame_equal(result.to_frame(), pd.read_csv(io.StringIO(text)))


def test_text_stays_as_it_is():
    assert handrank.equity("holdem", ["@ann: AsKs", "QQ"], "Js9s4d").to_frame().name[0] == "@ann"
    assert handrank.solve("camel", "23456 1\n22345 2").to_frame().cards[0] == "2 3 4 5 6"


def test_without_pandas_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        handrank.icm([5, 3], [1]).to_frame()


def test_nothing_else_imports_pandas():
    code = "import handrank, sys; print(handrank.icm([5, 3], 1)); sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
