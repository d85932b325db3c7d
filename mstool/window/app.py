"""The window's screens, and the ways from one to another."""

import gc

from mstool.play.editor.editor import Editor
from mstool.play.menu import Choice, Menu
from mstool.window.display import Display, Drop
from mstool.window.editor_screen import EditorScreen
from mstool.window.game_screen import GameScreen
from mstool.window.loop import EventLoop
from mstool.window.menu_screens import MenuScreen


def play_in_window(display: Display, menu: Menu) -> None:
    """Opens on the menu's game if it has one, and else on the menu."""
    app = App(display, menu)
    gc.freeze()  # the modules are here to stay, and a collection that swept them would stall a move
    app.loop.run()


def edit_in_window(display: Display, editor: Editor) -> None:
    loop = EventLoop(display)
    loop.show(EditorScreen(loop, editor, None))
    loop.run()


class App:
    def __init__(self, display: Display, menu: Menu) -> None:
        self.loop, self._menu = EventLoop(display), menu
        self._game: GameScreen | None = None
        self._editor = EditorScreen(self.loop, menu.editor, self._show_menu)
        self._show_game() if menu.files else self._show_menu()

    def _show_menu(self) -> None:
        self.loop.show(MenuScreen(self.loop, self._menu, self._begin, self._analyze))
        self._menu.refresh()

    def _begin(self, choice: Choice) -> None:
        if self._menu.begin(choice):
            self._show_game()

    def _show_game(self) -> None:
        assert self._menu.files
        if self._game is None or self._game.controls.files is not self._menu.files:
            self._game = GameScreen(self.loop, self._menu.files, self._show_menu, self._analyze)
        self.loop.show(self._game)
        self._game.uncover()

    def _analyze(self, given: Drop | str | None) -> None:
        """Show the editor, with what was dropped, or after the key that pastes."""
        earlier, state = self.loop.screen, self._editor.controls.state
        self.loop.show(self._editor)
        if given is None:
            return
        draft = state.draft
        self._editor.drop(given) if isinstance(given, Drop) else self._editor.press(given)
        if state.draft is draft and self._menu.editor.is_saved:
            # Nothing could be read, so the reason is shown where the player was.
            if self._game and earlier is self._game:
                self._show_game()
                self._game.controls.state.message = state.message
            else:
                self._show_menu()
                self._menu.message = state.message
            state.message = None
