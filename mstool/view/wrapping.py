"""Keeping a cell's label, such as [3, 4], on one line when text is wrapped."""

import re

_GLUE = "\ue000"  # a private-use character, so no text has it and no line is broken at it


def glued_labels(text: str) -> str:
    """The text to wrap: the space in each cell's label is replaced by a character that no line breaks at."""
    return re.sub(r"(?<=\d,) (?=\d+])", _GLUE, text)


def unglued(line: str) -> str:
    """Undo `glued_labels` on a line that has been wrapped."""
    return line.replace(_GLUE, " ")
