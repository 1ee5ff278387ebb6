"""Runs the examples in the README, the docs and the puzzles. In an output, `...` is any text.

A command must have status 0, unless it ends with a comment such as `# status 1`.
"""

import doctest
import io
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from handrank.__main__ import main
from support import ROOT, posix_only, shell

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("puzzles/*.md"))]
FILES = re.compile(r'^```python title="(.*?)"\n(.*?)^```', re.MULTILINE | re.DOTALL)
SIMPLE = re.compile(
    r"(?:(?P<before>(?:echo|printf) '[^']*') \| )?(?P<solve>solve(?:'[^']*'|[^'|$<>;*])+?)"
    r"(?P<notes> 2>&1| 2>/dev/null)?(?: \| (?P<after>.*))?"
)
MARKS = {"mistakes.md": pytest.mark.slow, "study.md": pytest.mark.slow}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(language):
    fence = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page: fence.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [
        pytest.param("".join(each), id=page.name, marks=MARKS.get(page.name, ()))
        for page, each in found.items()
        if each
    ]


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
def test_commands(transcript, monkeypatch):
    for example in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        command, _, status = line.partition("# status ")
        found, printed = run(command.strip(), monkeypatch)
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed
        assert found == int(status or 0), line


def run(command, monkeypatch):
    """Returns its status and all that it prints. `solve` runs in this process if it can."""
    if not (parts := SIMPLE.fullmatch(command)):
        ran = shell(f"exec 2>&1; set -o pipefail; {command}")
        return ran.returncode, ran.stdout
    Path("piped").write_text(shell(parts["before"]).stdout if parts["before"] else "")
    out, err = io.StringIO(), io.StringIO()
    shown = out if parts["notes"] == " 2>&1" or not (parts["after"] or parts["notes"]) else err
    with (
        open("piped") as piped,
        monkeypatch.context() as patch,
        redirect_stdout(out),
        redirect_stderr(shown),
    ):
        patch.setattr(sys, "argv", shlex.split(parts["solve"]))
        patch.setattr(sys, "stdin", piped)
        with pytest.raises(SystemExit) as stop:
            main()
    printed = out.getvalue()
    if parts["after"]:
        printed = subprocess.check_output(parts["after"], shell=True, input=printed, text=True)
    return stop.value.code, ("" if parts["notes"] else err.getvalue()) + printed


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("transcript", blocks("pycon"))
def test_python(transcript):
    examples = doctest.DocTestParser().get_doctest(transcript, {}, "example", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("small_joker.py 'Jk Kh Kd 9c 4s'", "two pair, kings and nines"),
        ("greek.py As2c 7d7c --board 'Ks Qs Js Ts 3d'", "high card, ace"),
        ("nines.py KcKd As2c --board 'Ks 9d 6h 4c Qs'", "50%"),
        ("audit picky.py inputs/draw.txt", "no-broadway: It misses"),
    ],
)
def test_the_plugins_that_the_pages_only_show(solve, command, says):
    assert says in solve(command).out
