"""Each known mistake, against a learner's program that was written with that bug."""

import pytest

from handrank import Hand, check, registry
from handrank.rules.hand import strength_of
from handrank.tutoring.inputs.coverage import bids_coverage
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.readings import in_solvers_order
from handrank.tutoring.mistakes.searching import mistake_pairs
from handrank.tutoring.mistakes.solver import Solver, mistakes_of
from handrank.tutoring.running import program
from handrank.tutoring.tasks.bids_task import BidsTask
from handrank.tutoring.tasks.matchups_task import MatchupsTask
from learners import camel_solver, poker_judge
from support import EVERY_GAME, name_of, single_mistakes


def bugs_of(name):
    return list(dict.fromkeys(mistake.name for mistake in mistakes_of(registry.find(name))))


CAMEL_BUGS = [(1, bug) for bug in bugs_of("camel")]
CAMEL_BUGS += [(2, bug) for bug in bugs_of("camel-jokers") if "joker" in bug]
# The learner looks for runs of ranks, so it can't make this one. `test_programs.nt` has it.
POKER_BUGS = [bug for bug in bugs_of("holdem") if bug != "span-straight"]


@pytest.fixture
def checked(monkeypatch):
    """Checks a function as if it were a program."""

    def run(name, main, *options):
        def ran(tested, data):
            return program.RunResult(0, main(data.decode().splitlines(), *options), "")

        monkeypatch.setattr(program, "run", ran)
        return check(name, ["any"], seed=1)

    return run


@pytest.mark.parametrize("ruleset", list(filter(mistakes_of, EVERY_GAME)), ids=name_of)
def test_with_no_mistake_the_model_solver_is_right(ruleset):
    dealer = HandDealer(ruleset, 1)
    for cards in (dealer.hand() for _ in range(40)):
        hand = Hand(ruleset, in_solvers_order(ruleset, cards))
        assert Solver(ruleset).judge(cards)[:2] == (strength_of(hand), hand.best)


@pytest.mark.slow
def test_right_programs_pass_in_few_runs(checked):
    results = [checked("camel", camel_solver.main, 1, ""), checked("holdem", poker_judge.main, "")]
    results.append(checked("camel-jokers", camel_solver.main, 2, ""))
    assert [(each.passed, each.runs <= 12) for each in results] == [(True, True)] * 3


@pytest.mark.parametrize(("part", "bug"), CAMEL_BUGS)
@pytest.mark.slow
def test_check_shrinks_and_names_each_camel_bug(checked, part, bug):
    result = checked(["camel", "camel-jokers"][part - 1], camel_solver.main, part, bug)
    assert len(result.input) <= 2
    assert bug in result.mistakes


@pytest.mark.parametrize("bug", POKER_BUGS)
@pytest.mark.slow
def test_check_shrinks_and_names_each_poker_bug(checked, bug):
    result = checked("holdem", poker_judge.main, bug)
    assert len(result.input) == 1
    assert bug in result.mistakes


@pytest.mark.parametrize(("part", "bug"), CAMEL_BUGS)
@pytest.mark.slow
def test_diagnose_names_each_camel_bug_from_its_total(solve, part, bug):
    exercise = BidsTask(registry.find("camel-jokers"))
    lines = list(map(exercise.line, bids_coverage(exercise.game, []).added))
    got = camel_solver.main(lines, part, bug).split()[-1]
    report = solve(f"diagnose camel in.txt --got {got} --format json", "\n".join(lines)).json
    [proof] = [m["proof"] for m in report["mistakes"] if (m["name"], m["part"]) == (bug, part)]
    assert len(proof) <= 2
    assert camel_solver.main(proof, part, bug) != camel_solver.main(proof, part, "")


@pytest.mark.slow
def test_a_completed_file_of_matchups_catches_every_poker_bug(solve):
    first = "0c 0s 8s 7d 6d 6s 2c; Js 0s 8s 7d 6s 3c 4c"
    lines = [first, *solve("audit holdem in.txt --complete", first).out.splitlines()]
    report = solve("audit holdem in.txt --format json", "\n".join(lines)).json
    assert (set(report["caught"]) > set(bugs_of("holdem")), "T" in "".join(lines)) == (True, False)
    right = poker_judge.main(lines, "")
    assert [bug for bug in POKER_BUGS if poker_judge.main(lines, bug) == right] == []


def test_a_completed_file_of_bids_catches_every_camel_bug(solve):
    lines = [
        "Q7Q72 140",
        *solve("audit camel-jokers in.txt --complete", "Q7Q72 140").out.splitlines(),
    ]
    report = solve("audit camel-jokers in.txt --format json", "\n".join(lines)).json
    assert set(report["caught"]) > set(bugs_of("camel-jokers"))
    right = camel_solver.main(lines, 2, "")
    assert [
        bug for bug in bugs_of("camel-jokers") if camel_solver.main(lines, 2, bug) == right
    ] == []


def test_a_game_keeps_only_the_mistakes_that_apply():
    assert "no-wheel" in set(bugs_of("threecard")) - set(bugs_of("threecard-lab"))
    assert "two-pair-kicker" in set(bugs_of("shortdeck")) - set(bugs_of("draw"))


@pytest.mark.parametrize("name", ["camel-jokers", pytest.param("holdem", marks=pytest.mark.slow)])
def test_the_search_in_arrays_gives_each_model_solvers_answer(name):
    game = registry.find(name)
    dealer = HandDealer(game, 2)
    if game.deck.endless:
        task, items = BidsTask(game), dealer.bids([dealer.hand() for _ in range(25)])
    else:
        task, items = MatchupsTask(game), [dealer.matchup() for _ in range(25)]
    answers = task.model_totals(items)
    for mistakes in single_mistakes(game)[:150] + mistake_pairs(game, []):
        for solver, found in answers(mistakes):
            if game.deck.endless:
                assert found == solver.total(items)
            else:
                assert found == sum(solver.winners(hands) == (0,) for hands in items)
