"""Playback: after a game and of a replay."""

import random

import pytest

import mstool
from mstool.cli.render.canvas import Canvas
from mstool.cli.tui.layout import lay_out
from mstool.core.record import record_of
from mstool.play.game.mode import GameMode
from mstool.play.menu import Menu
from mstool.play.mode import FrontEnd
from mstool.play.playback import mode as playback
from mstool.play.playback.mode import PlaybackMode
from mstool.play.playback.route import Route, route_of_zini
from mstool.play.store import history
from mstool.play.store.unfinished import unfinished_games
from tests.cli.support import COMMAND, FIXTURES, run
from tests.cli.tui.support import READY, Terminal
from tests.formats.replays import random_play, rawvf
from tests.play.support import COIN, SMALL, file_of
from tests.play.test_game_mode import playing

REPLAY = FIXTURES / "game.rawvf"


def watching(game=None, **options):
    mode = PlaybackMode(game or mstool.loads(REPLAY.read_text()), print, **options)
    mode.show(FrontEnd())
    return mode


def press(mode, *keys):
    for key in keys:
        mode.in_view.press(key)
    return mode.in_view.screen()


def lost_game():
    mode = playing(SMALL)
    for cell in (0, 0), (1, 1):
        mode.click("left", cell)
    return mode


def test_any_place_in_any_order_has_the_grid_that_its_moves_give():
    rng = random.Random(1)
    played, events = random_play(rng, 12, 12, 30, slips=0)
    record = record_of(mstool.loads(rawvf(played.layout, events)))
    games = [mstool.Game(played.board)]
    for move in record.moves:
        games.append(getattr(games[-1], move.action)(move.cell))
    route = Route(played.board, record)
    assert len(route) > 64
    for place in rng.choices(range(len(games)), k=200):
        assert route.game_at(place).grid == games[place].grid


@pytest.mark.parametrize("index", range(10))
def test_zinis_route_wins_by_the_rules_in_zini_clicks(index):
    board = mstool.generate("medium", seed="route", index=index)
    route, game = route_of_zini(board, 1), mstool.Game(board)
    for move in route.record.moves:
        game = getattr(game, move.action)(move.cell)
    assert (game.status, len(route)) == ("won", mstool.review(board).zini)


def test_after_a_game_the_key_shows_the_loss_and_then_the_end_and_each_moment():
    mode = lost_game()
    screen = press(mode, "v")
    assert screen.state.message.headline.startswith("2/2") and "proved mine" in screen.state.message.detail
    assert (screen.state.cursor, screen.marks.grid[1][1], screen.marks.grid[0][0]) == ((1, 1), "?", "1")
    assert [tone for _, tone in screen.timeline.moments] == ["warning", "bad"]
    screen = press(mode, "v")
    assert screen.marks.grid[1][1] == "*" and "mstool drill" in screen.state.message.detail
    screen = press(mode, "v")
    assert "needless" in screen.state.message.headline and screen.marks.proof.letters
    assert (screen.state.cursor, screen.marks.grid[0][0]) == ((0, 0), "?")


def test_escape_goes_back_to_the_finished_game_and_so_do_its_own_keys():
    mode = lost_game()
    assert press(mode, "v", "left", "escape").outcome.headline == "You lost"
    assert press(mode, "v", "u").outcome is None and mode.in_view is mode
    assert "once the game is over" in press(mode, "v").state.message.headline


def test_it_plays_at_the_games_own_pace(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(playback, "monotonic", lambda: now[0])
    mode = watching(plays_at_once=True)
    moves = record_of(mstool.loads(REPLAY.read_text())).moves
    now[0] += 7
    assert mode.idle().seconds <= 1 and mode.place == sum(move.seconds <= 7 for move in moves)
    press(mode, "x")
    now[0] += 6
    mode.idle()
    assert mode.screen().scoreboard.status == "won" and mode.screen().timeline.share == 1


def test_the_odds_and_the_hint_are_those_of_the_place():
    mode = watching()
    screen = press(mode, "home", "right", "o")
    position = mstool.Position(screen.marks.grid, screen.scoreboard.mines)
    assert screen.odds.probabilities == mstool.analyze(position).probabilities
    assert press(mode, "t").marks.move == mstool.hint(position).move.cell
    assert "step back first" in press(mode, "end", "t").state.message.text


def test_a_game_that_is_taken_over_is_helped_and_leaves_the_playback_as_it_was():
    mode = watching()
    before = press(mode, "home", "right").marks.grid
    press(mode, "enter")
    game = mode.in_view
    assert isinstance(game, GameMode) and game.session.game.grid == before
    while not game.session.over:
        row, col = next(
            (row, col)
            for row, line in enumerate(game.session.game.grid)
            for col, symbol in enumerate(line)
            if symbol == "?" and game.session.game.layout[row][col] == "."
        )
        game.click("left", (row, col))
    game.hide()
    (entry,) = history.read_entries(print)
    assert entry.won and not entry.unaided
    assert press(mode, "escape").marks.grid == before


def test_zinis_route_is_shown_and_left_again():
    mode = watching()
    place = mode.place
    assert "ZiNi's route takes" in press(mode, "z").state.message.text
    assert press(mode, "end").scoreboard.status == "won"
    assert press(mode, "z").timeline.moments and mode.place == place


def test_a_game_with_no_moves_has_nothing_to_step_through():
    mode = watching(mstool.Game(mstool.Board(COIN["layout"])).open(0, 0))
    assert "No moves were recorded" in press(mode, "right", "v", "left").state.message.text


def test_the_menu_lists_past_games_latest_first():
    menu = Menu(None, print)
    for path in (COIN, (0, 3)), (COIN | {"layout": ["....*", "....."]}, (1, 4)):
        mode = playing(path[0])
        mode.sitting.remember(print)
        mode.click("left", path[1])
        mode.hide()
    menu.refresh()
    assert [menu.playback_choice(place).name.split()[0] for place in (0, 1)] == ["Won", "Lost"]
    assert menu.begin(menu.playback_choice(1)).size == (2, 4)


def test_no_run_of_keys_breaks_it():
    rng, mode = random.Random(2), lost_game()
    keys = [*"vvb xotz?umf", "enter", "escape", "left", "right", "s-left", "s-right", "home", "end"]
    for key in rng.choices(keys, k=400):
        screen = press(mode, key)
        mode.in_view.idle()
        assert screen.size == (5, 6) and (not screen.timeline or 0 <= screen.timeline.share <= 1)


def test_a_click_on_the_terminals_timeline_goes_to_that_place():
    mode = watching()
    frame = lay_out(mode.screen(), Canvas(standard_output=False))
    line, columns = frame.timeline_at
    assert len(frame.lines[line].plain.strip()) == len(columns) and not frame.seek_at(line - 1, columns[0])
    frame.seek_at(line, columns[-1])()
    assert mode.screen().scoreboard.status == "won"


def test_line_play_tells_the_moments_without_a_picture():
    said = run("play", "4x3:0,0,m383", "--plain", stdin="review\nopen 0 3\nreview\n").out
    assert "once the game is over" in said and "You opened [0, 3]" in said.rpartition("At 0.")[2]
    assert "marked cell" not in said


def test_a_win_says_how_lucky_it_was():
    mode = playing(COIN)
    mode.click("left", (1, 3))
    assert "Lucky: 1 forced guess; the chance of surviving it was 50%." in mode.state.message.detail


def test_a_game_that_is_taken_over_after_another_is_kept_on_quitting(tmp_path):
    with Terminal(file_of(tmp_path, SMALL)) as terminal:
        terminal.wait_for(READY)
        terminal.click(0, (1, 1), "You lost")
        terminal.press("v\r", "taken over")
        terminal.press("fq")
        assert terminal.ending() == 0
    ((_, kept),) = unfinished_games(pytest.fail)
    assert kept.game.grid[1][1] == "F"


def test_the_last_words_on_a_file_name_the_drill_of_that_file(tmp_path):
    (tmp_path / "lost.json").write_text(mstool.dumps(lost_game().session.saved()))
    program = (*COMMAND, "review")
    with Terminal("lost.json", "--watch", size=(40, 120), program=program, cwd=tmp_path) as terminal:
        terminal.wait_for(lambda: "'mstool drill lost.json'" in " ".join(terminal.text.split()))
        terminal.press("q")
        assert terminal.ending() == 0
