"""Books, as Poppler reads them."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

import mstool
from mstool import InputError, Position
from mstool.formats import pdf_fonts
from mstool.view.book import MOST_PER_PAGE, Book
from mstool.view.drawing import Box, Disc, Words
from mstool.view.page_sizes import page_size
from mstool.view.paper import CheckedPuzzle
from mstool.view.rules_page import EXAMPLE, EXAMPLE_MINES, EXAMPLE_STEPS
from tests import oracle

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Debian's poppler-utils")


@pytest.fixture(scope="module")
def puzzles():
    return list(mstool.puzzle(rows=7, cols=7, level="1:4", seed="book", count=4))


def pages_of(puzzles, **options):
    book = mstool.dumps(puzzles, format="pdf", **options)
    done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=book, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode().split("\f")[:-1]


def laid_out(puzzles, page="a4", per_page=None, bound=False):
    return [each.figures for each in Book("Title", page_size(page), per_page, bound=bound).pages(puzzles)]


def blank(rows, cols):
    return CheckedPuzzle(Position(["?" * cols] * rows), (), "pair", 1, 2)


def frames(figures):
    return [each for each in figures if isinstance(each, Box) and each.outline]


@needs_poppler
def test_puzzles_run_from_easy_to_hard_by_their_true_levels_and_answers_come_last(puzzles):
    lying = [replace(each, extra={"level": 1}) for each in reversed(puzzles)]
    first, second, answers = pages_of(lying, per_page=2)
    levels = ["Very easy", "Easy", "Medium", "Hard"]
    assert re.findall(r"\d\. (.+), 12 mines", first + second) == levels
    assert "Find every mine" in second and "Answers" in answers and "Answers" not in first + second
    assert re.findall(r"\d\. (.+), 12 mines", "".join(pages_of(lying, keep_order=True))) == levels[::-1]


@needs_poppler
def test_a_bound_book_has_a_title_page_and_tells_the_rules_once(puzzles):
    pages = pages_of(puzzles, bound=True, page="6x9in", title="Mines")
    assert pages[0].splitlines() == ["Mines", "4 puzzles, very easy to hard"]
    assert ["Find every mine" in page for page in pages] == [at == 1 for at in range(len(pages))]
    assert len(pages) % 2 == 0


@needs_poppler
def test_every_font_is_embedded(puzzles):
    book = mstool.dumps(puzzles, format="pdf", bound=True, title="Œuvre – 5 €")  # noqa: RUF001
    fonts = subprocess.run(["pdffonts", "-"], input=book, capture_output=True, check=True).stdout
    assert [line.split()[-5] for line in fonts.splitlines()[2:]] == [b"yes", b"yes"]


def test_the_worked_example_is_true():
    (layout,) = oracle.layouts(EXAMPLE, EXAMPLE_MINES)
    for step in EXAMPLE_STEPS:
        assert set(oracle.cells_of(step.marks, "*")) <= layout
        assert layout.isdisjoint(oracle.cells_of(step.marks, "."))
    assert not oracle.cells_of(EXAMPLE_STEPS[-1].marks, "?")


def test_a_repeat_is_noted(puzzles):
    solution = puzzles[1].extra["solution"]
    all_clues = Position(oracle.grid_of(solution, set(oracle.cells_of(solution, "."))), 12)
    with pytest.warns(UserWarning, match="of the input") as notes:
        mstool.dumps([*puzzles, puzzles[0], all_clues], format="pdf")
    assert [str(note.message) for note in notes] == [
        "puzzle 5 of the input repeats puzzle 1",
        "puzzle 6 of the input has the same answer as puzzle 2",
    ]


def test_steps_that_are_left_out_are_noted(puzzles):
    with pytest.warns(UserWarning, match="leaves out the steps"):
        mstool.dumps(mstool.solve(puzzles[0], explain=True), format="pdf")


@pytest.mark.parametrize(
    "folder", [".fonts", ".local/share/fonts/a", "Library/Fonts", "Microsoft/Windows/Fonts"]
)
def test_a_users_own_fonts_are_found(folder, tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE", "LOCALAPPDATA":
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / folder).mkdir(parents=True)
    (font := tmp_path / folder / "wqy-microhei.ttc").touch()
    assert font in pdf_fonts._installed_fonts()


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


@pytest.mark.parametrize(
    ("page", "size"),
    [
        (None, b"595.2756 841.8898"),
        ("letter", b"612 792"),
        ("6x9in", b"432 648"),
        ("127 X 254mm", b"360 720"),
    ],
)
def test_a_book_is_vector_of_its_page_size_and_always_the_same(puzzles, page, size):
    book = mstool.dumps(puzzles, format="pdf", page=page)
    assert size in book and b"/Subtype /Image" not in book
    assert book == mstool.dumps(puzzles, format="pdf", page=page)


@pytest.mark.parametrize("bound", [False, True])
@pytest.mark.parametrize("page", ["a4", "6x9in", "11x8.5in", "100x100mm"])
def test_grids_and_words_stay_within_the_margins_and_grids_apart(page, bound):
    puzzles = [blank(*size) for size in [(5, 5), (1, 12), (12, 1), (8, 12), (12, 12), (3, 3)] * 3]
    page_width, page_height = page_size(page)
    for per_page in None, *range(1, MOST_PER_PAGE + 1):
        pages = laid_out(puzzles, page, per_page, bound)
        assert sum(len(frames(figures)) for figures in pages) == 2 * len(puzzles) + 4 * bound
        for figures in pages:
            assert all(36 < each.y < page_height - 35 for each in figures if isinstance(each, Words))
            for at, (x, y, width, height, *_) in enumerate(boxes := frames(figures)):
                assert 35 < x < x + width < page_width - 35 and 36 < y < y + height < page_height - 36
                assert all(other.x + other.width < x or other.y + other.height < y for other in boxes[:at])


@pytest.mark.parametrize(("count", "least"), [(2, 0.375), (80, 0.5), (160, 0.625), (260, 0.75)])
def test_the_wider_margin_is_at_the_spine_and_grows_with_the_book(count, least):
    pages = laid_out([blank(1, 60)] * 2 * count, "6x9in", 1, bound=True)
    (right,), (left,) = frames(pages[2]), frames(pages[3])
    assert right.x == pytest.approx(432 - left.x - left.width) and right.x > max(least * 72, left.x)


def test_the_answers_shade_the_mines_and_dot_the_safe_cells(puzzles):
    puzzle, solution = puzzles[0], puzzles[0].extra["solution"]
    pages = laid_out([CheckedPuzzle(puzzle, solution, "single", 0, 1)])
    for figures, is_answer in zip(pages, (False, True), strict=True):
        (box,), seen = frames(figures), {}
        for each in figures:
            if isinstance(each, Words | Disc | Box) and each is not box:
                row, col = (int(at // (box.width / puzzle.cols)) for at in (each.y - box.y, each.x - box.x))
                seen[row, col] = each.text if isinstance(each, Words) else {Box: "*", Disc: "."}[type(each)]
        for row, (clues, marks) in enumerate(zip(puzzle.grid, solution, strict=True)):
            wanted = [
                mark if is_answer and clue == "?" else clue for clue, mark in zip(clues, marks, strict=True)
            ]
            assert [seen.get((row, col), "?") for col in range(puzzle.cols)] == wanted


@pytest.mark.parametrize(
    ("documents", "options", "fault"),
    [
        (Position(["?1?"], 1, extra={"solution": ["*.."]}), {}, "more than one solution"),
        (mstool.Board(["*."]), {}, "holds puzzles"),
        (Position(["0" * 100]), {}, "too large"),
        (Position(["1?"]), {"page": "a5"}, "a4"),
        (Position(["1?"]), {"page": "6x9"}, "6x9in"),
        (Position(["1?"]), {"page": "6x9mm"}, "from 100 to"),
        (Position(["1?"]), {"bound": "no"}, "True or False"),
        (Position(["1?"]), {"per_page": 13}, "per.page"),
        ([], {}, "at least one"),
    ],
)
def test_refusals(documents, options, fault):
    with pytest.raises(InputError, match=fault):
        mstool.dumps(documents, format="pdf", **options)
