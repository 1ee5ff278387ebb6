import http.client
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest


class RunningServer:
    """A real `solve web`, in a folder of its own, which also has its temporary files."""

    def __init__(self, folder, plugins):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, "-m", "handrank", "web", *plugins, "--no-browser", "--port", "0"],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        self.root = urlsplit(self.address).path

    def request(self, path, body=None, **headers):
        """A path that starts with a slash goes without the token."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        target = path if path.startswith("/") else self.root + path
        connection.request("GET" if body is None else "POST", target, body, headers)
        return connection.getresponse()

    def ask(self, part, fields):
        """Returns all the messages about a question, merged into one."""
        lines = self.request(f"ask/{part}", json.dumps(fields)).read().splitlines()
        return {key: value for line in lines for key, value in json.loads(line).items()}

    def upload(self, name, content):
        batch = json.load(self.request("batches", b""))["batch"]
        return batch, json.load(self.request(f"batches/{batch}?name={name}", content))

    def stop(self):
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        _, errors = self.process.communicate(timeout=10)
        return errors


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    @contextmanager
    def serve(**plugins):
        folder = tmp_path_factory.mktemp("web")
        for name, code in plugins.items():
            (folder / f"{name}.py").write_text(code)
        server = RunningServer(folder, [f"{name}.py" for name in plugins])
        try:
            yield server
        finally:
            if server.process.returncode is None:
                assert "Traceback" not in server.stop()

    return serve


@pytest.fixture(scope="session")
def server(serving):
    with serving() as running:
        yield running
