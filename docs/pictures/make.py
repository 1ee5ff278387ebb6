"""Makes the manual's pictures, as screenshots of the pages that `solve` writes.

It needs Chromium on the PATH:

    uv run --group browser python docs/pictures/make.py
"""

import io
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
ROOT = FOLDER.parent.parent


class Picture(NamedTuple):
    """The top of one command's page, in a window of this many pixels."""

    command: str
    width: int
    height: int


PICTURES = {
    "study": Picture(
        "study holdem 'Button: @inputs/button.txt' 'BB: TT+,AQs+,AKo' --board Jh9h4c", 1300, 1180
    ),
    "narrow": Picture(
        "narrow holdem @inputs/button.txt --board Jh9h4c --keep 'top pair+, fd, oesd'",
        780,
        760,
    ),
    "pushfold": Picture(
        "pushfold holdem --stacks 5000,3000 --blinds 100/200 --others 1500,500 --prizes 50,30,20"
        " --calls 'BB: 15%'",
        1200,
        950,
    ),
    "review": Picture("review inputs/night.txt --player Ann", 780, 940),
}
WEB_PICTURE = "web"
"""The name of the picture of `solve web`, as it opens."""


def page_of(command: str) -> str:
    """Returns the HTML that a command prints, when it is run from the project's root."""
    words = [sys.executable, "-m", "handrank", *shlex.split(command), "--format", "html"]
    return subprocess.check_output(words, cwd=ROOT, encoding="utf-8")


@contextmanager
def served_page() -> Iterator[str]:
    """Runs `solve web`, and gives its address."""
    words = [sys.executable, "-m", "handrank", "web", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def main() -> None:
    # These are imported here so that the tests can read `PICTURES` without them.
    from PIL import Image
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    if not chromium:
        sys.exit("expected chromium on the PATH")

    def save(name: str, screenshot: bytes) -> None:
        # With a palette, the file is a third of the size.
        Image.open(io.BytesIO(screenshot)).quantize(96).save(FOLDER / f"{name}.png", optimize=True)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, picture in PICTURES.items():
            tab = browser.new_page(viewport={"width": picture.width, "height": picture.height})
            tab.set_content(page_of(picture.command))
            save(name, tab.screenshot())
        with served_page() as address:
            tab = browser.new_page(viewport={"width": 1400, "height": 860})
            tab.goto(address)
            tab.wait_for_selector("article")
            save(WEB_PICTURE, tab.screenshot())


if __name__ == "__main__":
    main()
