import csv

import parametrize_from_file as pff
import pytest

from handrank import rulesets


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


@pytest.mark.parametrize("name", rulesets.names())
class TestEveryRuleset:
    def test_its_help_shows_its_example_and_only_its_options(self, solve, name):
        ruleset, run = rulesets.find(name), solve(f"{name} --help")
        assert all(line in run.out for line in ruleset.example.splitlines())
        assert ("--board" in run.out) == bool(ruleset.board)
        assert ("--part" in run.out) == bool(ruleset.parts)

    def test_its_example_runs_in_every_format(self, solve, name):
        command, example = f"{name} in.txt --explain --trials 99", rulesets.find(name).example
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
        assert rulesets.find(name).deck.endless or len(set(cards)) == len(cards)

    def test_it_is_listed(self, solve, name):
        entry = {"name": name, "description": rulesets.find(name).description, "source": "built-in"}
        assert entry in solve("list --format json").json["rulesets"]


def test_names_stay_text(solve):
    file = "=1+1: 2c 3c 4c 5c 7d\n[bold]\x1b[2J: Th Td 6s 6c Kd"
    assert r"[bold]\x1b[2J" in solve("draw in.txt", file).out
    assert solve("draw in.txt --format csv").out.splitlines()[1].startswith("'=1+1,")
