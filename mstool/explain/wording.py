"""Putting a step into words that a player can check against the board."""

from mstool.core.budget import paced
from mstool.core.results import Step
from mstool.core.shape import Shape
from mstool.explain.chain_wording import chain_text
from mstool.explain.count_wording import count_text
from mstool.explain.phrases import Names, by_count, capital, mines
from mstool.explain.state import Clue, Finding


def worded(finding: Finding, shape: Shape) -> Step:
    return Step(
        finding.rule,
        tuple([shape.cell(clue.at) for clue in finding.clues]),
        tuple(map(shape.cell, paced(finding.safe))),
        tuple(map(shape.cell, paced(finding.mines))),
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
    subject = f"{_needs(clue, names)}. It" if clue.mines else name
    return f"{subject} touches only {room}{apart}, so {result}."


def _pair_text(finding: Finding, names: Names) -> str:
    # The lesser clue caps the mines in the shared cells, and the greater needs every one of them.
    lesser, greater = sorted(finding.clues, key=lambda clue: (clue.need, -len(clue.cells)))
    shared = [cell for cell in lesser.cells if cell in greater.cells]
    if not finding.mines:
        return f"{_within(greater, lesser, names)}, so {names.are(finding.safe, ())}."
    if not finding.safe:
        return f"{_within(lesser, greater, names)}; {names.only_left(finding.mines)}."
    return (
        f"{_needs(lesser, names)}, so {names.cells(shared)} hold at most {lesser.need}. "
        f"{capital(_needs(greater, names))}; it touches those {len(shared)} cells, and "
        f"{names.only_left(finding.mines)}. The shared cells then hold exactly {lesser.need}, "
        f"which satisfies {names.clue(lesser)}, so {names.are(finding.safe, ())}."
    )


def _within(inner: Clue, outer: Clue, names: Names) -> str:
    """What a clue gets from another whose unknown cells are all its own as well."""
    where = f"in {names.cells(inner.cells, 'or')}" if inner.need == 1 else f"among {names.cells(inner.cells)}"
    those = "both of those cells" if len(inner.cells) == 2 else f"all {len(inner.cells)} of those cells"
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


_TEXTS = {"single": _single_text, "pair": _pair_text, "chain": chain_text, "count": count_text}
