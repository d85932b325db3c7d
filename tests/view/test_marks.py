"""Which mark each cell gets, whatever draws it."""

import mstool
from mstool import Board, Game, Position
from mstool.view.marks import Mark, Marks, board_marks, game_marks, result_marks, step_marks
from mstool.view.steps import StepGrids

BOARD = Board(["...*", "....", "*..."], (0, 0))


def named(marks):
    return [
        " ".join(marks.at(row, col).mark for col in range(len(line))) for row, line in enumerate(marks.grid)
    ]


def test_a_board_shows_its_mines_and_its_start():
    marks = board_marks(BOARD, BOARD.start)
    assert named(marks) == ["clue clue clue mine", "clue clue clue clue", "mine clue clue clue"]
    assert [marks.at(0, col).is_move for col in range(4)] == [True, False, False, False]


def test_flags_are_judged_by_the_proofs():
    grid = ["F????", "F??F?", "11211", "00000"]
    assert named(Marks(grid))[1] == "flag hidden hidden flag hidden"
    marks = result_marks(mstool.analyze(Position(grid, 4)))
    assert named(marks)[:2] == [
        "unproved_flag interior interior interior interior",
        "wrong_flag proved_mine proved_safe proved_flag proved_safe",
    ]
    assert [marks.at(*cell).risk for cell in [(0, 0), (1, 0), (1, 1), (2, 0)]] == [0.4, 0, 1, None]


def test_the_mine_that_lost_keeps_its_risk():
    marks = result_marks(mstool.analyze(Position(["1*", "??"], 1)))
    assert named(marks) == ["clue hit", "frontier frontier"]
    assert marks.at(0, 1).risk == 1 / 3


def test_only_a_lost_game_shows_its_layout():
    game = Game(BOARD).open(0, 0).flag(2, 3)
    assert named(game_marks(game, show_layout=True)) == named(Marks(game.grid))
    lost = game.open(2, 0)
    assert named(game_marks(lost))[0] == "clue clue clue hidden"
    assert named(game_marks(lost, show_layout=True))[::2] == [
        "clue clue clue mine",
        "hit hidden hidden wrong_flag",
    ]


def test_a_won_game_has_every_mine_flagged():
    assert named(game_marks(Game(Board(["..*"])).open(0, 0))) == ["clue clue flag"]


def test_each_step_is_marked_on_the_grid_before_it():
    board = mstool.generate("beginner", no_guess=True, seed="marks")
    steps = mstool.solve(board, explain=True).steps
    for done, (step, position) in enumerate(zip(steps, mstool.solve(board, positions=True), strict=True)):
        marks = step_marks(StepGrids(board, steps).after(done), step)
        assert marks.grid == position.grid
        assert all(marks.at(*clue).is_lit for clue in step.clues)
        assert all(marks.at(*cell).mark is Mark.PROVED_SAFE for cell in step.safe_cells)


def test_a_flag_on_a_safe_move_is_wrong_even_without_steps():
    marks = game_marks(Game(BOARD).flag(0, 0), move=mstool.Move((0, 0), 0.0, None, "The start."))
    assert marks.at(0, 0).mark is Mark.WRONG_FLAG
