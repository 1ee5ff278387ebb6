import io
import sys
from contextlib import nullcontext
from pathlib import Path

import parametrize_from_file as pff
import pytest

from handrank import registry
from handrank.cli import listener, playing

DRAWING = ["draw", "deuce-seven", "ace-five", "badugi", "deuces-wild", "joker", "jacks-or-better"]


@pytest.fixture
def typing(monkeypatch):
    def type_in(text):
        typed = text.encode(errors="surrogateescape")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))

    return type_in


def write_plugin(base, body):
    Path("game.py").write_text(f"from handrank import *\nclass Game({base}):\n    {body}\n")


@pff.parametrize
def test_values(solve, arguments, key, value):
    found = eval(key, solve(f"{arguments} --format json").json)
    assert found == pytest.approx(eval(value), abs=1e-9)


@pff.parametrize(schema=pff.defaults(base=None, body="pass", status="0", prints="", says=""))
def test_output(solve, typing, arguments, base, body, status, prints, says):
    typing("")
    write_plugin(base, body)
    run = solve(arguments)
    assert (run.status, bool(run.out)) == (int(status), status == "0")
    assert prints in " ".join(run.out.split())
    assert says in run.err
    assert max(map(len, run.out.split("\n"))) <= 80


@pff.parametrize
def test_playing(solve, typing, arguments, answers, prints):
    typing(answers.replace("|", "\n").replace("BYTE", "\udcff"))
    run = solve(f"play {arguments} --seed 1")
    assert (run.status, run.err) == (0, "")
    for text in prints.split("\n"):
        assert text in " ".join(run.out.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", DRAWING)
def test_every_drawing_game_is_advised_and_played(solve, typing, name):
    ruleset = registry.find(name)
    hand = ruleset.deck.write(ruleset.deck.cards[::-5][: ruleset.size])
    assert len(solve(f"advise {name} {hand} --format json").json["choices"]) == 2**ruleset.size
    typing("?\n1\nc\n" * 30)
    assert "Round 4" in solve(f"play {name} --seed 1").out


def test_a_seed_repeats_a_game(solve, typing):
    def game(options):
        typing("1\n" * 5)
        return solve(f"play threecard-lab {options}").out

    first = game("")
    assert first == game("--seed " + first.split("Seed ")[1].split(".")[0]) != game("")


def test_ctrl_c_leaves_with_the_stack(solve, typing, monkeypatch):
    answers = ["7", "3"]

    def next_typed_line():
        if not answers:
            raise KeyboardInterrupt
        return answers.pop(0)

    typing("")
    monkeypatch.setattr(playing, "next_typed_line", next_typed_line)
    run = solve("play threecard")
    assert run.status == 130
    assert run.out.endswith("returned.\nYou leave with 100 chips (+0).\n")


def test_ctrl_c_prints_the_odds_sampled_so_far(solve, monkeypatch):
    def press(progress):
        if progress.estimate:
            raise KeyboardInterrupt

    monkeypatch.setattr(listener, "progress_bar", lambda: nullcontext(press))
    monkeypatch.setattr("handrank.engine.methods.plain._HANDS_IN_A_CHUNK", 50)
    monkeypatch.setattr("handrank.engine.costs.LOAD_SECONDS", 0)  # So this job is a long one.
    red = 'Category("red", lambda shape: set(shape.suits) <= set("dh"))'
    write_plugin("Holdem", f"size, ladder = 7, (Category('any', bool), {red})")
    run = solve("odds game.py --pays 5 --seed 3")
    assert run.status == 130
    assert "Sampled: 51 hands of 7 cards, seed 3." in run.out
    assert "133,784,560 hands, too many to count" in run.err


@pytest.mark.slow
def test_a_strategy_with_exceptions_says_so_before_it_counts_them(solve, tmp_path):
    code = "from handrank import *\nclass Game(CaribbeanStud): dealer_shows = 0"
    (tmp_path / "game.py").write_text(code)
    text = " ".join(solve("edge game.py").out.split())
    assert "and fold the rest, with some exceptions." in text
    assert "The exceptions: it folds 780 hands of that strength or better" in text
