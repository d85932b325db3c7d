"""A position as DIMACS CNF. Variables 1 to n are the unopened cells in row order; the rest count them."""

import io
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from mstool.core.budget import check_clock
from mstool.core.errors import InputError
from mstool.core.results import Document
from mstool.core.shape import label
from mstool.formats.equations import PREFACE, equations, unknowns
from mstool.formats.reading import Note
from mstool.formats.writing import note_losses, position_in

# Each takes about 400 bytes of clauses.
_MOST_CELLS = 250_000


def write(document: Document, note: Note) -> bytes:
    position = position_in(document, "dimacs")
    variables = {cell: variable for variable, cell in enumerate(unknowns(position), 1)}
    if len(variables) > _MOST_CELLS:
        raise InputError(
            f"the dimacs format is written for up to {_MOST_CELLS:,} unopened cells, "
            f"not {len(variables):,}; smt2 has no such limit"
        )
    note_losses(document, "dimacs", ("grid",), note)
    formula = _Formula(len(variables))
    for around, mines in equations(position):
        formula.exactly([variables[cell] for cell in around], mines)
    if position.mines is not None:
        formula.sum_to(variables.values(), position.mines)
    lines = [f"c {PREFACE}", *(f"c {variable} = {label(cell)}" for cell, variable in variables.items())]
    lines += [f"p cnf {formula.variables} {formula.clauses}", ""]
    return "\n".join(lines).encode() + formula.text.getvalue()


class _Formula:
    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.clauses = 0
        self.text = io.BytesIO()

    def add(self, *literals: int) -> None:
        self.clauses += 1
        self.text.write(b"%d " * len(literals) % literals + b"0\n")

    def exactly(self, variables: Sequence[int], count: int) -> None:
        """Add clauses that make exactly `count` of a few variables true.

        Among any `count` + 1 of them one is false, and among any n - `count` + 1 of them one is true.
        """
        if count > len(variables):
            self._contradict()
            return
        for chosen in combinations(variables, count + 1):
            self.add(*(-variable for variable in chosen))
        for chosen in combinations(variables, len(variables) - count + 1):
            self.add(*chosen)

    def sum_to(self, variables: Iterable[int], total: int) -> None:
        """Add clauses that make exactly `total` of many variables true, with a network of binary adders.

        Its size is linear, unlike a counter's. Adders reduce the bits of one weight to a single bit, which
        must be that digit of the total. Their carries are the bits of the next weight.
        """
        bits = deque(variables)
        while bits:
            carries: deque[int] = deque()
            while len(bits) > 1:
                check_clock()
                odd, carry = self._adder([bits.popleft() for _ in range(min(len(bits), 3))])
                bits.append(odd)
                carries.append(carry)
            self.add(bits[0] if total & 1 else -bits[0])
            bits, total = carries, total >> 1
        if total:
            self._contradict()

    def _adder(self, bits: Sequence[int]) -> tuple[int, int]:
        odd, carry = self._fresh(), self._fresh()
        for signs in product((1, -1), repeat=len(bits)):
            # The clause bites when the bits with a minus are true and the others false.
            self.add(*map(int.__mul__, signs, bits), odd if signs.count(-1) % 2 else -odd)
        for first, second in combinations(bits, 2):
            self.add(-first, -second, carry)
        for chosen in combinations(bits, len(bits) - 1):
            self.add(*chosen, -carry)
        return odd, carry

    def _contradict(self) -> None:
        """Make the formula unsatisfiable.

        It uses two opposite clauses, since some parsers refuse an empty clause.
        """
        variable = self._fresh()
        self.add(variable)
        self.add(-variable)

    def _fresh(self) -> int:
        self.variables += 1
        return self.variables
