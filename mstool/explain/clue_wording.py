"""The words for a step that rests on clues alone: one, two or a chain of them."""

from collections.abc import Sequence

from mstool.core.shape import CellIndex
from mstool.explain.arguments import (
    Balance,
    Marks,
    Origins,
    Refutation,
    Trail,
    find_balance,
    propagate,
    reduced,
    refutations,
    remainder,
    total_need,
)
from mstool.explain.patterns import pattern_name
from mstool.explain.phrases import (
    Lines,
    Names,
    by_count,
    concluded,
    mines,
    needs_where,
    set_apart,
    stated,
    supposed,
    where,
    would_follow,
)
from mstool.explain.state import Clue, Finding

MOST_ARGUED = 16  # nobody would follow more clues by eye, so past this the text only states the result
MOST_TRIED = 8  # of a step's cells, on which a supposition is tried
_MOST_BALANCED = 4  # past so many clues, following a supposition is easier than adding up


def single_lines(finding: Finding, names: Names) -> Lines:
    (clue,) = finding.clues
    if finding.safe:
        touches = f"already touches {names.its_mines(clue)}" if clue.mines else "touches no mine"
        return concluded(f"{names.clue(clue)} {touches}", finding.safe, (), names)
    room = f"{len(clue.cells)} {'other ' * bool(clue.mines)}hidden {by_count(clue.cells, 'cell', 'cells')}"
    apart = f" apart from the safe {names.cells(clue.safe)}" if clue.safe else ""
    if outside := sum(map(names.is_outside, clue.cells)):
        apart += f", counting {outside} past the cut"
    subject = f"{names.needs(clue)}. It" if clue.mines else names.clue(clue)
    return concluded(f"{subject} touches only {room}{apart}", (), finding.mines, names)


def pair_lines(finding: Finding, names: Names) -> Lines:
    # Of two clues with one need, that whose cells are safe is the lesser.
    lesser, greater = sorted(finding.clues, key=lambda clue: (clue.need, -len(clue.cells)))
    # The argument takes in any cells past a cut side, which the finding leaves out.
    safe = [cell for cell in lesser.cells if cell not in greater.cells]
    mined = [cell for cell in greater.cells if cell not in lesser.cells]
    lines = _balance_lines(Balance([greater], [lesser], safe, mined), {}, names)
    if not finding.pattern:
        return lines
    less = "Less their known mines, " * any(clue.mines for clue in finding.pattern)
    return [f"{less}{names.in_line(finding.pattern)} make a {pattern_name(finding)} pattern.", *lines]


def chain_lines(finding: Finding, names: Names) -> Lines:
    """The easiest argument that applies."""
    balance = find_balance(finding.clues)
    simpler, origins = reduced(balance) if balance else (None, {})
    is_plain = simpler is not None and simpler.is_plain
    if not (is_plain and len(finding.clues) <= _MOST_BALANCED):
        found = _shortest_refutation(finding) if len(finding.clues) <= MOST_ARGUED else None
        if found and not (is_plain and found[1].fork):
            told = box_of(finding, found[0])
            return _refutation_lines(finding, *found, names) + with_the_rest(finding, told, names)
    if balance and simpler:
        lines = _balance_lines(simpler, origins, names) if is_plain else _subtraction_lines(balance, names)
        return lines + with_the_rest(finding, balance.safe + balance.mines, names)
    return by_trying_all(finding, names)


def by_trying_all(finding: Finding, names: Names) -> Lines:
    placed = "those mines" if finding.rule == "count" else "mines"
    return [
        f"Try every way of placing {placed} that satisfies {names.clues(finding.clues)}.",
        *stated("In each of them,", finding.safe, finding.mines, names),
    ]


def so_it_is(finding: Finding, cell: CellIndex, names: Names) -> Lines:
    """The end of a refutation of `cell`, which holds for all its box."""
    is_mine, box = cell in finding.mines, box_of(finding, cell)
    lines = stated("So", [cell] * (not is_mine), [cell] * is_mine, names)
    if others := [other for other in box if other != cell]:
        lines.append(f"The same goes for {names.cells(others)}.")
    return lines


def box_of(finding: Finding, cell: CellIndex) -> list[CellIndex]:
    """The step's cells that touch just the same of its clues as `cell`, so that one argument fits all."""
    touched = [cell in clue.cells for clue in finding.clues]
    alike = finding.mines if cell in finding.mines else finding.safe
    return [other for other in alike if [other in clue.cells for clue in finding.clues] == touched]


def with_the_rest(finding: Finding, told: Sequence[CellIndex], names: Names, retries: int = 2) -> Lines:
    """The lines for the cells of a step that its argument did not reach, if there are any.

    Those that no one clue then decides get suppositions of their own, up to so many `retries`.
    """
    lines, mined = [], set(finding.mines)
    known: Marks = {cell: cell in mined for cell in told}
    if is_argued := len(finding.clues) <= MOST_ARGUED:
        links, known, _ = propagate(finding.clues, known)
        for clue, cells, as_mines in links:
            if as_mines:
                lines += concluded(f"Then {names.clue(clue)} has no other room", (), cells, names)
            else:
                lines += concluded(f"Then {names.clue(clue)} is satisfied", cells, (), names)
    safe, left = ([cell for cell in cells if cell not in known] for cells in (finding.safe, finding.mines))
    found = [
        (refutation.length, cell, refutation)
        for cell in (safe + left)[: MOST_TRIED if is_argued and retries else 0]
        for refutation in refutations(finding.clues, cell, cell not in mined, known)
        if not refutation.fork
    ]
    if found:
        _, cell, refutation = min(found, key=lambda entry: entry[0])
        lines += _refutation_lines(finding, cell, refutation, names)
        return lines + with_the_rest(finding, [*known, *box_of(finding, cell)], names, retries - 1)
    return lines + stated("Like reasoning shows that", safe, left, names) if safe or left else lines


def _shortest_refutation(finding: Finding) -> tuple[CellIndex, Refutation] | None:
    """A cell to suppose otherwise: one from which the step's other cells follow, if there is one."""
    truths = dict.fromkeys(finding.safe, False) | dict.fromkeys(finding.mines, True)
    found = []
    for cell, is_mine in list(truths.items())[:MOST_TRIED]:
        reached = propagate(finding.clues, dict.fromkeys(box_of(finding, cell), is_mine)).marks
        loose_ends = len(truths.keys() - reached.keys())
        for refutation in refutations(finding.clues, cell, not is_mine, {}):
            found.append(((bool(refutation.fork), loose_ends, refutation.length), cell, refutation))
    return min(found, key=lambda entry: entry[0])[1:] if found else None


def _refutation_lines(finding: Finding, cell: CellIndex, refutation: Refutation, names: Names) -> Lines:
    if refutation.fork is None:
        case = _trail_lines(refutation.trail, names)
    else:
        fork, mined, spared = refutation.fork
        case = [
            *[would_follow(link, names) for link in refutation.trail.links],
            f"Then {names.cell(fork)} could be neither a mine nor safe.",
            "Take it as a mine.",
            *set_apart(_trail_lines(mined, names)),
            "Take it as safe.",
            *set_apart(_trail_lines(spared, names)),
        ]
    start = supposed(cell, cell not in finding.mines, names)
    return [start, *set_apart(case), *so_it_is(finding, cell, names)]


def _trail_lines(trail: Trail, names: Names) -> Lines:
    assert trail.broken
    return [*[would_follow(link, names) for link in trail.links], _fault(trail.broken, trail.marks, names)]


def _fault(clue: Clue, marks: Marks, names: Names) -> str:
    """How a clue is broken, and by which cells, if the sentence has room for them."""
    cells, need = remainder(clue, marks)
    if need < 0:
        blamed = names.cells([cell for cell in clue.cells if marks.get(cell)])
        fault = f"{names.clue(clue)} would touch {mines(clue.number - need)}"
        whole = f"But with {blamed}, {fault}, which is too many."
    else:
        most = clue.number - need + len(cells)
        blamed = names.cells([cell for cell in clue.cells if marks.get(cell) is False])
        fault = f"{names.clue(clue)} would have room for {f'only {mines(most)}' if most else 'no mine'}"
        whole = f"But with {blamed} safe, {fault}."
    return whole if names.fits(whole) else f"But {fault}."


def _balance_lines(balance: Balance, origins: Origins, names: Names) -> Lines:
    """The inner clues cap the mines in the shared cells, and the outer ones make the most of them."""
    greater, lesser, safe, mined = balance
    inner, outer = (lesser, greater) if mined else (greater, lesser)
    cap, wanted = total_need(inner), total_need(outer)
    inners, outers = (names.clues([_whole(clue, origins) for clue in side]) for side in (inner, outer))
    lines = [line for clue in inner for line in _need_lines(clue, origins, names)]
    outer_lines = [line for clue in outer for line in _need_lines(clue, origins, names)]
    if len(outer) > 1:
        outer_lines.append(f"Together {outers} need {mines(wanted)}.")
    shared = sorted(cell for clue in inner for cell in clue.cells if cell not in safe or not mined)
    if safe and mined:
        cap_line = f"So {names.cells(shared)} {by_count(shared, 'holds', 'hold')} at most {mines(cap)}."
        lines += [cap_line, *outer_lines]
    elif len(outer) > 1 or outer[0] in origins:
        lines += [*outer_lines, f"The cells of {inners} lie among those, and hold {mines(cap)}."]
    else:
        lines += [f"So those cells hold {mines(cap)} in all."] * (len(inner) > 1)
        those = {1: "that cell", 2: "both of those cells"}.get(len(shared), "all of those cells")
        lines.append(f"{names.needs(outer[0])}, and touches {those}.")
    if not mined:
        return lines + concluded(
            f"The shared {by_count(shared, 'cell satisfies', 'cells satisfy')} {outers}", safe, (), names
        )
    rest = f"Only {names.cells(mined)} {by_count(mined, 'is', 'are')} left for the rest"
    lines.append(f"{rest}, so {by_count(mined, 'it is a mine', 'they are mines')}.")
    if safe:
        held = f"The shared {by_count(shared, 'cell then holds', 'cells then hold')} {cap}"
        lines += concluded(f"{held}, which satisfies {inners}", safe, (), names)
    return lines


def _need_lines(clue: Clue, origins: Origins, names: Names) -> Lines:
    """What a clue needs and where, after the subtractions that lead to that."""
    if clue not in origins:
        return [needs_where(clue, names)]
    outer, inner = origins[clue]
    lines = [*_need_lines(inner, origins, names), *_need_lines(outer, origins, names)]
    name, other = (names.clue(_whole(each, origins)) for each in (outer, inner))
    gets = f"{name} gets {inner.need} from the cells of {other}"
    return [
        *lines,
        *set_apart([f"{gets}. That leaves it {clue.need}, {where(clue.cells, clue.need, names)}."]),
    ]


def _whole(clue: Clue, origins: Origins) -> Clue:
    return _whole(origins[clue][0], origins) if clue in origins else clue


def _subtraction_lines(balance: Balance, names: Names) -> Lines:
    greater, lesser, safe, mined = balance
    lines = []
    for ordinal, side in (("first", greater), ("second", lesser)):
        lines.append(f"The {ordinal} sum is {mines(total_need(side))}.")
        lines += set_apart([needs_where(clue, names) for clue in side])
    for ordinal, cells in (("first", mined), ("second", safe)):
        lines += [f"The {ordinal} sum counts {names.cells(cells)} more often."] if cells else []
    difference = total_need(greater) - total_need(lesser)
    gap = f"A difference of {difference} is" if difference else "Equal sums are"
    lines.append("Both count every other cell equally often.")
    return lines + stated(f"{gap} possible only if", safe, mined, names)
