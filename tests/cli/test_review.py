"""`mstool review`, as a player runs it."""

import os
import random
import re
import shutil

import pytest

from tests.cli.support import FIXTURES, PseudoTerminal, lines_of, run
from tests.formats.replays import evf, random_play
from tests.formats.test_schema import check

REPLAY = FIXTURES / "game.rawvf"
COIN = {"layout": ["...*", "...."], "play": {"moves": [[0, "open", 0, 0], [4, "open", 0, 3]]}}


def drawn(*arguments, **options):
    result = run("review", *arguments, terminal=True, NO_COLOR="1", **options)
    assert (result.status, result.err) == (0, "")
    return re.sub(r"\x1b\[[\d;]*m", "", result.out)


def test_the_story_leads_with_three_drawn_moments():
    story = drawn(REPLAY)
    assert re.findall(r"^(\d)\. At ", story, re.MULTILINE) == ["1", "2", "3"]
    assert story.count("your move") == 3
    words = " ".join(story.split())
    assert re.search(r"a needless guess\. You opened .* The marked cell, .*, was safe", words)
    assert all(word in words for word in ("Longest pauses", "IOE", "ZiNi", "the chance of surviving"))


@pytest.mark.parametrize("width", [30, 50, 80])
def test_it_fits_the_window(width):
    assert max(map(len, drawn(REPLAY, COLUMNS=str(width)).splitlines())) <= width


def test_only_a_drawn_stream_gets_a_summary():
    stream = lines_of(COIN, COIN)
    assert "2 games: 2 lost" in drawn(stdin=stream) and "games" not in drawn(stdin=COIN)
    result = run("review", stdin=stream)
    check(result.out)
    assert [each["guesses"][0]["kind"] for each in result.documents] == ["forced"] * 2


@pytest.mark.parametrize("format", ["text", "svg", "rawvf"])
def test_other_formats_hold_a_review_or_its_game(format):
    result = run("review", REPLAY, "--format", format)
    assert result.status == 0 and result.out


@pytest.mark.parametrize("command", ["convert", "solve", "analyze"])
def test_other_commands_take_a_replay_as_its_game(command):
    assert run(command, REPLAY).document["layout"] == run("review", REPLAY).document["layout"]


def test_with_no_input_it_reviews_the_last_game():
    result = run("review", stdin=None)
    assert result.status == 2 and "no finished game" in result.err
    with PseudoTerminal("play", "beginner", "--seed", "1", "--no-guess", "--plain") as terminal:
        terminal.read(until=b"help.")
        os.write(terminal._master, b"auto\nquit\n")
        terminal.read()
    review = run("review", stdin=None).document
    assert (review["status"], review["guesses"], review["survival"]) == ("won", [], 1)


def test_a_pause_names_one_cell_in_its_moment_and_in_the_table():
    words = " ".join(drawn(REPLAY).split())
    (before,) = re.findall(r"a pause of .*? (before you .*?\])", words)
    assert before in words.partition("Longest pauses")[2]


def test_it_ends_with_the_drill_for_these_games():
    story = drawn(REPLAY, COLUMNS="200")
    assert "Where the time went" in story and f"mstool drill {REPLAY}" in story.partition("gain you most")[2]


def test_a_folder_is_read_and_its_other_files_are_skipped_with_one_note(tmp_path):
    for name in "a.rawvf", "b.rawvf":
        shutil.copy(REPLAY, tmp_path / name)
    for name in "screenshot.png", "board.json", "pair.txt":
        shutil.copy(FIXTURES / name, tmp_path)
    result = run("review", tmp_path, REPLAY)
    assert (result.status, len(result.documents), result.err.count("\n")) == (0, 3, 1)
    assert "skipped 3 files" in result.err
    stats = run("stats", tmp_path).document
    assert (stats["games"], stats["helped"], stats["best_bbbv_per_second"]) == (2, 0, 3 / 17.45)
    assert run("stats", "expert", tmp_path).out == ""


def test_a_folder_past_the_limit_is_refused_before_any_file_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("mstool.cli.inputs.MAX_FILES", 2)
    for name, status, reviews in ("a", 0, 1), ("b", 0, 2), ("c", 2, 0):
        shutil.copy(REPLAY, tmp_path / name)
        result = run("review", tmp_path)
        assert (result.status, len(result.documents)) == (status, reviews)
    assert "more than the limit of 2 files" in result.err


def test_an_empty_pipe_gets_advice_on_reviewing_the_last_game():
    result = run("review", stdin="")
    assert result.status == 2 and "to review your last game" in result.err


def test_a_bad_binary_replay_in_a_folder_does_not_cost_the_next(tmp_path):
    pytest.importorskip("ms_toollib")
    game, events = random_play(random.Random(3), 8, 8, 10, slips=0)
    data = evf(game.layout, events)
    for name, content in ("a", data), ("b", data[:-20]), ("c", data), ("d", data):
        (tmp_path / f"{name}.evf").write_bytes(content)
    result = run("stats", tmp_path)
    assert (result.status, result.document["wins"]) == (0, 3) and "b.evf" in result.err


def test_a_game_id_that_is_too_long_for_a_files_name_is_still_read():
    game_id = run("generate", "--rows", "40", "--cols", "40", "--mines", "99", "--format", "tatham").out
    assert "No move has been made" in drawn(game_id.strip())


def test_a_missing_file_costs_only_its_own_answer():
    for command in "review", "stats":
        result = run(command, REPLAY, "no-such-file")
        assert (result.status, len(result.documents)) == (2, 1) and "no-such-file" in result.err


def test_stats_of_files_shows_help_apart_and_the_causes_of_losses(tmp_path):
    won = {"layout": COIN["layout"], "play": {"moves": [[0, "open", 0, 0], [4, "open", 1, 3]]}}
    helped = won | {"play": won["play"] | {"help": ["auto"]}}
    (path := tmp_path / "games.jsonl").write_text(lines_of(won, COIN, helped, helped))
    stats = run("stats", path).document
    assert [stats[key] for key in ("games", "wins", "helped", "streak")] == [4, 3, 2, 2]
    table = run("stats", path, "--format", "text").out
    assert (
        re.search(r"4 +1 \(25%\) +2 +4.0 s +0 ", table)
        and "1 by a forced guess" in table
        and "games.jsonl" in table
    )


def test_watching_needs_a_terminal_and_writes_nothing():
    assert "needs a terminal" in run("review", REPLAY, "--watch").err
    assert "take no --json" in run("review", REPLAY, "--watch", "--json").err


def test_the_picture_has_the_score_and_the_luck():
    words = " ".join(re.findall(r">([^<>]+)</text>", run("review", REPLAY, "--format", "svg").out))
    assert "Won: 17.45 s, 3BV 3," in words and "Lucky: 2 guesses" in words


def test_only_the_users_keys_are_quoted_among_those_left_out():
    said = run("review", "--format", "csv", stdin=COIN | {"my key": 1}).err
    assert "play, 'my key', status, seconds, clicks," in said


def test_a_stored_history_of_this_release_gives_its_pace_from_the_folder_or_as_a_file(home):
    sample = FIXTURES / "stored" / "home-1.2" / "history.jsonl"
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(sample, home)
    assert run("stats").document == run("stats", sample).document
    assert run("stats").document["best_bbbv_per_second"] == 3 / 17.45
    assert "2026-12-2" in run("stats", "--format", "text").out
