"""`check` and `diagnose`, on programs in the styles that people use."""

import contextlib
import io
import json
import shlex
import sys
import warnings
from pathlib import Path
from random import Random

import nestedtext
import parametrize_from_file as pff
import pytest

import handrank
from handrank import registry
from handrank.tutoring.diagnosis import MOST_CHANCE, chance_of_lucky_fit
from handrank.tutoring.running import program
from handrank.tutoring.tasks.users_file import read_users_file
from support import ROOT, single_mistakes

CASES = nestedtext.load(Path(__file__).with_suffix(".nt"))
RIGHT = {case["id"]: case for case in CASES["right"]}
QUICK = {"both-parts", "beside-itself", "euler", "a jumbled order", "a flush's fifth card"}
PYTHON = shlex.quote(sys.executable)


def some_quick(cases):
    return [
        pytest.param(case, id=case["id"], marks=[] if case["id"] in QUICK else pytest.mark.slow)
        for case in cases
    ]


def edited(case):
    code = RIGHT[case["program"]]["code"]
    assert code.count(case["old"]) == 1
    return code.replace(case["old"], case["new"])


@pytest.fixture
def run_here(monkeypatch, tmp_path):
    """Runs code as a program, but in this process, which is quicker."""

    def run(code, data):
        (path := tmp_path / "given.txt").write_bytes(data)
        with monkeypatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as out:
            patch.setattr(sys, "stdin", io.StringIO(path.read_text()))
            patch.setattr(sys, "argv", ["mine.py", str(path)])
            exec(code, {"open": lambda name: io.StringIO(Path(name).read_text())})
        return program.RunResult(0, out.getvalue(), "", has_read_stdin=True)

    return run


@pytest.mark.slow
@pytest.mark.parametrize("case", some_quick(CASES["right"]))
def test_a_right_program_passes_and_no_file_changes(solve, tmp_path, monkeypatch, case):
    files = {"code/mine.py": case["code"], "code/in.txt": "AAAAA 7", "data/day07.txt": "KKKKK 5"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    monkeypatch.chdir(tmp_path / "code")
    command = case["command"].replace("python", PYTHON)
    report = solve(f"check {case['ruleset']} {case['options']} --format json -- {command}").json
    assert (report["passed"], report["runs"] <= 12) == (True, True)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


@pytest.mark.slow
@pytest.mark.parametrize("case", some_quick(CASES["wrong"]))
def test_a_wrong_program_is_explained(monkeypatch, run_here, case):
    monkeypatch.setattr(program, "run", lambda tested, data: run_here(edited(case), data))
    result = handrank.check(RIGHT[case["program"]]["ruleset"], ["any"], seed=1)
    assert (result.problem, len(result.input) <= 2, result.runs <= 150) == (
        "wrong answer",
        True,
        True,
    )
    assert case["named"] in result.mistakes if "named" in case else not result.mistakes
    assert case.get("believes", "") in " ".join(result.beliefs)


@pytest.mark.parametrize(
    "case",
    some_quick(
        it
        for it in CASES["wrong"]
        if "named" in it
        and it["program"] in ("counter", "comparator", "if-chain")
        and it["id"] != "a jumbled order"
    ),
)
@pytest.mark.filterwarnings("ignore::handrank.InputWarning")
def test_a_wrong_total_is_named_and_its_proof_tells(run_here, case):
    def total(lines):
        return int(
            max(
                run_here(edited(case), "\n".join(lines).encode())
                .stdout.replace(",", "")
                .splitlines(),
                key=lambda line: "otal" in line or line.isdigit(),
            ).split()[-1]
        )

    lines = (ROOT / "inputs" / "day7.txt").read_text().splitlines()
    found = handrank.diagnose("camel", lines, total(lines), part=1).mistakes
    [mistake, *_] = (each for each in found if each.name == case["named"])
    assert mistake.with_ == tuple(case.get("with", "").split())
    assert mistake.gives != mistake.instead_of
    assert total(mistake.proof) == mistake.gives


@pytest.mark.slow
@pff.parametrize
def test_a_program_that_cannot_be_judged(solve, tmp_path, ruleset, code, problem, says):
    (tmp_path / "mine.py").write_text(code)
    command = f"check {ruleset} {{}} -- {PYTHON} mine.py"
    report = json.loads(solve(command.format("--format json"), "AAAAA 7").out)
    assert (report["passed"], report["problem"], report["mistakes"]) == (False, problem, [])
    assert says in f"{report['advice']} {report['stdout']}"


@pytest.mark.slow
@pytest.mark.parametrize("width", [300, 30_000, 3_000_000])
def test_few_random_totals_get_a_name_without_a_warning(width):
    """A pair is in doubt whenever one mistake would be, so single mistakes are the test."""
    game, path = registry.find("camel"), ROOT / "inputs" / "day7.txt"
    (_, task, items, _), random = read_users_file(game, path), Random(width)
    answers, right = task.model_totals(items), task.total(items)
    totals = {total for each in single_mistakes(game) for _, total in answers(each)}
    near = {total for total in totals if 0 < abs(total - right) <= width}
    trusted = [
        total for total in near if chance_of_lucky_fit(totals, [right], total) <= MOST_CHANCE
    ]
    assert len(trusted) / (2 * width) <= 0.005
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        total = min(totals - {right}, key=lambda each: (abs(each - right), random.random()))
        result = handrank.diagnose("camel", path, total, part=1)
    assert (
        bool(result.warning)
        == bool(caught)
        == (chance_of_lucky_fit(totals, [right], total) > MOST_CHANCE)
    )


def test_on_a_tiny_file_a_name_comes_with_a_warning_and_a_way_to_tell(solve):
    run = solve("diagnose camel in.txt --part 1 --got 8", "QQ234 2\nKK234 4")
    assert (run.status, "could be chance" in run.err) == (0, True)
    assert "This mistake gives 8, and not 10." in run.out


@pytest.mark.parametrize(
    "ruleset",
    [
        "camel-jokers",
        "threecard",
        *(
            pytest.param(each, marks=pytest.mark.slow)
            for each in ("draw", "holdem", "deuces-wild", "razz", "omaha", "badugi", "stud-hilo")
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::handrank.InputWarning")
def test_audit_finds_the_gaps_and_completes_them(ruleset):
    game = registry.find(ruleset)
    dealt = handrank.deal(game, players=2, seed=1)
    hands = [" ".join(hand.cards) for hand in dealt.hands] + [
        f"board: {' '.join(dealt.board or '')}"
    ] * bool(dealt.board)
    first = "Q7Q72 140" if game.deck.endless else "; ".join(hands)
    audit = handrank.audit(game, [first], complete=True)
    assert len(audit.gaps) > 10
    done = handrank.audit(game, [first, *audit.lines])
    assert (done.gaps, done.missed) == ((), ())


def test_the_comparisons_of_draw_and_of_jokers():
    gaps = handrank.audit("draw", "2c 3c 4c 5c 7d; 2d 3d 4d 5d 7c").gaps
    assert {"flush against straight", "the rank K against Q"} < set(gaps)
    assert len([gap for gap in gaps if gap.endswith("tiebreak in flush")]) == 5
    assert len(gaps) == 8 + 12 + (5 + 4 + 3 + 3 + 1 + 5 + 2 + 2 + 1)
    gaps = handrank.audit("camel-jokers", "23456 1").gaps
    assert len([gap for gap in gaps if "wild card" in gap]) == 12
