"""Putting into words a step that uses the mine total."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from mstool.core.english import counted, joined
from mstool.core.shape import indexes
from mstool.explain.clue_wording import by_trying_all, so_it_is, with_the_rest
from mstool.explain.phrases import (
    MOST_NAMED,
    Lines,
    Names,
    by_count,
    concluded,
    mines,
    set_apart,
    supposed,
    would_follow,
)
from mstool.explain.refutations import (
    MOST_ARGUED,
    MOST_TRIED,
    PencilMarks,
    Trail,
    box_of,
    propagate,
    remainder,
)
from mstool.explain.state import Clue, Finding, MinesLeft
from mstool.explain.totals import diagram_of, for_count
from mstool.solver.total import mine_sums

_MOST_LISTED_SUMS = 6


class Share:
    """The part of the mine total that some clues account for, once the cells in `marks` are decided.

    `clues` keeps only the clues that still have an undecided cell.
    """

    def __init__(self, clues: Sequence[Clue], marks: PencilMarks) -> None:
        self.clues = [clue for clue in clues if remainder(clue, marks)[0]]
        self._constraints = [(clue.at, *remainder(clue, marks)) for clue in self.clues]
        self.needs = sum(need for _, _, need in self._constraints)  # a shared mine counts more than once
        self.touched = Counter(cell for _, cells, _ in self._constraints for cell in cells)
        self.shared = sorted(cell for cell, times in self.touched.items() if times > 1)
        self.overlaps = bool(self.shared)
        # The mines counted again, if all shared cells are mines.
        self.recounted = self.touched.total() - len(self.touched)

    @cached_property
    def sums(self) -> list[int]:
        """Every number of mines that the clues' undecided cells can hold in all, in ascending order."""
        return indexes(mine_sums(diagram_of(self._constraints, for_count())))


def count_lines(finding: Finding, names: Names) -> Lines:
    start = _left_text(finding.left)
    if finding.clues:
        return [f"{start}.", *(_by_the_others(finding, names) or _by_supposing(finding, names))]
    if finding.mines:
        start += f", and only {_cells(len(finding.mines))} could hold {by_count(finding.mines, 'it', 'them')}"
    return concluded(start, finding.safe, finding.mines, names)


def _left_text(remaining: MinesLeft) -> str:
    total, left, _ = remaining
    if left == total:
        return f"the board has {mines(total) if total else 'no mine'}"
    if not left:
        return f"all {mines(total)} are found" if total > 1 else "the only mine is found"
    return f"of the {mines(total)}, {left:,} {'is' if left == 1 else 'are'} left to find"


def _cells(number: int, kind: str = "") -> str:
    return counted(number, f"{kind}hidden cell")


def _by_the_others(finding: Finding, names: Names) -> Lines | None:
    """Explain a count step through the cells that its clues do not touch, or return None if that does not
    work.

    It works if the clues take all the remaining mines, or leave exactly one for each of the other cells.
    """
    share, left = Share(finding.clues, {}), finding.left.mines
    others = [cell for cell in finding.safe + finding.mines if cell not in share.touched]
    if not others:
        return None
    if share.sums[0] == left:
        lines = _taken(share, {}, "least", names)
        lines += concluded("That leaves none for any other cell", others, (), names)
        if share.overlaps and share.needs - left == share.recounted:
            lines += concluded("They must also share all that they can", (), share.shared, names)
            others += share.shared
    elif share.sums[-1] == left - len(others):
        lines = _taken(share, {}, "most", names)
        leaves = f"That leaves {len(others):,} for the {_cells(len(others), 'other ')}"
        lines += concluded(leaves, (), others, names)
        if share.overlaps and share.needs == share.sums[-1]:
            lines += concluded("They must also share no mine", share.shared, (), names)
            others += share.shared
    else:
        return None
    return lines + with_the_rest(finding, others, names)


def _taken(share: Share, marks: PencilMarks, bound: str, names: Names) -> Lines:
    """Return the sentences that show how many mines the clues of `share` take in all.

    `bound` is "least" for a lower bound, "most" for an upper bound, or "" to list the possible numbers.
    """
    clues, take = share.clues, "would take" if marks else "take"
    amount = share.sums[0] if bound == "least" else share.sums[-1]
    lines, they = [], names.clues(clues) if len(clues) > MOST_NAMED else "they"
    if len(clues) <= MOST_NAMED:
        lines = [_still_needs(clue, marks, names) for clue in clues]
    if len(clues) < 2:
        return lines
    shared = share.shared
    if not shared:
        return [*lines, f"With no hidden cell in common, {they} {take} {mines(amount)}."]
    if not bound:
        return [*lines, f"However they are satisfied, {they} {take} {_either(share.sums)} mines."]
    if bound == "most" and amount == share.needs:
        return [*lines, f"Even with no mine in common, {they} {take} at most {mines(amount)}."]
    if bound == "least" and lines and share.needs - amount == share.recounted:
        lines.append(
            f"That adds up to {share.needs}, and only {names.cells(shared)} can count more than once."
        )
        return [*lines, f"So they {take} at least {mines(amount)}."]
    if lines and (cases := _by_cases(share, marks, names)):
        return [*cases, f"Either way, they {take} at {bound} {mines(amount)}."]
    return [*lines, f"However they are satisfied, {they} {take} at {bound} {mines(amount)}."]


def _still_needs(clue: Clue, marks: PencilMarks, names: Names) -> str:
    """Return the sentence that says how many more mines a clue needs, without naming its cells."""
    return (
        f"{names.clue(clue)} would need {remainder(clue, marks)[1]} more."
        if marks
        else f"{names.needs(clue)}."
    )


def _by_cases(share: Share, marks: PencilMarks, names: Names) -> Lines | None:
    """Return sentences that count overlapping clues' mines in two cases: one shared cell is a mine, or it is
    safe.

    Returns None if no such cell removes the overlap in both cases.
    """
    found = []
    for cell in share.shared:
        trails = [propagate(share.clues, {**marks, cell: as_mine}) for as_mine in (True, False)]
        if not any(trail.broken or Share(share.clues, trail.marks).overlaps for trail in trails):
            found.append((sum(len(trail.links) for trail in trails), cell, trails))
    if not found:
        return None
    _, cell, trails = min(found, key=lambda entry: entry[0])
    lines = [f"Count the mines of {names.clues(share.clues)} in two cases."]
    for kind, trail in zip(("a mine", "safe"), trails, strict=True):
        rest = Share(share.clues, trail.marks)
        case = [would_follow(link, names) for link in trail.links]
        case += [_still_needs(clue, trail.marks, names) for clue in rest.clues]
        case.append(f"In this case they take {sum(trail.marks.values()) - sum(marks.values()) + rest.needs}.")
        lines += [f"Take {names.cell(cell)} as {kind}.", *set_apart(case)]
    return lines


def _by_supposing(finding: Finding, names: Names) -> Lines:
    """Explain a count step by contradiction: if one of its cells had the other value, the total would come
    out wrong.
    """
    if len(finding.clues) > MOST_ARGUED:
        return by_trying_all(finding, names)
    options = []
    for cell in (finding.safe + finding.mines)[:MOST_TRIED]:
        trail = propagate(finding.clues, {cell: cell not in finding.mines})
        share = Share(finding.clues, trail.marks)
        options.append(((share.overlaps, len(trail.links) + len(share.clues)), cell, trail, share))
    _, cell, trail, share = min(options, key=lambda option: option[0])
    case = [would_follow(link, names) for link in trail.links] + _miscount(finding.left, trail, share, names)
    rest = with_the_rest(finding, box_of(finding, cell), names)
    start = supposed(cell, cell not in finding.mines, names)
    return [start, *set_apart(case), *so_it_is(finding, cell, names), *rest]


def _miscount(left: MinesLeft, trail: Trail, share: Share, names: Names) -> Lines:
    """Return the sentences that end a supposition by adding up its mines, and showing that they miss the
    total.

    The sum covers the mines that follow from the supposition (in `trail`), the unfinished clues of `share`,
    and the cells that no clue touches.
    """
    placed, free = sum(trail.marks.values()), left.cells - len(trail.marks) - len(share.touched)
    if (least := placed + share.sums[0]) > left.mines:
        bound, free = "least", 0
        made = f"{'at least ' if share.overlaps else ''}{mines(least)} in all, which is too many"
    elif (most := placed + share.sums[-1] + free) < left.mines:
        bound = "most"
        made = f"{'at most ' if share.overlaps or free > 0 else ''}{mines(most)} in all, which is too few"
    else:
        totals = sorted({placed + each + extra for each in share.sums for extra in range(free + 1)})
        bound, made = "", f"{_either(totals)} mines in all, never {left.mines:,}"
    lines = _taken(share, trail.marks, bound, names)
    if free:
        lines.append(f"There would be only {_cells(free, 'other ')}.")
    mined = sorted(cell for cell, is_mine in trail.marks.items() if is_mine)
    if mined and names.fits(whole := f"With {names.cells(mined)}, that makes {made}."):
        return [*lines, whole]
    return [*lines, f"That makes {made}."]


def _either(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_LISTED_SUMS:
        return f"one of {len(numbers)} numbers of"
    return joined([f"{number:,}" for number in numbers], "or")
