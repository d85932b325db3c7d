"""The arguments for the hard steps: those by a chain of clues, and those by the mine total."""

from mstool.reasoning.explain.phrases import Names, mines
from mstool.reasoning.explain.sheet import Finding


def chain_text(finding: Finding, names: Names) -> str:
    return f"in every way to satisfy {names.clues(finding.clues)}, {names.are(finding.safe, finding.mines)}."


def count_text(finding: Finding, names: Names) -> str:
    satisfy = f" and satisfy {names.clues(finding.clues)}" if finding.clues else ""
    result = names.are(finding.safe, finding.mines)
    return f"in every way to place the last {mines(finding.left[0])}{satisfy}, {result}."
