"""Books, as Poppler reads them."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

import mstool
from mstool import InputError, Position
from mstool.formats import pdf_fonts
from mstool.view.book import MOST_PER_PAGE, PAGES, Book, Printed
from mstool.view.drawing import Box, Disc, Words

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Debian's poppler-utils")


@pytest.fixture(scope="module")
def puzzles():
    return list(mstool.puzzle(rows=5, cols=6, grade="single:count", seed="book", count=4))


def pages_of(puzzles, **options):
    book = mstool.dumps(puzzles, format="pdf", **options)
    done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=book, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode().split("\f")[:-1]


def printed(puzzle):
    return Printed(puzzle, puzzle.extra["solution"], puzzle.extra["grade"], puzzle.extra["effort"])


@needs_poppler
def test_puzzles_run_from_easy_to_hard_by_their_true_grades_and_answers_come_last(puzzles):
    lying = [replace(each, extra={"grade": "single"}) for each in reversed(puzzles)]
    first, second, answers = pages_of(lying, per_page=2)
    headings = ["1. single, 7 mines", "2. pair, 7 mines", "3. chain, 7 mines", "4. count, 7 mines"]
    assert re.findall(r"\d\. \w+, 7 mines", first + second + answers) == headings * 2
    assert "Find every mine" in second and "Answers" in answers and "Answers" not in first + second


@needs_poppler
@pytest.mark.parametrize("title", ["Démineur (7b) \\ <b>&amp;", "Сапёр", "Ναρκαλιευτής", "扫雷"])
def test_a_title_is_printed_as_it_is(puzzles, title):
    try:
        assert pages_of(puzzles, title=title)[0].startswith(title)
    except InputError as error:
        assert "it takes a font" in str(error)
        pytest.skip("needs a font for this script")


@pytest.mark.parametrize("title", ["שולה", "كاسحة", "माइन", "a\nb", "a\u202eb", "💣", "x" * 81])
def test_a_title_that_would_come_out_wrong_is_refused(puzzles, title):
    with pytest.raises(InputError, match="title"):
        mstool.dumps(puzzles, format="pdf", title=title)


def test_a_title_with_no_font_is_refused(puzzles, monkeypatch):
    monkeypatch.setattr(pdf_fonts, "_FONT_FILES", ())
    with pytest.raises(InputError, match=r"U\+0416.* takes a font"):
        mstool.dumps(puzzles, format="pdf", title="Ж")


@pytest.mark.parametrize(("page", "size"), [(None, b"595.2756 841.8898"), ("letter", b"612 792")])
def test_a_book_is_vector_of_its_page_size_and_always_the_same(puzzles, page, size):
    book = mstool.dumps(puzzles, format="pdf", page=page)
    assert size in book and b"/Subtype /Image" not in book
    assert book == mstool.dumps(puzzles, format="pdf", page=page)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("per_page", [None, *range(1, MOST_PER_PAGE + 1)])
def test_grids_stay_on_the_page_and_apart(page, per_page):
    sizes = [(5, 5), (1, 12), (12, 1), (8, 12), (12, 12), (3, 3)] * 3
    blank = [Printed(Position(["?" * cols] * rows), (), "pair", at) for at, (rows, cols) in enumerate(sizes)]
    book, count = Book(page, per_page), 0
    for figures in book.pages(blank):
        boxes = [each for each in figures if isinstance(each, Box)]
        count += len(boxes)
        for at, (x, y, width, height, *_) in enumerate(boxes):
            assert 36 < x < x + width < book.width - 36 and 100 < y < y + height < book.height - 36
            for other in boxes[:at]:
                assert other.x + other.width < x or other.y + other.height < y
    assert count == 2 * len(sizes)


def test_the_clues_and_mines_lie_in_their_cells(puzzles):
    puzzle = puzzles[0]
    for figures, is_answer in zip(Book("a4", None).pages([printed(puzzle)]), (False, True), strict=True):
        (box,) = [each for each in figures if isinstance(each, Box)]
        seen = {}
        for each in figures:
            if isinstance(each, Words | Disc):
                row, col = (int(at // (box.width / puzzle.cols)) for at in (each.y - box.y, each.x - box.x))
                seen[row, col] = each.text if isinstance(each, Words) else "*"
        for row, (clues, mines) in enumerate(zip(puzzle.grid, puzzle.extra["solution"], strict=True)):
            wanted = [
                "*" if is_answer and mine == "*" else clue for clue, mine in zip(clues, mines, strict=True)
            ]
            assert [seen.get((row, col), "?") for col in range(puzzle.cols)] == wanted


@pytest.mark.parametrize(
    ("documents", "options", "fault"),
    [
        (Position(["?1?"], 1, extra={"solution": ["*.."]}), {}, "more than one solution"),
        (mstool.Board(["*."]), {}, "holds puzzles"),
        (Position(["0" * 100]), {}, "too large"),
        (Position(["1?"]), {"page": "a5"}, "a4"),
        (Position(["1?"]), {"per_page": 13}, "per.page"),
        ([], {}, "at least one"),
    ],
)
def test_refusals(documents, options, fault):
    with pytest.raises(InputError, match=fault):
        mstool.dumps(documents, format="pdf", **options)
