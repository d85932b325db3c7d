"""Puzzles as one web page that needs no network. Its parts are in `web/`.

The page solves nothing and words no proof: each puzzle's worked answer is embedded.
"""

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from mstool.api.steps import position_steps
from mstool.core.budget import check_clock
from mstool.core.errors import InputError
from mstool.core.options import option
from mstool.core.position import CLUES, HIDDEN
from mstool.core.printable import one_line
from mstool.core.results import Document, Step
from mstool.core.shape import Cell
from mstool.formats.limits import check_screen_puzzle
from mstool.formats.puzzle_collection import USUAL_TITLE, PuzzleCollection, puzzle_in
from mstool.formats.reading import Note
from mstool.formats.values import dump_value
from mstool.formats.writing import WriteOptions
from mstool.solver.odds import SolvedPosition
from mstool.view.levels import LEVEL_WORDS
from mstool.view.nudge import nudge_message
from mstool.view.paper import CheckedPuzzle
from mstool.view.proof import clues_of, proof_of

_LONGEST_TITLE = 200


def writer(note: Note, options: WriteOptions) -> "PageWriter":
    return PageWriter(note, options)


class PageWriter:
    def __init__(self, note: Note, options: WriteOptions) -> None:
        title = USUAL_TITLE if options.title is None else options.title
        if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
            raise InputError(f"{option('title')} must be text of at most {_LONGEST_TITLE} characters")
        self._title = one_line(title, _LONGEST_TITLE)
        self._puzzles = PuzzleCollection("html", note, keep_order=options.keep_order)
        self._sentences: dict[str, int] = {}  # proofs repeat their sentences, so each is embedded once

    def add(self, document: Document) -> bytes:
        position = puzzle_in(document, "html")
        check_screen_puzzle(position.rows, position.cols)
        self._puzzles.add(document)
        return b""

    def finish(self) -> bytes:
        puzzles = [self._embedded(number, each) for number, each in enumerate(self._puzzles.in_order(), 1)]
        book = {
            "id": sha256(" ".join(puzzle["grid"] for puzzle in puzzles).encode()).hexdigest()[:16],
            "sentences": list(self._sentences),
            "puzzles": puzzles,
        }
        style, script = _part("page.css"), _part("page.js")
        page = Template(_part("page.html")).substitute(
            title=escape(self._title),
            # The browser then runs this script alone, and fetches nothing.
            policy=f"default-src 'none'; style-src {_hash_source(style)}; script-src {_hash_source(script)}",
            style=style,
            script=script,
            # In JSON a "<" can only be inside a string, where its escape means the same but ends no element.
            book=dump_value(book).decode().replace("<", "\\u003c"),
        )
        return page.encode()

    def _embedded(self, number: int, puzzle: CheckedPuzzle) -> dict[str, Any]:
        """A puzzle with its solution and steps, as the data that page.js calls a `Puzzle`."""
        position = puzzle.position
        about = [LEVEL_WORDS[puzzle.level]] if puzzle.level else []
        about.append(f"{position.rows} x {position.cols}")
        if isinstance(position.id, str | int):
            about.insert(0, one_line(str(position.id), _LONGEST_TITLE))
        steps = position_steps(SolvedPosition(position), complete=True)
        return {
            "name": f"{number}. {', '.join(about)}",
            "cols": position.cols,
            "total": position.mines,
            "grid": "".join(cell if cell in CLUES else HIDDEN for cell in "".join(position.grid)),
            "solution": "".join(puzzle.solution),
            "steps": [self._embedded_step(step, position.cols) for step in steps],
        }

    def _embedded_step(self, step: Step, cols: int) -> dict[str, Any]:
        """A step as the data that page.js calls a `Step`."""

        def place(cell: Cell) -> int:
            return cell[0] * cols + cell[1]

        def sentence(words: str) -> int:
            return self._sentences.setdefault(words, len(self._sentences))

        check_clock()
        proof = proof_of([step])
        return {
            "safe": sorted(map(place, step.safe_cells)),
            "mines": sorted(map(place, step.mine_cells)),
            "lit": sorted(map(place, clues_of([step]).lit)),
            "letters": {str(place(cell)): letter for cell, letter in proof.letters.items()},
            "nudge": sentence(nudge_message([step]).text),
            "lines": [sentence(line) for line in proof.lines],
        }


def _part(name: str) -> str:
    return (files(__package__) / "web" / name).read_text("utf-8")


def _hash_source(text: str) -> str:
    """The hash by which a content security policy allows this inline script or style."""
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
