"""What the drills teach, in the order of the tutorial, with the lesson on each topic."""

from typing import NamedTuple

from mstool.core.position import CLUES, FLAG, HIDDEN
from mstool.core.shape import Cell
from mstool.play.drill.question import SUBTRACTING
from mstool.view.proof import Proof

_MINE, _SAFE = "*", "+"


class Example(NamedTuple):
    """One page of a lesson: a small board, and the words that go with it."""

    picture: str
    """The example's board, with `/` between rows. `A1` is a 1 that the text calls A, and `x` a hidden cell.

    After a hidden cell, `*` says that the lettered clues prove it a mine, and `+` that they prove it safe.
    """
    text: str
    total: int | None = None
    """The number of mines, if the example needs it."""

    @property
    def grid(self) -> tuple[str, ...]:
        return tuple(
            "".join(cell[-1] if cell[-1] in CLUES + FLAG else HIDDEN for cell in row.split())
            for row in self.picture.split("/")
        )

    @property
    def proof(self) -> Proof:
        cells: dict[Cell, str] = {
            (row, col): cell
            for row, line in enumerate(self.picture.split("/"))
            for col, cell in enumerate(line.split())
        }
        letters = {at: cell[0] for at, cell in cells.items() if cell[0].isalpha() and cell != FLAG}
        return Proof(
            letters=letters,
            lit=[at for at, letter in letters.items() if letter.isupper()],
            safe=[at for at, cell in cells.items() if cell.endswith(_SAFE)],
            mines=[at for at, cell in cells.items() if cell.endswith(_MINE)],
        )


class Topic(NamedTuple):
    name: str
    """The topic's name, as `Idea.topic` gives it."""
    title: str
    rule: str
    good_seconds: float
    """A player who takes longer than this over a question counts as slow. It is a chosen figure."""
    lesson: tuple[Example, ...]


# fmt: off
_IN_ORDER = (
    Topic("single", "the one-clue rule", "single", 6, (
        Example(
            "0 0 0 0 0 / 0 A1 1 2 1 / 0 1 x* ? ?",
            "Some hidden cells hold mines, and you win by opening all the others. A number, or clue, counts "
            "the mines in the eight cells around it; a blank cell has none. The clue A is a 1, and x is the "
            "only hidden cell that it touches. So x is a mine.",
        ),
        Example(
            "0 0 0 0 0 / 0 1 B1 2 1 / 0 1 F y+ ?",
            "A flag marks a known mine, and in a drill the flags that you are given are always right. The "
            "clue B is a 1 and already touches a mine, so its other hidden cell, y, is safe. To find a safe "
            "cell, look for a number that has all its mines.",
        ),
    )),
    Topic("1-1", "the 1-1 pattern", "pair", 8, (
        Example(
            "x y z+ ? ? / A1 B1 1 1 1 / 0 0 0 0 0",
            "When no clue is enough alone, compare two. A has its mine in x or y. B touches both of those "
            "cells, so that mine is B's only one too, and z is safe. Look for two 1s that start from an edge "
            "of the hidden cells.",
        ),
    )),
    Topic("1-2", "the 1-2 pattern", "pair", 8, (
        Example(
            "? w+ x y z* ? / 1 1 A1 B2 2 1 / 0 0 0 0 0 0",
            "B needs two mines among x, y and z. A allows only one in x and y, so z is a mine. B's other "
            "mine is in x or y, which satisfies A, so w is safe. The cell beyond the 2 is a mine, and the "
            "cell beyond the 1 is safe.",
        ),
    )),
    Topic("1-2-1", "the 1-2-1 pattern", "pair", 8, (
        Example(
            "v+ w* x+ y* z+ / 1 A1 B2 C1 1 / 0 0 0 0 0",
            "This is the 1-2 pattern from both ends. A and B make y a mine, and C and B make w a mine. "
            "Those satisfy all three clues, so v, x and z are safe. Along a wall of hidden cells, the mines "
            "are beside the 1s.",
        ),
    )),
    Topic("1-2-2-1", "the 1-2-2-1 pattern", "pair", 8, (
        Example(
            "? u+ v+ w* x* y+ z+ ? / 1 1 A1 B2 C2 D1 1 1 / 0 0 0 0 0 0 0 0",
            "This too is the 1-2 pattern from both ends. A and B make x a mine, and D and C make w a mine. "
            "Those satisfy all four clues, so u, v, y and z are safe. Along a wall of hidden cells, the "
            "mines are beside the 2s.",
        ),
    )),
    Topic(SUBTRACTING, "subtracting known mines", "pair", 10, (
        Example(
            "v+ w* x+ y* z+ / 1 A2 B3 C2 1 / 0 1 F 1 0",
            "Take from each number the flags that it touches, and a pattern may appear. A, B and C show "
            "2-3-2, but each touches the flag, so they still need 1, 2 and 1 mines. That is the 1-2-1 "
            "pattern: w and y are mines, and v, x and z are safe.",
        ),
    )),
    Topic("count", "the mine counter", "count", 20, (
        Example(
            "0 A1 w y+ / 0 1 x z+",
            "Near the end of a game, the counter of the mines that are left is a clue too. Here it shows 1. "
            "A needs that mine in w or x, so none is left for y and z, and both are safe. Add up what "
            "separate clues need, and compare the sum with the counter.",
            total=1,
        ),
    )),
    Topic("pair", "comparing any two clues", "pair", 12, (
        Example(
            "u* ? ? x+ / v* A4 B1 y+ / w* ? ? z+",
            "The patterns are all one rule, which fits any two clues that share cells. A needs three more "
            "mines than B, and only three of its cells do not touch B. So u, v and w are mines. A's last "
            "mine is in a shared cell and satisfies B, so x, y and z are safe.",
        ),
    )),
    Topic("chain", "chains of clues", "chain", 20, (
        Example(
            "z+ v w / x B2 A1 / y C1 0",
            "Sometimes it takes three clues or more. A has one mine in v or w, and C has one in x or y. B "
            "touches all four of those cells, so they hold both of its mines, and z is safe. If no such sum "
            "appears, suppose that a cell is a mine, and see whether a clue breaks.",
        ),
    )),
    Topic("guess", "knowing when to guess", "guess", 20, (
        Example(
            "0 A1 x / 0 B1 y",
            "Some positions have no safe cell. The last mine fits A and B equally well in x or in y, so you "
            "must guess. To see that quickly saves time, and to see it wrongly loses games. When a "
            "question has no safe cell, the right answer is to say so.",
            total=1,
        ),
    )),
)
# fmt: on

TOPICS = {topic.name: topic for topic in _IN_ORDER}
