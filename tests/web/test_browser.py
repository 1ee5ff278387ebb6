"""Each part of the page, in Chromium. These need `--group browser`, and `chromium` on the PATH."""

import json
import re
import shutil
import zipfile
from urllib.parse import urlencode

import pytest

import handrank
from support import ROOT

pytestmark = pytest.mark.slow

NIGHT = ROOT / "inputs" / "night.txt"
PATIENCE = 90_000
PLUGIN = "from handrank import *\n\nclass Mine(Holdem):\n    lowest_wins = {}\n"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    return expect


@pytest.fixture
def visit(browser, server):
    """Opens a part with some fields. A script's error, or a broken policy, fails the test."""
    context = browser.new_context(viewport={"width": 1400, "height": 1200})
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))

    def open_part(part, at=server, **fields):
        page.goto(f"{at.address}#{part}?{urlencode(fields)}")
        return page

    yield open_part
    context.close()
    assert problems == []


def field(page, label):
    return page.get_by_label(label, exact=True)


def cell(page, hand):
    return page.locator(f'.hands:visible button[value="{hand}"]')


def equity_of(hands, board):
    return f"{handrank.equity('holdem', hands, board).hands[0].equity:.1%}"


def test_text_and_grid_agree(visit, expect):
    page = visit("equity", player1="AsKs", player2="QQ+", board="Jh 9h 4c")
    text = field(page, "Hand 2")
    expect(cell(page, "KK")).to_have_attribute("aria-pressed", "true")
    for hand in "JJ", "TT", "AA":
        cell(page, hand).click()
    expect(text).to_have_value("KK-TT")
    expect(field(page, "Equity of Hand 1")).to_have_text(equity_of(["AsKs", "KK-TT"], "Jh9h4c"))

    cell(page, "AKs").drag_to(cell(page, "A9s"))
    expect(text).to_have_value("KK-TT,A9s+")
    field(page, "Weight for Hand 2").fill("50")
    cell(page, "72o").press("ArrowUp")
    page.keyboard.press("Enter")
    expect(text).to_have_value("KK-TT,A9s+,73o:0.5")
    expect(cell(page, "73o")).to_have_attribute("aria-pressed", "mixed")

    field(page, "Top percent for Hand 2").fill("1")
    expect(text).to_have_value("1%")
    expect(cell(page, "73o")).to_have_attribute("aria-pressed", "false")
    text.fill("22")
    expect(page.locator('.hands:visible [aria-pressed="true"]')).to_have_text(["22"])


def test_the_picker_follows_the_games_deck(visit, expect):
    page = visit("equity", game="shortdeck", player1="")
    field(page, "Cards for Hand 1").click()
    picker = field(page, "Pick cards for Hand 1")
    expect(picker.get_by_role("button")).to_have_count(36)
    picker.get_by_label("A of hearts").click()
    expect(field(page, "Hand 1")).to_have_value("Ah ?")
    picker.get_by_label("6 of clubs").click()
    expect(page.locator("code")).to_contain_text("solve study shortdeck 'Ah 6c'")


def test_narrowing_street_by_street_and_back(visit, expect):
    page = visit("equity", player1="AsKs", player2="TT+,AQs", board="Jh 9h 4c")
    shown = field(page, "Equity of Hand 1")
    page.get_by_role("checkbox", name="overpair").check()
    expect(shown).to_have_text(equity_of(["AsKs", "QQ+"], "Jh9h4c"))
    page.get_by_role("button", name="Deal Kd").first.click()
    expect(field(page, "Board")).to_have_value("Jh 9h 4c Kd")
    on_the_turn = equity_of(["AsKs", "QQ+"], "Jh9h4cKd")
    expect(shown).to_have_text(on_the_turn)
    page.reload()
    expect(shown).to_have_text(on_the_turn)
    page.get_by_role("button", name="Previous street").click()
    expect(page.get_by_role("checkbox", name="overpair")).to_be_checked()
    page.go_back()
    expect(shown).to_have_text(on_the_turn)


def test_players_come_and_go(visit, expect):
    page = visit("equity", player1="AsKs", player2="QQ", board="Jh 9h 4c")
    page.get_by_role("button", name="Add a player").click()
    field(page, "Hand 3").fill("7d7c")
    field(page, "Remove Hand 1").click()
    expect(page.locator("code")).to_contain_text("holdem QQ 7d7c --board")


def test_an_error_is_beside_its_field_and_the_old_answer_goes(visit, expect):
    page = visit("equity")
    expect(page.locator("article")).to_be_visible()
    typed = "<img src=x onerror=alert(1)>"
    field(page, "Board").fill(typed)
    expect(page.locator(".field:has([name=board]) .error")).to_contain_text(typed)
    expect(field(page, "Board")).to_have_value(typed)
    expect(page.locator("article, main img")).to_have_count(0)
    expect(field(page, "Equity of Hand 1")).to_be_empty()


def test_a_long_job_can_be_stopped_or_replaced(visit, expect):
    page = visit("pushfold", game="shortdeck")
    expect(page.locator("article")).to_be_visible()
    field(page, "Game").select_option("holdem")
    field(page, "Stacks").fill("9,9,9,9,9,9,9,9,9")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", re.compile("."))
    expect(page.locator("article")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Start again").click()
    field(page, "Stacks").fill("10,10")
    expect(page.get_by_role("heading", name="SB shoves: 58.3%")).to_be_visible()


def test_browsing_decisions_and_holding_a_player(visit, expect):
    page = visit("pushfold", game="shortdeck", stacks="9,9,9")
    field(page, "Decision").select_option("BB calls SB")
    expect(page.locator(".grid:visible")).to_have_count(1)
    page.get_by_role("button", name="Hold a player").click()
    field(page, "To this range").fill("AA")
    cell(page, "KK").click()
    expect(page.get_by_role("heading", name="BB calls SB: 1.9%, as held")).to_be_visible()


def test_from_a_zip_to_a_street_in_equity(visit, expect, tmp_path):
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        archive.writestr("night.txt", NIGHT.read_text().replace("Cy", "<i>Cy"))
    page = visit("review")
    page.set_input_files("input[type=file]", tmp_path / "week.zip")
    expect(page.get_by_role("cell", name="<i>Cy").first).to_be_visible()
    field(page, "Player").select_option("Ann")
    expect(page.get_by_role("heading", name="Ann's winnings")).to_be_visible()
    expect(page.locator("article")).to_contain_text("Hand 3, week.zip/night.txt, line 50")
    page.get_by_role("link", name="Open this hand").nth(1).click()
    field(page, "Bo").fill("TT+,AK")
    expect(page.locator("article")).to_contain_text("Bo's range 43.1%")
    page.get_by_role("link", name="Take the flop to Equity").click()
    expect(field(page, "Equity of Hand 1")).to_have_text("56.9%")
    page.go_back()
    expect(field(page, "Bo")).to_have_value("TT+,AK")


def test_a_puzzle_is_pasted_or_dropped_and_diagnosed(visit, expect):
    bids = "KJ4K4 2000\nJ8882 7000\n98888 310000\nA9A23 15000\nT9TA3 66000"
    page = visit("puzzle")
    field(page, "Input").fill(bids)
    expect(page.locator("article")).to_contain_text("Part 2: 1680000")
    field(page, "Your answer").fill("1377000")
    expect(page.locator("article").first).to_contain_text("joker")

    dropped = page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["Q7Q72 140\\r\\n9J9A9 35"], "day7.txt"));
          return transfer;
        }"""
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator("article").last).to_contain_text("Part 1: 210")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a page").last.click()
    assert "Part 1: 210" in download.value.path().read_text()


def test_a_paytable_changes_the_edge_and_the_advice(visit, expect):
    page = visit("casino")
    expect(page.locator("#panes")).to_contain_text("99.5439%")
    field(page, "full house").fill("8")
    field(page, "flush").fill("5")
    expect(page.locator("#panes")).to_contain_text("97.2984%")
    for rank in "AKQJ9":
        field(page, f"{rank} of hearts").click()
    expect(page.locator("article").first).to_contain_text("5.0000")


def test_the_page_follows_a_plugins_file(visit, expect, serving):
    with serving(mine=PLUGIN.format(False)) as server:
        page = visit("equity", at=server, player1="AsAh", player2="7c2d", board="Kd 9s 4h 3c Jc")
        shown = field(page, "Equity of Hand 1")
        expect(shown).to_have_text("100.0%")
        (server.folder / "mine.py").write_text(PLUGIN.format("1 / 0"))
        expect(page.get_by_role("alert")).to_contain_text("mine.py, line 4")
        (server.folder / "mine.py").write_text(PLUGIN.format(True))
        expect(shown).to_have_text("0.0%")


def test_a_bookmark_from_an_earlier_run_leads_to_its_question(visit, expect, server):
    page = visit("equity")
    expect(page.locator("article")).to_be_visible()
    page.goto(f"http://127.0.0.1:{server.port}/an-old-token/#equity?player1=2s2d")
    expect(field(page, "Hand 1")).to_have_value("2s2d")


@pytest.mark.parametrize("part", ["equity", "pushfold", "review", "puzzle", "casino"])
def test_each_part_fits_a_phone_and_labels_its_controls(visit, expect, server, part):
    batch = json.load(server.request("batches", b""))["batch"]
    server.request(f"batches/{batch}?name=night.txt", NIGHT.read_bytes()).read()
    page = visit(part, **({"batch": batch} if part == "review" else {}))
    page.set_viewport_size({"width": 360, "height": 800})
    expect(page.locator("article").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    unlabelled = """[...document.querySelectorAll("input, select, textarea, button")]
        .filter((it) => !it.labels.length && !it.ariaLabel && !/\\w/.test(it.textContent))
        .map((it) => it.outerHTML)"""
    assert page.evaluate(unlabelled) == []
