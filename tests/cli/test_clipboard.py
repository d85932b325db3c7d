"""A clipboard that holds one thing in several forms."""

import os
import shutil
import subprocess
import sys

import pytest

from mstool.formats import clipboard
from tests.cli.support import run
from tests.window.support import x_server

# xclip offers only one form at a time, so Tk holds the clipboard.
HOLDER = """
import sys, tkinter
root = tkinter.Tk()
root.clipboard_clear()
root.clipboard_append(sys.argv[1], type="UTF8_STRING")
root.clipboard_append("the picture", type="image/png")
root.update()
print(flush=True)
root.mainloop()
"""


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip")
@pytest.mark.parametrize(
    ("text", "answer"),
    [("0\t1\t?\n0\t1\t?\n", '"grid":["01?","01?"]'), ("https://example.org/shot.png", "the picture")],
)
def test_text_wins_over_a_picture_only_if_it_has_rows(text, answer):
    pytest.importorskip("tkinter")
    with x_server() as name:
        display = {"DISPLAY": name, "WAYLAND_DISPLAY": ""}
        command = [sys.executable, "-c", HOLDER, text]
        with subprocess.Popen(command, env=os.environ | display, stdout=subprocess.PIPE) as holder:
            try:
                holder.stdout.readline()
                outcome = run("convert", "--clipboard", **display)
            finally:
                holder.terminate()
    assert answer in outcome.out + outcome.err


def test_a_file_copied_in_finder_gives_its_content_and_not_its_icon(tmp_path, monkeypatch):
    (file := tmp_path / "shot.png").write_bytes(b"the content")
    said = {"osascript": os.fsencode(file) + b"\n", "pbpaste": b"shot.png"}
    monkeypatch.setattr(clipboard, "_output", lambda command: said[command[0]])
    monkeypatch.setattr(clipboard, "_grabbed", lambda: b"the icon")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert clipboard.read_clipboard() == b"the content"
