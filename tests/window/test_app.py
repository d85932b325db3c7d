"""The window's screens, in this process and on no display."""

import os
import random
import threading
from contextlib import contextmanager
from itertools import chain, repeat
from unittest import mock

import pytest

import mstool
from mstool.play.game import coach
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.menu import Menu
from mstool.view.captions import Message
from mstool.window import sounds
from mstool.window.app import App
from mstool.window.display import Button, Change, Display, Drop, Motion, Wheel, pygame
from mstool.window.painter import Painter
from tests.cli.support import FIXTURES, PATIENCE, environment, run, run_process
from tests.play.test_editor import KEYS

STUCK = FIXTURES / "stuck-expert.txt"


@contextmanager
def opened(**options):
    """The loop of a window on this game or, with no options, on the menu."""
    with (
        mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        Display("") as display,
    ):
        loop = App(display, Menu(GameMode(GameSitting(options)) if options else None, pytest.fail)).loop
        loop.paint()
        yield loop


def give(loop, *events):
    """Run the loop until it has dealt with these."""
    with mock.patch.object(loop.display, "read", side_effect=[events, EOFError]), pytest.raises(EOFError):
        loop.run()


def click(at, name="left"):
    return Button(name, True, at), Button(name, False, at)


def button(loop, name):
    return next(target.rect.center for target in loop.targets if target.name == name)


@pytest.mark.parametrize("command", ["play", "edit"])
def test_with_no_display_the_terminal_is_offered(command, tmp_path):
    settings = {name: value for name, value in environment().items() if "DISPLAY" not in name}
    outcome = run_process(command, "easy", "--window", "-o", tmp_path / "left.json", env=settings)
    assert outcome.status == 2 and f"'mstool {command}' runs in the terminal" in outcome.err
    assert len(outcome.err.splitlines()) == 1 and not [*tmp_path.iterdir()]


def test_the_window_is_not_played_by_lines():
    assert "give one of them" in run("play", "--window", "--plain").err


def test_moves_have_sounds_until_they_are_muted():
    with opened(preset="beginner", seed="1", no_guess=True) as loop:
        with mock.patch.object(sounds.Speaker, "play") as play:
            give(
                loop,
                "g",
                "home",
                "f",
                "f",
                "t",
                "t",
                " ",
                "left",
                "a",
                "r",
                *click(button(loop, "sound")),
                "a",
            )
        assert [call.args[0] for call in play.call_args_list] == ["flag", "flag", "open", "won"]
        for sound in ("open", "flag", "won", "lost"):
            sounds.Speaker().play(sound)
            assert pygame.mixer.get_busy() and len(set(sounds.samples(sound))) > 100


def test_a_large_board_scrolls_and_zooms_about_the_pointer():
    with opened(rows=200, cols=300, mines=9000) as loop:
        board, at = loop.pane.board, (300, 300)
        give(loop, Motion(at))
        (row, col), side = board.hovered, board.rect_of((0, 0)).width
        give(loop, Wheel(1, 2, with_ctrl=False))
        assert board.hovered == (row + 6, col + 3)
        give(loop, Wheel(0, -3, with_ctrl=True))
        assert board.hovered == (row + 6, col + 3) and board.rect_of((0, 0)).width > 1.5 * side
        give(loop, "G", "end")
        give(loop, *click(board.rect_of((199, 299)).center, "right"))
        assert loop.pane.mode.session.game.grid[199][299] == "F"


def test_a_long_message_is_read_in_parts_and_its_end_leaves_the_cells_in_place():
    with opened(preset="expert", seed="1") as loop:
        state, board = loop.pane.mode.state, loop.pane.board
        state.message = Message("\n".join(f"Line {number}." for number in range(30)))
        give(loop, Change("exposed"))
        place = board.rect_of((0, 0))
        with mock.patch.object(Painter, "block") as block:
            give(loop, *click(button(loop, "More")))
        lines = [line[0].text for line in block.call_args.args[0]]
        assert lines[0] == f"Line {len(lines)}."
        give(loop, *click(place.center, "right"))
        assert (
            loop.pane.mode.session.game.grid[0][0] == "F"
            and not state.message
            and board.rect_of((0, 0)) == place
        )


def test_slow_work_is_drawn_and_its_button_stops_it():
    with opened(preset="beginner", seed="1") as loop:
        game, is_released = loop.pane.mode, threading.Event()

        def read(_):
            if not game.state.prompt:
                raise EOFError
            return [*click(loop.pane.board.rect_of((0, 0)).center, "right"), *click(button(loop, "Stop"))]

        with (
            mock.patch.object(coach, "odds_of", lambda _: is_released.wait(PATIENCE)),
            mock.patch.object(loop.display, "read", read),
        ):
            loop.handle("o")
            is_released.set()
        give(loop)
        assert game.state.message.headline == "Stopped." and not game.session.moves


def test_a_drop_is_analyzed_while_the_game_waits_and_a_bad_one_says_why(tmp_path):
    with opened(preset="expert", seed="1") as loop:
        screen, stats = loop.pane, loop.pane.mode.session.stats
        give(loop, "g", "f", Drop(str(tmp_path), is_path=True))
        assert loop.pane is screen and stats.running
        assert screen.mode.state.message.headline.startswith("Cannot read")
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(STUCK)))
        give(loop, *loop.display.read(0))
        assert loop.pane.mode.refresh(PATIENCE) and not stats.running
        assert loop.pane.mode.state.message.headline.startswith("Nothing is proved safe.")
        give(loop, "escape", "escape")
        assert loop.pane is screen and stats.running
        give(loop, Change("minimized"))
        assert screen.mode.state.page == "pause" and not stats.running


@pytest.mark.parametrize("saving", [[], ["s", "enter"]])
def test_closing_prints_an_analyzed_position_unless_it_was_saved(saving, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    events = [Drop("???\n121", is_path=False), "f", *saving, Change("closed")]
    with (
        mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        mock.patch.object(Display, "read", side_effect=chain([events], repeat([]))),
    ):
        outcome = run("play", "--window")
    kept = (tmp_path / "position.txt").read_text() if saving else outcome.out
    assert outcome.status == 0 and list(mstool.loads(kept).grid) == ["F??", "121"]
    assert bool(outcome.out) == ("is in no file" in outcome.err) == (not saving)


def test_a_dropped_screenshot_is_read(tmp_path):
    position = mstool.Game(mstool.generate("beginner", seed="1")).open(4, 4).position
    picture = tmp_path / "shot.png"
    assert run("convert", "-o", picture, stdin=mstool.dumps(position)).status == 0
    with opened() as loop, mock.patch.object(loop.display, "read", return_value=[]):
        loop.handle(Drop(str(picture), is_path=True))
        assert loop.pane.mode.draft.position.grid == position.grid


@pytest.mark.parametrize("seed", range(2))
def test_no_input_at_any_size_breaks_a_screen(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, seen = random.Random(seed), set()
    names = sorted({*KEYS, *"ap+-", "tab", "escape"} - {"q"})
    with opened() as loop, mock.patch("mstool.play.editor.files.read_clipboard", STUCK.read_bytes):
        for _ in range(120):
            at = tuple(chance.randrange(side) for side in loop.display.surface.get_size())
            if chance.random() < 0.08:
                loop.display.window.minimum_size = 1, 1  # which a tiling window manager may not heed
                loop.display.window.size = [chance.choice([30, 200, 440, 900]) for _ in "xy"]
                pygame.event.pump()
            events = chance.choice(
                [
                    [chance.choice(names)],
                    [chance.choice(["escape", *names[:9]])],
                    click(at, chance.choice(["left", "right", "middle"])),
                    click(chance.choice(loop.targets).rect.center),
                    [Motion(at), Wheel(0, chance.randint(-9, 9), chance.random() < 0.5)],
                ]
            )
            give(loop, Change("exposed"), *events)
            seen.add(type(loop.pane))
    assert len(seen) > 1


def posted(loop, *events):
    for kind, details in events:
        pygame.event.post(pygame.Event(kind, details))
    return loop.display.read(0)


def test_dropped_text_that_arrives_a_line_an_event_is_one_grid():
    with opened() as loop:
        lines = [(pygame.DROPTEXT, {"text": row}) for row in ("???", "121")]
        assert Drop("???\n121", is_path=False) in posted(loop, *lines, (pygame.DROPCOMPLETE, {}))


def test_fractions_of_a_notch_add_up():
    with opened(preset="beginner") as loop:
        loop.display.window.size = 440, 440
        give(loop, "?")
        give(loop, *posted(loop, *[(pygame.MOUSEWHEEL, {"precise_x": 0, "precise_y": -0.25})] * 5))
        assert loop.pane.mode.state.page_top == 2


def test_without_the_panel_the_board_has_its_room_and_keeps_it_under_a_message():
    with opened(rows=20, cols=20, mines=60, seed="1") as loop:
        board = loop.pane.board
        small = board.rect_of((0, 0))
        give(loop, *click(button(loop, "settings")))
        give(loop, *click(button(loop, "5   The coach's panel, in a game")), "escape")
        large = board.rect_of((0, 0))
        give(loop, "t", "m")
        assert button(loop, "Hint") and board.rect_of((0, 0)) == large and large.width > small.width


def test_the_last_move_is_drawn_before_the_words_on_it_are_worked_out():
    with opened(preset="beginner", seed="1", no_guess=True) as loop:
        give(loop, "a")
        mode = loop.pane.mode
        assert mode.screen().outcome and not mode.command
        while not mode.command:
            mode.idle()
        assert "\n" in mode.state.message.detail
