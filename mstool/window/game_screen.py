"""The game in the window: the controller, with a counter, a face, a clock and sounds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pygame import Rect

from mstool.core.position import CLUES, FLAG
from mstool.core.shape import Cell, select
from mstool.play.game import keys, messages
from mstool.play.game.controller import Controller
from mstool.play.game.sitting import GameFiles
from mstool.play.menu import NAME, RESUME
from mstool.window.board_screen import BoardScreen, message_spans
from mstool.window.display import PASTE_KEYS, Drop
from mstool.window.icons import Mood, face, icon
from mstool.window.loop import EventLoop
from mstool.window.painter import Painter, Span

_KEYS_OF_CELLS = ("Space", "f")  # the mouse does these on the board, so they need no button


class GameScreen(BoardScreen[Controller]):
    _help_page = keys.HELP_PAGE

    def __init__(
        self,
        loop: EventLoop,
        files: GameFiles,
        to_menu: Callable[[], None],
        analyze: Callable[[Drop | str], None],
    ) -> None:
        """`analyze` is given what is dropped, or the key that pastes."""
        super().__init__(loop, Controller(files, loop.keep_waiting), to_menu)
        self._session, self._analyze = files.session, analyze
        self._has_begun = False
        self._drawn_stats = files.session.stats

    @property
    def title(self) -> str:
        session = self._session
        outcome = [messages.outcome(session).headline] if session.over else []
        return " - ".join([NAME, ", ".join(messages.board_words(session)), *outcome])

    def uncover(self) -> None:
        """Begin, or go on after a pause. Call it once this screen is shown, since it may be slow."""
        if not self._has_begun:
            self._has_begun = True
            self.controls.begin()
        elif self._is_covered:
            self.controls.press("escape")

    def hide(self) -> None:
        if self._state.prompt:
            self.controls.press("escape")
        if not self._is_covered and self._session.stats.running:
            self.controls.act("pause")
        self.controls.files.keeper.keep()

    def drop(self, drop: Drop) -> None:
        self._analyze(drop)

    def press(self, key: str) -> None:
        if key in PASTE_KEYS and not self._state.prompt:
            self._analyze(key)
        else:
            with self._sounding():
                super().press(key)

    def idle(self) -> tuple[object, float]:
        self.controls.files.keeper.keep_now_and_then()
        stats = self._session.stats
        return int(stats.seconds), 1.001 - stats.seconds % 1 if stats.running else 1

    def draw(self, painter: Painter) -> None:
        if self._session.stats is not self._drawn_stats:  # a new game, whose board has all its room again
            self._drawn_stats, self._longest_message = self._session.stats, 0
        super().draw(painter)

    def _click(self, button: str, cell: Cell) -> None:
        with self._sounding():
            super()._click(button, cell)

    @contextmanager
    def _sounding(self) -> Iterator[None]:
        """Play the sound of whatever move is made."""
        session = self._session
        before, moves = session.game, session.moves
        yield
        if session.moves > moves:
            if session.status != "playing":
                self._loop.play(session.status)
            elif select(session.game.grid, CLUES) != select(before.grid, CLUES):
                self._loop.play("open")
            elif select(session.game.grid, FLAG) != select(before.grid, FLAG):
                self._loop.play("flag")

    def _draw_middle_of_bar(self, painter: Painter, bar: Rect) -> None:
        px, theme, session = painter.px, painter.theme, self._session
        button = Rect(0, 0, px(46), px(46)).move_to(center=bar.center)
        fill = painter.target("face", button, "n", theme.control, theme.edge)
        is_pressing = self.board.gesture in ("left", "middle")
        mood: Mood = "pressing" if is_pressing and not session.over else session.status
        painter.figures(face(mood), button.center, 34, fill)
        counter, clock = f"{session.mines_left:,}", messages.clock_words(session)
        widest = max(painter.width_of("0" * len(words), 19, True) for words in (counter, clock[1:] + "0"))
        readout = Rect(0, 0, widest + px(38), px(38))
        left = readout.move_to(midright=(button.left - px(8), bar.centery))
        right = readout.move_to(midleft=(button.right + px(8), bar.centery))
        for name, words, rect in (("flag", counter, left), ("clock", clock, right)):
            painter.box(rect, theme.ground)
            painter.figures(
                icon(name, theme.faint, theme.ground), (rect.left + px(18), rect.centery), 24, theme.ground
            )
            painter.text(words, (rect.right - px(10), rect.centery), size=19, anchor="midright", bold=True)
        about = ", ".join(messages.board_words(session))
        if px(66) + painter.width_of(about, 14) < left.left:
            painter.text(about, (px(54), bar.centery), theme.faint, 14)

    def _draw_board(self, painter: Painter, area: Rect) -> None:
        state = self.controls.state
        self.board.draw(
            painter,
            area,
            state.marks,
            state.cursor,
            follows_cursor=not state.by_mouse,
            shows_cursor=self._uses_keys or state.moment is not None,
            is_live=not self._session.over and not state.prompt,
        )

    def _draw_page(self, painter: Painter, area: Rect) -> None:
        if self._state.page != "pause":
            super()._draw_page(painter, area)
            return
        px, theme, (x, y) = painter.px, painter.theme, area.center
        painter.figures(icon("pause", theme.faint, theme.ground), (x, y - px(84)), 96, theme.ground)
        painter.text(messages.PAUSED, (x, y - px(14)), size=28, anchor="center", bold=True)
        rect = Rect(0, 0, px(150), px(40)).move_to(center=(x, y + px(44)))
        painter.button(RESUME, rect, "escape", is_on=True)

    def _paragraphs(self, painter: Painter) -> list[list[Span]]:
        state, theme = self.controls.state, painter.theme
        if state.moment and state.message:
            return [message_spans(painter, state.message)]
        paragraphs = []
        if state.score:
            score = Span("   " + ", ".join(messages.score_words(state.score)), theme.text)
            paragraphs.append([*message_spans(painter, messages.outcome(self._session)), score])
        if state.message:
            paragraphs.append(message_spans(painter, state.message))
        elif state.odds:
            paragraphs.append([Span(messages.cursor_words(state, self._pointed_at), theme.text, True)])
            paragraphs.append([Span(messages.pictured_odds_key(state.odds), theme.faint)])
        if state.command:
            paragraphs.append([Span(messages.AGAIN + state.command, theme.faint)])
        return paragraphs

    def _listed_keys(self) -> list[tuple[str, str]]:
        listed = keys.listed_keys(self.controls.state)
        return [entry for entry in listed if entry[0] not in _KEYS_OF_CELLS]
