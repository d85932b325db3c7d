"""Makes the README's pictures from what the real commands draw on a pseudo-terminal, or on Xvfb.

Run it from the top of the checkout: `python -m docs.pictures`.
"""

import io
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from html import escape
from itertools import groupby
from pathlib import Path

import pyte
from PIL import Image

import mstool
from mstool.play.drill.plan import make_request
from mstool.play.drill.sitting import DrillSitting
from mstool.play.screen import PAUSED
from tests.cli.support import COMMAND
from tests.cli.tui.support import Terminal
from tests.play.support import file_of
from tests.window.support import Window, x_server

DOCS = Path(__file__).parent

WIDE = 100  # columns in which an expert board has room between its odds
CELL_WIDTH, LINE_HEIGHT, FONT_SIZE, PADDING, TITLE_BAR = 10, 20, 16, 16, 34
BACKGROUND, FOREGROUND, FAINT = "#1c1f26", "#e6e6e6", "#969ca8"
FONTS = "Menlo, 'DejaVu Sans Mono', Consolas, 'Liberation Mono', monospace"


def game_in_need_of_a_hint() -> dict:
    """A saved game whose hint takes two clues. It opens paused, so the first key only uncovers the board."""
    board = mstool.generate("expert", no_guess=True, seed="readme")
    positions = [each for each in mstool.solve(board, positions=True) if each.extra["rule"] == "pair"]
    game = mstool.Game(board, positions[0].grid)
    return json.loads(mstool.dumps(game)) | {"play": {"seconds": 83}}


def game_window() -> Image.Image:
    with (
        tempfile.TemporaryDirectory() as folder,
        x_server() as display,
        Window(display, "play", file_of(Path(folder), game_in_need_of_a_hint())) as window,
    ):
        window.resize(980, 820)  # the board leaves room for the whole proof
        window.xdotool("mousemove", 1200, 850)
        window.press("p", "t", "t", until="Open [")
        return window.screenshot()


def drill_window() -> Image.Image:
    """A right answer, after the lesson that comes first."""
    sitting = DrillSitting(make_request(pattern="1-2-1", seed="readme"), [], adapts=False)
    advice = sitting.question.explanation()
    assert advice
    with x_server() as display, Window(display, "drill", "--pattern", "1-2-1", "--seed", "readme") as window:
        window.resize(640, 820)  # the board leaves room for the whole proof
        for topic in sitting.take_lessons():
            window.wait_for(topic.title)
            window.press("n")
        window.wait_for("00:03")
        window.click(advice.move.cell, until="Right")
        window.xdotool("mousemove", 1200, 850)
        return window.screenshot()


def game_screen() -> bytes:
    document = game_in_need_of_a_hint()
    with tempfile.TemporaryDirectory() as folder, Terminal(file_of(Path(folder), document)) as terminal:
        terminal.wait_for(PAUSED)
        terminal.press("ptt", "Open [")
        return terminal.data


def command_screen(*arguments: str) -> bytes:
    with Terminal(*arguments, size=(50, WIDE), program=COMMAND, cwd=DOCS.parent) as terminal:
        assert terminal.ending() == 0, terminal.text
        return terminal.data


def picture(title: str, output: bytes, columns: int) -> str:
    screen = pyte.Screen(columns, 50)
    # pyte drops faint text's attribute, so that travels as italics, which mstool does not use.
    pyte.ByteStream(screen).feed(output.replace(b"\x1b[2m", b"\x1b[3m"))
    rows = max(row for row, line in enumerate(screen.display) if line.strip()) + 1
    lines = [[screen.buffer[row][col] for col in range(screen.columns)] for row in range(rows)]
    width, height = screen.columns * CELL_WIDTH + 2 * PADDING, rows * LINE_HEIGHT + 2 * PADDING + TITLE_BAR
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="{FONT_SIZE}" '
            'text-anchor="middle" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="{BACKGROUND}"/>',
            f'<path d="M0 {TITLE_BAR}H{width}" stroke="#363b47"/>',
            f'<text x="{width // 2}" y="22" font-size="14" fill="{FAINT}">{escape(title)}</text>',
            f'<g transform="translate({PADDING} {PADDING + TITLE_BAR})">',
            *backgrounds(lines),
            *glyphs(lines),
            "</g>\n</svg>\n",
        ]
    )


def backgrounds(lines: list[list[pyte.screens.Char]]) -> list[str]:
    paths = defaultdict(str)
    for row, line in enumerate(lines):
        for colour, run in groupby(range(len(line)), key=lambda col: line[col].bg):
            if colour != "default":
                cols = list(run)
                across = len(cols) * CELL_WIDTH
                paths[colour] += (
                    f"M{cols[0] * CELL_WIDTH} {row * LINE_HEIGHT}h{across}v{LINE_HEIGHT}h-{across}z"
                )
    return [
        f'<path fill="#{colour}" shape-rendering="crispEdges" d="{path}"/>' for colour, path in paths.items()
    ]


def glyphs(lines: list[list[pyte.screens.Char]]) -> list[str]:
    """Each is placed by itself, so the columns line up in whatever font the reader has."""
    groups = defaultdict(str)
    for row, line in enumerate(lines):
        for col, char in enumerate(line):
            if char.data != " ":
                colour = FAINT if char.italics else FOREGROUND if char.fg == "default" else f"#{char.fg}"
                x, y = col * CELL_WIDTH + CELL_WIDTH // 2, (row + 1) * LINE_HEIGHT - 5
                style = f'fill="{colour}"' + ' font-weight="bold"' * char.bold
                groups[style] += f'<text x="{x}" y="{y}">{escape(char.data)}</text>'
    return [f"<g {style}>{texts}</g>" for style, texts in groups.items()]


def book_pages() -> Image.Image:
    """A book's page of puzzles beside its page of answers, as Poppler renders them."""
    puzzles = mstool.puzzle(level="1:4", symmetry="turn", seed="readme", count=4)
    book, pages = mstool.dumps(puzzles, format="pdf"), []
    for number in "12":
        command = ["pdftoppm", "-gray", "-r", "72", "-f", number, "-l", number]
        done = subprocess.run(command, input=book, capture_output=True, check=True)
        pages.append(Image.open(io.BytesIO(done.stdout)))
    width, height = pages[0].size
    spread = Image.new("L", (2 * width + 3 * PADDING, height + 2 * PADDING), FAINT)
    for at, page in enumerate(pages):
        spread.paste(page, (PADDING + at * (width + PADDING), PADDING))
    return spread


def main() -> None:
    book_pages().save(DOCS / "book.png", optimize=True)
    game_window().save(DOCS / "window.png", optimize=True)
    drill_window().save(DOCS / "drill.png", optimize=True)
    screenshot = mstool.loads((DOCS.parent / "fixtures" / "screenshot.png").read_bytes())
    (DOCS / "answer.png").write_bytes(mstool.dumps(mstool.analyze(screenshot), format="png"))
    print("wrote docs/book.png, docs/window.png, docs/drill.png and docs/answer.png")
    analyze = ("analyze", "fixtures/stuck-expert.txt")
    for name, title, output, columns in [
        ("game.svg", "mstool play expert --no-guess", game_screen(), 80),
        ("analysis.svg", " ".join(["mstool", *analyze]), command_screen(*analyze), WIDE),
    ]:
        (DOCS / name).write_text(picture(title, output, columns), encoding="utf-8")
        print(f"wrote docs/{name}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MSTOOL_HOME"] = home  # the games played here are no part of anyone's history
        main()
