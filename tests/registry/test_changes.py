"""A rule's answers are kept until something that it uses is changed, and no longer."""

import sys
from pathlib import Path
from types import ModuleType

import parametrize_from_file as pff
import pytest

import handrank
from handrank import evaluate, registry

GAME = """
import functools, types, numpy, handrank
{before}
class Game(handrank.Ruleset):
    ranks, size = "TJQKA", 2
    points = (handrank.Points("hearts", lambda shape: ({worth}) * shape.suits.count("h")),)
"""


@pytest.fixture
def notebook(monkeypatch):
    """Runs code in one namespace, in which `settings` is a module of the user's own."""
    monkeypatch.setitem(sys.modules, "settings", ModuleType("settings"))
    names = {"__name__": "notebook"}

    def run(code):
        exec(code, names)
        return names.get("Game")

    return run


def worth_of_a_heart(game):
    """By each way to ask: one hand, and every hand. Two cards hold half a heart on average."""
    hand = evaluate(game, "Ah Kc")
    [worth] = {hand.score, hand.points["hearts"], round(2 * handrank.odds(game).mean, 9)}
    return worth


@pff.parametrize
def test_a_change_is_seen(notebook, before, worth, change):
    game = notebook(GAME.format(before=before, worth=worth))
    assert worth_of_a_heart(game) == 1
    kept = registry.find(game)
    notebook("unrelated = shape = suits = []")
    assert worth_of_a_heart(game) == 1
    assert registry.find(game) is kept
    notebook(change)
    assert worth_of_a_heart(game) == 2


def test_a_hand_keeps_the_answers_that_it_was_given(notebook):
    game = notebook(GAME.format(before="BONUS = 1", worth="BONUS"))
    hand = evaluate(game, "Ah Kc")
    notebook("BONUS = 2")
    assert (hand.score, hand.points) == (1, {"hearts": 1})


def test_equities_and_edges_follow_a_change(notebook):
    game = notebook("""
import handrank
SIGN = 1
class Game(handrank.Threecard):
    ranks, betting, decisions = "TJQKA", "table", (0,)
    def tiebreak(self, shape): return [SIGN * rank for rank in shape.ranks]
    def gain(self, ending): return SIGN
""")
    for sign, equity in (1, 1), (-1, 0), (1, 1):
        notebook(f"SIGN = {sign}")
        assert handrank.equity(game, ["As Ah Tc", "Ks Kh Td"]).hands[0].equity == equity
        assert handrank.edge(game).edge == pytest.approx(-sign)


@pff.parametrize(schema=pff.defaults(before=""))
@pytest.mark.parametrize("is_on_path", [False, True])
def test_an_edit_beside_a_plugin_is_seen(tmp_path, monkeypatch, is_on_path, plugin, worth, before):
    """The plugin is edited too, and a second one shares its helpers."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path + [str(tmp_path)] * is_on_path)
    Path("shelf").mkdir()
    Path("shelf/__init__.py").touch()
    Path("shelf/inner.py").write_text("from beside import BONUS")
    Path("beside.py").write_text("BONUS = 1")
    Path("other.py").write_text(GAME.format(before=plugin, worth=worth))
    try:
        exec(before if is_on_path else "")
        for bonus in 1, 2, 3:
            Path("beside.py").write_text(f"BONUS = {bonus}")
            for factor in 1, 2:
                Path("game.py").write_text(GAME.format(before=plugin, worth=f"{factor} * {worth}"))
                assert evaluate("game.py", "Ah Kc").score == factor * bonus
            assert evaluate("other.py", "Ah Kc").score == bonus
    finally:
        for name in "beside", "shelf", "shelf.inner":
            sys.modules.pop(name, None)
