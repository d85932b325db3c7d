"""What the game remembers: the history, best times and unfinished games."""

import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mstool
from mstool.play.files import PlayedFile
from mstool.play.game.mode import GameMode
from mstool.play.game.sitting import GameSitting
from mstool.play.mode import FrontEnd
from mstool.play.store import history
from mstool.play.store.home import data_folder, load_settings, save_settings
from mstool.play.store.unfinished import unfinished_games
from tests.cli.support import FIXTURES, PATIENCE, run
from tests.play.support import COIN, SMALL, file_of

WRITER = """
import sys, mstool
from mstool.play.store import history
game = mstool.Game(mstool.generate(rows=100, cols=100, mines=9, seed="long"))
for number in range(int(sys.argv[2])):
    history.add_game(game, history.Entry(f"{sys.argv[1]}{number}", "", 1, 1, 1, False, True, 1.0, True))
    print(flush=True)
"""


def watched(files, notes=None):
    files.keeper.switch_on(pytest.fail if notes is None else notes.append)
    mode = GameMode(files)
    mode.show(FrontEnd())
    return mode


def playing(board, notes=None):
    file = PlayedFile("board.json", iter([("", mstool.loads(json.dumps(board)))]))
    return watched(GameSitting({}, file=file), notes)


def resumed():
    return watched(GameSitting({}, resumed=next(unfinished_games(pytest.fail))))


def play_on(mode, moves=1000):
    """By proved opens, which the session does not know to be advised."""
    if mode.state.is_covered:
        mode.press(" ")
    for _ in range(moves):
        if not mode.session.over:
            mode.click("left", mstool.analyze(mode.session.position).best.cell)
    return mode


def forget_boards():
    """So that a test can win on one board again and again."""
    if data_folder().is_dir():
        (data_folder() / "seen.txt").write_text("")


def won_in(seconds):
    forget_boards()
    mode = play_on(playing(SMALL | {"grid": ["??????"] * 5, "play": {"seconds": seconds}}))
    return mode.sitting.keeper.best_time_words


def tally():
    (only,) = history.tallies(history.read_entries(pytest.fail)).values()
    return only


def test_the_end_says_when_a_time_is_a_new_best():
    assert won_in(500) == "A new best time!"
    assert won_in(900).startswith("Your best is 50")
    assert won_in(100).startswith("A new best time! The last was 50")
    assert tally()[:2] == (3, 3) and 100 <= tally().best_seconds < 200 and tally().streak == 3
    assert history.last_game().status == "won" and history.last_game().extra.keys() == {"play"}
    assert mstool.loads_all(history.history_file().read_text())[0].extra["play"]["moves"]


def test_help_or_a_head_start_wins_but_sets_no_best_time():
    playing(SMALL).press("a")
    head_start = play_on(playing(SMALL), 2).session.game
    play_on(playing(SMALL | {"grid": head_start.grid}))
    assert tally() == (2, 2, None, 2, [], 2, 2, 0)


def test_a_loss_that_is_taken_back_is_one_game_and_a_win_stands():
    mode = playing(COIN)
    mode.click("left", (0, 3))
    assert tally()[:4] == (1, 0, None, 0)
    mode.press("u")
    mode.sitting.keeper.keep()
    play_on(resumed(), 0).click("left", (1, 3))
    assert tally()[:4] == (1, 1, None, 1)
    forget_boards()
    mode = playing(COIN)
    mode.click("left", (1, 3))
    mode.press("u")
    mode.click("left", (0, 3))
    assert tally()[:2] == (2, 2) and tally().best_seconds is not None


def test_a_win_that_is_taken_back_leaves_no_game_to_resume():
    mode = playing(COIN)
    mode.click("left", (1, 3))
    mode.press("u")
    mode.sitting.keeper.keep()
    assert not [*unfinished_games(pytest.fail)] and not mode.sitting.keeper.is_kept


def test_games_well_under_way_outlast_later_ones_until_they_are_given_up():
    first = play_on(watched(GameSitting({"preset": "expert", "seed": "a", "grade": "pair"})), 5)
    first.sitting.keeper.keep()
    for seed in "bc":
        time.sleep(0.02)  # a file's time is coarse
        mode = watched(GameSitting({"preset": "expert", "seed": seed}))
        assert "unfinished game is kept" in mode.state.message.text
        play_on(mode, 1).sitting.keeper.keep()
    assert [each.game.board.seed for _, each in unfinished_games(pytest.fail)] == ["c", "a"]
    mode = resumed()
    mode.press("n")
    again = resumed()
    assert (
        again.session.game == first.session.game and again.session.record.moves == first.session.record.moves
    )
    assert again.sitting.command() == "mstool play expert --seed a --start 8,15 --grade pair"


@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"grade": "single", "first_click": "safe"}])
def test_a_saved_game_keeps_a_short_command_only_if_that_deals_its_board(options):
    board = mstool.generate("beginner", seed="short", index=2, **options)
    document = json.loads(mstool.dumps(mstool.Game(board)))
    command = playing(document).sitting.command()
    assert command.startswith("mstool play beginner --seed short")
    assert run(*command.split()[1:], stdin="auto\nsave /\n").documents[0]["grid"] == list(
        mstool.Game(board).open(board.start).grid
    )
    assert playing(document | {"seed": "false"}).sitting.command().startswith("mstool play 9x9:")


@pytest.mark.parametrize("key", "p?")
def test_a_pause_or_the_help_stops_the_clock_and_takes_no_move(key):
    mode = play_on(playing(SMALL), 1)
    game, stats = mode.session.game, mode.session.stats
    mode.press(key)
    assert mode.state.page and not stats.running
    mode.click("left", (0, 4))
    assert not mode.state.page and stats.running and mode.session.game is game


def test_a_home_that_cannot_be_written_gets_one_note(home):
    home.write_text("not a folder")
    mode = play_on(playing(SMALL, notes := []), 1)
    mode.sitting.keeper.keep()
    assert play_on(mode).session.status == "won"
    assert len(notes) == 1 and "games are not being kept" in notes[0]
    save_settings(sound=False)
    assert load_settings() == {}


def test_turned_off_or_through_a_pipe_nothing_is_kept(home, tmp_path, monkeypatch):
    assert run("play", file_of(tmp_path, SMALL), stdin="auto\n").documents[-1]["status"] == "won"
    monkeypatch.setenv("MSTOOL_HISTORY", "off")
    play_on(playing(SMALL), 2).sitting.keeper.keep()
    assert won_in(1) == "" and not home.exists()


def test_a_line_cut_short_anywhere_harms_no_other():
    won_in(5)
    line = history.history_file().read_bytes()
    for length in range(1, len(line) - 1):
        history.history_file().write_bytes(line + line[:length])
        history.add_game(history.last_game(), history.read_entries(lambda _: None)[0]._replace(id="later"))
        assert len(history.read_entries((notes := []).append)) == 2
        assert len(notes) == 1 or line[:length].endswith(b"}}")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_writers_at_once_and_one_killed_lose_no_entry():
    def start(name, count):
        return subprocess.Popen([sys.executable, "-c", WRITER, name, str(count)], stdout=subprocess.PIPE)

    with start("a", 200) as one, start("b", 200) as other, start("killed", 10**4) as killed:
        told = [killed.stdout.readline() for _ in range(100)]
        killed.send_signal(signal.SIGKILL)
        assert one.wait(PATIENCE) == other.wait(PATIENCE) == 0 and all(told)
    ids = {entry.id for entry in history.read_entries(lambda _: None)}
    counts = {"a": 200, "b": 200, "killed": 100}
    assert ids >= {f"{name}{number}" for name, count in counts.items() for number in range(count)}


def test_the_stored_data_folder_opens_whole(home):
    shutil.copytree(FIXTURES / "stored" / "home", home)
    assert run("stats").document == {"mstool": 1, "rows": 5, "cols": 6, "mines": 7, "no_guess": True} | {
        "games": 2,
        "wins": 1,
        "best_seconds": 12.5,
        "streak": 0,
        "recent_seconds": [12.5],
        "helped": 0,
        "best_bbbv_per_second": 12 / 12.5,
    }
    assert history.last_game().status == "lost" and load_settings() == {"sound": False, "theme": "dark"}
    mode = resumed()
    assert mode.session.stats.seconds == 3.25 and len(mode.session.record.moves) == 4
    assert mode.sitting.command().endswith("--seed 7 --start 2,3 --no-guess")


def test_stats_draws_a_table_and_notes_damage_once(home):
    assert "No games yet" in run("stats", terminal=True).out and run("stats").out == ""
    for seconds in (400, 400, 200, 200):
        won_in(seconds)
    lines = history.history_file().read_text().splitlines()
    later = lines[0].replace('"version":1', '"version":2')
    history.history_file().write_text("\n".join([json.dumps(json.loads(lines[0])), "\0[", later, *lines[1:]]))
    outcome = run("stats", "--format", "text")
    assert "5 x 6, 7 mines      4  4 (100%)" in outcome.out and "50% faster\n" in outcome.out
    assert outcome.err.count("\n") == 1 and "line 2: skipped 2 entries" in outcome.err
    assert run("stats", "expert").out == ""
    assert run("stats", "huge").status == run("stats", "--format", "svg").status == 2


def test_resume_refuses_other_options_and_skips_a_damaged_game(home):
    assert "takes no preset" in run("play", "easy", "--resume").err
    (home / "unfinished").mkdir(parents=True)
    (home / "unfinished" / "a.json").write_text('{"layout": [')
    outcome = run("play", "--resume")
    assert outcome.status == 2 and "skipped" in outcome.err and "no unfinished game" in outcome.err


@pytest.mark.parametrize("index", [0, 1])
def test_a_file_of_several_boards_is_never_written_over(tmp_path, index):
    (book := tmp_path / "book.jsonl").write_text(text := f"{json.dumps(SMALL)}\n{json.dumps(COIN)}\n")
    (link := tmp_path / "link.json").symlink_to(book)
    outcome = run("play", book, "--index", index, "-o", link)
    assert outcome.status == 2 and "holds other boards too" in outcome.err
    assert (
        "holds other boards"
        in run("play", book, "--index", index, stdin=f"save {book}\n").documents[1]["error"]
    )
    assert book.read_text() == text
    assert run("play", alone := file_of(tmp_path, SMALL), "-o", alone).status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="each platform has its own place")
def test_the_data_folder_follows_the_platform(monkeypatch):
    monkeypatch.delenv("MSTOOL_HOME")
    monkeypatch.setenv("HOME", "/player")
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    assert data_folder() == Path("/player/.local/share/mstool")
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert data_folder() == Path("/data/mstool")


def test_stats_follows_the_rules_for_output_and_says_when_nothing_is_kept(home, tmp_path):
    won_in(400)
    outcome = run("stats", "--title", "Mine", "-o", tmp_path / "kind-{index}.json", MSTOOL_HISTORY="off")
    assert json.loads((tmp_path / "kind-0.json").read_text()) == run("stats").document
    assert "--title has no effect" in outcome.err and "MSTOOL_HISTORY is off" in outcome.err
