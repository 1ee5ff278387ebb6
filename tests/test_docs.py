"""Runs the examples in the README, the docs and the puzzles. In an output, `...` is any text."""

import doctest
import re
import shutil

import pytest

from handrank import registry
from support import ROOT, posix_only, shell

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("puzzles/*.md"))]
FILES = re.compile(r'^```python title="(.*?)"\n(.*?)^```', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(language):
    fence = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page: fence.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param("".join(each), id=page.name) for page, each in found.items() if each]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the samples, less the files that users put there; and the pages' own files."""
    for folder in "inputs", "puzzles":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("mine"))
    (tmp_path / "inputs" / "day7.txt").write_text("Q7Q72 140\n9J9A9 35\n")
    for name, code in FILES.findall("".join(page.read_text(encoding="utf-8") for page in PAGES)):
        (tmp_path / name).write_text(code)
    monkeypatch.chdir(tmp_path)


@posix_only
@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("transcript", blocks("console"))
def test_commands(transcript):
    for example in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        printed = shell(f"exec 2>&1; {command}").stdout
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("transcript", blocks("pycon"))
def test_python(transcript):
    examples = doctest.DocTestParser().get_doctest(transcript, {}, "example", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (failed, tried > 0) == (0, True)


def test_every_mistake_is_listed():
    page = (ROOT / "docs" / "mistakes.md").read_text(encoding="utf-8")
    known = {each for name in registry.names() for each in registry.find(name).mistakes}
    assert set(re.findall(r"^\| `([a-z-]+)` \| (It.*) \|$", page, re.MULTILINE)) == {
        m[:2] for m in known
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
