"""One name means one thing. The contracts in `pyproject.toml` check the imports."""

import re

import pytest
from more_itertools import duplicates_everseen

from support import ROOT

FILES = [path for path in (ROOT / "solvers").rglob("*.py") if path.name != "__init__.py"]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in FILES)


@pytest.mark.parametrize(
    "names",
    [[path.name for path in FILES], re.findall(r"^class (\w+)", SOURCE, re.MULTILINE)],
    ids=["files", "classes"],
)
def test_no_name_is_used_twice(names):
    assert len(names) > 100
    assert list(duplicates_everseen(names)) == []
