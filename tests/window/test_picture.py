"""The screenshot in the window's editor, and the box that is dragged on it."""

import io
from unittest import mock

from PIL import Image

from mstool.core.errors import InputError
from mstool.vision import screenshot as reader
from mstool.window.display import Button, Drop, Motion
from tests.vision.support import GRID, screenshot
from tests.window.test_app import opened


def test_where_no_board_is_found_a_dragged_box_is_read(tmp_path, monkeypatch):
    shot = Image.open(io.BytesIO(screenshot()))
    desktop = Image.new("RGB", (2 * shot.width, shot.height), "white")
    desktop.paste(shot, (shot.width, 0))
    desktop.save(path := tmp_path / "desktop.png")
    read, boxes = reader.read_screenshot, []

    def only_in_a_box(data, box):
        if box is None:
            raise InputError("found no board")
        boxes.append(box)
        return read(data, box)

    monkeypatch.setattr(reader, "read_screenshot", only_in_a_box)
    with opened() as loop, mock.patch.object(loop.display, "read", return_value=[]):
        loop.handle(Drop(str(path), is_path=True))
        loop.paint()
        editor, shown = loop.pane.mode, loop.pane.picture._rect
        assert editor.draft.awaits_box and editor.state.message.headline == "Found no board."
        corner = shown.right + 50, shown.bottom + 5
        for event in Button("left", True, shown.midtop), Motion(corner), Button("left", False, corner):
            loop.handle(event)
        assert [round(edge / 4) for edge in boxes[0]] == [shot.width / 4, 0, shot.width / 2, shot.height / 4]
        assert list(editor.draft.position.grid) == GRID
        loop.paint()
        assert loop.pane.picture._rect and not loop.pane.picture._rect.colliderect(
            loop.pane.board.rect_of((0, 0))
        )
        loop.handle("i")
        assert editor.screen().picture is None


def test_a_damaged_picture_leaves_the_menu_in_view(tmp_path):
    (path := tmp_path / "cut short.png").write_bytes(screenshot()[:200])
    with opened() as loop, mock.patch.object(loop.display, "read", return_value=[]):
        loop.handle(Drop(str(path), is_path=True))
        assert not hasattr(loop.pane, "mode")
