"""Runs the examples in the README, the docs and the puzzles, and follows their links.

Each page is run by itself, in a copy of the samples. Its fenced blocks mean:

- `console`: commands after `$ `, each with its output, in which `...` is any text. A command must
  have status 0, unless it ends with a comment such as `# status 1`.
- `pycon`: a Python session, for doctest.
- any language, with `title="NAME"`: a file that the reader is to save.
- any language, with `from="PATH"`: the text of one of the project's files.
"""

import doctest
import io
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from handrank.__main__ import main
from support import ROOT, posix_only, shell

PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("puzzles/*.md")),
]
SLOW_PAGES = {
    "docs/guides/casino.md",
    "docs/guides/homework.md",
    "docs/guides/own-game.md",
    "docs/guides/pushfold.md",
    "docs/guides/puzzle.md",
    "docs/guides/study.md",
    "docs/reference/casino.md",
    "docs/reference/checking.md",
    "docs/reference/pushfold.md",
    "docs/reference/study.md",
}
SIMPLE = re.compile(
    r"(?:(?P<before>(?:echo|printf) '[^']*') \| )?(?P<solve>solve(?:'[^']*'|[^'|$<>;*])+?)"
    r"(?P<notes> 2>&1| 2>/dev/null)?(?: \| (?P<after>.*))?"
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, opening):
    """Returns the fenced blocks whose first line matches `opening`, with any group in that."""
    fence = f"^```{opening}\n((?s:.*?))^```"
    return re.findall(fence, page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(opening):
    return [
        pytest.param(page, id=name_of(page), marks=marks_of(page))
        for page in PAGES
        if blocks(page, opening)
    ]


def marks_of(page):
    return [pytest.mark.slow] if name_of(page) in SLOW_PAGES else []


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the samples, less the files that users put there, as the current folder."""
    for folder in "inputs", "puzzles":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("mine"))
    (tmp_path / "inputs" / "day7.txt").write_text("Q7Q72 140\n9J9A9 35\n")
    monkeypatch.chdir(tmp_path)


def save_files_of(page):
    for name, text in blocks(page, r'\w+ title="(.*)"'):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@posix_only
@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, monkeypatch):
    save_files_of(page)
    transcript = "".join(blocks(page, "console"))
    for example in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        command, _, status = line.partition("# status ")
        found, printed = run(command.strip(), monkeypatch)
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{line}\n{printed}"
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
@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python(page):
    save_files_of(page)
    transcript = "".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(transcript, {}, "example", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", pages_with(r'\w+ from=".*"'))
def test_a_quoted_file_is_as_shown(page):
    for path, text in blocks(page, r'\w+ from="(.*)"'):
        assert (ROOT / path).read_text(encoding="utf-8") == text


def anchors_of(page):
    """Returns the link names that GitHub gives to a page's headings."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert anchor in anchors_of(target), path


def test_the_source_names_only_pages_that_exist():
    sources = [*ROOT.glob("solvers/**/*.py"), *ROOT.glob("solvers/**/*.txt")]
    text = "".join(source.read_text(encoding="utf-8") for source in sources)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named
    assert named <= set(map(name_of, PAGES))


@pytest.mark.slow
@pytest.mark.usefixtures("checkout")
def test_each_picture_is_small_and_comes_from_a_command_that_works(monkeypatch):
    folder = ROOT / "docs" / "pictures"
    script = runpy.run_path(str(folder / "make.py"))
    pictures = script["PICTURES"]
    assert {path.stem for path in folder.glob("*.png")} == {*pictures, script["WEB_PICTURE"]}
    assert max(path.stat().st_size for path in folder.glob("*.png")) < 100_000
    for picture in pictures.values():
        status, page = run(f"solve {picture.command} --format html", monkeypatch)
        assert (status, "</html>" in page) == (0, True)
