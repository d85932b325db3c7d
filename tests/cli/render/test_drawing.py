"""What a terminal shows."""

import os
import re
import subprocess
import unicodedata
from random import Random

import pytest
from rich.color import ColorSystem
from rich.style import Style

from mstool.cli.render.palette import UNICODE, Palette
from mstool.core.english import percent
from tests.cli.support import FIXTURES, PseudoTerminal, environment, lines_of, no_budget, run, screen_of

BOARD, PAIR, EXPERT = FIXTURES / "board.json", FIXTURES / "pair.txt", FIXTURES / "stuck-expert.txt"
ESCAPES = "[bold red]:bomb:\x1b[2J\x9b\x07\u202e"


def drawn(*arguments, **options):
    """The drawing without colour, in ASCII."""
    result = run(*arguments, "--format", "rich", encoding="ascii", **options)
    assert result.status in (0, 3), result.err
    return result.out


def rows_of(drawing):
    """The tiles of each labelled row."""
    rows = [line.split() for line in drawing.splitlines() if re.match(r" ?\d+ +[^x ]", line)]
    return [" ".join(tiles) for _, *tiles in rows]


def test_a_board_has_labels_numbers_mines_and_its_start():
    assert [line.rstrip() for line in drawn("convert", "4x3:0,0,m383").splitlines()] == [
        "3 x 4 - 2 mines",
        "   0  1  2  3",
        "0  @  .  1  *",
        "1  1  1  1  1",
        "2  *  1  .  .",
        " *  mine -  @  start [0, 0]",
    ]


def test_numbers_have_their_classic_colours_on_a_background_of_their_own():
    screen = screen_of(run("convert", stdin={"grid": ["12345678"]}, terminal=True).data)
    cells = [screen.buffer[2][3 + 3 * col] for col in range(8)]
    assert [cell.data for cell in cells] == list("12345678")
    assert [cell.fg for cell in cells[:3]] == ["0000ff", "008700", "d70000"]
    assert len({cell.fg for cell in cells}) == 8
    assert {cell.bg for cell in cells} == {"e4e4e4"}


def test_every_number_and_mark_contrasts_with_its_tile():
    def luminance(colour):
        parts = [((part + 0.055) / 1.055) ** 2.4 for part in colour.get_truecolor().normalized]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    palette = Palette(UNICODE, coloured=True)
    tiles = [palette.shown(symbol) for symbol in "12345678F*"]
    tiles += [palette.mine, palette.proved_safe, palette.proved_mine, palette.wrong_flag, palette.move]
    tiles += [palette.odds(risk / 100, 3) for risk in range(1, 100, 5)]
    for tile in tiles:
        style = Style.parse(tile.style)
        darker, lighter = sorted([luminance(style.color), luminance(style.bgcolor)])
        assert lighter / darker > 3, tile


def test_a_lit_clue_stands_out_among_16_colours():
    palette = Palette(UNICODE, coloured=True)
    plain, lit = (Style.parse(look.style).bgcolor for look in (palette.shown("1"), palette.lit("1", 3)))
    assert plain.downgrade(ColorSystem.STANDARD).number != lit.downgrade(ColorSystem.STANDARD).number


def test_no_cell_is_wider_in_an_east_asian_terminal():
    assert {unicodedata.east_asian_width(glyph) for glyph in UNICODE._replace(dot="-")} <= {"N", "Na"}


def test_proved_cells_wrong_flags_and_the_move_are_marked():
    drawing = drawn("analyze", stdin={"grid": ["F????", "F??F?", "11211", "00000"], "mines": 4})
    assert rows_of(drawing)[:2] == ["F? # # # #", "X * @ F o"]
    assert "40% each" in drawing
    assert "Open [1, 2]: it is proved safe, and so are 2 more." in drawing
    assert "1 wrong flag: [1, 0]" in drawing


def test_odds_and_candidates():
    drawing = drawn("analyze", "--strategy", "safest", stdin={"grid": ["1?", "??"], "mines": 1})
    assert rows_of(drawing) == ["1 @", "33 33"]
    assert "Guess [0, 1] (33.3% risk" in drawing
    assert re.search(r"\n  \[1, 0\] .*33.3% risk", drawing)


def test_the_heat_map_runs_from_green_to_red():
    screen = screen_of(
        run("analyze", EXPERT, "--strategy", "safest", terminal=True, COLUMNS="100").data, cols=100
    )
    low, high = (screen.buffer[2 + row][4 + 3 * col] for row, col in ((3, 9), (4, 7)))
    assert (low.data, low.bg, high.data, high.bg) == ("0", "afffaf", "8", "ff5f5f")


@pytest.mark.parametrize(
    ("risk", "tile", "words"),
    [
        (1e-9, "01", "under 0.1%"),
        (0.004, "01", "0.4%"),
        (0.5, "50", "50%"),
        (0.996, "99", "99.6%"),
        (0.99999, "99", "over 99.9%"),
    ],
)
def test_an_unproved_cell_never_shows_0_or_100(risk, tile, words):
    assert (Palette(UNICODE, coloured=True).odds(risk, 3).text, percent(risk)) == (tile, words)


@pytest.mark.parametrize(
    ("line", "document", "verdict"),
    [
        ("solve", {"layout": ["..*"]}, "Solved without a guess."),
        ("solve", {"layout": ["..*", "..."]}, "Stuck: 1 safe cell to go"),
        (
            "solve --guess --strategy safest",
            {"layout": ["..*", "..."]},
            "Lost at [0, 2], with 1 safe cell to go.",
        ),
        (
            "solve --guess --strategy safest",
            {"layout": ["...", "..*"]},
            "Solved with 1 guess.\nGuesses: [0, 2] at 50%",
        ),
        ("solve", {"grid": ["1?"]}, "Solved: every hidden cell is proved"),
        ("solve", {"grid": ["0???"]}, "Progress: proved 1 safe cell and 0 mines.\nSafe: [0, 1]"),
        ("solve", {"grid": ["1???"]}, "Stuck: no cell can be proved safe, though the clues prove 1 mine."),
        ("solve", {"grid": ["1?", "??"]}, "Stuck: no cell can be proved safe."),
        ("analyze", {"layout": ["..*"]}, "No-guess, grade single"),
        ("analyze", {"layout": ["..*", "..."]}, "Needs a guess"),
        ("analyze", {"grid": ["01?"], "mines": 1}, "Cleared"),
        ("analyze", {"grid": ["1???"]}, "without the mine total there are no odds"),
        ("analyze --strategy logic", {"grid": ["1???"], "mines": 2}, "Stuck: nothing is proved safe."),
        ("analyze", {"grid": ["01*", "01?"], "mines": 1}, "Lost at [0, 2], whose risk was 50%."),
        ("analyze", {"grid": ["1*?"], "mines": 1}, "Lost at [0, 1], which the clues prove a mine."),
        ("convert", {"layout": ["..*"], "grid": ["01F"]}, "1 flag - won"),
    ],
)
def test_verdicts(line, document, verdict):
    assert verdict in drawn(*line.split(), stdin=document)


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_an_answer_cut_short_claims_no_more_than_it_knows(command):
    with no_budget():
        drawing = drawn(command, EXPERT)
    assert "Cut short" in drawing
    assert "Stuck" not in drawing


@pytest.mark.parametrize("width", [4, 12, 33, 62, 63, 80, 93])
def test_no_line_is_wider_than_the_window(width):
    drawing = drawn("analyze", EXPERT, "--strategy", "safest", "--explain", COLUMNS=str(width))
    assert max(map(len, drawing.splitlines())) <= width
    assert ("Only rows" in " ".join(drawing.split())) == (width < 33)


@pytest.mark.parametrize("width", range(30, 36))
def test_a_cell_is_never_broken_across_lines(width):
    assert not re.search(r"\[\d+,\n", drawn("analyze", PAIR, "--explain", COLUMNS=str(width)))


def test_expert_shows_whole_with_its_odds_in_80_columns():
    lines = screen_of(run("analyze", EXPERT, "--strategy", "safest", terminal=True).data).display
    assert lines[2].split() == list("0123456789" * 3)
    assert lines[3 + 12].startswith("12  ▪ ▪ ▪ ▪ ▪ ▪ c b g b b")
    assert not any(re.search(r"\d\d", line[3:]) for line in lines[3:19])


def test_candidates_give_way_to_keep_expert_on_24_lines():
    short, tall = (
        drawn("analyze", EXPERT, "--strategy", "safest", terminal=True, LINES=n) for n in ("24", "50")
    )
    assert len(short.splitlines()) == 24 < len(tall.splitlines())
    assert tall.startswith(short)


def test_long_reasons_do_not_push_expert_off_24_lines():
    stuck = run("solve", stdin=run("generate", "hard", "--seed", 1).document).document
    lines = drawn("analyze", stdin=stuck, terminal=True, LINES="24").splitlines()
    assert len(lines) <= 24
    assert any("risk of a mine" in line for line in lines)


def test_a_huge_board_shows_the_part_that_matters():
    drawing = drawn("generate", "--rows", 1000, "--cols", 1000, "--mines", 1000, "--start", "700,990")
    assert "Only rows 692-707, columns 962-999 fit" in drawing
    assert len(drawing.splitlines()) <= 24
    assert re.search(r"^700 .*@", drawing, re.MULTILINE)


def test_explain_letters_the_proof_of_the_move_and_lists_the_other_steps():
    steps = run("analyze", PAIR, "--explain").document["steps"]
    drawing = drawn("analyze", PAIR, "--explain", COLUMNS="400")
    assert "(x)(y) z@" in drawing and "A1 B1 2" in drawing and "A needs 1 mine, in x or y." in drawing
    assert [step["text"] in drawing for step in steps] == [False, True, True, True]


def test_a_board_too_narrow_for_letters_gets_its_proof_with_places():
    drawing = drawn("analyze", "--explain", stdin={"grid": ["?" * 30, "1" * 30]}, COLUMNS="40")
    assert "The 1 at [1, 0] needs 1 mine" in " ".join(drawing.split()) and "\n1 1111" in drawing


def test_a_cell_that_is_asked_about_stands_beside_the_best_move():
    drawing = drawn("analyze", EXPERT, "--cell", "0,0", COLUMNS="400")
    assert re.search(
        r"\n 0  x .*\n\[0, 0\], marked x: [\d.]+% risk of a mine; if it is safe.*\nGuess ", drawing, re.S
    )
    assert "[1, 1] is a proved mine." in drawn("analyze", PAIR, "--cell", "1,1")
    assert "--cell must be a row and a column" in run("analyze", PAIR, "--cell", "x").err


def test_a_walk_folds_the_routine_and_shows_each_hard_step_on_the_board():
    board = run("generate", "medium", "--grade", "pair", "--seed", 1).data
    steps = run("solve", "--explain", stdin=board).document["steps"]
    hard = [step for step in steps if step["rule"] != "single"]
    drawing = drawn("solve", "--explain", stdin=board, COLUMNS="400")
    assert len(re.findall("[A-D] needs", drawing)) == 2 * len(hard)
    assert 0 < drawing.count("One clue at a time") <= len(hard) + 1
    assert len(re.findall(r"[AB]\d", drawing)) == 2 * len(hard)
    assert re.search(rf"\b{len(steps)} (single|pair)", drawing)


def test_no_color_keeps_the_marks():
    data = run("analyze", EXPERT, terminal=True, NO_COLOR="1").data
    assert not re.search(rb"\x1b\[[\d;]*[34]\d", data)
    assert "✦".encode() in data


def test_a_dumb_terminal_gets_plain_ascii():
    data = run("analyze", EXPERT, terminal=True, TERM="dumb").data
    assert data.isascii()
    assert b"\x1b" not in data


def test_force_color_colours_a_pipe():
    assert b"\x1b[" in run("convert", BOARD, "--format", "rich", FORCE_COLOR="1").data


def test_an_ascii_terminal_survives_any_seed():
    assert "seed caf\\xe9" in drawn("generate", "--seed", "café")


@pytest.mark.parametrize("format", ["rich", "json", "text", "svg"])
def test_users_text_stays_text(format):
    board = run("generate", "--seed", ESCAPES).document | {"id": ESCAPES}
    for arguments in (["generate", "--seed", ESCAPES], ["convert"]):
        result = run(*arguments, "--format", format, stdin=lines_of(board), terminal=True, TERM="dumb")
        assert result.status == 0
        assert not re.search("[\x1b\x9b\x07\u202e]", result.out + result.err)
        assert format != "rich" or "[bold red]:bomb:\\x1b[2J" in result.out


@pytest.mark.skipif(os.name != "posix", reason="needs bash")
def test_a_seed_with_control_codes_can_still_be_dealt_again():
    seed = ESCAPES + "\n'\\"
    word = drawn("generate", "--seed", seed).rpartition("--seed ")[2]
    assert subprocess.run(["bash", "-c", f"printf %s {word}"], capture_output=True).stdout == seed.encode()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("locale", "width", "row"), [("C.UTF-8", 80, "0  ✦  ∙  1  ✹"), ("C", 12, "0  @ . 1 *")]
)
def test_on_a_real_terminal(locale, width, row):
    with PseudoTerminal(
        "convert", "4x3:0,0,m383", size=(24, width), env=environment(LC_ALL=locale)
    ) as terminal:
        terminal.read()
    assert row in [line.rstrip() for line in screen_of(terminal.data).display]
    assert b"\x1b[" in terminal.data


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_answered_can_be_drawn(seed):
    random = Random(seed)
    rows, cols = random.choice([1, 2, 7, 12]), random.choice([2, 9, 14])
    size = ["--rows", rows, "--cols", cols, "--mines", rows * cols // random.choice([3, 5, 6])]
    window = {"COLUMNS": str(random.choice([8, 20, 45, 80])), "terminal": random.random() < 0.5}
    board = run("generate", *size, "--seed", seed).data
    stuck, ended = (
        run("solve", stdin=board).data,
        run("solve", "--guess", "--strategy", "safest", stdin=board).data,
    )
    position = run("solve", "--positions", stdin=board).data.partition(b"\n")[0]
    for document in filter(None, [board, stuck, ended, position]):
        for line in (
            "convert",
            "analyze --explain --strategy safest",
            "solve --explain --guess --strategy safest",
        ):
            assert f"{rows} x {cols}" in drawn(*line.split(), stdin=document, **window)
