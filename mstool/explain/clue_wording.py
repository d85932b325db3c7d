"""The words for a step that rests on clues alone: one, two or a chain of them."""

from collections.abc import Sequence

from mstool.core.shape import CellIndex
from mstool.explain.balance_wording import (
    balance_lines,
    is_short,
    overlap_lines,
    reduced_lines,
    two_sums_lines,
)
from mstool.explain.balances import Balance, find_balance, reduced
from mstool.explain.patterns import pattern_name
from mstool.explain.phrases import (
    Lines,
    Names,
    bounded,
    by_count,
    concluded,
    mines,
    set_apart,
    stated,
    supposed,
    would_follow,
)
from mstool.explain.refutations import (
    Argument,
    Link,
    PencilMarks,
    Refutation,
    argument_for,
    box_of,
    remainder,
)
from mstool.explain.state import Clue, Finding

_MOST_BALANCED = 4  # with more clues than this, following one supposition is easier than adding up


def single_lines(finding: Finding, names: Names) -> Lines:
    (clue,) = finding.clues
    if finding.safe:
        touches = f"already touches {names.its_mines(clue)}" if clue.mines else "touches no mine"
        return concluded(f"{names.clue(clue)} {touches}", finding.safe, (), names)
    hidden = "other hidden" if clue.mines else "hidden"
    room = f"{len(clue.cells)} {hidden} {by_count(clue.cells, 'cell', 'cells')}"
    apart = f" apart from the safe {names.cells(clue.safe)}" if clue.safe else ""
    if outside := sum(map(names.is_outside, clue.cells)):
        apart += f", counting {outside} past the cut"
    subject = f"{names.needs(clue)}. It" if clue.mines else names.clue(clue)
    return concluded(f"{subject} touches only {room}{apart}", (), finding.mines, names)


def pair_lines(finding: Finding, names: Names) -> Lines:
    # If both clues have the same need, the clue with the extra, safe cells is `lesser`.
    lesser, greater = sorted(finding.clues, key=lambda clue: (clue.need, -len(clue.cells)))
    # The argument takes in any cells past a cut side, which the finding leaves out.
    safe = [cell for cell in lesser.cells if cell not in greater.cells]
    mined = [cell for cell in greater.cells if cell not in lesser.cells]
    lines = balance_lines(Balance([greater], [lesser], safe, mined), names)
    if not finding.pattern:
        return lines
    less = "Less their known mines, " if any(clue.mines for clue in finding.pattern) else ""
    return [f"{less}{names.in_line(finding.pattern)} make a {pattern_name(finding)} pattern.", *lines]


def chain_lines(finding: Finding, names: Names) -> Lines:
    """Return the sentences that explain a chain step, by sums or by suppositions, whichever is easier to
    follow.
    """
    balance = find_balance(finding.clues)
    if balance is None:
        return with_the_rest(finding, (), names)
    simpler, origins = reduced(balance)
    is_easy = is_short(simpler, origins) if simpler.is_plain else balance.is_cover
    if not (is_easy and simpler.is_plain and len(finding.clues) <= _MOST_BALANCED):
        argument = argument_for(finding)
        if argument.covers(finding) and (argument.is_direct or not is_easy):
            return _argument_lines(finding, argument, names)
    if not simpler.is_plain:
        lines = (overlap_lines if balance.is_cover else two_sums_lines)(balance, names)
    else:
        lines = reduced_lines(simpler, origins, names) if origins else balance_lines(simpler, names)
    return lines + with_the_rest(finding, balance.safe + balance.mines, names)


def by_trying_all(finding: Finding, names: Names) -> Lines:
    """Return sentences that only state a step's result: every way to satisfy its clues agrees on these cells.

    This is the last resort, for when a real argument would be too long to follow.
    """
    placed = "those mines" if finding.rule == "count" else "mines"
    return [
        f"Try every way of placing {placed} that satisfies {names.clues(finding.clues)}.",
        *stated("In each of them,", finding.safe, finding.mines, names),
    ]


def so_it_is(finding: Finding, cell: CellIndex, names: Names) -> Lines:
    """Return the sentences that end a proof by contradiction: `cell` is safe (or a mine), and so is the rest
    of its box.
    """
    is_mine, box = cell in finding.mines, box_of(finding, cell)
    lines = stated("So", [], [cell], names) if is_mine else stated("So", [cell], [], names)
    if others := [other for other in box if other != cell]:
        lines.append(f"The same goes for {names.cells(others)}.")
    return lines


def with_the_rest(finding: Finding, told: Sequence[CellIndex], names: Names) -> Lines:
    """Return the sentences that prove the step's remaining cells, given that the cells `told` are already
    explained.
    """
    return _argument_lines(finding, argument_for(finding, told), names)


def _argument_lines(finding: Finding, argument: Argument, names: Names) -> Lines:
    lines = []
    for part in argument.parts:
        if isinstance(part, Link):
            lines += _follows(part, names)
        else:
            lines.append(supposed(part.cell, part.cell not in finding.mines, names))
            lines += set_apart(_refutation_lines(part.refutation, names))
            lines += so_it_is(finding, part.cell, names)
    safe, mined = (
        tuple([cell for cell in cells if cell not in argument.known])
        for cells in (finding.safe, finding.mines)
    )
    return lines + by_trying_all(finding._replace(safe=safe, mines=mined), names) if safe or mined else lines


def _follows(link: Link, names: Names) -> Lines:
    """Return the sentences that state one inference as a fact ("Then ... is satisfied"), and not as part of a
    supposition.
    """
    lines = [f"Now {bounded(link.bound, names, would=False)}"] if link.bound else []
    if link.as_mines:
        return lines + concluded(f"Then {names.clue(link.clue)} has no other room", (), link.cells, names)
    return lines + concluded(f"Then {names.clue(link.clue)} is satisfied", link.cells, (), names)


def _refutation_lines(refutation: Refutation, names: Names) -> Lines:
    links, marks, broken, bound = refutation.trail
    lines = [would_follow(link, names) for link in links]
    if refutation.fork:
        cell, *cases = refutation.fork
        lines.append(f"Then {names.cell(cell)} could be neither a mine nor safe.")
        for kind, case in zip(("a mine", "safe"), cases, strict=True):
            lines += [f"Take {names.cell(cell)} as {kind}.", *set_apart(_refutation_lines(case, names))]
        return lines
    assert broken
    if not bound:
        return [*lines, _fault(broken, marks, names)]
    allows = f"But {names.clue(broken)} would allow only {remainder(broken, marks)[1]} there."
    return [*lines, bounded(bound, names, would=True), allows]


def _fault(clue: Clue, marks: PencilMarks, names: Names) -> str:
    """Return the sentence that says how the supposed mines and safe cells in `marks` give a clue too many
    mines or too little room.

    It names the cells to blame, unless that would make the sentence too long.
    """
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
