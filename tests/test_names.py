"""One name means one thing. The contracts in `pyproject.toml` check the imports."""

import re

from more_itertools import duplicates_everseen

from support import ROOT


def test_no_two_classes_have_one_name():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "solvers").rglob("*.py"))
    names = re.findall(r"^class (\w+)", source, re.MULTILINE)
    assert len(names) > 100
    assert list(duplicates_everseen(names)) == []
