"""The deal and the method `uniform`, against the specification written out plainly."""

import random
import struct
from collections import Counter
from dataclasses import replace
from hashlib import shake_128
from itertools import combinations, count

import pytest

import mstool
from mstool.core import deal
from mstool.core.errors import OutOfWorkError
from mstool.core.shape import select, shape_of
from mstool.generator import uniform
from mstool.generator.spec import make_spec
from mstool.generator.swaps import needs_guess
from mstool.generator.uniform import prefilter_rejects
from mstool.solver.knowledge import Knowledge
from mstool.solver.ladder import Ladder
from tests import cases, oracle
from tests.generator.support import clicks_of


def specified_deal(rows, cols, mines, start, first_click, seed, index, attempt, word_range=2**32):
    stream = shake_128(f"mstool1:{index}:{attempt}:{seed}".encode()).digest(40 * mines)
    words = (word % word_range for (word,) in struct.iter_unpack(">I", stream))
    reach = 1 if first_click == "opening" else 0
    cells = [
        (row, col)
        for row in range(rows)
        for col in range(cols)
        if max(abs(row - start[0]), abs(col - start[1])) > reach
    ]
    for step in range(mines):
        left = len(cells) - step
        other = step + next(word for word in words if word < word_range - word_range % left) % left
        cells[step], cells[other] = cells[other], cells[step]
    return drawn(rows, cols, set(cells[:mines]))


def drawn(rows, cols, laid):
    return tuple("".join("*" if (row, col) in laid else "." for col in range(cols)) for row in range(rows))


def dealt_as(board, attempt, **how):
    size = board.rows, board.cols, board.mines
    return specified_deal(*size, board.start, board.first_click, board.seed, board.index, attempt, **how)


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ({"first_click": "opening"}, "*.**.* ...... ...... *....* .....*"),
        ({"first_click": "safe", "index": 1}, "*.**.. *.*..* ...... ...*.. ......"),
        ({"no_guess": True, "method": "uniform"}, "....*. .*...* .....* *..... *.*..."),
        ({"grade": "pair", "bbbv": 12, "method": "uniform"}, "....*. .*...* .....* *..... *.*..."),
    ],
)
def test_seed_vectors(options, layout):
    board = mstool.generate(rows=5, cols=6, mines=7, start=(2, 3), seed="7", **options)
    assert board.layout == tuple(layout.split())
    assert board.grade == ("pair" if "method" in options else None)


def test_a_plain_board_is_attempt_0():
    for board in mstool.generate("evil", seed="é 💣", start=(0, 29), index=2**40, count=20, method="repair"):
        assert (board.layout, board.method, board.no_guess) == (dealt_as(board, 0), "uniform", None)


def test_a_word_that_would_favour_some_cells_is_skipped():
    options = {"rows": 1000, "cols": 1000, "mines": 20_000, "first_click": "safe", "seed": "7"}
    words = struct.unpack(">20000I", shake_128(b"mstool1:0:0:7").digest(80_000))
    assert any(word >= 2**32 - 2**32 % (999_999 - step) for step, word in enumerate(words))
    board = mstool.generate(**options)
    assert board.layout == dealt_as(board, 0)


def test_many_skipped_words(monkeypatch):
    first_words = deal._first_words
    monkeypatch.setattr(deal, "_WORD_RANGE", 128)
    monkeypatch.setattr(deal, "_first_words", lambda *key: tuple(word % 128 for word in first_words(*key)))
    for board in mstool.generate("beginner", mines=30, seed="7", count=50):
        assert board.layout == dealt_as(board, 0, word_range=128)


def small_requests(total):
    chooser = random.Random(1)
    for number in range(total):
        rows, cols = chooser.randint(3, 4), chooser.randint(4, 5)
        yield {
            "rows": rows,
            "cols": cols,
            "mines": chooser.randint(1, rows * cols // 4),
            "start": (chooser.randrange(rows), chooser.randrange(cols)),
            "first_click": chooser.choice(["opening", "safe"]),
            "seed": str(number),
            "index": chooser.randrange(3),
            "grade": chooser.choice([(None, None), (None, None), (None, "pair"), ("single", "single")]),
            "bbbv": chooser.choice([(1, 99), (1, 99), (2, 9)]),
        }


def passes(layout, options):
    low, high = options["bbbv"]
    if not low <= clicks_of(layout) <= high:
        return False
    opened, _ = oracle.play(layout, options["start"], options["grade"][1] or "count")
    return opened == set(oracle.cells_of(layout, "."))


def every_layout(options):
    blank, start = ["." * options["cols"]] * options["rows"], options["start"]
    kept = oracle.neighbours(blank, start) if options["first_click"] == "opening" else set()
    for laid in combinations(set(oracle.cells_of(blank)) - kept - {start}, options["mines"]):
        yield drawn(options["rows"], options["cols"], laid)


def test_the_board_is_the_first_attempt_that_the_oracle_passes():
    attempts = Counter()
    for options in small_requests(2000):
        try:
            board = mstool.generate(**options, method="uniform")
        except mstool.BudgetError:
            assert not any(passes(layout, options) for layout in every_layout(options)), options
            continue
        first = next(attempt for attempt in count() if passes(dealt_as(board, attempt), options))
        assert board.layout == dealt_as(board, first), options
        attempts[min(first, 3)] += 1
    assert min(attempts[first] for first in range(4)) > 100


@pytest.mark.parametrize("grade", oracle.GRADES)
def test_one_name_means_exactly_that_grade(grade):
    for board in mstool.generate(rows=5, cols=6, mines=7, seed="7", grade=grade, method="uniform", count=2):
        layouts = (dealt_as(board, attempt) for attempt in count())
        assert board.layout == next(each for each in layouts if oracle.grade(each, board.start) == grade)
        assert board.grade == grade


def ladder_from(shape, mines, start):
    return Ladder(Knowledge.of_layout(shape, mines, 1 << start))


def test_swaps_reject_nearly_all_that_the_ladder_would_and_nothing_else():
    chooser, verdicts = random.Random(3), Counter()
    for layout, _ in cases.boards("swaps", 4000, longest=9):
        shape, mines = shape_of(len(layout), len(layout[0])), select(layout, "*")
        ladder = ladder_from(shape, mines, shape.index(chooser.choice(oracle.cells_of(layout, "."))))
        if not ladder.climb("pair"):
            verdicts[needs_guess(ladder.known), ladder.climb()] += 1
    assert not verdicts[True, True]
    assert verdicts[False, True] > 50
    assert verdicts[True, False] > 20 * verdicts[False, False]


@pytest.mark.parametrize("size", [(5, 5, 5), (4, 12, 9), (9, 9, 18), (16, 30, 99)])
def test_the_short_cuts_change_no_verdict(size):
    spec = make_spec(rows=size[0], cols=size[1], mines=size[2], seed="swaps", no_guess=True, method="uniform")
    shape = spec.dealer.shape
    for mines in map(spec.dealer.deal, range(400)):
        ladder = ladder_from(shape, mines, shape.index(spec.dealer.start))
        assert uniform.check_layout(spec, mines).found == ((mines, ladder.grade) if ladder.climb() else None)


def test_a_dealt_board_is_the_one_that_its_fields_make():
    board = mstool.generate("beginner", no_guess=True, seed="1")
    assert vars(board) == vars(replace(board))


def test_the_screen_rejects_only_what_the_ladder_would():
    rejected = 0
    chooser = random.Random(2)
    for layout, _ in cases.boards("screen", 3000, longest=9):
        shape, mines = shape_of(len(layout), len(layout[0])), select(layout, "*")
        start = shape.index(chooser.choice(oracle.cells_of(layout, ".")))
        if prefilter_rejects(shape, mines, start):
            rejected += 1
            assert not ladder_from(shape, mines, start).climb(), (layout, start)
    assert rejected > 1000


@pytest.mark.parametrize("picture", ["*.*... ..*...", ".*.... *..... ..*...", "*..*.* .....*"])
@pytest.mark.parametrize("turned", [False, True])
def test_the_screen_sees_each_kind_of_swap(picture, turned):
    layout = [*picture.split(), *["......"] * 4]
    if turned:
        layout = ["".join(column) for column in zip(*layout, strict=True)]
    shape = shape_of(len(layout), len(layout[0]))
    assert prefilter_rejects(shape, select(layout, "*"), shape.index((4, 4)))


def test_the_screen_is_sound_where_the_start_is_a_zero():
    dealer = deal.make_dealer(rows=7, cols=9, mines=14, seed="7", start=(1, 1))
    shape, start = dealer.shape, dealer.shape.index(dealer.start)
    rejected = [mines for mines in map(dealer.deal, range(3000)) if prefilter_rejects(shape, mines, start)]
    assert len(rejected) > 500
    assert not any(ladder_from(shape, mines, start).climb() for mines in rejected)


def test_a_deal_past_its_budget_is_not_skipped(monkeypatch):
    def tangled(*_):
        raise OutOfWorkError("too tangled")

    monkeypatch.setattr(uniform.Ladder, "climb", tangled)
    with pytest.raises(mstool.BudgetError, match="too tangled"):
        mstool.generate("expert", no_guess=True)
