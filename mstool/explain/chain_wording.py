"""The argument for a chain: a balance between two groups of clues, or a supposition that breaks one."""

from collections.abc import Sequence

from mstool.explain.balances import balance_text, find_balance
from mstool.explain.phrases import Names, by_count, in_turn, mines
from mstool.explain.state import Finding
from mstool.explain.supposing import Link, Refutation, Trail, follow, refutations, remainder

MOST_ARGUED = 16
"""With more clues than this, nobody would follow an argument by eye, and the text only states the result."""

_MOST_BALANCED = 4  # past this, following a supposition is easier than adding up
MOST_TRIED = 8
"""How many of a step's cells a supposition is tried on."""


def chain_text(finding: Finding, names: Names) -> str:
    """The easiest argument that applies."""
    balance = find_balance(finding.clues)
    is_plain = balance is not None and balance.is_plain
    if not (is_plain and len(finding.clues) <= _MOST_BALANCED):
        found = _shortest_refutation(finding) if len(finding.clues) <= MOST_ARGUED else None
        if found and not (is_plain and found[1].fork):
            return _refutation_text(finding, *found, names)
    if balance:
        return balance_text(balance, names) + with_the_rest(finding, balance.safe + balance.mines, names)
    return by_trying_all(finding, names)


def by_trying_all(finding: Finding, names: Names) -> str:
    placed = "those mines" if finding.rule == "count" else "mines"
    result = names.are(finding.safe, finding.mines)
    return f"{result} in every way of placing {placed} that satisfies {names.clues(finding.clues)}."


def with_the_rest(finding: Finding, told: Sequence[int], names: Names) -> str:
    """A sentence for the cells of a step that its argument did not reach, if there are any."""
    done = set(told)
    safe, mined = ([cell for cell in cells if cell not in done] for cells in (finding.safe, finding.mines))
    if not (safe or mined):
        return ""
    means = f"same {by_count(finding.clues, 'clue', 'clues')}{' and the count' * (finding.rule == 'count')}"
    return f" The {means} then show that {names.are(safe, mined)}."


def link_text(link: Link, names: Names) -> str:
    if link.as_mines:
        needed = by_count(link.cells, "a mine", "mines")
        return f"{names.clue(link.clue)} would need {needed} at {names.cells(link.cells)}"
    return f"{names.clue(link.clue)} would be satisfied, leaving {names.cells(link.cells)} safe"


def supposition(cell: int, as_mine: bool, names: Names) -> str:
    return f"if {names.cells([cell])} were {'a mine' if as_mine else 'safe'}"


def _shortest_refutation(finding: Finding) -> tuple[int, Refutation] | None:
    """A cell to suppose otherwise: one from which the step's other cells follow, if there is one."""
    truths = dict.fromkeys(finding.safe, False) | dict.fromkeys(finding.mines, True)
    found = []
    for cell, is_mine in list(truths.items())[:MOST_TRIED]:
        loose_ends = len(truths.keys() - follow(finding.clues, {cell: is_mine}).marks.keys())
        for refutation in refutations(finding.clues, cell, not is_mine):
            found.append(((bool(refutation.fork), loose_ends, refutation.length), cell, refutation))
    return min(found, key=lambda entry: entry[0])[1:] if found else None


def _refutation_text(finding: Finding, cell: int, refutation: Refutation, names: Names) -> str:
    is_mine = cell in finding.mines
    start = supposition(cell, not is_mine, names)
    if refutation.fork is None:
        text = f"{start}, {_trail_text(refutation.trail, names)}."
    else:
        fork, mined, spared = refutation.fork
        links = [link_text(link, names) for link in refutation.trail.links]
        dilemma = f"{names.cells([fork])} could be neither a mine nor safe"
        text = (
            f"{start}, {in_turn([*links, dilemma])}. Were it a mine, {_trail_text(mined, names)}. "
            f"Were it safe, {_trail_text(spared, names)}."
        )
    result = names.are((), [cell]) if is_mine else names.are([cell], ())
    return f"{text} So {result}.{with_the_rest(finding, [cell], names)}"


def _trail_text(trail: Trail, names: Names) -> str:
    clue = trail.broken
    assert clue
    cells, need = remainder(clue, trail.marks)
    if need < 0:
        fault = f"would touch {mines(clue.number - need)}"
    else:
        most = clue.number - need + len(cells)
        fault = f"would have room for {f'only {mines(most)}' if most else 'no mine'}"
    links = [link_text(link, names) for link in trail.links]
    return in_turn([*links, f"{names.clue(clue)} {fault}"])
