"""The patterns that players know by name, such as 1-2-1.

They are matched after known mines are subtracted.
"""

from mstool.explain.state import Clue, Finding, StepState

PATTERN_NAMES = ("1-1", "1-2", "1-2-1", "1-2-2-1")
"""Every name that `pattern_name` can return."""


def with_pattern(pair: Finding, state: StepState) -> Finding:
    """Return the two-clue step with `pattern` set to the longest named pattern that its clues are part of, if
    any.
    """
    one, other = sorted(pair.clues, key=lambda clue: clue.need)
    along = other.at - one.at
    if abs(along) not in (1, state.shape.stride) or one.need != 1 or other.need > 2:
        return pair
    line = [one, other]
    if other.need == 2:
        line += _other_half(other, along, state)
    return pair._replace(pattern=tuple(sorted(line)))


def pattern_name(finding: Finding) -> str | None:
    name = "-".join([str(clue.need) for clue in finding.pattern])
    return "1-2" if name == "2-1" else name or None


def _other_half(two: Clue, along: int, state: StepState) -> list[Clue]:
    """Return the clues that extend a 1-2 to a 1-2-1 or a 1-2-2-1 along a wall of unknown cells, or [] if none
    do.

    `two` is the 2, and `along` is the index step from the 1 to the 2.
    """
    wall = _wall(two, along)
    if wall is None or not state.is_clue(two.at + along):
        return []
    third = state.clue(two.at + along)
    if third.need == 1:
        return [third]
    if third.need == 2 and _wall(third, along) == wall and state.is_clue(third.at + along):
        fourth = state.clue(third.at + along)
        return [third, fourth] if fourth.need == 1 else []
    return []


def _wall(clue: Clue, along: int) -> int | None:
    """If a clue's unknown cells are three in a line in the direction `along`, return the index step to the
    middle cell.

    Otherwise return None.
    """
    if len(clue.cells) == 3:
        first, middle, last = clue.cells
        if middle - first == last - middle == abs(along):
            return middle - clue.at
    return None
