"""A sitting, without any front end."""

import json
from unittest import mock

import pytest

import mstool
from mstool.cli.play.words import verdict_words
from mstool.core.errors import BudgetError, InputError, OutOfWorkError
from mstool.jobs.sitting.coach import Verdict
from mstool.jobs.sitting.match import Match, Stored
from mstool.jobs.sitting.ticket import make_ticket
from tests.play.support import COIN, SMALL


def at_once(_doing, work):
    return work(lambda _words: None)


def dealt(what=None, **options):
    """A match on a document, or on a preset and options."""
    if isinstance(what, dict):
        return Match(iter([Stored(0, mstool.loads(json.dumps(what)))]), at_once)
    return Match(make_ticket(preset=what, **options), at_once)


def cells_of(rows, symbols):
    return [
        (row, col) for row, line in enumerate(rows) for col, symbol in enumerate(line) if symbol in symbols
    ]


@pytest.mark.parametrize("cell", [(0, 0), (1, 2), (3, 3)])
def test_the_first_open_lays_the_mines_and_never_loses(cell):
    match = dealt(rows=4, cols=4, mines=15)
    assert not match.dealt and match.position == mstool.Position(["????"] * 4, 15)
    match.open(cell)
    assert match.status == "won" and match.game.start == cell


def test_flags_before_the_first_open_stay_and_guard_their_cells():
    match = dealt(rows=9, cols=9, mines=60)
    match.flag((0, 0))
    with pytest.raises(InputError, match="flagged"):
        match.open((0, 0))
    assert not match.dealt and not match.record.running and match.mines_left == 59
    match.open((8, 8))
    assert match.game.grid[0][0] == "F" and match.record.running


def test_undoing_the_first_open_keeps_the_mines_and_the_hint_names_the_start():
    match = dealt("expert")
    match.open((2, 2))
    game = match.game
    match.undo()
    assert match.untouched and match.game.layout == game.layout
    assert match.hint().move.cell == (2, 2)
    match.open(cells_of(game.layout, "*")[0])
    assert match.verdict().advice.move.cell == (2, 2)
    match.undo()
    match.open((2, 2))
    assert match.game == game


def test_undo_takes_back_one_move_at_a_time_but_not_a_start_that_was_opened_for_the_player():
    match = dealt(SMALL)
    grids = []
    for move, cell in [(match.flag, (4, 2)), (match.chord, (3, 3)), (match.open, (0, 4))]:
        grids.append(match.game.grid)
        move(cell)
        if not match.over:
            match.chord((2, 3))  # opens nothing, so it is no move
    assert match.status == "lost" and not match.record.running
    for grid in reversed(grids):
        match.undo()
        assert match.game.grid == grid
    with pytest.raises(InputError, match="no move"):
        match.undo()


def test_help_is_recorded_only_where_it_tells_something():
    match = dealt("beginner")
    match.hint()
    match.flag((0, 0))
    match.undo()
    assert match.record.help_taken == []
    match = dealt(SMALL)
    match.open((0, 4))
    match.odds()
    match.verdict()
    assert match.score().helps == []
    match.retry()
    match.hint()
    match.odds()
    assert match.score().helps == ["hints", "odds", "retry"]
    match.new()
    assert match.score().helps == []


def test_the_clock_runs_from_the_first_move_to_the_last_and_gives_the_rate():
    with mock.patch("time.monotonic", return_value=100) as clock:
        match = dealt(SMALL)
        clock.return_value = 110
        assert (match.score().seconds, match.score().solved, match.score().rate) == (0, 1, None)
        match.flag((0, 0))
        clock.return_value = 114
        match.auto()
        clock.return_value = 200
        score = match.score()
    assert (score.seconds, score.solved, score.bbbv, score.rate) == (4, 12, 12, 3)


@pytest.mark.parametrize("seed", range(12))
def test_auto_ends_where_following_the_analysis_does_whatever_the_flags(seed):
    match = dealt("medium", mines=50, seed=seed)
    game, flags = match.game, cells_of(match.game.grid, "?")[::7]
    for cell in flags:
        match.flag(cell)
    while (analysis := mstool.analyze(game.position, strategy="logic")).safe_cells:
        for row, col in analysis.safe_cells:
            game = game.open(row, col) if game.grid[row][col] == "?" else game
    if match.hint().move.risk == 0:
        match.auto()
    hidden = set(cells_of(game.grid, "?"))
    assert set(cells_of(match.game.grid, "?F")) == hidden
    assert set(cells_of(match.game.grid, "F")) - set(analysis.mine_cells) == hidden & set(flags) - set(
        analysis.mine_cells
    )


def test_a_hint_ignores_flags_and_says_when_one_is_in_its_way():
    match = dealt(SMALL)
    advice = match.hint()
    match.flag(advice.move.cell)
    assert not advice.is_flagged and match.hint() == advice._replace(is_flagged=True)
    assert advice.move.cell in advice.steps[-1].safe_cells


@pytest.mark.parametrize(
    ("board", "hit", "words"),
    [
        (COIN, (0, 3), "A guess was forced. Yours was the best one: [0, 3] had 50% risk. Bad luck."),
        (
            {"layout": ["....", "...*"]},
            (1, 3),
            "forced. [1, 3] had 50% risk; the best guess, [0, 3], had 50%. Bad",
        ),
        (
            {"layout": [".*..", "*..*", "...."], "start": [0, 0]},
            (0, 1),
            "forced. [0, 1] had 66.7% risk; the best",
        ),
        ({"layout": ["..*..*"], "start": [0, 0]}, (0, 2), "forced. [0, 2] was a proved mine; the best guess"),
        (
            {"layout": ["..*."], "start": [0, 0]},
            (0, 2),
            "No guess was needed. [0, 2] was a proved mine, and [0, 3]",
        ),
    ],
)
def test_the_verdict_on_a_loss(board, hit, words):
    match = dealt(board)
    match.open(hit)
    assert words in " ".join(verdict_words(match.verdict()))


def test_past_the_budget_there_is_no_hint_and_no_verdict():
    match = dealt(COIN)
    with mock.patch("mstool.jobs.study.Outlook", side_effect=OutOfWorkError):
        with pytest.raises(BudgetError, match="too tangled"):
            match.hint()
        match.open((0, 3))
        assert match.verdict() == Verdict((0, 3), None, None)
        assert verdict_words(match.verdict())[0] == "No verdict."


def test_a_deal_that_is_stopped_changes_nothing():
    match = dealt("beginner", seed="7")
    game, match.wait = match.game, mock.Mock(side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        match.new()
    assert match.game == game and match.origin.index == 0


@pytest.mark.parametrize(
    "record", ["mine", {"seconds": "x", "help": 3}, {"seconds": -1, "help": [[], "cheat"]}]
)
def test_a_record_that_makes_no_sense_is_left(record):
    assert dealt(SMALL | {"play": record}).saved().extra["play"] == {"seconds": 0, "help": []}
