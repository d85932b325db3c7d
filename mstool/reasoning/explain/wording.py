"""Putting a step into words that a player can check against the board."""

from mstool.core.results import Step
from mstool.core.shape import Shape
from mstool.reasoning.explain.arguments import chain_text, count_text
from mstool.reasoning.explain.phrases import Names, by_count, capital, mines
from mstool.reasoning.explain.sheet import Clue, Finding


def worded(finding: Finding, shape: Shape) -> Step:
    return Step(
        finding.rule,
        tuple([shape.cell(clue.at) for clue in finding.clues]),
        tuple(map(shape.cell, finding.safe)),
        tuple(map(shape.cell, finding.mines)),
        capital(_TEXTS[finding.rule](finding, Names(shape))),
    )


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
    if clue.mines:
        return f"{_needs(clue, names)} and touches only {room}{apart}, so {result}."
    return f"{name} touches only {room}{apart}, so {result}."


def _pair_text(finding: Finding, names: Names) -> str:
    # The lesser clue caps the mines in the shared cells, and the greater needs every one of them.
    lesser, greater = sorted(finding.clues, key=lambda clue: (clue.need, -len(clue.cells)))
    shared = [cell for cell in lesser.cells if cell in greater.cells]
    both = "both" if len(shared) == 2 else f"all {len(shared)}"
    result = names.are(finding.safe, finding.mines)
    if finding.safe and finding.mines:
        return (
            f"{_needs(lesser, names)}, so {names.cells(shared)} hold at most {lesser.need}. "
            f"{capital(_needs(greater, names))} and has only {names.cells(finding.mines)} besides those, "
            f"so {names.are((), finding.mines)} and the shared cells hold exactly {lesser.need}. "
            f"That satisfies {names.clue(lesser)}, so {names.are(finding.safe, ())}."
        )
    inner, outer = (greater, lesser) if finding.safe else (lesser, greater)
    where = f"in {names.cells(shared, 'or')}" if inner.need == 1 else f"among {names.cells(shared)}"
    start = (
        f"{_needs(inner, names)}, which must be {where}. {capital(_needs(outer, names))} and touches {both}"
    )
    if finding.safe:
        return f"{start} of those cells, so {result}."
    others = f"{len(finding.mines)} {by_count(finding.mines, 'other', 'others')}"
    return f"{start} of those cells and only {others} that could hold one, so {result}."


def _needs(clue: Clue, names: Names) -> str:
    if clue.mines:
        return f"{names.clue(clue)} needs {mines(clue.need)} besides {names.cells(clue.mines)}"
    return f"{names.clue(clue)} needs {mines(clue.need)}"


_TEXTS = {"single": _single_text, "pair": _pair_text, "chain": chain_text, "count": count_text}
