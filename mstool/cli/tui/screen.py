"""The full-screen game: the controller on a terminal."""

import gc

from mstool.cli.tui.frame import draw_frame
from mstool.cli.tui.layout import Frame
from mstool.cli.tui.loop import EventLoop
from mstool.cli.tui.terminal import Terminal
from mstool.play.game.controller import Controller
from mstool.play.game.sitting import GameFiles


def play_on_screen(files: GameFiles) -> None:
    gc.freeze()  # the modules are here to stay, and a collection that swept them would stall a move
    with Terminal() as terminal:
        _GameLoop(files, terminal).run()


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
