"""After a game, one key steps through its moments."""

from tests.cli.support import run
from tests.play.support import COIN, SMALL
from tests.play.test_controller import playing


def test_the_key_shows_each_moment_and_then_the_end_again():
    controller = playing(SMALL)
    state = controller.state
    for cell in (0, 0), (1, 1):
        controller.click("left", cell)
    controller.press("v")
    assert state.message.headline.startswith("1/2") and "proved mine" in state.message.detail
    assert (state.cursor, state.marks.grid[1][1], state.marks.grid[0][0]) == ((1, 1), "?", "1")
    controller.press("v")
    assert "needless" in state.message.headline and state.marks.proof.letters
    assert (state.cursor, state.marks.grid[0][0]) == ((0, 0), "?")
    controller.press("v")
    assert (state.moment, state.marks.grid[1][1]) == (None, "*") and "sure to lose" in state.message.detail
    controller.press("v")
    assert state.message.headline.startswith("1/2")


def test_another_key_leaves_the_review_and_a_game_in_play_has_none():
    controller = playing(COIN)
    controller.click("left", (1, 3))
    controller.press("v")
    assert "forced" in controller.state.message.headline
    controller.press("u")
    controller.press("v")
    assert controller.state.moment is None and "once the game is over" in controller.state.message.headline


def test_a_win_says_how_lucky_it_was():
    controller = playing(COIN)
    controller.click("left", (1, 3))
    assert "Lucky: 1 forced guess; the chance of surviving it was 50%." in controller.state.message.detail


def test_line_play_tells_the_moments_without_letters():
    said = run("play", "4x3:0,0,m383", "--plain", stdin="review\nopen 0 3\nreview\n").out
    assert "once the game is over" in said and "You opened [0, 3]" in said.rpartition("At 0.")[2]
