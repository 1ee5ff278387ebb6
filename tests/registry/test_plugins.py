import re
import sys

import parametrize_from_file as pff
import pytest

import handrank
from handrank import InputWarning, evaluate, evaluate_many, registry
from support import EVERY_GAME, ROOT, shell

HEADER = "from handrank import *\n"
HANDS = "'Ah Ad Kc 7s 2d' '9h 8h 5h 3h 2c'"


@pff.parametrize
def test_faulty_file(solve, tmp_path, code, line, says):
    (tmp_path / "game.py").write_text(HEADER + code)
    run = solve(f"game.py {HANDS}")
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(f"error: game.py, line {line}: ")
    assert says in run.err
    assert run.err.count("\n") == 1


@pff.parametrize(schema=pff.defaults(command="deal"))
def test_the_advice_for_a_faulty_file_works(solve, tmp_path, command, code, advice, mended):
    """The pattern `advice` picks a spelling out of the error, which goes in `mended`."""
    (tmp_path / "game.py").write_text(HEADER + code)
    run = solve(f"{command} game.py")
    assert run.status == 2
    (tmp_path / "mended.py").write_text(HEADER + mended.format(re.search(advice, run.err)[1]))
    assert solve(f"{command} mended.py").status == 0


def test_a_file_with_no_ruleset_is_pointed_to_a_working_one(solve, tmp_path):
    (tmp_path / "game.py").write_text("x = 1")
    command = solve("deal game.py").err.partition("run: solve ")[2]
    assert solve(command).status == 0
    assert solve(f"deal {command.split()[-1]}.py").status == 0


def test_one_of_several_is_chosen_by_name(solve, tmp_path):
    code = "class High(Draw): pass\nclass Low(Draw): lowest_wins = True"
    (tmp_path / "two.py").write_text(HEADER + code)
    for name, place in ("High", 1), ("Low", 2):
        assert solve(f"two.py:{name} {HANDS} --format json").json["hands"][0]["place"] == place
    suggested = solve(f"two.py {HANDS}").err.partition("as in ")[2]
    assert solve(f"{suggested} {HANDS}").status == 0
    assert "expected High or Low" in solve(f"two.py:Middle {HANDS}").err


def test_an_edited_file_meets_no_stale_table(tmp_path):
    path, found = tmp_path / "game.py", []
    for lowest_wins in "0", "1":
        path.write_text(f"{HEADER}class Game(Holdem): lowest_wins = {lowest_wins}")
        found.append(handrank.equity(str(path), ["AsAd", "7c2h"], trials=300_000).hands[0].equity)
    assert found[0] > 0.8 > 0.2 > found[1]


@pytest.mark.parametrize("helper", ["helpers.py", "helpers/__init__.py"])
def test_each_plugin_imports_the_module_beside_it(solve, tmp_path, helper):
    for folder, lowest_wins, place in ("high", False, 1), ("low", True, 2):
        (tmp_path / folder / helper).parent.mkdir(parents=True)
        (tmp_path / folder / helper).write_text(f"LOW = {lowest_wins}")
        code = f"{HEADER}import helpers\nclass Game(Draw): lowest_wins = helpers.LOW"
        (tmp_path / folder / "game.py").write_text(code)
        assert solve(f"{folder}/game.py {HANDS} --format json").json["hands"][0]["place"] == place


@pytest.mark.parametrize("step", ["sees", "keeps", "ranks", "applies"])
def test_a_mistake_that_exits_is_an_error(solve, tmp_path, step):
    code = f"import sys\nclass Game(Camel): mistakes = [Mistake('a', 'b', 'c', {step}=sys.exit)]"
    (tmp_path / "game.py").write_text(HEADER + code)
    run = solve("diagnose game.py in.txt --got 1", "Q7Q72 140\n9J9A9 35")
    assert (run.status, run.out) == (2, "")
    assert "game.py, line 3: SystemExit" in run.err


@pff.parametrize
def test_a_likely_slip_gets_a_note(solve, tmp_path, code, says):
    (tmp_path / "game.py").write_text(HEADER + code)
    for run in solve(f"game.py {HANDS}"), solve("deal game.py"):
        assert (run.status, run.err.count(says), run.err.count("note:")) == (0, 1, 1)
    with pytest.warns(InputWarning, match=re.escape(says)):
        evaluate("game.py", "As Ks Qs Js 9s")


@pff.parametrize
def test_an_authors_own_names_are_left_alone(solve, tmp_path, code):
    (tmp_path / "helper.py").write_text("def count(rules): return rules.jokers")
    (tmp_path / "game.py").write_text(HEADER + code)
    run = solve("deal game.py")
    assert (run.status, run.err) == (0, "")


@pff.parametrize(schema=pff.defaults(before=""))
def test_a_change_after_the_first_use_is_honoured(before, change):
    mixin, base = type("Mixin", (), {}), type("Base", (handrank.Threecard,), {})
    game = type("Game", (mixin, base), {})
    names = {"Mixin": mixin, "Base": base, "Game": game, "given": game}

    def deuces_equity():
        return handrank.equity(names["given"], ["2c 9d Kh", "Ac Qd 7h"]).hands[0].equity

    exec(before, names)
    assert deuces_equity() < 1
    assert registry.find(names["given"]) is registry.find(names["given"])
    exec(change, names)
    assert deuces_equity() == 1


def test_no_built_in_game_or_example_has_a_note():
    assert [note for game in EVERY_GAME for note in game.notes] == []


TERMS = {
    "pays": ((9, 5), "machine dealer table"),
    "bonus": ((5,), "dealer"),
    "raise_size": (2, "dealer"),
    "raise_pays": ((5,), "dealer"),
    "dealer_needs": ("K", "dealer table"),
    "dealer_shows": (1, "dealer table"),
    "dealer_hole": (4, "dealer table"),
    "bet_needs": ({2: "AA"}, "table"),
    "opening_bets": ({"ante": 2}, "table"),
    "decisions": ((0,), "table"),
    "bets_allowed": (lambda self, seen, bets: [1], "table"),
    "gain": (lambda self, ending: 1, "table"),
    "wins_from": (handrank.PAIR, "none draw machine lone"),
}


@pytest.mark.parametrize("betting", ["", "draw", "machine", "lone", "dealer", "table"])
def test_a_term_is_refused_unless_the_kind_of_bet_reads_it(betting):
    for name, (value, readers) in TERMS.items():
        stating = type("Stating", (handrank.Threecard,), {"betting": betting, name: value})
        if (betting or "none") in readers.split():
            assert registry.find(stating)
        else:
            with pytest.raises(handrank.InputError, match=f"stating: {name} has no effect"):
                registry.find(stating)
        assert registry.find(type("Inheriting", (stating,), {}))


@pytest.mark.parametrize("parts", ['"first", "camel"', '"First", "Camel"', "First, Camel"])
def test_parts_may_be_in_the_puzzles_own_file(solve, tmp_path, parts):
    """The file's `Camel`, whose lowest hand wins, comes before the built-in one."""
    code = "class First(Camel): pass\nclass Camel(Camel): lowest_wins = True\n"
    (tmp_path / "two.py").write_text(f"{HEADER}{code}class Both(First): parts = {parts}")
    for game in "two.py", "two.py:Both":
        assert solve(f"{game} in.txt", "AAA23 1\n22345 10").out == "Part 1: 12\nPart 2: 21\n"


def test_an_unknown_part_is_a_fault_of_the_file(solve, tmp_path):
    (tmp_path / "game.py").write_text(f"{HEADER}class Game(Draw): parts = ('game', 'second')")
    assert "line 2: game: parts: there is no ruleset 'second'" in solve(f"game.py {HANDS}").err


@pytest.mark.slow
def test_a_changed_built_in_game_uses_nothing_from_the_cache(monkeypatch):
    hands = handrank.encode("camel", ["23456", "32456"])
    assert evaluate_many("camel", hands).argmax() == 1
    with monkeypatch.context() as patch:
        patch.setattr(handrank.Camel, "digits", handrank.Camel.digits[::-1])
        assert evaluate("camel", "23456") > evaluate("camel", "32456")
        assert not registry.find("camel").identity
    assert registry.find("camel").identity


@pytest.mark.parametrize("name", ["Draw", "List", "Study"])
def test_a_files_game_may_have_any_name(solve, name):
    assert solve(f"new {name.lower()}").status == 0
    run = solve(f"{name.lower()}.py 'Ks Kd Qh Qc Js' --format json")
    assert run.json["hands"][0]["category"] == "blaze"


@pytest.mark.parametrize("name", ["caribbean-stud", "study", "Holdem"])
def test_an_installed_plugin_never_has_a_built_in_name(solve, install, name):
    install("clash", name, "class Game(Threecard): 'From the plugin.'")
    listed = {each["source"]: each for each in solve("list --format json").json["rulesets"]}
    assert "taken by a built-in game or command" in listed["clash"]["error"]
    assert "From the plugin" not in solve(f"{name} --help").out


@pytest.mark.parametrize("is_on_path", [False, True])
def test_an_edit_to_a_module_beside_it_takes_effect(tmp_path, monkeypatch, is_on_path):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "path", sys.path + [str(tmp_path)] * is_on_path)
    code = "import edited_helper\nclass Game(Threecard): lowest_wins = edited_helper.LOW"
    (game := tmp_path / "game.py").write_text(HEADER + code)
    for lowest_wins in 0, 1, 0:
        (tmp_path / "edited_helper.py").write_text(f"LOW = {lowest_wins}")
        trips, nothing = evaluate_many(str(game), [[0, 1, 2], [0, 9, 18]])
        assert (trips < nothing) == lowest_wins
    sys.modules.pop("edited_helper", None)


def test_a_ruleset_may_be_a_frozen_dataclass(solve, tmp_path):
    code = (
        "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Game(Draw): rake: int = 0"
    )
    (tmp_path / "game.py").write_text(HEADER + code)
    assert solve(f"game.py {HANDS} --format json").json["hands"][0]["place"] == 1


def test_nothing_is_loaded_unless_its_path_is_given(solve, tmp_path):
    (tmp_path / "game.py").write_text("open('loaded', 'w')")
    assert [solve(each).status for each in ("game AsKs", "list", "--help")] == [2, 0, 0]
    assert not (tmp_path / "loaded").exists()


def test_a_docstring_is_not_markup(solve, tmp_path):
    (tmp_path / "game.py").write_text(f'{HEADER}class Game(Draw): "[/bold] and [red]"')
    assert "[/bold] and [red]" in solve("game.py --help").out


def test_a_new_file_works_and_is_never_replaced(solve, tmp_path):
    assert solve("new my-game").status == 0
    hands = solve("my-game.py 'Ks Kd Qh Qc Js' 'As Ad Kh Kc 2s' --format json").json["hands"]
    assert [(hand["category"], hand["place"]) for hand in hands] == [("blaze", 1), ("two pair", 2)]
    (tmp_path / "my-game.py").write_text("precious")
    assert [solve(f"new {name}").status for name in ("my-game.py", "handrank", "7")] == [2, 2, 2]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("name", ["my_game", "'Big 2'", "camel", "threecard", "FOLD"])
@pytest.mark.parametrize(
    ("kind", "says"),
    [("poker", "Place"), ("puzzle", "Part 1: 210\nPart 2: 315"), ("casino", "House edge")],
)
def test_each_kind_of_new_file_runs_as_it_says_to_try_it(solve, name, kind, says):
    _, first_try = solve(f"new {name} --kind {kind}").out.split("Try it: solve ")
    run = solve(first_try)
    assert (run.status, run.err) == (0, "")
    assert says in run.out


def test_the_new_casino_game_can_be_edited_into_three_card_poker(solve, tmp_path):
    solve("new game --kind casino")
    file = tmp_path / "game.py"
    file.write_text(file.read_text().replace('"K"', '"Q"').replace("FOLD, 2", "FOLD, 1"))
    assert "House edge: 3.3730%" in solve("edge game.py").out


def test_installed_plugins_run_or_are_listed_with_their_errors(solve, install):
    install("good", "lowball", "class Game(Draw):\n 'The worst wins.'\n lowest_wins = True")
    install("broken", "broken", "raise RuntimeError('out of order')")
    install("clash", "draw", "class Game(Draw): lowest_wins = True")
    listed = {each["source"]: each for each in solve("list --format json").json["rulesets"]}
    assert listed["good"] == {"name": "lowball", "source": "good", "description": "The worst wins."}
    assert (
        "broken.py, line 2: RuntimeError while loading: out of order" in listed["broken"]["error"]
    )
    assert "is taken" in listed["clash"]["error"]
    for name, place in ("lowball", 2), ("draw", 1):
        assert solve(f"{name} {HANDS} --format json").json["hands"][0]["place"] == place
    assert solve(f"broken {HANDS}").status == 2


def test_every_built_in_game_can_be_subclassed_from_the_package():
    exported = {getattr(handrank, name) for name in handrank.__all__}
    assert {type(registry.find(name).ruleset) for name in registry.names()} <= exported


@pytest.mark.slow
def test_the_example_package_installs(tmp_path):
    """`uv run` gives the path of uv in UV."""
    package = ROOT / "puzzles" / "plugins" / "camel-backwards"
    run = shell(
        f"\"${{UV:-uv}}\" pip install -q --no-deps --target site '{package}'"
        " && PYTHONPATH=site solve camel-backwards 'AAA23 1' '22234 10'",
        cwd=tmp_path,
    )
    assert run.stdout == "Total winnings: 21\n", run.stderr
