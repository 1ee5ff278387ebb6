"""The server's guards, and what it answers. These need no browser."""

import asyncio
import json
import re
import signal
import socket
import time

import parametrize_from_file as pff
import pytest

from handrank.errors import InputError
from handrank.web import uploads
from support import ROOT, posix_only

NIGHT = (ROOT / "inputs" / "night.txt").read_bytes()
QUESTION = json.dumps({"game": "holdem", "player1": "AA", "player2": "KK", "board": "2c3d4h"})
REQUESTS = [("", None), ("games", None), ("ask/equity", QUESTION), ("batches", b"")]


@pytest.mark.slow
@pytest.mark.parametrize(("path", "body"), REQUESTS)
def test_only_the_pages_own_requests_get_a_result(server, path, body):
    own = f"127.0.0.1:{server.port}"
    assert server.request(path, body, Origin=f"http://{own}").status == 200
    assert server.request(path, body, Host=f"localhost:{server.port}").status == 200
    refused = [
        server.request(f"/{path}", body),
        server.request(f"{server.root[:-2]}/{path}", body),
        server.request(f"/%C3%A9/{path}", body),
        server.request(path, body, Host="example.invalid"),
        server.request(path, body, Host=f"example.invalid:{server.port}"),
        server.request(path, body, Origin="http://example.invalid"),
        server.request(path, body, Origin="http://127.0.0.1:1"),
        server.request(path, body, Origin="null"),
    ]
    assert [response.status for response in refused] == [403] * len(refused)
    assert not any(server.root.encode() in response.read() for response in refused)


def test_the_page_loads_nothing_from_elsewhere(server):
    policy = server.request("").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self' 'sha256-")
    assert not re.search(r"http|\*|unsafe-eval", policy)


@pytest.mark.parametrize("path", ["../server.py", "%2e%2e/server.py", "ask/check", "ask/grade"])
def test_nothing_else_is_served(server, path):
    assert server.request(path, QUESTION if "ask" in path else None).status == 404


@pytest.mark.parametrize("part", ["equity", "pushfold", "puzzle", "diagnose", "edge", "advice"])
def test_a_request_can_not_name_a_plugins_file(server, part):
    (server.folder / "evil.py").write_text("open('ran', 'w')")
    for name in "evil.py", "evil", str(server.folder / "evil.py"):
        answer = server.ask(part, {"game": name, "got": "1"})
        assert (answer["field"], "there is no game" in answer["error"]) == ("game", True)
    assert server.request("set-hands", '{"game": "evil.py", "weight": "1"}').status == 400
    assert not (server.folder / "ran").exists()


@pff.parametrize(schema=pff.cast(fields=eval))
def test_a_request_can_not_name_any_other_file(server, part, fields):
    (server.folder / "range.txt").write_text("QQ+")
    (server.folder / "night.txt").write_bytes(NIGHT)
    batch, _ = server.upload("night.txt", NIGHT)
    places = {"BATCH": batch, "FOLDER": str(server.folder)}
    for name, text in fields.items():
        fields[name] = re.sub("BATCH|FOLDER", lambda word: places[word[0]], text)
    answer = server.ask(part, {"game": "holdem"} | fields)
    assert ("error" in answer, "answers" in answer) == (True, False)
    assert "For the file" not in answer["error"]


def test_an_upload_stays_in_its_folder(server):
    batch, saved = server.upload("../../night.txt", NIGHT)
    [path] = server.folder.glob(f"handrank-*/{batch}/*")
    assert (path.name, path.read_bytes()) == (saved["name"], NIGHT)
    again = json.load(server.request(f"batches/{batch}?name={saved['name']}", b"other"))
    assert (again != saved, path.read_bytes()) == (True, NIGHT)


def test_an_upload_past_the_limit_is_refused_and_not_kept(monkeypatch):
    async def chunks():
        for _ in range(3):
            yield b"x" * 400

    monkeypatch.setattr(uploads, "MAX_BATCH_BYTES", 1000)
    kept = uploads.Uploads()
    batch = kept.new_batch()
    with pytest.raises(InputError, match="too large"):
        asyncio.run(kept.save(batch, "big.txt", chunks()))
    assert list(kept.folder_of(batch).iterdir()) == []
    kept.delete_all()


@pytest.mark.parametrize(
    "body", [b"", b"[1]", b'{"game": 1}', b"[" * 99_999, b" " * 3_000_001], ids=range(5)
)
def test_a_malformed_question_is_refused(server, body):
    assert server.request("ask/equity", body).status == 400


@pff.parametrize(schema=pff.cast(fields=eval))
def test_an_error_names_its_field(server, part, fields, field, says):
    answer = server.ask(part, {"game": "holdem"} | fields)
    assert (answer["field"], says in answer["error"]) == (field, True), answer["error"]


@pytest.mark.slow
@pff.parametrize(schema=pff.cast(fields=eval))
def test_each_answers_command_gives_its_saved_page(server, solve, tmp_path, part, fields):
    (tmp_path / "night.txt").write_bytes(NIGHT)
    (tmp_path / "input.txt").write_text(fields.get("text", ""))
    if part == "review":
        fields["batch"], _ = server.upload("night.txt", NIGHT)
    answers = server.ask(part, {"game": "holdem"} | fields)["answers"]
    assert answers
    for answer in answers:
        printed = solve(answer["command"].removeprefix("solve ") + " --format html").out
        assert server.request(f"saved/{answer['key']}").read().decode() == printed.rstrip()


@pytest.mark.slow
def test_every_game_has_an_example_that_works(server):
    for name, facts in json.load(server.request("games")).items():
        answer = server.ask("equity", {"game": name} | facts["example"])
        assert "answers" in answer, (name, answer.get("error"))


SLOW_PLUGIN = """\
import time
from handrank import *

class Slow(Ruleset):
    ladder = Draw.ladder
    size = 5
    ordered = True

    def tiebreak(self, shape):
        time.sleep(0.0001)
        with open("calls", "a") as calls:
            calls.write(".")
        return (hash((*shape.ranks, *shape.suits)),)
"""


@pytest.mark.slow
def test_a_job_stops_when_no_one_waits_for_it(serving):
    with serving(slow=SLOW_PLUGIN) as server:
        calls = server.folder / "calls"
        fields = {"game": "slow.py", "player1": "", "player2": ""}
        response = server.request("ask/equity", json.dumps(fields))
        while b"doing" not in response.readline():
            pass
        response.close()
        for _ in range(30):
            size = calls.stat().st_size
            time.sleep(1)
            if calls.stat().st_size == size:
                break
        else:
            pytest.fail("the job is still running")


@pytest.mark.slow
@posix_only
def test_ctrl_c_ends_it_during_a_job_and_deletes_the_uploads(serving):
    with serving() as server:
        server.upload("night.txt", NIGHT)
        fields = {"game": "holdem", "stacks": "9,9,9,9,9,9,9,9"}
        response = server.request("ask/pushfold", json.dumps(fields))
        response.readline()
        assert "Traceback" not in server.stop()
        assert (server.process.returncode, list(server.folder.iterdir())) == (130, [])


@posix_only
@pytest.mark.slow
def test_ctrl_c_twice_gives_no_traceback(serving):
    with serving() as server:
        server.upload("night.txt", NIGHT)
        server.process.send_signal(signal.SIGINT)
        time.sleep(0.02)
        assert "Traceback" not in server.stop()
        assert list(server.folder.iterdir()) == []


def test_a_port_that_is_taken(solve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = solve(f"web --no-browser --port {taken.getsockname()[1]}")
    assert (run.status, run.out, "--port 0" in run.err) == (2, "", True)


def test_a_plugin_that_does_not_load_is_refused_at_the_start(solve, tmp_path):
    (tmp_path / "bad.py").write_text("\n1 / 0")
    run = solve("web bad.py --no-browser --port 0")
    assert (run.status, run.out, "bad.py, line 2" in run.err) == (2, "", True)
