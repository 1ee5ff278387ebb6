"""`grade`: each program gets its own verdict, whatever the others do."""

import csv
import io
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import nestedtext
import pytest

import handrank
from support import ROOT, environment, posix_only

CLASS = nestedtext.load(Path(__file__).with_suffix(".nt"))
SOLVER = (ROOT / "tests" / "learners" / "camel_solver.py").read_text().split("if __name__")[0]


def handed_in(folder, cases):
    for name, case in cases.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(case["code"].replace("SOLVER", SOLVER) + "\n")
    return [folder / name for name in cases]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("group", ["quick", pytest.param("slow", marks=pytest.mark.slow)])
def test_a_class(tmp_path, group):
    cases = {name: it for name, it in CLASS[group].items() if shutil.which(it.get("needs", "sh"))}
    paths = handed_in(tmp_path / "class", cases)
    (tmp_path / "class" / "input.txt").write_text("AAAAA 7\n")
    before = contents(tmp_path / "class")
    grades = handrank.grade("camel", paths, seed=1, timeout=8, feedback=tmp_path / "reports")
    reports = {text.decode() for text in contents(tmp_path / "reports").values()}
    for grade, case in zip(grades.programs, cases.values(), strict=True):
        found = grade.problem or "passed", " ".join(map(str, grade.parts))
        assert found == (case["result"], case.get("parts", "")), grade.report
        assert case.get("says", "") in grade.report
        assert f"{grade.report}\n" in reports
    assert contents(tmp_path / "class") == before


def test_a_report_is_never_written_over(solve, tmp_path):
    (tmp_path / "in.txt.txt").write_text("mine")
    run = solve("grade camel in.txt --feedback .", "")
    assert (run.status, "never written over" in run.err) == (2, True)
    assert (tmp_path / "in.txt.txt").read_text() == "mine"


def test_a_runner_and_a_name_like_a_formula(solve, tmp_path):
    code = 'SOLVER\nprint(main(sys.stdin.read().splitlines(), 1, ""))'
    handed_in(tmp_path, {"=1+1": {"code": code}})
    run = solve(f"grade camel =1+1 --part 1 --format csv -- '{sys.executable}' -S")
    [row] = csv.DictReader(io.StringIO(run.out))
    assert (run.status, row["name"], row["parts"]) == (0, "'=1+1", "1")


@posix_only
@pytest.mark.slow
def test_ctrl_c_stops_every_program_and_leaves_nothing(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    code = {"code": f"echo $$ >> '{tmp_path}/started'; exec sleep 600"}
    paths = handed_in(tmp_path / "class", dict.fromkeys(["a.sh", "b.sh", "c.sh"], code))
    command = ["solve", "grade", "camel", *paths, "--timeout", "60", "--jobs", "2"]
    (started := tmp_path / "started").touch()
    with subprocess.Popen(command, env=environment(TMPDIR=str(scratch))) as process:
        while process.poll() is None and len(started.read_text().split()) < 2:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, list(scratch.iterdir())) == (130, [])
    assert [it for it in started.read_text().split() if Path("/proc", it).exists()] == []


@posix_only
@pytest.mark.slow
def test_sigterm_is_not_kept_waiting_by_a_search_for_mistakes(tmp_path):
    """The search is made endless, so the process ends only if the signal stops it."""
    script = """
import itertools, signal, sys, handrank
from handrank.tutoring.check import naming
def endless(game, members):
    signal.raise_signal(signal.SIGTERM)
    return itertools.repeat(tuple(members[:2]))
naming.mistake_pairs = endless
handrank.grade("camel", ["bo.py"], part=1, runner=[sys.executable])
"""
    (tmp_path / "bo.py").write_text("import sys; print(len(sys.stdin.read()))")
    (scratch := tmp_path / "scratch").mkdir()
    options = {"cwd": tmp_path, "env": environment(TMPDIR=str(scratch)), "timeout": 120}
    process = subprocess.run([sys.executable, "-c", script], **options)
    assert (process.returncode, list(scratch.iterdir())) == (-signal.SIGTERM, [])
