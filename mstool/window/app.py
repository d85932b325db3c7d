"""Running the window, and switching between its menu, its modes and the editor."""

import gc

from mstool.play.menu import Choice, Menu
from mstool.play.mode import Mode
from mstool.window.display import Display, Drop
from mstool.window.loop import WindowLoop
from mstool.window.menu_panes import MenuPane
from mstool.window.mode_pane import ModePane


def run_with_menu(display: Display, menu: Menu) -> None:
    """Run the window until it closes. It opens on the menu's mode, if there is one, and else on the menu."""
    _run(App(display, menu).loop)


def run_in_window(display: Display, mode: Mode) -> None:
    """Run one mode in the window, with no menu, until the window closes."""
    loop = WindowLoop(display)
    loop.show(ModePane(loop, mode))
    _run(loop)


def _run(loop: WindowLoop) -> None:
    # The loaded modules never become garbage, and a collection that swept them would stall a move.
    gc.freeze()
    try:
        loop.run()
    finally:
        loop.pane.hide()  # hiding makes the mode in view keep its work, even if another mode opened it


class App:
    def __init__(self, display: Display, menu: Menu) -> None:
        self.loop, self._menu = WindowLoop(display), menu
        self._chosen: ModePane | None = None  # kept, so that its zoom outlasts a visit to the menu
        self._editor = ModePane(self.loop, menu.editor, self._show_menu)
        if menu.mode:
            self._show_mode(menu.mode)
        else:
            self._show_menu()

    def _show_menu(self) -> None:
        self.loop.show(MenuPane(self.loop, self._menu, self._begin, self._analyze))
        self._menu.refresh()

    def _begin(self, choice: Choice) -> None:
        if mode := self._menu.begin(choice):
            self._show_mode(mode)

    def _show_mode(self, mode: Mode) -> None:
        if self._chosen is None or self._chosen.first_mode is not mode:
            self._chosen = ModePane(self.loop, mode, self._show_menu, self._analyze)
        self.loop.show(self._chosen)

    def _analyze(self, given: Drop | str | None) -> None:
        """Show the editor, and pass it what was `given`: something dropped, the paste key, or nothing."""
        earlier, editor = self.loop.pane, self._menu.editor
        self.loop.show(self._editor)
        if given is None:
            return
        draft = editor.draft
        self._editor.drop(given) if isinstance(given, Drop) else self._editor.press(given)
        if editor.draft is draft and editor.is_saved:
            # Nothing could be read, so the reason is shown where the player was.
            if isinstance(earlier, ModePane):
                self.loop.show(earlier)
                earlier.mode.state.message = editor.state.message
            else:
                self._show_menu()
                self._menu.message = editor.state.message
            editor.state.message = None
