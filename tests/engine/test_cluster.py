import os
import signal
import socket
import sys

import pytest
from distributed import LocalCluster

from handrank import registry
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import Job
from handrank.engine.run import simulate
from handrank.engine.workers import cluster
from handrank.feedback import Listener, listening
from handrank.reading.library import read_one_spot
from support import ROOT, posix_only

pytestmark = pytest.mark.slow
PLUGINS = ROOT / "puzzles" / "plugins"
LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
USES_HELPERS = """import handrank, {} as helpers
class Game(handrank.Draw):
    def tiebreak(self, shape): return helpers.first(shape.ranks)
"""


@pytest.fixture(scope="module")
def local():
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as started:
        yield started


@pytest.mark.parametrize(
    "job",
    [
        "holdem AsKs QQ+ random --trials 9000001 --seed 3 --explain",
        "holdem QQ+:0.3,AK 77+ --exact",
        "draw random random --trials 300 --seed 3",
        f"'{PLUGINS}/high_chicago.py' AsKs QQ+ --trials 900000 --seed 3",
        f"'{PLUGINS}/twenty_one_plus_three.py' 'As??' 'As??' --exact",
    ],
)
def test_a_cluster_gives_the_output_of_one_machine(solve, local, job):
    here, before = solve(f"{job} --format json").json, local.scheduler.n_tasks
    assert solve(f"{job} --format json --cluster {local.scheduler_address}").json == here
    assert local.scheduler.n_tasks > before


def test_a_cluster_counts_a_table_game(solve, local):
    job = "edge let-it-ride --pays flush=9 --format json"
    here, before = solve(job).json, local.scheduler.n_tasks
    there = solve(f"{job} --cluster {local.scheduler_address}").json
    assert (there["edge"], there["variance"]) == pytest.approx((here["edge"], here["variance"]))
    assert there["strategy"][0]["hands"] == pytest.approx(here["strategy"][0]["hands"])
    assert local.scheduler.n_tasks > before


@pytest.mark.parametrize("trials", [300, 400_000], ids=["plain", "compiled"])
def test_a_plugin_file_need_not_be_on_the_workers(solve, local, trials):
    solve("new my_game")
    job = f"my_game.py KsQs QQ+ random --trials {trials} --seed 1 --format json"
    assert solve(f"{job} --cluster {local.scheduler_address}").json == solve(job).json


def test_nor_need_an_installed_plugin(solve, local, install):
    install("far", "far", "class Game(Draw):\n def tiebreak(self, shape): return shape.ranks[:1]")
    job = "far random random --trials 300 --seed 1 --format json"
    assert solve(f"{job} --cluster {local.scheduler_address}").json == solve(job).json


def test_nor_need_a_module_beside_a_plugin(solve, local, tmp_path):
    (tmp_path / "helpers.py").write_text("def first(ranks): return ranks[:1]")
    (tmp_path / "game.py").write_text(USES_HELPERS.format("helpers"))
    job = "game.py random random --trials 300 --seed 1 --format json"
    assert solve(f"{job} --cluster {local.scheduler_address}").json == solve(job).json


def test_a_module_that_only_the_client_has_is_named(solve, local, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "only_here.py").write_text("def first(ranks): return ranks[:1]")
    (tmp_path / "game.py").write_text(USES_HELPERS.format("only_here"))
    run = solve(f"game.py random random --trials 300 --cluster {local.scheduler_address}")
    assert (run.status, run.out) == (2, "")
    assert "imports only_here, which a worker lacks" in run.err


@pytest.mark.parametrize("differs", ["Python", "handrank"])
@pytest.mark.parametrize("joins_later", [False, True])
def test_a_worker_of_another_version_is_refused(solve, local, monkeypatch, differs, joins_later):
    theirs = cluster.VERSIONS[differs]
    monkeypatch.setitem(cluster.VERSIONS, differs, "9.9")
    if joins_later:
        monkeypatch.setattr(cluster.Cluster, "check_workers", lambda self: None)
    run = solve(f"draw random random --trials 300 --cluster {local.scheduler_address}")
    assert (run.status, run.out) == (2, "")
    assert f"a worker has {differs} {theirs}; expected the client's {differs} 9.9" in run.err
    assert ("127.0.0.1" in run.err) != joins_later


@posix_only
def test_a_killed_worker_changes_nothing_and_few_chunks_are_in_flight(local):
    holdem, tasks = registry.find("holdem"), []
    job = Job(DealSpace(holdem, read_one_spot(holdem, ["AsKs", "QdQc"], "", "")))
    effort = Effort(trials=160_000_000, seed=1)
    expected = simulate(job, effort)

    class Killer(Listener):
        def progress(self, progress):
            tasks.append(len(local.scheduler.tasks))
            if len(tasks) == 3:
                os.kill(local.workers[0].pid, signal.SIGKILL)

    with cluster.cluster_connection(local.scheduler_address) as effort.cluster, listening(Killer()):
        assert simulate(job, effort) == expected
    assert len(tasks) > 30 > max(tasks)


def test_a_scheduler_that_does_not_answer(solve, monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        run = solve(f"holdem AsKs QdQc --cluster 127.0.0.1:{silent.getsockname()[1]}")
    assert (run.status, run.out) == (2, "")
    assert "no scheduler answers" in run.err


def test_a_scheduler_with_no_workers(solve, monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 1)
    with LocalCluster(n_workers=0, **LOOPBACK) as empty:
        run = solve(f"holdem AsKs QdQc --cluster {empty.scheduler_address}")
    assert run.status == 2
    assert "has no workers" in run.err


def test_a_missing_extra_names_its_install_command(solve, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = solve("holdem AsKs QdQc --cluster 127.0.0.1:1")
    assert run.status == 2
    assert "pip install '.[cluster]'" in run.err
