"""`grade` takes a class as a course system exports it, and gives one row to each student."""

import csv
import json
import zipfile
from io import BytesIO

import parametrize_from_file as pff
import pytest

import handrank
from handrank.tutoring.classroom import unpacking
from handrank.tutoring.classroom.handins import handins_at
from handrank.tutoring.classroom.main_file import main_file_in
from handrank.tutoring.classroom.matching import students_of
from handrank.tutoring.classroom.notebooks import code_in_notebook
from handrank.tutoring.classroom.rosters import roster_of
from support import posix_only

HANDS = """
from collections import Counter
def total(text, jokers):
    order = "J23456789TQKA" if jokers else "23456789TJQKA"
    def strength(row):
        counts = Counter(row[0])
        wild = counts.pop("J", 0) if jokers else 0
        groups = sorted(counts.values(), reverse=True) or [0]
        return [groups[0] + wild, *groups[1:]], [order.index(card) for card in row[0]]
    rows = sorted(map(str.split, text.splitlines()), key=strength)
    return sum(rank * int(bid) for rank, (_, bid) in enumerate(rows, 1))
"""
PRINTS_BOTH = "print(total(text, False)); print(total(text, True))\n"
READS = "import sys; text = sys.stdin.read()\n"
RIGHT = HANDS + READS + PRINTS_BOTH
CANVAS_ROSTER = """Student,ID,Section
    Points Possible,,
"Lee, Ann",101,A
"Park, Bo",102,A
"Díaz, Dee",104,B
"Ng, Eve",105,B
"Absent, Al",106,B
"Student, Test",999,A
"""


def zipped(files):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


def files_under(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pff.parametrize
def test_each_student_gets_their_own_files_back(tmp_path, scratch, entries, students):
    write(tmp_path, {"export.zip": zipped(dict.fromkeys(entries, "print(1)"))})
    handins = handins_at([str(tmp_path / "export.zip")], scratch)
    found = {f"{one.author.name} {one.author.id}": files_under(one.path) for one in handins}
    assert found == {student: files.split() for student, files in students.items()}


@pff.parametrize(schema=pff.defaults(main=None))
def test_the_program_among_a_students_files(tmp_path, files, main, program):
    write(tmp_path, files)
    try:
        found = main_file_in(tmp_path, "ann", main, None).relative_to(tmp_path).as_posix()
    except handrank.InputError as error:
        found = f"refused: {error}"
    assert found.startswith(program)


@pff.parametrize
def test_work_is_matched_to_the_roster(tmp_path, scratch, roster, work):
    write(tmp_path, dict.fromkeys(work, "print(1)"))
    handins = handins_at([str(tmp_path / name.split("/")[0]) for name in work], scratch)
    students = students_of(handins, roster_of(roster.splitlines(), "roster").students)
    assert [student.name if student else "nobody" for student in students] == list(work.values())


@posix_only
@pytest.mark.slow
def test_a_canvas_export_becomes_a_gradebook(tmp_path):
    prompts = 'text = open(input("File? ")).read()\n' + PRINTS_BOTH + 'input("Press Enter")'
    export = {
        "leeann_101_5001_day7.py": "from hands import total\n" + READS + PRINTS_BOTH,
        "leeann_101_5002_hands-1.py": HANDS,
        "parkbo_LATE_102_5003_work.zip": zipped({"work/main.py": HANDS + prompts}),
        "diazdee_104_5004_day7.ipynb": notebook("!pip install x", HANDS, READS + PRINTS_BOTH),
        "ngeve_105_5005_day7.py": HANDS + READS + "print(total(text, False))",
        "strangersam_107_5006_essay.pdf": "%PDF",
    }
    write(tmp_path, {"export.zip": zipped(export), "roster.csv": CANVAS_ROSTER})
    options = {"roster": tmp_path / "roster.csv", "gradebook": tmp_path / "book.csv", "seed": 1}
    with pytest.warns(match="strangersam matches nobody"):
        grades = handrank.grade("camel", [tmp_path / "export.zip"], **options)
    assert {row.student: (row.id, row.problem, row.score) for row in grades.programs} == {
        "Lee, Ann": ("101", None, 1),
        "Park, Bo": ("102", None, 1),
        "Díaz, Dee": ("104", None, 1),
        "Ng, Eve": ("105", "part missing", 0.5),
        "strangersam": ("107", "not run", 0),
        "Absent, Al": ("106", "missing", 0),
    }
    with (tmp_path / "book.csv").open(encoding="utf-8-sig") as book:
        scores = [row[-1] for row in csv.reader(book)]
    assert scores == ["Score", "100", "100", "100", "100", "50", "", ""]


def test_a_gradebook_is_never_written_over(tmp_path):
    write(tmp_path, {"ann.py": RIGHT, "book.csv": "mine"})
    with pytest.raises(handrank.InputError, match="never written over"):
        handrank.grade(
            "camel", [tmp_path / "ann.py"], roster=["Ann"], gradebook=tmp_path / "book.csv"
        )
    assert (tmp_path / "book.csv").read_text() == "mine"


def test_a_zip_writes_nothing_outside_its_folder(tmp_path, scratch):
    names = ["../up.py", "a/../../../up.py", "..\\up.py", str(tmp_path / "up.py"), "day7.py"]
    write(tmp_path, {"ann.zip": zipped(dict.fromkeys(names, "print(1)"))})
    [handin] = handins_at([str(tmp_path / "ann.zip")], scratch)
    assert list(tmp_path.rglob("*.py")) == [handin.path / "day7.py"]


def test_a_gradebook_that_would_be_blank_is_not_written(tmp_path):
    write(tmp_path, {"class/ann.py": "print(1)", "class/bo.py": "print(1)"})
    scores = tmp_path / "scores.csv"
    with pytest.raises(handrank.InputError, match="would be blank"):
        handrank.grade("camel", [tmp_path / "class"], roster=["Ann", "Bo"], gradebook=scores)
    assert not scores.exists()


@pytest.mark.parametrize("header", ["ID,Email", '"Student ID";"Section"', "Class 7B\nusername"])
def test_a_roster_with_no_column_of_names_is_refused(header):
    with pytest.raises(handrank.InputError, match="no column of names"):
        roster_of([*header.splitlines(), "101,ann@example.org"], "roster")


def test_a_surname_like_a_heading_is_a_name():
    assert roster_of(["Id, Al", "Lee, Ann"], "roster").names == ["Id, Al", "Lee, Ann"]


def test_a_zip_may_hold_another_of_its_own_name(tmp_path, scratch):
    inner = zipped({"day7.py": "print(1)"})
    write(tmp_path, {"export.zip": zipped({"ann_1_501_day7.zip": zipped({"day7.zip": inner})})})
    [handin] = handins_at([str(tmp_path / "export.zip")], scratch)
    assert files_under(handin.path) == ["day7.py"]


def test_a_notebooks_timed_statement_runs_and_its_shell_cell_does_not():
    sources = ["%%bash\nls -l", "if True:\n    %time total = 7"]
    cells = [{"cell_type": "code", "source": [source]} for source in sources]
    assert code_in_notebook(json.dumps({"cells": cells}).encode()) == "if True:\n    total = 7"


def test_a_huge_or_damaged_zip_costs_only_its_own_row(tmp_path, scratch, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_COPY_BYTES", 1_000_000)
    export = {
        "ann_1_501_work.zip": zipped({"day7.py": bytes(2_000_000)}),
        "bo_2_502_work.zip": zipped({"day7.py": "print(1)"})[:40],
        "cy_3_503_day7.py": "print(1)",
    }
    write(tmp_path, {"export.zip": zipped(export)})
    ann, bo, cy = handins_at([str(tmp_path / "export.zip")], scratch)
    assert "it unpacks to 2 MB" in ann.problem
    assert files_under(ann.path) == []
    assert "can't be unpacked" in bo.problem
    assert cy.problem is None


def test_a_students_own_test():
    names = {}
    exec(HANDS, names)
    total = names["total"]
    assert handrank.check("camel", lambda text: (total(text, False), total(text, True))).passed
    check = handrank.check("camel", lambda text: total(text, True) + total(text, False), part=2)
    assert (check.passed, list(check.mistakes)) == (False, ["total-not-reset"])


@pytest.mark.slow
@posix_only
def test_gradescope_scores_each_part_of_a_function(solve, tmp_path):
    answer = "def answer(text): return total(text, False), 7\n"
    write(tmp_path, {"day7.py": HANDS + answer})
    run = solve("check camel --function answer --format gradescope -- day7.py")
    tests = json.loads(run.out)["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(1, 1), (0, 1)]


def test_solving_the_game_that_a_variant_came_from():
    class TensLow(handrank.Camel):
        ranks = "T23456789JQKA"
        parts = ()

    lines = ["T2345 1", "23456 10", "K2345 100"]
    diagnosis = handrank.diagnose(TensLow, lines, got=10 + 2 * 1 + 3 * 100)
    assert "base-game" in [mistake.name for mistake in diagnosis.mistakes]
