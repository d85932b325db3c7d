"""The pieces that sentences are made of."""

from collections.abc import Sequence

from mstool.core.english import counted, joined
from mstool.core.shape import Shape, label
from mstool.explain.state import Clue

_MOST_NAMED = 8  # all the neighbours of a clue


def mines(number: int, more: bool = False) -> str:
    return counted(number, "more mine" if more else "mine")


def in_turn(clauses: Sequence[str]) -> str:
    return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}" if len(clauses) > 1 else clauses[0]


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def by_count(things: Sequence[object], one: str, many: str) -> str:
    return one if len(things) == 1 else many


class Names:
    """What the cells and clues of one board are called. A long list is cut short."""

    def __init__(self, shape: Shape) -> None:
        self._cell = shape.cell

    def cells(self, cells: Sequence[int], last: str = "and") -> str:
        return self._some(
            [label(self._cell(cell)) for cell in cells[:_MOST_NAMED]], len(cells), "cells", last
        )

    def clue(self, clue: Clue) -> str:
        return f"the {clue.number} at {label(self._cell(clue.at))}"

    def clues(self, clues: Sequence[Clue], last: str = "and") -> str:
        return self._some([self.clue(clue) for clue in clues[:_MOST_NAMED]], len(clues), "clues", last)

    def are(self, safe: Sequence[int], mined: Sequence[int]) -> str:
        """Such as "[0, 1] is a mine and [0, 2] is safe"."""
        claims = [f"{self.cells(mined)} {by_count(mined, 'is a mine', 'are mines')}"] if mined else []
        claims += [f"{self.cells(safe)} {by_count(safe, 'is', 'are')} safe"] if safe else []
        return (", and " if len(safe) + len(mined) > 2 else " and ").join(claims)

    def only_left(self, mined: Sequence[int]) -> str:
        left, each = ("is", "it is a mine") if len(mined) == 1 else ("are", "they are mines")
        return f"only {self.cells(mined)} {left} left for the rest, so {each}"

    def needing(self, clues: Sequence[Clue]) -> str:
        """Such as "needs 1 more mine". Several clues must share no unknown cell."""
        wanted = mines(sum(clue.need for clue in clues), any(clue.mines for clue in clues))
        if len(clues) == 1:
            return f"needs {wanted}"
        parts = f" ({' + '.join(str(clue.need) for clue in clues)})" * (len(clues) <= _MOST_NAMED)
        return f"need {wanted} between them{parts}"

    @staticmethod
    def _some(named: list[str], count: int, plural: str, last: str) -> str:
        if count > _MOST_NAMED:
            named[_MOST_NAMED // 2 :] = [f"{count - _MOST_NAMED // 2:,} other {plural}"]
        return joined(named, last)
