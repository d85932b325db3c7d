"""The full-screen game: the controller on a terminal."""

import gc
import sys

from mstool.cli.tui.frame import draw_frame
from mstool.cli.tui.layout import Frame
from mstool.cli.tui.loop import EventLoop
from mstool.cli.tui.terminal import Terminal
from mstool.core.printable import printable
from mstool.play import messages
from mstool.play.controller import Controller
from mstool.play.game_files import GameFiles


def play_on_screen(files: GameFiles) -> None:
    gc.freeze()  # the modules are here to stay, and a collection that swept them would stall a move
    with Terminal() as terminal:
        _GameLoop(files, terminal).run()
    # On the screen the mouse was the game's, so this is where the command can be copied.
    session = files.session
    files.keeper.keep()
    command = files.command() if session.dealt else ""
    lines = [
        f"{messages.result_words(session)} {files.keeper.record}".strip() if session.over else "",
        messages.KEPT * files.keeper.is_kept,
        command and messages.deal_again_words(command),
    ]
    for line in filter(None, lines):
        sys.stdout.buffer.write(f"{printable(line)}\n".encode(sys.stdout.encoding, "backslashreplace"))


class _GameLoop(EventLoop):
    def __init__(self, files: GameFiles, terminal: Terminal) -> None:
        super().__init__(terminal)
        self._session, self._controller = files.session, Controller(files, self._keep_waiting)

    def run(self) -> None:
        self._controller.begin()
        self._serve(self._controller)

    def _draw(self) -> Frame:
        return draw_frame(self._controller.state, self._terminal.canvas)

    def _idle(self) -> tuple[object, float]:
        self._controller.files.keeper.keep_now_and_then()
        seconds = self._session.stats.seconds
        return int(seconds), 1.001 - seconds % 1

    def _suspend(self) -> None:
        with self._session.stats.paused():
            super()._suspend()
