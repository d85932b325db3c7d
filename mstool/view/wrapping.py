"""Keeping a cell's label, such as [3, 4], on one line when text is wrapped."""

import re

_GLUE = "\ue000"  # of private use, so no text has it and nothing breaks a line there


def glued_labels(text: str) -> str:
    """The text to wrap: the space in each cell's label is replaced by a character that no line breaks at."""
    return re.sub(r"(?<=\d,) (?=\d+])", _GLUE, text)


def unglued(line: str) -> str:
    """A wrapped line of `glued_labels`, with its spaces back."""
    return line.replace(_GLUE, " ")
