"""After a game, one key steps through its moments."""

from tests.cli.support import run
from tests.play.support import COIN, SMALL
from tests.play.test_game_mode import playing


def test_the_key_shows_each_moment_and_then_the_end_again():
    mode = playing(SMALL)
    state = mode.state
    for cell in (0, 0), (1, 1):
        mode.click("left", cell)
    mode.press("v")
    assert state.message.headline.startswith("1/2") and "proved mine" in state.message.detail
    assert (state.cursor, mode.screen().marks.grid[1][1], mode.screen().marks.grid[0][0]) == (
        (1, 1),
        "?",
        "1",
    )
    mode.press("v")
    assert "needless" in state.message.headline and mode.screen().marks.proof.letters
    assert (state.cursor, mode.screen().marks.grid[0][0]) == ((0, 0), "?")
    mode.press("v")
    assert (mode.moment, mode.screen().marks.grid[1][1]) == (
        None,
        "*",
    ) and "sure to lose" in state.message.detail
    mode.press("v")
    assert state.message.headline.startswith("1/2")


def test_another_key_leaves_the_review_and_a_game_in_play_has_none():
    mode = playing(COIN)
    mode.click("left", (1, 3))
    mode.press("v")
    assert "forced" in mode.state.message.headline
    mode.press("u")
    mode.press("v")
    assert mode.moment is None and "once the game is over" in mode.state.message.headline


def test_a_win_says_how_lucky_it_was():
    mode = playing(COIN)
    mode.click("left", (1, 3))
    assert "Lucky: 1 forced guess; the chance of surviving it was 50%." in mode.state.message.detail


def test_line_play_tells_the_moments_without_letters():
    said = run("play", "4x3:0,0,m383", "--plain", stdin="review\nopen 0 3\nreview\n").out
    assert "once the game is over" in said and "You opened [0, 3]" in said.rpartition("At 0.")[2]
