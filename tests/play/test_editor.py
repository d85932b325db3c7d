"""The editor's keys and clicks, with no front end."""

import random

import pytest

import mstool
from mstool import Position
from mstool.formats.reading import ReadOptions
from mstool.play.bindings import STEPS
from mstool.play.editor import files as editor_files
from mstool.play.editor.draft import Draft
from mstool.play.editor.mode import Editor
from mstool.view.marks import Mark

KEYS = {*STEPS, *(key for binding in Editor(Draft.blank(1, 1, 0)).bindings for key in binding.keys)}


def edited(draft, *keys):
    """Each of `keys` is a key's name, or text to type a key at a time."""
    editor = draft if isinstance(draft, Editor) else Editor(draft)
    for key in keys:
        for each in [key] if len(key) > 1 and key in KEYS else key:
            editor.press(each)
    assert editor.refresh(patience=60)
    return editor


def words(editor):
    return f"{editor.state.message.headline} {editor.state.message.detail}"


def test_the_answer_follows_what_is_typed():
    editor = edited(Draft.blank(2, 3, None), "121")
    assert editor.draft.position.grid == ("121", "???")
    marks = editor.answer.marks
    assert [marks.at(1, col).mark for col in range(3)] == [
        Mark.PROVED_MINE,
        Mark.PROVED_SAFE,
        Mark.PROVED_MINE,
    ]
    assert words(editor).startswith("Open [1, 1].")
    assert edited(editor, "enter").state.cursor == (1, 1)


def test_the_total_brings_the_odds():
    editor = edited(Draft.blank(2, 3, None), "1")
    assert "Press t to give it" in words(editor)
    assert edited(editor, "t2", "enter").answer.odds.probabilities[0] == (None, 1 / 3, 0.5)
    assert edited(editor, "ft", "0 left", "enter").draft.position.mines == 1


def test_clashing_clues_are_marked_until_a_side_is_cut():
    editor = edited(Draft.blank(1, 3, None), "1 0")
    assert editor.answer.marks.clashes == {(0, 0), (0, 2)}
    assert "press c" in words(editor)
    assert not edited(editor, "cl", "enter").answer.marks.clashes


def test_there_is_no_advice_while_a_cell_is_in_doubt():
    editor = edited(Draft(Position(["121", "???"]), frozenset({(0, 1)})))
    assert (editor.state.cursor, editor.answer.marks.move) == ((0, 1), None)
    assert "1 doubtful cell: [0, 1]" in words(editor)
    assert edited(editor, "enter").answer.marks.move == (1, 1)


def test_a_file_s_doubtful_cell_counts_as_unknown_until_it_is_typed():
    unread = Position(["0?1??", "001??", "001??"], 2, extra={"doubtful": [[0, 1]]})
    editor = edited(editor_files.draft_of([unread], ReadOptions()))
    assert (editor.draft.document, editor.is_saved) == (unread, True)
    assert editor.answer.marks.move in mstool.analyze(unread).safe_cells
    assert "1 doubtful cell: [0, 1]" in words(editor)
    assert edited(editor, "t2 left", "enter").draft.document.mines is None  # that cell may be a flag
    assert edited(editor, "0").draft.document == Position(["001??"] * 3, 2)


def test_a_well_known_size_gets_a_labelled_answer_and_no_total():
    editor = edited(Draft.blank(9, 9, None), "1")
    assert words(editor).startswith("If this is beginner, with 10 mines: ")
    assert editor.answer.marks.move and editor.draft.document.mines is None


def test_the_mouse_picks_counts_up_flags_and_hides():
    editor = edited(Draft.blank(1, 3, None))
    for button, col in [("left", 0)] * 3 + [("right", 1), ("right", 2), ("middle", 2)]:
        editor.click(button, (0, col))
    assert editor.draft.position.grid == ("1F?",)


def test_a_fresh_reading_keeps_the_total(monkeypatch):
    monkeypatch.setattr(editor_files, "read_clipboard", lambda: b"grid:\n11?\n???\n")
    editor = edited(Draft(Position(["1??", "???"], 1)), "v")
    assert editor.draft.position == Position(["11?", "???"], 1)
    assert "this very position" in words(edited(editor, "v"))


@pytest.mark.parametrize(
    ("answer", "grid"),
    [("+top", ("??", "12", "3F")), ("-left", ("2", "F")), ("1 x 3", ("12?",)), ("+right", ("12?", "3F?"))],
)
def test_resizing_keeps_the_cells(answer, grid):
    assert Draft(Position(["12", "3F"])).with_size(answer).position.grid == grid


def test_saving_asks_before_it_replaces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "position.txt").write_text("mine")
    editor = edited(Draft.blank(1, 2, 1), "1s", "enter", "n")
    assert ((tmp_path / "position.txt").read_text(), editor.is_saved) == ("mine", False)
    assert edited(editor, "s", "enter", "y").is_saved
    assert not edited(editor, "fs", "picture.svg", "enter").is_saved
    assert mstool.loads((tmp_path / "position.txt").read_text()) == Position(["1?"], 1)


def test_any_keys_can_be_undone():
    keys = sorted(KEYS - {"s", "v", "c-v", "s-insert", "q"})
    rng, first = random.Random(1), Draft.blank(3, 4, 3)
    for _ in range(30):
        editor = Editor(first)
        for key in [*rng.choices(keys, k=40), "escape"]:
            editor.press(key)
        assert edited(editor, "u" * 40).draft == first


@pytest.mark.parametrize(("is_counted", "total"), [(True, 2), (False, 3)])
def test_mending_a_misread_flag_mends_a_total_that_counted_it(is_counted, total):
    editor = edited(Draft(Position(["F21", "???"], 3), frozenset({(0, 0)}), (), is_counted), "1")
    assert editor.draft.position.mines == total
    assert edited(editor, "down", "f").draft.position.mines == total


def test_a_changed_puzzle_claims_no_solution_grade_or_seed():
    made = mstool.puzzle(rows=5, cols=5, seed="edit")
    draft = Draft(Position(made.grid, made.mines, extra={**made.extra, "id": "mine"}))
    changes = [
        draft.with_symbol((0, 0), "8"),
        draft.with_total("none"),
        draft.with_cut("top"),
        draft.with_size("+top"),
        draft.cleared(),
        draft.followed_by(Draft.blank(5, 5, None)),
    ]
    assert [each.position.extra for each in changes] == [{"id": "mine", "puzzle": True}] * len(changes)
    assert draft.with_symbol((0, 0), made.grid[0][0]) == draft == edited(draft, "8u").draft
