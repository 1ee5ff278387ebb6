"""What only a whole process shows."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from support import environment, posix_only, shell

pytestmark = posix_only


def imported(command):
    run = shell(command, PYTHONPROFILEIMPORTTIME="1")
    assert run.returncode == 0
    return {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("solve --help", {"typer"}),
        ("echo Q7Q72 140 | solve camel", set()),
        ("solve holdem QQ+ AsKs --board JsTs4d2c --format json", {"numpy"}),
        ("solve holdem AsKs QdQc --board=JsTs4d --format=html", set()),
        ("solve holdem AsKs QdQc", {"numpy", "llvmlite"}),
    ],
)
def test_a_job_loads_only_the_large_libraries_that_it_needs(command, needed):
    assert imported(command) & {"typer", "rich", "numpy", "llvmlite", "numba"} == needed


def test_a_small_sample_is_the_same_in_a_new_process_as_in_a_warm_one(solve):
    job = "holdem AsKs random --trials 1000 --seed 4"
    solve("holdem AsKs QdQc")
    assert shell(f"solve {job}").stdout == solve(job).out


def test_a_closed_pipe_is_silent():
    run = shell(
        "yes 'AAAAA vs KKKKK' | head -9999 | solve camel - | head -1; exit ${PIPESTATUS[2]}"
    )
    assert (run.returncode, run.stderr) == (141, "")


@pytest.mark.parametrize("redirect", ["2>&-", "2</dev/null"])
@pytest.mark.parametrize(("bid", "status", "out"), [("140", 0, "140\n"), ("x", 2, "")])
def test_a_failing_standard_error_costs_only_the_notes(redirect, bid, status, out):
    run = shell(f"printf 'Day 7\nQ7Q72 {bid}' | solve camel --part 1 {redirect}")
    assert (run.returncode, run.stdout) == (status, out)


def test_redirected_output_is_utf_8():
    run = shell("printf 'Día 7\nŁucja: Q7Q72' | solve camel", PYTHONIOENCODING="cp1252")
    assert "Łucja" in run.stdout
    assert "Día" in run.stderr


@pytest.mark.parametrize("module", ["handrank.errors", "numpy", "llvmlite"])
def test_ctrl_c_during_an_import_is_silent(tmp_path, module):
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "def hook(event, details):\n"
        f"    if event == 'import' and details[0] == {module!r}:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(hook)\n"
    )
    run = shell("solve holdem AsKs QdQc", PYTHONPATH=str(tmp_path), HANDRANK_CACHE=str(tmp_path))
    assert (run.returncode, run.stdout, run.stderr) == (130, "", "")


def test_an_endless_line_is_refused():
    run = shell("yes | tr -d '\\n' | solve draw")
    assert run.returncode == 2
    assert "the line is too long" in run.stderr


def test_the_shell_completes_a_ruleset():
    run = shell("solve", _SOLVE_COMPLETE="complete_bash", COMP_WORDS="solve hol", COMP_CWORD="1")
    assert run.stdout.split() == ["holdem"]


def interrupted(arguments):
    """Runs a job with its notes on a terminal, and presses Ctrl-C once its progress shows."""
    terminal, notes = os.openpty()
    command, env = ["solve", "holdem", *arguments.split()], environment(TERM="xterm")
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=notes) as process:
        os.close(notes)
        try:
            shown = b""
            while not re.search(b"\xc2\xb1|counting", shown):
                shown += os.read(terminal, 10_000)
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(terminal)
    return process.returncode, out


@pytest.mark.slow
def test_ctrl_c_prints_the_sample_so_far():
    status, out = interrupted("AsKs QdQc --trials 1000000000000 --seed 1 --format json")
    report = json.loads(out)
    assert (status, report["exact"]) == (130, False)
    assert 0 < report["deals"] < 10**12
    assert report["hands"][0]["equity"] == pytest.approx(0.4621, abs=0.005)


@pytest.mark.slow
def test_ctrl_c_prints_no_part_of_an_exact_count():
    assert interrupted("22+ random random --exact") == (130, b"")


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize("command", ["--help", "holdem --help", "odds --help"])
def test_help_that_cannot_be_written(command):
    run = shell(f"solve {command} > /dev/full")
    assert (run.returncode, run.stderr.count("\n"), "No space left" in run.stderr) == (2, 1, True)
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as closed:
        options = {"stdout": closed, "stderr": subprocess.PIPE, "env": environment()}
        run = subprocess.run(["solve", *command.split()], **options)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="it uses prctl")
def test_memory_that_may_not_be_made_executable():
    forbid = "import ctypes, os, sys; ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) and sys.exit(77)"
    run = shell(f"""python -c '{forbid}; os.execlp("solve", "solve", "holdem", "AsKs", "QdQc")'""")
    if run.returncode == 77:
        pytest.skip("it needs Linux 6.3")
    assert (run.returncode, run.stdout, "made executable" in run.stderr) == (2, "", True)


FORKS = """
import os, signal, threading, time
import handrank
def job():
    return handrank.equity("holdem", ["AsKs", "QQ+", "random"], trials=300_000, jobs=1).deals
thread, children = threading.Thread(target=job), []
thread.start()
while thread.is_alive() and len(children) < 8:
    time.sleep(0.02)
    if not (child := os.fork()):
        signal.alarm(100)
        os._exit(job() != 300_000)
    children.append(child)
print(len(children) > 1, any(os.waitpid(child, 0)[1] for child in children))
"""


@pytest.mark.slow
def test_a_fork_while_another_thread_imports_and_compiles(tmp_path):
    (tmp_path / "forks.py").write_text(FORKS)
    run = shell("python forks.py", cwd=tmp_path, HANDRANK_CACHE=str(tmp_path))
    assert run.stdout == "True False\n", run.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("generate threecard --for roster.txt --into out", "Ann.txt"),
        ("new my_game", "my_game.py"),
    ],
)
def test_a_full_disk_leaves_no_cut_file(tmp_path, command, file):
    (tmp_path / "roster.txt").write_text("Ann\nBo\n")
    run = shell(f"ulimit -f 0; solve {command}", cwd=tmp_path)
    assert (run.returncode, file in run.stderr, "too large" in run.stderr) == (2, True, True)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["roster.txt"]


@pytest.mark.slow
def test_a_full_disk_leaves_no_cut_report(tmp_path):
    program = tmp_path / "ann.txt"
    program.write_text("Ann\n")
    # A few bytes are allowed, since Python writes some to find a temporary folder.
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))"
    script = f"{limit}; from handrank.__main__ import main; main()"
    command = [sys.executable, "-Bc", script, "grade", "threecard", program, "--feedback", "out"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (run.returncode, "ann.txt.txt" in run.stderr, "too large" in run.stderr) == (
        2,
        True,
        True,
    )
    assert list(tmp_path.rglob("*.*")) == [program]
