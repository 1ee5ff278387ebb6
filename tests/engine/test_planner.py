"""Whether a job is counted or sampled, and by which method."""

import parametrize_from_file as pff
import pytest

from handrank import registry
from handrank.engine.abilities import runs_compiled
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import Job
from handrank.engine.planner import Budget, MethodError, method_class, plan_for, plans_for
from handrank.engine.run import simulate
from handrank.reading.library import read_one_spot
from support import equity_by

THREE_WAY = ["AsKs", "random", "random"]


def holdem_job(hands, board=""):
    holdem = registry.find("holdem")
    space = DealSpace(holdem, read_one_spot(holdem, hands, board))
    assert runs_compiled(space)  # With the lookup tables loaded, no job is left to Python.
    return Job(space)


@pff.parametrize(schema=pff.defaults(board="", effort="", budget=""))
def test_plan(hands, board, effort, budget, plan):
    job = holdem_job(hands.split(), board)
    made = plan_for(job, eval(f"Effort({effort})"), eval(f"Budget({budget})"))
    way = "count" if made.is_exact else f"sample {made.trials or 'to the margin'}"
    assert f"{way}, {made.method}" == plan


def test_jobs_that_share_the_time_are_sampled_only_if_they_are_long():
    jobs = [holdem_job(["AsKs", "QdQc"]), holdem_job([*THREE_WAY, "random"])]
    (short, _), (long, _) = plans_for(jobs, Effort())
    assert short.is_exact
    assert not long.is_exact
    assert long.trials == Effort().most_trials


def test_a_budget_sets_the_size_of_a_sample():
    budget = Budget(seconds_to_count=0, sample_size=lambda job: 1234)
    assert simulate(holdem_job(THREE_WAY), Effort(), budget).tally.deals == 1234


@pytest.mark.parametrize(
    ("method", "hands", "class_name"),
    [
        ("plain", ["AsKs", "QdQc"], "Plain"),
        ("each deal", ["AsKs", "QdQc"], "EachDeal"),
        ("by runouts", ["AsKs", "QdQc"], "ByRunouts"),
        ("by class", ["AsKs", "QdQc"], "BoardCounter"),
        ("sweep", ["AsKs", "QdQc"], "Sweeper"),
        ("by ranks", ["???????"], "ByRanks"),
    ],
)
def test_the_method_asked_for_is_the_one_used(method, hands, class_name):
    plan = plan_for(holdem_job(hands), Effort(exact=True, method=method))
    assert method_class(plan.method).__name__ == class_name


@pytest.mark.parametrize(
    ("method", "ruleset", "options"),
    [
        ("by class", "razz", {}),
        ("by runouts", "razz", {}),
        ("sweep", "holdem", {}),
        ("by census", "holdem", {}),
        ("by class", "holdem", {"trials": 9}),
    ],
)
def test_a_method_that_cannot_do_the_job_is_an_error(method, ruleset, options):
    with pytest.raises(MethodError):
        equity_by(method, ruleset, ["AsKs", "QdQc", "2c2d"], **options)
