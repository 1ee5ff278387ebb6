import csv
import re

import parametrize_from_file as pff
import pytest

import handrank
from handrank import registry
from handrank.judging.equity import many_spots


@pff.parametrize(schema=pff.defaults(file=None))
def test_prints(solve, arguments, file, out):
    run = solve(arguments, file)
    assert (run.status, run.out.replace(" \n", " $\n")) == (0, out + "\n")


@pff.parametrize(schema=pff.defaults(file=None))
def test_notes(solve, arguments, file, says):
    run = solve(arguments, file)
    assert run.status == 0
    assert says in run.err


@pff.parametrize
def test_bad_usage(solve, arguments, says):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pytest.mark.parametrize("name", registry.names())
class TestEveryRuleset:
    def test_its_help_shows_its_example_and_only_its_options(self, solve, name):
        ruleset, run = registry.find(name), solve(f"{name} --help")
        assert ruleset.example
        assert all(line in run.out for line in ruleset.example.splitlines())
        assert ("--board" in run.out) == bool(ruleset.board)
        assert ("--part" in run.out) == bool(ruleset.parts)

    @pytest.mark.slow
    def test_its_example_runs_in_every_format(self, solve, name):
        command, example = f"{name} in.txt --explain --trials 99", registry.find(name).example
        hands = solve(f"{command} --format json", example).json["hands"]
        rows = csv.DictReader(solve(f"{command} --format csv").out.splitlines())
        assert [row["name"] for row in rows] == [hand["name"] for hand in hands]
        assert solve(command).status == 0

    def test_a_deal_repeats_with_its_seed(self, solve, name):
        command = f"deal {name} --players 4 --format json"
        dealt = solve(command).json
        assert len(dealt["hands"]) == 4
        assert solve(f"{command} --seed {dealt['seed']}").json == dealt
        cards = [card for hand in dealt["hands"] for card in hand["cards"]] + dealt.get("board", [])
        assert registry.find(name).deck.endless or len(set(cards)) == len(cards)

    def test_it_is_listed(self, solve, name):
        entry = {"name": name, "description": registry.find(name).description, "source": "built-in"}
        assert entry in solve("list --format json").json["rulesets"]


def test_explain_gives_categories_and_outs(solve):
    command = "holdem AhKh AsKd --board '2h 7h 9c 3d' --explain"
    draw, other = solve(f"{command} --format json").json["hands"]
    assert draw["categories"]["flush"] == pytest.approx(9 / 44)
    assert (len(draw["outs"]), other["outs"]) == (9, [])
    assert "9 outs: Qh Jh Th 9h 8h 6h 5h 4h 3h" in solve(command).out


def test_explain_draws_a_range(solve):
    out = solve("holdem KK+,AKo,AQs:0.5 7c2d --trials 9 --explain").out
    assert "  AA   .    AQs* .  " in out
    assert "  AKo  KK   .    .  " in out


def test_ctrl_c_keeps_the_tables_that_were_finished(solve, monkeypatch):
    usual = many_spots.judge_spot

    def judge_spot(ruleset, table, *arguments, **options):
        if table.line == 2:
            raise KeyboardInterrupt
        return usual(ruleset, table, *arguments, **options)

    monkeypatch.setattr(many_spots, "judge_spot", judge_spot)
    run = solve("holdem 'AA vs KK' 'QQ vs JJ' --trials 9")
    assert (run.status, "Line 1" in run.out, "Line 2" in run.out) == (130, True, False)


def test_names_stay_text(solve):
    file = "=1+1: 2c 3c 4c 5c 7d\n[bold]\x1b[2J: Th Td 6s 6c Kd"
    assert r"[bold]\x1b[2J" in solve("draw in.txt", file).out
    assert solve("draw in.txt --format csv").out.splitlines()[1].startswith("'=1+1,")


def test_the_registry_keeps_every_commands_name_from_plugins(solve):
    listed = solve("--help").out.partition("Commands")[2].partition("Rulesets:")[0]
    assert sorted(re.findall(r"^  (\w+)", listed, re.MULTILINE)) == sorted(registry.COMMANDS)


@pytest.mark.parametrize("command", ["holdem", *registry.COMMANDS])
def test_help_names_no_python_type(solve, command):
    assert not re.search(r"<(str|int|float|list)", solve(f"{command} --help").out)


@pytest.mark.parametrize("option", ["holdem --format", "list --format", "deal draw --seed"])
def test_a_bad_value_is_told_in_plain_words(solve, option):
    run = solve(f"{option} x")
    assert (run.status, run.out) == (2, "")
    assert f"Invalid value for '{option.split()[-1]}'" in run.err
    assert not re.search("Value error|parse string", run.err)


def test_a_category_stays_text_and_takes_no_columns_place(solve, tmp_path):
    (tmp_path / "game.py").write_text(
        "from handrank import *\nclass Game(Threecard): ladder = (\n"
        "    HIGH_CARD._replace(name='equity'), PAIR._replace(name='=1+1'),\n"
        "    TRIPS._replace(name='\\x1b[2J'),\n)"
    )
    command = "game.py '7s 7d ?' 'As Kd ?' --explain"
    row = next(csv.DictReader(solve(f"{command} --format csv").out.splitlines()))
    assert list(row)[-3:] == [r"\x1b[2J", "'=1+1", "equity (category)"]
    assert float(row["equity"]) > 0.8
    assert r"\x1b[2J" in solve(command).out


def test_csv_has_the_order_of_json(solve):
    command = "omaha-hilo As2s3dKd QhQcJhTc --board 4s8cKh9d --format"
    keys = list(solve(f"{command} json").json["hands"][0])
    assert keys[-3:] == ["equity", "high", "low"]
    assert solve(f"{command} csv").out.splitlines()[0].split(",") == [*keys, "deals"]


def test_only_the_first_few_notes_of_a_kind_are_shown(solve):
    terms = [f"{share}%" for share in range(1, 79)]
    notes = solve(
        "holdem @in.txt 7c2d --trials 9", "My range\n" + "\n".join(terms)
    ).err.splitlines()
    assert (len(notes), "skipped 'My range'" in notes[0]) == (5, True)
    assert notes[-1].endswith("(and 74 more like this)")
    with pytest.warns(handrank.InputWarning) as caught:
        handrank.equity("holdem", [",".join(terms), "7c2d"], trials=9)
    assert [f"note: {each.message}" for each in caught] == notes[1:]
