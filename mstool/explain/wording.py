"""Putting a step into words that a player can check against the board."""

from collections import Counter
from collections.abc import Sequence

from mstool.core.budget import paced
from mstool.core.english import counted, joined
from mstool.core.results import Sketch, Step, with_sketch
from mstool.core.shape import Cell, CellIndex, Shape, indexes, label
from mstool.explain.arguments import (
    Balance,
    Link,
    Marks,
    Refutation,
    Trail,
    disjoint,
    find_balance,
    propagate,
    refutations,
    remainder,
    total_need,
)
from mstool.explain.state import Clue, Finding, MinesLeft
from mstool.explain.totals import diagram_of, for_count
from mstool.solver.total import mine_sums

_MOST_NAMED = 8  # all the neighbours of a clue
_MOST_ARGUED = 16  # nobody would follow more clues by eye, so past this the text only states the result
_MOST_BALANCED = 4  # past so many clues, following a supposition is easier than adding up
_MOST_TRIED = 8  # of a step's cells, on which a supposition is tried


def worded(finding: Finding, shape: Shape) -> Step:
    def cells(found: Sequence[CellIndex]) -> tuple[Cell, ...]:
        return tuple(map(shape.cell, paced(found)))

    clues, names = cells([clue.at for clue in finding.clues]), Placeholders(shape)
    text = capital(_TEXTS[finding.rule](finding, Names(shape)))
    step = Step(finding.rule, clues, cells(finding.safe), cells(finding.mines), text)
    lines = (_TEXTS[finding.rule](finding, names),)
    touched = Counter(cell for clue in finding.clues for cell in clue.cells)
    sketch = Sketch(
        lines,
        cells(list(names.named)),
        clues,
        cells(list(touched)),
        cells([cell for cell, times in touched.items() if times > 1]),
        cells([cell for clue in finding.clues for cell in clue.safe]),
        cells([cell for clue in finding.clues for cell in clue.mines]),
    )
    return with_sketch(step, sketch)


class Names:
    """What the cells and clues of one board are called. A long list is cut short."""

    def __init__(self, shape: Shape) -> None:
        self._cell, self._nearest_inside = shape.cell, shape.nearest_inside

    def cells(self, cells: Sequence[CellIndex], last: str = "and") -> str:
        named = [self._name(cell) for cell in sorted(cells[:_MOST_NAMED], key=self.is_outside)]
        return self._some(named, len(cells), "cells", last)

    def is_outside(self, cell: CellIndex) -> bool:
        return self._nearest_inside(cell) != cell

    def _name(self, cell: CellIndex) -> str:
        """A cell past a cut side has no coordinates, so it is placed by the nearest that has."""
        (row, col), near = self._cell(cell), self._cell(self._nearest_inside(cell))
        ways = {
            "above": row < near[0],
            "below": row > near[0],
            "left of": col < near[1],
            "right of": col > near[1],
        }
        way = " and ".join([word for word in ways if ways[word]])
        return f"the cell {way} {label(near)}" if way else label(near)

    def clue(self, clue: Clue) -> str:
        return f"the {clue.number} at {label(self._cell(clue.at))}"

    def clues(self, clues: Sequence[Clue], last: str = "and") -> str:
        return self._some([self.clue(clue) for clue in clues[:_MOST_NAMED]], len(clues), "clues", last)

    def are(self, safe: Sequence[CellIndex], mined: Sequence[CellIndex]) -> str:
        """Such as "[0, 1] is a mine and [0, 2] is safe"."""
        claims = [f"{self.cells(mined)} {by_count(mined, 'is a mine', 'are mines')}"] if mined else []
        claims += [f"{self.cells(safe)} {by_count(safe, 'is', 'are')} safe"] if safe else []
        return (", and " if len(safe) + len(mined) > 2 else " and ").join(claims)

    def only_left(self, mined: Sequence[CellIndex]) -> str:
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


class Placeholders(Names):
    """Leaves a numbered gap for each cell and clue, which a drawing fills with its letter."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.named: dict[CellIndex, str] = {}

    def cells(self, cells: Sequence[CellIndex], last: str = "and") -> str:
        return self._some([self._gap(cell) for cell in cells[:_MOST_NAMED]], len(cells), "cells", last)

    def clue(self, clue: Clue) -> str:
        return self._gap(clue.at)

    def _gap(self, cell: CellIndex) -> str:
        if self.is_outside(cell):  # no drawing has a place for its letter
            return self._name(cell)
        return self.named.setdefault(cell, f"{{{len(self.named)}}}")


def _single_text(finding: Finding, names: Names) -> str:
    (clue,) = finding.clues
    name, result = names.clue(clue), names.are(finding.safe, finding.mines)
    if not clue.number:
        return f"{name} touches no mine, so {result}."
    if finding.safe:
        its = by_count(clue.mines, "its mine", f"its {clue.number} mines")
        return f"{name} already touches {its}, {names.cells(clue.mines)}, so {result}."
    room = f"{len(clue.cells)} {'other ' * bool(clue.mines)}hidden {by_count(clue.cells, 'cell', 'cells')}"
    apart = f" apart from the safe {names.cells(clue.safe)}" if clue.safe else ""
    if outside := sum(map(names.is_outside, clue.cells)):
        apart += f", counting {outside} past the cut"
    subject = f"{_needs(clue, names)}. It" if clue.mines else name
    return f"{subject} touches only {room}{apart}, so {result}."


def _pair_text(finding: Finding, names: Names) -> str:
    # The lesser clue caps the mines in the shared cells, and the greater needs every one of them.
    lesser, greater = sorted(finding.clues, key=lambda clue: (clue.need, -len(clue.cells)))
    shared = [cell for cell in lesser.cells if cell in greater.cells]
    # The argument takes in any cells past a cut side, which the finding leaves out.
    safe, mined = ([cell for cell in clue.cells if cell not in shared] for clue in (lesser, greater))
    if not mined:
        return f"{_within(greater, lesser, names)}, so {names.are(finding.safe, ())}."
    if not safe:
        return f"{_within(lesser, greater, names)}; {names.only_left(mined)}."
    text = (
        f"{_needs(lesser, names)}, so {names.cells(shared)} {by_count(shared, 'holds', 'hold')} "
        f"at most {lesser.need}. {capital(_needs(greater, names))}; it touches "
        f"{by_count(shared, 'that cell', f'those {len(shared)} cells')}, and {names.only_left(mined)}."
    )
    if not finding.safe:
        return text
    return (
        f"{text} The shared {by_count(shared, 'cell then holds', 'cells then hold')} exactly {lesser.need}, "
        f"which satisfies {names.clue(lesser)}, so {names.are(finding.safe, ())}."
    )


def _within(inner: Clue, outer: Clue, names: Names) -> str:
    """What a clue gets from another whose unknown cells are all its own as well."""
    size = len(inner.cells)
    is_one = 1 in (inner.need, size)
    where = f"in {names.cells(inner.cells, 'or')}" if is_one else f"among {names.cells(inner.cells)}"
    those = {1: "that cell", 2: "both of those cells"}.get(size, f"all {size} of those cells")
    got = inner.need + len(outer.mines)
    gain = "satisfies it" if got == outer.number else f"gives it {got} of its {outer.number}"
    link = "which"
    if outer.mines:
        link = f"which with its {by_count(outer.mines, 'mine', 'mines')} at {names.cells(outer.mines)}"
    return f"{_needs(inner, names)}, {where}. {capital(names.clue(outer))} touches {those}, {link} {gain}"


def _needs(clue: Clue, names: Names) -> str:
    if not clue.mines:
        return f"{names.clue(clue)} needs {mines(clue.need)}"
    has = f"has {by_count(clue.mines, 'a mine', 'mines')} at {names.cells(clue.mines)}"
    return f"{names.clue(clue)} {has} and needs {clue.need} more"


def _chain_text(finding: Finding, names: Names) -> str:
    """The easiest argument that applies."""
    balance = find_balance(finding.clues)
    is_plain = balance is not None and balance.is_plain
    if not (is_plain and len(finding.clues) <= _MOST_BALANCED):
        found = _shortest_refutation(finding) if len(finding.clues) <= _MOST_ARGUED else None
        if found and not (is_plain and found[1].fork):
            return _refutation_text(finding, *found, names)
    if balance:
        return _balance_text(balance, names) + _with_the_rest(finding, balance.safe + balance.mines, names)
    return _by_trying_all(finding, names)


def _by_trying_all(finding: Finding, names: Names) -> str:
    placed = "those mines" if finding.rule == "count" else "mines"
    result = names.are(finding.safe, finding.mines)
    return f"{result} in every way of placing {placed} that satisfies {names.clues(finding.clues)}."


def _with_the_rest(finding: Finding, told: Sequence[CellIndex], names: Names) -> str:
    """A sentence for the cells of a step that its argument did not reach, if there are any."""
    done = set(told)
    safe, mined = ([cell for cell in cells if cell not in done] for cells in (finding.safe, finding.mines))
    if not (safe or mined):
        return ""
    means = f"same {by_count(finding.clues, 'clue', 'clues')}{' and the count' * (finding.rule == 'count')}"
    return f" The {means} then show that {names.are(safe, mined)}."


def _link_text(link: Link, names: Names) -> str:
    if link.as_mines:
        needed = by_count(link.cells, "a mine", "mines")
        return f"{names.clue(link.clue)} would need {needed} at {names.cells(link.cells)}"
    return f"{names.clue(link.clue)} would be satisfied, leaving {names.cells(link.cells)} safe"


def _supposition(cell: CellIndex, as_mine: bool, names: Names) -> str:
    return f"if {names.cells([cell])} were {'a mine' if as_mine else 'safe'}"


def _shortest_refutation(finding: Finding) -> tuple[CellIndex, Refutation] | None:
    """A cell to suppose otherwise: one from which the step's other cells follow, if there is one."""
    truths = dict.fromkeys(finding.safe, False) | dict.fromkeys(finding.mines, True)
    found = []
    for cell, is_mine in list(truths.items())[:_MOST_TRIED]:
        loose_ends = len(truths.keys() - propagate(finding.clues, {cell: is_mine}).marks.keys())
        for refutation in refutations(finding.clues, cell, not is_mine):
            found.append(((bool(refutation.fork), loose_ends, refutation.length), cell, refutation))
    return min(found, key=lambda entry: entry[0])[1:] if found else None


def _refutation_text(finding: Finding, cell: CellIndex, refutation: Refutation, names: Names) -> str:
    is_mine = cell in finding.mines
    start = _supposition(cell, not is_mine, names)
    if refutation.fork is None:
        text = f"{start}, {_trail_text(refutation.trail, names)}."
    else:
        fork, mined, spared = refutation.fork
        links = [_link_text(link, names) for link in refutation.trail.links]
        dilemma = f"{names.cells([fork])} could be neither a mine nor safe"
        text = (
            f"{start}, {_in_turn([*links, dilemma])}. Were it a mine, {_trail_text(mined, names)}. "
            f"Were it safe, {_trail_text(spared, names)}."
        )
    result = names.are((), [cell]) if is_mine else names.are([cell], ())
    return f"{text} So {result}.{_with_the_rest(finding, [cell], names)}"


def _trail_text(trail: Trail, names: Names) -> str:
    clue = trail.broken
    assert clue
    cells, need = remainder(clue, trail.marks)
    if need < 0:
        fault = f"would touch {mines(clue.number - need)}"
    else:
        most = clue.number - need + len(cells)
        fault = f"would have room for {f'only {mines(most)}' if most else 'no mine'}"
    links = [_link_text(link, names) for link in trail.links]
    return _in_turn([*links, f"{names.clue(clue)} {fault}"])


def _balance_text(balance: Balance, names: Names) -> str:
    greater, lesser, safe, mined = balance
    if not balance.is_plain:
        return _subtraction(balance, names)
    inner, outer = (lesser, greater) if mined else (greater, lesser)
    start = f"{names.clues(inner)} {names.needing(inner)}"
    if mined and safe:
        return (
            f"{start}, so the cells that {by_count(inner, 'it shares', 'they share')} with "
            f"{names.clues(outer)} hold at most {total_need(inner)}. The latter {names.needing(outer)}, and "
            f"{names.only_left(mined)}. The shared cells then hold exactly {total_need(inner)}, "
            f"which satisfies the former, so {names.are(safe, ())}."
        )
    start += f", and every cell that could hold one also touches {names.clues(outer, 'or')}."
    start += f" {by_count(outer, 'That clue', 'Those clues')} {names.needing(outer)}"
    if safe:
        return f"{start} and {by_count(outer, 'has', 'have')} none to spare, so {names.are(safe, ())}."
    return f"{start}, and {names.only_left(mined)}."


def _subtraction(balance: Balance, names: Names) -> str:
    greater, lesser, safe, mined = balance
    sides = [
        f"{names.clues(side)} still {by_count(side, 'needs', 'need')} {_sum_text(side)}"
        for side in (greater, lesser)
    ]
    surplus = [
        f"the {side} group touches {names.cells(cells)} more often"
        for side, cells in (("first", mined), ("second", safe))
        if cells
    ]
    difference = total_need(greater) - total_need(lesser)
    gap = f"A difference of {difference} is" if difference else "Equal sums are"
    return (
        f"{sides[0]}, and {sides[1]}. The two groups touch the same unproved cells equally often, "
        f"except that {' and '.join(surplus)}. {gap} possible only if {names.are(safe, mined)}."
    )


def _sum_text(clues: Sequence[Clue]) -> str:
    parts = " + ".join(str(clue.need) for clue in clues)
    return f"{parts} = {mines(total_need(clues))}" if len(clues) > 1 else mines(total_need(clues))


def _count_text(finding: Finding, names: Names) -> str:
    start = _left_text(finding.left)
    if finding.clues:
        return f"{start}. {capital(_by_the_others(finding, names) or _by_supposing(finding, names))}"
    if finding.mines:
        start += f", and only {_cells(len(finding.mines))} could hold {by_count(finding.mines, 'it', 'them')}"
    return f"{start}, so {names.are(finding.safe, finding.mines)}."


def _left_text(remaining: MinesLeft) -> str:
    total, left, _ = remaining
    if left == total:
        return f"the board has {mines(total) if total else 'no mine'}"
    if not left:
        return f"all {mines(total)} are found" if total > 1 else "the only mine is found"
    return f"of the {mines(total)}, {left:,} {'is' if left == 1 else 'are'} left to find"


def _cells(number: int) -> str:
    return counted(number, "unproved cell")


def _by_the_others(finding: Finding, names: Names) -> str | None:
    """The clues leave no mine for the cells that they do not touch, or a mine for each."""
    clues, left = finding.clues, finding.left.mines
    touched = {cell for clue in clues for cell in clue.cells}
    others = [cell for cell in finding.safe + finding.mines if cell not in touched]
    if not others:
        return None
    sums, untouched = _sums(clues, {}), f"that {by_count(clues, 'it does', 'they do')} not touch"
    if sums[0] == left:
        taken = _taken(clues, f"at least {left:,}", names)
        text = f"{taken}. That leaves none for the cells {untouched}, so {names.are(others, ())}."
    elif sums[-1] == left - len(others):
        taken = _taken(clues, f"at most {sums[-1]:,}", names)
        leaves = f"{mines(len(others))} for the {_cells(len(others))} {untouched}"
        text = f"{taken}. That leaves {leaves}, so {names.are((), others)}."
    else:
        return None
    return text + _with_the_rest(finding, others, names)


def _taken(clues: Sequence[Clue], bound: str, names: Names) -> str:
    if disjoint(clues):
        return (
            f"{names.clues(clues)} {'share no unproved cell and ' * (len(clues) > 1)}{names.needing(clues)}"
        )
    return f"{names.clues(clues)} take {bound} of those, however they are satisfied"


def _by_supposing(finding: Finding, names: Names) -> str:
    """Supposing a cell otherwise makes for too many mines, or too few."""
    if len(finding.clues) > _MOST_ARGUED:
        return _by_trying_all(finding, names)
    tried = (finding.safe + finding.mines)[:_MOST_TRIED]
    options = [(*_supposed(finding, cell, names), cell) for cell in tried]
    _, text, cell = min(options, key=lambda option: (option[0], len(option[1])))
    return text + _with_the_rest(finding, [cell], names)


def _supposed(finding: Finding, cell: CellIndex, names: Names) -> tuple[bool, str]:
    """Whether the argument leaves overlapping clues for the reader to add up, and its text."""
    is_mine = cell in finding.mines
    links, marks, _ = propagate(finding.clues, {cell: not is_mine})
    busy = [clue for clue in finding.clues if remainder(clue, marks)[0]]
    cells = [cell for clue in busy for cell in remainder(clue, marks)[0]]
    overlap, free = len(set(cells)) < len(cells), finding.left.cells - len(marks) - len(set(cells))
    left, placed, sums = finding.left.mines, sum(marks.values()), _sums(busy, marks)
    if placed + sums[0] > left:
        bound, free = "at least " * overlap, 0
        taken, conclusion = f"{bound}{sums[0]}", f"{bound}{mines(placed + sums[0])} in all, which is too many"
    elif (most := placed + sums[-1] + free) < left:
        taken = f"{'at most ' * overlap}{sums[-1]}"
        conclusion = f"{'at most ' * (overlap or free > 0)}{mines(most)} in all, which is too few"
    else:
        totals = sorted({placed + each + extra for each in sums for extra in range(free + 1)})
        taken, conclusion = _either(sums), f"{_either(totals)} mines in all, never {left:,}"
    parts = [_link_text(link, names) for link in links]
    if busy:
        parts.append(f"{names.clues(busy)} would take {taken} more{' between them' * (len(busy) > 1)}")
    if free:
        parts.append(f"there would be {_cells(free)} besides")
    result = names.are((), [cell]) if is_mine else names.are([cell], ())
    start = _supposition(cell, not is_mine, names)
    return overlap, f"{start}, {_in_turn(parts)}. That makes {conclusion}, so {result}."


def _either(numbers: Sequence[int]) -> str:
    return joined([f"{number:,}" for number in numbers], "or")


def _sums(clues: Sequence[Clue], marks: Marks) -> list[int]:
    """The numbers of mines that the unmarked cells of some clues can hold, in order."""
    return indexes(mine_sums(diagram_of([(clue.at, *remainder(clue, marks)) for clue in clues], for_count())))


def mines(number: int, more: bool = False) -> str:
    return counted(number, "more mine" if more else "mine")


def _in_turn(clauses: Sequence[str]) -> str:
    return f"{'; '.join(clauses[:-1])}; and {clauses[-1]}" if len(clauses) > 1 else clauses[0]


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def by_count(things: Sequence[object], one: str, many: str) -> str:
    return one if len(things) == 1 else many


_TEXTS = {"single": _single_text, "pair": _pair_text, "chain": _chain_text, "count": _count_text}
