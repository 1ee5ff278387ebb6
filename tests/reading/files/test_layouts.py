import parametrize_from_file as pff
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrank import InputError, evaluate, registry
from handrank.errors import ignore
from handrank.reading import source
from handrank.reading.files.layout import read_layout

CLEAN = {
    "camel": "Q7Q72 140\n9J9A9 35\n44T48 612\n",
    "holdem": "Hero: As Ks\nVillain: Qd Qc\nboard: Js Ts 4d 2c\n",
    "draw": "2c 3c 4c 5c 7d; Th Td 6s 6c Kd\nAh Qh 8h 3h 2h; 9s 9d 9c 2s 2d\n",
}
WAYS_TO_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "commas": lambda text: text.replace(" ", ","),
    "stray spaces": lambda text: "  " + text.replace(" ", "   ").replace("\n", " \n"),
    "empty rows": lambda text: "\n,,\n" + text.replace("\n", "\n;;\n \n"),
    "comments": lambda text: "# mine\n" + text.replace("\n", " # As 7\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: "Day 7\n=====\nhand,bid\n" + text,
}


def without_places(report):
    """A JSON report, less what a change of case or of line numbers alters."""
    if isinstance(report, list):
        return list(map(without_places, report))
    if isinstance(report, dict):
        return {k: without_places(v) for k, v in report.items() if k not in ("line", "name")}
    return report


@pff.parametrize
def test_spelling(ruleset, text, cards):
    assert " ".join(evaluate(ruleset, text).cards) == cards


@pytest.mark.parametrize("ruleset", CLEAN)
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_file_as_people_save_it(solve, ruleset, way):
    command, text = f"{ruleset} in.txt --format json", CLEAN[ruleset]
    saved = solve(command, WAYS_TO_SAVE[way](text))
    assert without_places(saved.json) == without_places(solve(command, text).json)
    assert ("skipped 'Day 7' as a title" in saved.err) == (way == "title")


@pytest.mark.slow
@pff.parametrize
def test_same_meaning(solve, ruleset, text, clean):
    command = f"{ruleset} in.txt --format json --trials 50 --seed 1"
    assert without_places(solve(command, text).json) == without_places(solve(command, clean).json)


@pff.parametrize
def test_refused(solve, ruleset, text, line, says):
    run = solve(f"{ruleset} in.txt", text)
    assert (run.status, run.out) == (2, "")
    assert f"error: in.txt, line {line}: " in run.err
    assert says in run.err
    assert "expected" in run.err


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "there are no hands"),
        (b"\x89PNG\r\n\x1a\n\x00", "expected UTF-8"),
        ("Q7Q72 140".encode("utf-16-le"), "expected UTF-8"),
        ("Q7Q72 140\n9J9\xe99 35".encode("latin-1"), "saved as UTF-8"),
        (b"A" * 100_001, "at most 100,000 characters"),
    ],
    ids=["empty", "binary", "utf-16 with no mark", "latin-1", "long line"],
)
def test_a_file_that_is_no_list_of_hands(solve, content, says):
    run = solve("camel in.txt", content)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_too_many_lines_are_refused_before_any_is_read(solve, monkeypatch, ending):
    monkeypatch.setattr(source, "Line", pytest.fail)
    run = solve("camel in.txt", f"2{ending}" * source.MAX_LINES + "2")
    assert "in.txt, line 3000001: the input is too long" in run.err


def test_as_many_lines_as_the_limit_are_read():
    assert len(source.from_text("a\r\n\nb\r\n", most_lines=3).lines) == 2


def test_a_bare_name_is_looked_for_in_inputs(solve, tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs" / "mine.txt").write_text("Q7Q72 140")
    assert solve("camel mine.txt --part 1") == (0, "140\n", "note: reading inputs/mine.txt\n")


PIECES = ["As", "Kd", "10h", "QQ", "A", "7", "?", "?0", "random", "board", "dead", "vs", "Ann"]
PIECES += [*" ;,:|\t\n#+-@", "♥", "of", "AAAAA", "2c 3c 4c 5c 7d"]


@pytest.mark.slow
@pytest.mark.parametrize("name", registry.names())
@given(texts=st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=20))
def test_any_text_is_read_or_refused(name, texts):
    for text in texts:
        try:
            outcome = read_layout(registry.find(name), source.from_arguments([text]), [], ignore)
        except InputError as error:
            outcome = str(error).startswith("arguments")
        assert outcome
