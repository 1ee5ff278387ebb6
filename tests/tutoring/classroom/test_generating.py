"""`generate`: inputs that hide no known mistake, and a key to them."""

import csv
from pathlib import Path

import parametrize_from_file as pff
import pytest

import handrank
from handrank import registry
from handrank.tutoring.classroom.new_files import safe_file_names
from handrank.tutoring.classroom.rosters import roster_of

pytestmark = pytest.mark.filterwarnings("ignore::handrank.InputWarning")


def key_in(folder):
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("threecard", "euler"),
        pytest.param("draw", "euler", marks=pytest.mark.slow),
        *(pytest.param(name, None, marks=pytest.mark.slow) for name in registry.names()),
    ],
)
def test_an_input_is_complete_for_every_part(name, layout):
    lines = handrank.generate(name, lines=200, seed=1, layout=layout).lines
    assert len(lines) == 200
    for part in registry.parts_of(registry.find(name)):
        audit = handrank.audit(part, lines)
        assert (audit.missed, audit.gaps) == ((), ())


@pytest.mark.slow
def test_a_key_has_each_students_totals(tmp_path):
    handrank.generate("camel", lines=300, seed=1, for_=["Ann", "Bo"], into=tmp_path)
    rows = key_in(tmp_path)
    assert len({row["part1"] for row in rows}) == 2
    for row in rows:
        lines = (tmp_path / row["file"]).read_text().splitlines()
        assert len({line[:5] for line in lines}) == 300
        assert handrank.solve("camel", lines).answers == (int(row["part1"]), int(row["part2"]))


def test_names_stay_text_and_nothing_is_written_over(solve, tmp_path):
    command = "generate threecard --for in.txt --into out --seed {}"
    assert solve(command.format(1), "Zoë\n../up\n=1+1\nzoë\n").status == 0
    rows, before = key_in(tmp_path / "out"), {it: it.read_bytes() for it in Path("out").iterdir()}
    assert [row["name"] for row in rows] == ["Zoë", "../up", "'=1+1", "zoë"]
    assert len(set(before.values())) == len(list(tmp_path.rglob("*.*"))) - 1 == 5
    for row in rows:
        matchups = solve(f"threecard 'out/{row['file']}' --format json").json["matchups"]
        assert int(row["wins"]) == sum(each["winners"] == [1] for each in matchups)
    run = solve(command.format(2))
    assert (run.status, "never written over" in run.err) == (2, True)
    assert {it: it.read_bytes() for it in Path("out").iterdir()} == before


def test_file_names_suit_every_system():
    names = ["Ann Lee", "ann lee", "a/b\\c", "CON", "..", "-rf", "x" * 300]
    stems = ["Ann Lee", "ann lee (2)", "a_b_c", "CON_", "_", "_rf", "x" * 200]
    assert safe_file_names(names) == [f"{stem}.txt" for stem in stems]


@pff.parametrize
def test_a_roster(tmp_path, text, names):
    (path := tmp_path / "roster.csv").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert roster_of(path, "roster").names == names.split("|")


@pff.parametrize
def test_a_refusal(solve, tmp_path, options, says):
    run = solve(f"generate {options}", "\n")
    assert (run.status, says in run.err) == (2, True), run.err
    assert [each.name for each in tmp_path.iterdir()] == ["in.txt"]
