"""The layout of the screen, at every size, and the reading of the mouse."""

import random
from types import SimpleNamespace

import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser

from mstool.cli.render.canvas import Canvas
from mstool.cli.tui.layout import lay_out
from mstool.cli.tui.terminal import Click, Paste, events_of
from mstool.play.game.mode import GameMode
from mstool.play.settings import Settings
from mstool.view.captions import Message
from tests.play.test_session import dealt


def showing(session, message=None, **shown):
    mode = GameMode(SimpleNamespace(session=session, resumed_from=None))
    mode.state.message = message
    vars(mode).update(shown)
    return mode


def canvas_of(width, height):
    canvas = Canvas(standard_output=False)
    canvas.width, canvas.height = width, height
    return canvas


@pytest.mark.parametrize(("rows", "cols"), [(1, 40), (40, 1), (9, 9), (16, 30), (120, 130)])
def test_at_any_size_the_cursor_is_in_view_and_a_click_finds_it(rows, cols):
    session = dealt(rows=rows, cols=cols, mines=rows * cols // 5, seed="size")
    mode, chance = showing(session, Message("word " * 90)), random.Random(0)
    state = mode.state
    for _ in range(40):
        canvas = canvas_of(chance.choice([1, 2, 7, 20, 63, 80, 150]), chance.choice([1, 2, 5, 8, 15, 24, 50]))
        state.cursor = chance.randrange(rows), chance.randrange(cols)
        state.page = chance.choice([None] * 6 + ["help", "message"])
        frame = lay_out(mode.screen(), canvas)
        assert len(frame.lines) <= canvas.height or canvas.height < 8
        if not state.page:
            width = frame.view.cell_width
            line = frame.top + frame.cell_height * (state.cursor[0] - frame.view.rows[0])
            column = frame.left + width * (state.cursor[1] - frame.view.cols[0])
            assert set(frame.lines[line + (frame.cell_height - 1) // 2].plain[column : column + width]) & set(
                "[>"
            )
            assert (
                frame.cell_at(line, column)
                == frame.cell_at(line + frame.cell_height - 1, column + width - 1)
                == state.cursor
            )
            assert (line < canvas.height and column < canvas.width) or min(canvas.height, canvas.width) < 7


def test_a_long_message_is_cut_but_the_command_stays_and_the_rest_is_read_beside_the_board():
    session = dealt("expert", seed="long")
    mode = showing(session, Message("at [10, 20] " * 50 + "end"), command="mstool play")
    state = mode.state
    lines = [line.plain for line in lay_out(mode.screen(), canvas_of(80, 24)).lines]
    assert lines[-2] == "Again: mstool play" and "m more" in lines[-1]
    told, state.page = lines[-5:-2], "message"
    for state.page_top in range(2):
        later = [line.plain for line in lay_out(mode.screen(), canvas_of(80, 24)).lines]
        assert later[:-5] == lines[:-5]
        told += later[-5:-2]
    assert "".join(told).count("[10, 20]") == 50 and "end" in "".join(told)


def test_a_proof_keeps_its_lines_unless_only_a_paragraph_fits():
    def told(detail):
        mode = showing(dealt("expert", seed="long"), Message("Open.", detail=detail))
        return [line.plain for line in lay_out(mode.screen(), canvas_of(80, 24)).lines[-5:-1]]

    assert told("One.\nTwo.") == ["Open. One.", "Two.", "", ""]
    assert told("A.\nB.\nC.\nD.\nE.")[0].strip() == "Open. A. B. C. D. E."
    assert told("A.\n  B.\n  C.\nD.\nE.") == ["Open. A.", "  B.", "  C.", "D. ..."]


def test_the_screen_of_a_game_in_play_does_not_depend_on_the_hidden_mines():
    def screen(layout):
        session = dealt({"layout": layout, "start": [0, 0]})
        mode = showing(session, advice=session.hint(), odds=session.odds())
        return lay_out(mode.screen(), canvas_of(80, 24)).lines

    assert screen(["...*", "...."]) == screen(["....", "...*"])


@pytest.mark.parametrize(
    ("data", "events"),
    [
        ("\x1b[<0;300;2M\x1b[<0;300;2m", [Click("left", 1, 299)]),
        ("\x1b[<35;3;2M", [Click("motion", 1, 2)]),
        ("\x1b[O\x1b[If", ["unfocused", "f"]),
        ('\x1b[M"%!\x1b[M#%!', [Click("right", 0, 4)]),
        ("\x1b[M \udca0!", [Click("left", 0, 127)]),
        ("\x1bOA\x1b[A\r\x7f", ["up", "up", "enter", "backspace"]),
        ("\x1b[200~nq\x1b[201~", [Paste("nq")]),
        ("\x1b[57;9uf", ["escape", "f"]),
    ],
)
def test_input_becomes_events(data, events):
    presses = []
    Vt100Parser(presses.append).feed_and_flush(data)
    assert list(events_of(presses)) == events


def test_narrow_cells_show_the_odds_as_shading_and_the_rulers_can_be_hidden():
    session = dealt("expert", seed="long")
    mode = showing(session, odds=session.odds())
    mode.state.settings, mode.state.cursor = Settings({"rulers": False}), (0, 0)
    lines = [line.plain for line in lay_out(mode.screen(), canvas_of(80, 24)).lines]
    assert "% risk" in lines[0] and not "".join(lines[1:3]).strip()
    assert not set("abcdefghij9") & set("".join(lines[3:19])) and set("⡀⣀⣄⣤⣦⣶⣷⣿_-=%") & set(
        "".join(lines[3:19])
    )
