"""The drawing of a simulation."""

import random

import pytest

from mstool.api.simulate import canonical_cell
from mstool.cli.render.canvas import Canvas
from mstool.cli.render.simulation import draw_simulation
from mstool.core.intervals import wilson
from mstool.core.results import Simulation
from tests.cli.support import run, screen_of

ONE_ROW = ["simulate", "--rows=1", "--cols=5", "--mines=2", "--first-click=safe", "--seed=1", "--heat-map"]


def drawn(rows, cols, games, rate_of):
    """The text of a heat map, whose `rate_of` is asked once for each set of mirror images."""
    images = [[canonical_cell(rows, cols, (row, col)) for col in range(cols)] for row in range(rows)]
    rates = {cell: rate_of(cell) for cell in sorted({cell for line in images for cell in line})}
    table, won = [[rates[cell] for cell in line] for line in images], round(rates[0, 0] * games)
    result = Simulation(
        rows, cols, 1, games, won, won / games, wilson(won, games), "best", (0, 0), "safe", "1", table
    )
    canvas = Canvas(standard_output=False)
    canvas.width = 80
    return "\n".join(line.plain for line in draw_simulation(result, canvas))


def test_noise_is_seldom_passed_off_as_a_finding():
    chance = random.Random(5)
    maps = [
        drawn(9, 9, 100, lambda _: sum(chance.random() < 0.4 for _ in range(100)) / 100) for _ in range(100)
    ]
    assert sum("No start stands out" in text for text in maps) >= 95


def test_a_clear_winner_is_named_and_a_close_rival_too():
    rates = {(0, 0): 0.5, (0, 1): 0.6, (1, 1): 0.3}
    assert "Best start: [0, 1] at 60%." in drawn(3, 3, 10_000, rates.get)
    text = drawn(3, 3, 200, rates.get)
    assert "Highest: [0, 1] at 60%, within chance of [0, 0]." in text
    assert "of 200 games each: margin 6.9 points" in text
    assert "0 50*60*50*\n1 60*30 60*" in text


def test_a_wide_board_shows_its_corner():
    lines = drawn(16, 30, 100, lambda _: 0.4).splitlines()
    assert lines[2:10] == [f"{row} " + "40*" * 15 for row in range(8)]
    assert "mirror images" in lines[10]


def test_gaps_and_certain_wins_are_explained():
    text = drawn(3, 3, 5, {(0, 0): 1.0}.get)
    assert "not played" in text
    assert "++ rounds to 100" in text
    assert "The only start played: [0, 0] at 100%." in text


def test_the_map_is_coloured_by_rate():
    flags = [*ONE_ROW, "--games=300", "--strategy=logic"]
    (rates,) = run(*flags).document["win_rates"]
    screen = screen_of(run(*flags, terminal=True, FORCE_COLOR="1").data)
    assert screen.display[2].split() == ["0", *(f"{100 * rate:.0f}" for rate in rates)]
    colours = {rate: screen.buffer[2][2 + 3 * col].bg for col, rate in enumerate(rates)}
    assert colours[max(rates)] == "87d787" != colours[min(rates)] != "default"


@pytest.mark.parametrize("width", ["1", "12", "80"])
def test_it_suits_any_window_and_an_ascii_terminal(width):
    outcome = run(
        *ONE_ROW,
        "--games=2",
        "--seed=[b]\x1b[2J",
        terminal=True,
        encoding="ascii",
        NO_COLOR="1",
        COLUMNS=width,
    )
    assert outcome.status == 0
    assert outcome.data.isascii()
    assert b"\x1b[2J" not in outcome.data
