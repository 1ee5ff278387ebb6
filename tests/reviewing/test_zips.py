import zipfile

import pytest

from handrank.reading.histories import finding
from support import ROOT

NIGHT = (ROOT / "inputs" / "night.txt").read_text()


@pytest.fixture
def write_zip(tmp_path):
    def write(members, method=zipfile.ZIP_DEFLATED):
        path = tmp_path / "Week.ZIP"
        with zipfile.ZipFile(path, "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return path

    return write


def reasons(found):
    return {file["file"]: file["reason"] for file in found["skipped_files"]}


def test_members_are_read_or_skipped_like_files(solve, write_zip, tmp_path):
    members = {"a/night.txt": NIGHT.encode("utf-16"), "../notes.txt": "Ann owes $5", "b.zip": "x"}
    write_zip(members | {"a/": "", "__MACOSX/a/._night.txt": b"\0"})
    found = solve("review . --format json").json
    assert (found["read"], found["hands"][0]["file"]) == (3, "./Week.ZIP/a/night.txt")
    assert set(reasons(found)) == {"./Week.ZIP/../notes.txt", "./Week.ZIP/b.zip"}
    assert [path.name for path in tmp_path.iterdir()] == ["Week.ZIP"]


def test_a_member_may_be_named(solve, write_zip):
    write_zip({"a/night.txt": NIGHT, "b.txt": NIGHT.replace("2025/", "2024/")})
    assert solve("review Week.ZIP/a/night.txt --hand 1").status == 0
    assert solve("review Week.ZIP --hand 1").status == 2
    assert "no such file" in solve("review Week.ZIP/c.txt").err


@pytest.mark.parametrize("limit", ["MAX_MEMBER_BYTES", "MAX_ZIP_BYTES"])
def test_what_unpacks_to_too_much_is_never_opened(solve, write_zip, monkeypatch, limit):
    write_zip({"night.txt": NIGHT})
    monkeypatch.setattr(finding, limit, len(NIGHT) - 1)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    run = solve("review Week.ZIP")
    assert (run.status, "it unpacks to" in run.err) == (2, True)


def test_a_method_that_can_not_be_bounded_is_skipped(solve, write_zip):
    write_zip({"night.txt": NIGHT}, zipfile.ZIP_BZIP2)
    assert "compressed in an unusual way" in solve("review Week.ZIP").err


def test_damage_anywhere_costs_only_the_zip(solve, write_zip):
    path = write_zip({"night.txt": NIGHT.replace("2025/", "2024/")})
    whole = path.read_bytes()
    for place in [*range(0, 60, 3), *range(len(whole) - 80, len(whole), 2)]:
        path.write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        found = solve("review in.txt Week.ZIP --format json", NIGHT).json
        assert found["read"] == 6 or (found["read"] >= 3 and found["skipped"]), place
