"""`grade` finds a program's other files and its input, and gives it nothing that isn't its own."""

import shutil
import sys
import sysconfig
from pathlib import Path

import parametrize_from_file as pff
import pytest

import handrank
from handrank.tutoring.classroom.exports import Author
from handrank.tutoring.classroom.handins import Handin
from handrank.tutoring.classroom.submissions import RunSettings, Submission
from handrank.tutoring.running import program
from handrank.tutoring.running.stopping import StopSignals
from support import posix_only

pytestmark = posix_only
SOLVER = """
def key(line):
    return sum(map(line[:5].count, line[:5])), list(map("23456789TJQKA".index, line[:5]))
print(sum(rank * int(line[6:]) for rank, line in enumerate(sorted(open({}), key=key), 1)))
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")


def printed_by(tmp_path, name, others=(), runner=()):
    """Builds a file of the folder `class`, and returns what one run prints."""
    (tmp_path / "scratch").mkdir()
    path, *others = (tmp_path / "class" / name for name in (name, *others))
    try:
        handin = Handin(name, Author(name), path)
        settings = RunSettings(runner, timeout=60)
        submission = Submission(
            handin, [path, *others], settings, tmp_path / "scratch", StopSignals()
        )
    except handrank.InputError as error:
        return f"refused: {error}"
    ran = program.run(submission.first_way, b"")
    return ran.stdout + ran.stderr


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(others="", prints="7\n"))
def test_a_program_is_built_from_its_own_files(tmp_path, needs, files, others, prints):
    if not shutil.which(needs):
        pytest.skip(f"it needs {needs}")
    write(tmp_path / "class", files)
    printed = printed_by(tmp_path, next(iter(files)), others.split())
    assert printed == prints or (prints == "refused" and printed.startswith(prints)), printed


@pytest.mark.parametrize(
    ("handout", "expression", "is_beside"),
    [
        ("Conor O'Neil.txt", r"'Conor O\'Neil.txt'", False),
        pytest.param("Ann Lee.txt", '"Ann Lee.txt"', True, marks=pytest.mark.slow),
        pytest.param("Log.txt", '"Log.txt"', True, marks=pytest.mark.slow),
        pytest.param("Lee, Zoë (2).txt", '"Lee, Zoë (2).txt"', True, marks=pytest.mark.slow),
        pytest.param("Ann Lee.txt", '"Ann" + " Lee" + ".txt"', True, marks=pytest.mark.slow),
        pytest.param("Ann Lee.txt", '"Ann Lee" + ".txt"', False, marks=pytest.mark.slow),
    ],
)
def test_a_program_may_open_a_handout_of_any_name(tmp_path, handout, expression, is_beside):
    write(tmp_path / "ann", {"day7.py": SOLVER.format(expression)})
    if is_beside:
        write(tmp_path / "ann", {handout: "AAAAA 7"})
    grades = handrank.grade(
        "camel", [tmp_path / "ann" / "day7.py"], part=1, runner=[sys.executable]
    )
    assert grades.programs[0].passed, grades.programs[0].report


@pytest.mark.parametrize("others", [[], ["cy.py"]], ids=["alone", "in a class"])
def test_a_program_gets_no_answers(tmp_path, others):
    code = """import glob
key = solution = "key.csv", "old/"
print(*(name for name in glob.glob("**/*.*", recursive=True) if open(name).read() != ""))"""
    files = {"bo.py": code, "cy.py": "", "key.csv": "", "solution.py": ""}
    files |= {"old/bo.py.txt": "bo.py\n\nPassed part 1.", "old/2026.txt": "name,file,part1"}
    write(tmp_path / "class", files)
    seen = set(printed_by(tmp_path, "bo.py", others, [sys.executable]).split())
    assert seen == ({"bo.py"} if others else {"bo.py", "cy.py", "solution.py"})


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home" / ".config"))
    return tmp_path / "home"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("input_name", [None, "in.txt"])
def test_a_program_has_a_home_of_its_own_with_the_users_tools(home, monkeypatch, input_name):
    kept = dict.fromkeys(["out.txt", ".config/out", ".cache/out", ".local/share/out"], "mine")
    tools = {".pyenv/version": "3", ".tool/lib/version": "4", ".tool-versions": "5"}
    write(home, kept | tools)
    monkeypatch.setenv("PATH", str(home / ".tool" / "bin"), prepend=":")
    (home.parent / "work").mkdir()
    monkeypatch.chdir(home.parent / "work")
    before = contents(home)
    script = f"cd; cat {' '.join(tools)}; tee {' '.join(kept)} .tool-versions"
    script += ' "${XDG_CONFIG_HOME:-.config}/out"'
    with program.prepared_program(["sh", "-c", script], 60, input_name) as tested:
        ran = program.run(tested, b"lost")
    assert (ran.status, ran.stdout, ran.stderr) == (0, "3\n4\n5\nlost", "")
    assert contents(home) == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep them elsewhere")
def test_packages_that_were_installed_for_the_user_are_found(home, monkeypatch):
    monkeypatch.delenv("PYTHONUSERBASE", raising=False)
    monkeypatch.delenv("PYTHONNOUSERSITE", raising=False)
    packages = sysconfig.get_path("purelib", "posix_user", {"userbase": home / ".local"})
    write(Path(packages), {"cards_of_mine.py": "print(7)"})
    with program.prepared_program(
        [sys._base_executable, "-c", "import cards_of_mine"], 60, None
    ) as tested:
        assert program.run(tested, b"").stdout == "7\n"
