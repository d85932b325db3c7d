"""The page of puzzles, played in a real Chromium."""

import os
import shutil
from dataclasses import replace
from html import escape

import pytest
from playwright.sync_api import expect, sync_playwright

import mstool
from tests.cli.support import FIXTURES

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="the web page is not tested, since chromium is not installed"
)

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
MARKUP = '</script><img src=x onerror="document.title=1"> & $title <!--'
PUZZLES = [
    mstool.puzzle(rows=3, cols=10, mines=7, seed="page"),
    mstool.puzzle(rows=5, cols=6, grade="chain", seed="page"),
]


@pytest.fixture(scope="module")
def browser():
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # where Chromium has no sandbox
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=not as_root)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Any error of its script, and any request for another file, fails the test."""
    contexts, faults = [], []

    def visit(text=None, **device):
        path = tmp_path / "puzzles.html"
        path.write_text(text or mstool.dumps(PUZZLES, format="html", keep_order=True), encoding="utf-8")
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def cells_of(puzzle, symbol):
    """The places in row order of the mines, or of the safe cells that hold no clue."""
    pairs = zip("".join(puzzle.extra["solution"]), "".join(puzzle.grid), strict=True)
    return [place for place, pair in enumerate(pairs) if pair == (symbol, "?")]


def test_on_a_phone_taps_solve_a_puzzle_and_a_reload_loses_nothing(visit):
    page, (first, *mines), wrong = visit(**PHONE), cells_of(PUZZLES[0], "*"), cells_of(PUZZLES[0], ".")[0]
    cells, message = page.locator("td"), page.locator("#message")
    assert page.evaluate("document.querySelector('table').getBoundingClientRect().right") <= 360
    cells.nth(first).tap()
    cells.nth(wrong).tap()
    page.tap("#check")
    expect(message).to_have_text("1 mark is wrong. Check again to see where.")
    assert "wrong" not in cells.nth(wrong).get_attribute("aria-label")
    page.tap("#check")
    assert cells.nth(wrong).get_attribute("aria-label").startswith("mine, wrong, row")
    page.get_by_role("radio", name="Safe").tap()
    cells.nth(wrong).tap()
    page.reload()
    expect(page.locator("#counter")).to_have_text("1 of 7 mines")
    assert cells.nth(wrong).get_attribute("aria-label").startswith("safe, row")
    page.get_by_role("radio", name="Mine").tap()
    for mine in mines:
        cells.nth(mine).tap()
    expect(message).to_contain_text("Solved in 0:")
    page.tap("#next")
    page.reload()
    expect(page.locator("tr")).to_have_count(5)
    expect(page.locator("option").first).to_contain_text("(solved)")


def test_keys_solve_a_puzzle(visit):
    page = visit()
    for key in "n", "PageUp", "ArrowUp":
        page.keyboard.press(key)
    for mine in cells_of(PUZZLES[1], "*"):
        row, col = divmod(mine, 6)
        for key in "PageUp", "Home", *["ArrowDown"] * row, *["ArrowRight"] * col, "s", "u", "f":
            page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Solved")
    page.keyboard.press("u")
    expect(page.locator("#message")).to_have_text("Taken back.")


def test_a_hint_holds_its_answer_back_and_hints_alone_solve_a_puzzle(visit):
    page = visit()
    page.keyboard.press("n")
    page.locator("td").nth(cells_of(PUZZLES[1], ".")[0]).click()
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("Ask again")
    assert page.locator("td.lit").count() and not page.locator("td[class*=proved]").count()
    page.click("#hint")
    assert page.locator("td[class*=proved]").count() and "letter" in page.locator("#spoken").text_content()
    page.evaluate("for (let press = 0; press < 90; press++) document.getElementById('hint').click()")
    expect(page.locator("#message")).to_contain_text("Solved")


def test_titles_and_ids_stay_text(visit):
    puzzle = replace(PUZZLES[1], extra={"id": MARKUP})
    page = visit(mstool.dumps(puzzle, format="html", title=MARKUP))
    assert page.title() == page.locator("h1").text_content() == MARKUP
    assert MARKUP in page.locator("option").text_content() and not page.locator("img").count()


def test_it_plays_in_a_dark_frame_that_may_store_nothing(visit):
    inner = escape(mstool.dumps(PUZZLES[1], format="html"))
    page = visit(
        f'<iframe sandbox="allow-scripts" height="600" srcdoc="{inner}"></iframe>', color_scheme="dark"
    )
    frame = page.frame_locator("iframe")
    frame.locator("td").nth(cells_of(PUZZLES[1], "*")[0]).click()
    expect(frame.locator("#counter")).to_contain_text("1 of")
    expect(frame.locator("body")).to_have_css("background-color", "rgb(20, 24, 31)")


def test_progress_that_the_stored_page_kept_is_read_by_todays_page(visit):
    stored = (FIXTURES / "stored" / "sample.html").read_text(encoding="utf-8")
    puzzle = mstool.loads((FIXTURES / "stored" / "puzzle.json").read_bytes())
    page = visit(stored)
    page.locator("td").nth(cells_of(puzzle, "*")[0]).click()
    today = mstool.dumps(puzzle, format="html")
    page.route(page.url, lambda route: route.fulfill(body=today, content_type="text/html"))
    page.reload()
    expect(page.locator("#counter")).to_contain_text("1 of")


def test_saved_flags_and_a_mine_that_lost_are_cells_to_mark(visit):
    page = visit(mstool.dumps(mstool.Position(["*2F", "121"]), format="html"))
    for place in 0, 2:
        page.locator("td").nth(place).click()
    expect(page.locator("#message")).to_contain_text("Solved")


def test_on_a_wide_board_a_hint_scrolls_all_its_clues_into_view(visit):
    wide = mstool.Position(["0" * 30 + "1??1" + "0" * 6, "0" * 30 + "1221" + "0" * 6])
    page = visit(mstool.dumps(wide, format="html"), **PHONE)
    page.tap("#hint")
    assert 100 < page.locator("td.lit").first.bounding_box()["x"] < 260
