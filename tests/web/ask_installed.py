"""Starts the page with the given `solve`, fetches each of its files, and prints one answer."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

STATIC = Path(__file__).parents[2] / "solvers" / "handrank" / "web" / "static"

if __name__ == "__main__":
    command = [sys.argv[1], "web", "--no-browser", "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        address = server.stdout.readline().strip()
        fetch = build_opener(ProxyHandler({})).open
        for path in STATIC.rglob("*.*"):
            assert fetch(address + path.relative_to(STATIC).as_posix()).read() == path.read_bytes()
        fields = {"game": "holdem", "player1": "AsKs", "player2": "QdQc"}
        answer = fetch(address + "ask/equity", json.dumps(fields).encode()).read().decode()
        print(*re.findall(r"[0-9.]+%(?=</td>)", answer)[:2])
    finally:
        server.terminate()
