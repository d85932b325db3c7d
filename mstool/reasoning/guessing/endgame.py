"""Perfect play in a part that has few layouts, by searching its whole game tree.

A state of the game is the set of layouts that still fit, as an int. Its value is how many of them perfect
play wins. A cell is *dead* in a state if it can show only one number: it teaches nothing, so opening it
can always wait.
"""

from collections.abc import Sequence
from operator import itemgetter

from mstool.core.budget import Budget
from mstool.core.shape import indexes
from mstool.reasoning.guessing.parts import Part
from mstool.reasoning.knowledge import Knowledge

Choice = tuple[int, tuple[int, ...]]
"""A cell as the search sees it: the layouts in which it is safe, and those split by the number it shows."""

_STATE_COST = 8  # in cells looked at


class Endgame:
    """A solved part: perfect play begins with the cell `first`, and `wins` that many of the `layouts`."""

    def __init__(self, known: Knowledge, part: Part, budget: Budget) -> None:
        self.cells, self.layouts = part.cells, part.layouts
        self._budget = budget
        self._everything = (1 << part.layouts) - 1
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}
        mined = part.columns()
        proved_safe = indexes((known.safe ^ known.opened) & known.shape.around(known.shape.set_of(mined)))
        self._choices = {
            cell: self._choice(
                mined.get(cell, 0), [mined.get(cell + step, 0) for step in known.shape.offsets]
            )
            for cell in [*sorted(mined), *proved_safe]
        }
        self.first, self.wins = self._solve()

    def best_cells(self, wanted: int) -> list[tuple[int, int]]:
        """The cells that win most, each with its wins."""
        found: list[tuple[int, int]] = []
        for cell in self._by_safety():
            floor = found[-1][1] if len(found) == wanted else 0
            if (wins := self.wins_after(cell, floor)) > floor:
                found = sorted([*found, (cell, wins)], key=itemgetter(1), reverse=True)[:wanted]
        return found

    def wins_after(self, cell: int, floor: int = 0) -> int:
        """How many layouts are won by opening `cell` first; or, if not more than `floor`, just that."""
        safe, shows = self._choices[cell]
        return self._reveal(safe, shows, list(self._choices.values()), floor)

    def _solve(self) -> tuple[int, int]:
        cells = self._by_safety()
        living = [cell for cell in cells if len(self._choices[cell][1]) > 1]
        first, most = (living or cells)[0], 1
        for cell in living:
            if (wins := self.wins_after(cell, most)) > most:
                first, most = cell, wins
            if self._choices[cell][0] == self._everything:
                break
        return first, most

    def _by_safety(self) -> list[int]:
        return sorted(self._choices, key=lambda cell: -self._choices[cell][0].bit_count())

    def _choice(self, mined: int, neighbours: list[int]) -> Choice:
        safe = self._everything ^ mined
        showing = [safe]  # the layouts in which it shows 0, 1, 2, ... of the neighbours so far
        for column in filter(None, neighbours):
            showing = [
                same & ~column | one_less & column
                for same, one_less in zip([*showing, 0], [0, *showing], strict=True)
            ]
        return safe, tuple(filter(None, showing))

    def _search(self, state: int, choices: Sequence[Choice], floor: int) -> int:
        """The value of a state if that is above `floor`, and else a bound on it that is not."""
        if state in self._exact:
            return self._exact[state]
        if (bound := self._at_most.get(state, floor + 1)) <= floor:
            return bound
        self._budget.spend(len(choices) + _STATE_COST)
        living, moves, free = [], [], None
        for choice in choices:
            if safe := state & choice[0]:
                for shown in choice[1]:
                    if shown := shown & safe:
                        break
                if shown != safe:
                    living.append(choice)
                    if safe == state:
                        free = choice[1]  # a safe cell costs nothing, so no other move need be tried
                        living += choices[choices.index(choice) + 1 :]
                        break
                    moves.append((safe.bit_count(), safe, choice[1]))
        best = self._reveal(state, free, living, floor) if free else self._guess(moves, living, floor)
        (self._exact if best > floor else self._at_most)[state] = best
        return best

    def _guess(self, moves: list[tuple[int, int, tuple[int, ...]]], living: list[Choice], floor: int) -> int:
        moves.sort(key=itemgetter(0), reverse=True)
        best = 1  # one layout can always be won, by playing as if it were the true one
        tried: list[int] = []
        for survivors, safe, shows in moves:
            if survivors <= best or survivors <= floor:
                return max(best, survivors)
            for safer in tried:
                if safe & safer == safe:
                    break  # a cell that is safe whenever this one is can be opened first, at no cost
            else:
                tried.append(safe)
                best = max(best, self._reveal(safe, shows, living, max(best, floor)))
        return best

    def _reveal(self, safe: int, shows: tuple[int, ...], choices: Sequence[Choice], floor: int) -> int:
        """Like `_search`, for the sum over the numbers that a cell can show."""
        states = [((state := safe & shown).bit_count(), state) for shown in shows]
        states.sort(reverse=True)
        bound = safe.bit_count()
        for size, state in states:
            if size < 2 or bound <= floor:
                break
            bound -= size
            bound += self._search(state, choices, floor - bound)
        return bound
