"""What only a whole process shows."""

import signal
import subprocess
import time

import pytest

from support import environment, shell


def imported(command):
    run = shell(command, PYTHONPROFILEIMPORTTIME="1")
    assert run.returncode == 0
    return {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


@pytest.mark.parametrize(
    "command",
    [
        "solve --help",
        "echo Q7Q72 140 | solve camel",
        "solve holdem 'As Ks ?0 ?1 ?2 ?3 ?4' 'Qd Qc ?0 ?1 ?2 ?3 ?4' --trials 10000",
        "solve holdem AsKs QdQc --board JsTs4d",
    ],
)
def test_a_small_job_loads_neither_numba_nor_numpy(command):
    modules = imported(command)
    assert "typer" in modules
    assert not modules & {"numba", "numpy"}


def test_a_closed_pipe_is_silent():
    run = shell(
        "yes 'AAAAA vs KKKKK' | head -9999 | solve camel - | head -1; exit ${PIPESTATUS[2]}"
    )
    assert (run.returncode, run.stderr) == (141, "")


def test_an_endless_line_is_refused():
    run = shell("yes | tr -d '\\n' | solve draw")
    assert run.returncode == 2
    assert "the line is too long" in run.stderr


def test_the_shell_completes_a_ruleset():
    run = shell("solve", _SOLVE_COMPLETE="complete_bash", COMP_WORDS="solve hol", COMP_CWORD="1")
    assert run.stdout.split() == ["holdem"]


def test_ctrl_c_ends_a_long_job():
    command = ["solve", "holdem", "AsKs", "--trials", "1000000000000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        assert "a lone seat" in process.stderr.readline()
        time.sleep(3)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in err
