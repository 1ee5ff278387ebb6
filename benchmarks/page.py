"""The page of `solve web`, in Chromium, beside the command that it saves a user from typing."""

import runpy
import shutil
from collections.abc import Iterator

from pairing import paired
from whole_process import ROOT, SOLVE, seconds

# The clock runs from the button's release until the frame after the new study is in the page.
TIME_NEXT_CLICK = """() => {
  window.timing = new Promise((resolve) => {
    let start;
    addEventListener("pointerup", (event) => (start = event.timeStamp), { once: true });
    const drawn = () => setTimeout(() => resolve(performance.now() - start));
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(drawn);
    });
    observer.observe(document.querySelector(".answers"), { childList: true, subtree: true });
  });
}"""


def grid_click() -> Iterator[bool]:
    from playwright.sync_api import sync_playwright

    served_page = runpy.run_path(str(ROOT / "docs" / "pictures" / "make.py"))["served_page"]
    with served_page() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1400, "height": 1000})
        tab.goto(address + "#equity?player1=QQ%2B,AKs&player2=22%2B,A2s%2B,KTs%2B,AJo%2B")
        tab.wait_for_selector("article")
        # Each click is on another hand, so no question is asked twice.
        cells = iter(tab.locator('.hands:visible [aria-pressed="false"]').element_handles())

        def click() -> float:
            tab.evaluate(TIME_NEXT_CLICK)
            next(cells).click()
            milliseconds = tab.evaluate("timing")
            tab.wait_for_timeout(200)  # The browser must be idle while the command is timed.
            return milliseconds / 1e3

        command = seconds(SOLVE, "holdem", "AsKs", "QdQc")
        title = "from a click on the grid to the new study, and solve holdem AsKs QdQc"
        yield paired(title, click, command, 21, 2, "s")
