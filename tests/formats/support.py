"""What the tests of the formats share."""

import io
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from mstool import Board, Game, InputError, Position
from mstool.core.board import number_rows
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import encode, read_stream

FIXTURES = Path(__file__).parents[2] / "fixtures"

BOARD = Board(["...*", "....", "*..."], (0, 0))
GAME = Game(BOARD, ["001F", "111?", "????"])
POSITION = GAME.position

SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "upper": str.upper,
    "lower": str.lower,
    "stray spaces": lambda text: "".join(f"  {line} \n" for line in text.splitlines()),
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "My Sunday game\n\n" + text,
    "latin-1 title": lambda text: ("Démineur\n" + text).encode("latin-1"),
    "fence": lambda text: f"```\n{text}```\n",
    "fence with a language": lambda text: f"~~~text\n{text}~~~\n",
    "fence on the first line": lambda text: f"```{text}```\n",
    "fence on both lines": lambda text: f"```{text.rstrip()}```",
    "web page": lambda text: f'<pre class="a"><code>{text}</code></pre>\n',
    "python string": lambda text: f'board = """\n{text}"""\n',
}

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def entries(data, **options):
    """Each line number with its document or fault, and the notes."""
    notes = []
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(read_stream(stream, ReadOptions(**options), notes.append)), notes


def read_all(data, **options):
    items = [item for _, item in entries(data, **options)[0]]
    for item in items:
        if isinstance(item, InputError):
            raise item
    return items


def read(data, **options):
    (source,) = read_all(data, **options)
    return source


def written(document, format):
    """The bytes, and the notes as one text."""
    notes = []
    return encode(document, format, notes.append), "\n".join(notes)


@st.composite
def games(draw, max_side=12):
    """Any cells may be open, and any others flagged."""
    rows, cols = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    rng = draw(st.randoms(use_true_random=True))
    start = rng.randrange(rows), rng.randrange(cols)
    layout = [
        "".join("." if (row, col) == start else rng.choice("*...") for col in range(cols))
        for row in range(rows)
    ]
    board = Board(layout, draw(st.sampled_from([start, None])))
    grid = [
        "".join(rng.choice("??F" if cell == "*" else "???F" + 4 * cell) for cell in row)
        for row in number_rows(board)
    ]
    return Game(board, grid)


def without_total(position):
    return Position(position.grid)
