"""The argument from the mine total: how many mines remain, and which clues account for them."""

from collections.abc import Sequence

from mstool.core.english import counted, joined
from mstool.core.shape import indexes
from mstool.explain.balances import apart
from mstool.explain.budgets import for_count
from mstool.explain.chain_wording import (
    MOST_ARGUED,
    MOST_TRIED,
    by_trying_all,
    link_text,
    supposition,
    with_the_rest,
)
from mstool.explain.phrases import Names, by_count, capital, in_turn, mines
from mstool.explain.state import Clue, Finding, MinesLeft
from mstool.explain.supposing import Marks, follow, remainder
from mstool.explain.totals import drawn
from mstool.solver.total import mine_sums


def count_text(finding: Finding, names: Names) -> str:
    stock = _stock_text(finding.stock)
    if finding.clues:
        return f"{stock}. {capital(_by_the_others(finding, names) or _by_supposing(finding, names))}"
    if finding.mines:
        stock += f", and only {_cells(len(finding.mines))} could hold {by_count(finding.mines, 'it', 'them')}"
    return f"{stock}, so {names.are(finding.safe, finding.mines)}."


def _stock_text(stock: MinesLeft) -> str:
    total, left, _ = stock
    if left == total:
        return f"the board has {mines(total) if total else 'no mine'}"
    if not left:
        return f"all {mines(total)} are found" if total > 1 else "the only mine is found"
    return f"of the {mines(total)}, {left:,} {'is' if left == 1 else 'are'} left to find"


def _cells(number: int) -> str:
    return counted(number, "unproved cell")


def _by_the_others(finding: Finding, names: Names) -> str | None:
    """The clues leave no mine for the cells that they do not touch, or a mine for each."""
    clues, left = finding.clues, finding.stock.mines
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
    return text + with_the_rest(finding, others, names)


def _taken(clues: Sequence[Clue], bound: str, names: Names) -> str:
    if apart(clues):
        return (
            f"{names.clues(clues)} {'share no unproved cell and ' * (len(clues) > 1)}{names.needing(clues)}"
        )
    return f"{names.clues(clues)} take {bound} of those, however they are satisfied"


def _by_supposing(finding: Finding, names: Names) -> str:
    """Supposing a cell otherwise makes for too many mines, or too few."""
    if len(finding.clues) > MOST_ARGUED:
        return by_trying_all(finding, names)
    tried = (finding.safe + finding.mines)[:MOST_TRIED]
    options = [(*_supposed(finding, cell, names), cell) for cell in tried]
    _, text, cell = min(options, key=lambda option: (option[0], len(option[1])))
    return text + with_the_rest(finding, [cell], names)


def _supposed(finding: Finding, cell: int, names: Names) -> tuple[bool, str]:
    """Whether the argument leaves overlapping clues for the reader to add up, and its text."""
    is_mine = cell in finding.mines
    links, marks, _ = follow(finding.clues, {cell: not is_mine})
    busy = [clue for clue in finding.clues if remainder(clue, marks)[0]]
    cells = [cell for clue in busy for cell in remainder(clue, marks)[0]]
    overlap, free = len(set(cells)) < len(cells), finding.stock.cells - len(marks) - len(set(cells))
    left, placed, sums = finding.stock.mines, sum(marks.values()), _sums(busy, marks)
    if placed + sums[0] > left:
        bound, free = "at least " * overlap, 0
        taken, verdict = f"{bound}{sums[0]}", f"{bound}{mines(placed + sums[0])} in all, which is too many"
    elif (most := placed + sums[-1] + free) < left:
        taken = f"{'at most ' * overlap}{sums[-1]}"
        verdict = f"{'at most ' * (overlap or free > 0)}{mines(most)} in all, which is too few"
    else:
        totals = sorted({placed + each + extra for each in sums for extra in range(free + 1)})
        taken, verdict = _either(sums), f"{_either(totals)} mines in all, never {left:,}"
    parts = [link_text(link, names) for link in links]
    if busy:
        parts.append(f"{names.clues(busy)} would take {taken} more{' between them' * (len(busy) > 1)}")
    if free:
        parts.append(f"there would be {_cells(free)} besides")
    result = names.are((), [cell]) if is_mine else names.are([cell], ())
    start = supposition(cell, not is_mine, names)
    return overlap, f"{start}, {in_turn(parts)}. That makes {verdict}, so {result}."


def _either(numbers: Sequence[int]) -> str:
    return joined([f"{number:,}" for number in numbers], "or")


def _sums(clues: Sequence[Clue], marks: Marks) -> list[int]:
    """The numbers of mines that the unmarked cells of some clues can hold, in order."""
    return indexes(mine_sums(drawn([(clue.at, *remainder(clue, marks)) for clue in clues], for_count())))
