"""Faster forms of the one-clue and two-clue rules of `rules`, for when the layout is known.

They prove the same cells in less than half the operations. A clue's need is 0 exactly when it touches no
unproved mine, and its slack is 0 exactly when it touches no unopened safe cell. A clue's *own* cells are
those that it does not share with the other clue of a pair. Two clues prove their own cells exactly when one
clue's are all mines and the other clue's are all safe. So a few shifts of the layout tell what counting
would. Only open cells are used as clues, so nothing is learned that their numbers do not show.
"""

from mstool.core.shape import CellSet
from mstool.solver.knowledge import Knowledge

# The (row, col) offsets from a clue to each later clue that can share two cells or more with it, but is not
# directly beside or below it.
_APART = ((0, 2), (2, 0), (1, 1), (1, -1), (1, 2), (1, -2), (2, 1), (2, -1))


def apply(known: Knowledge, within: CellSet, with_pairs: bool) -> None:
    """Apply the one-clue rule, and perhaps the two-clue rule, to the clues in `within` until stuck."""
    stride, layout = known.shape.stride, known.layout
    free = known.shape.full ^ layout
    opened, hidden_mines = known.opened, layout ^ known.mines
    while True:
        opened, hidden_mines = _singles(stride, within, free, opened, hidden_mines)
        if not with_pairs or opened == free:
            break
        state = stride, opened & within, free ^ opened, hidden_mines
        if not (proved := _pairs_side_by_side(*state) or _pairs_apart(*state)):
            break
        opened |= proved & free
        hidden_mines ^= proved & layout
    known.prove(opened, layout ^ hidden_mines)


def _singles(
    stride: int, within: CellSet, free: CellSet, opened: CellSet, hidden_mines: CellSet
) -> tuple[CellSet, CellSet]:
    """Apply the one-clue rule until it is stuck, and return the new values of `opened` and `hidden_mines`.

    `free` is all the safe cells of the layout, and `hidden_mines` the mines that are not yet proved.
    """
    # This is the hottest loop of all, so `Shape.around` is written out in it.
    while True:
        near = free ^ opened
        near |= near << 1 | near >> 1
        clues = opened & within
        near = clues ^ clues & (near | near << stride | near >> stride)  # the clues with no slack
        near |= near << 1 | near >> 1
        hidden_mines ^= (near | near << stride | near >> stride) & hidden_mines

        near = hidden_mines | hidden_mines << 1 | hidden_mines >> 1
        no_need = within ^ within & (near | near << stride | near >> stride)
        near = opened & no_need
        near |= near << 1 | near >> 1
        grown = opened | (near | near << stride | near >> stride) & free
        if grown == opened:
            return opened, hidden_mines

        near = grown & no_need  # a second step is cheap, and usually opens more
        near |= near << 1 | near >> 1
        opened = grown | (near | near << stride | near >> stride) & free


def _pairs_side_by_side(stride: int, clues: CellSet, hidden_safe: CellSet, hidden_mines: CellSet) -> CellSet:
    """Return the cells that the two-clue rule proves from clues that are side by side in a row or a column.

    Most useful pairs are of this kind, and they are quick to find.
    """
    proved = 0
    for along, aside in (1, stride), (stride, 1):
        # Each clue's own cells are a line of three, which is marked at its middle.
        safe = hidden_safe | hidden_safe << aside | hidden_safe >> aside
        mined = hidden_mines | hidden_mines << aside | hidden_mines >> aside
        across = 3 * along  # from one line to the other
        middles = (clues & clues >> along) << 2 * along  # of the later lines
        middles ^= middles & (safe << across | mined) & (mined << across | safe)
        middles |= middles >> across
        proved |= middles | middles << aside | middles >> aside
    return proved & (hidden_safe | hidden_mines)


def _pairs_apart(stride: int, clues: CellSet, hidden_safe: CellSet, hidden_mines: CellSet) -> CellSet:
    """Return the cells that the two-clue rule proves from clues that are diagonal or two cells apart.

    The cells that a clue does not share are then whole rows and columns of its 3 x 3 block.
    """
    safe_rows, safe_cols = _in_own_lines(hidden_safe, stride, 1), _in_own_lines(hidden_safe, 1, stride)
    mined_rows, mined_cols = _in_own_lines(hidden_mines, stride, 1), _in_own_lines(hidden_mines, 1, stride)
    clues &= safe_rows[2] | safe_rows[-1]  # the others have no unknown neighbour
    rows, cols = [0] * 5, [0] * 5
    for down, across in _APART:
        gap = down * stride + across
        if firsts := clues & clues >> gap:
            firsts ^= (
                firsts
                & (safe_rows[down] | safe_cols[across] | (mined_rows[-down] | mined_cols[-across]) >> gap)
                & (mined_rows[down] | mined_cols[across] | (safe_rows[-down] | safe_cols[-across]) >> gap)
            )
        if firsts:
            seconds = firsts << gap
            rows[down] |= firsts
            cols[across] |= firsts
            rows[-down] |= seconds
            cols[-across] |= seconds
    return (_own_lines(rows, stride, 1) | _own_lines(cols, 1, stride)) & (hidden_safe | hidden_mines)


def _in_own_lines(cells: CellSet, along: int, aside: int) -> tuple[CellSet, ...]:
    """Find the clues that have one of `cells` in a line of their 3 x 3 block that a second clue does not
    reach.

    The result is indexed by the second clue's distance, from -2 to 2, in the direction `along`. `along` and
    `aside` are index steps: `stride` and 1 for rows, or 1 and `stride` for columns.
    """
    middle = cells | cells << aside | cells >> aside
    behind, ahead = middle << along, middle >> along
    return 0, behind, behind | middle, ahead | middle, ahead


def _own_lines(clues: list[CellSet], along: int, aside: int) -> CellSet:
    """Return the cells in the lines of each clue's 3 x 3 block that its partner in a pair does not reach.

    `clues[n]` holds the clues whose partner is n steps away, from -2 to 2, in the direction `along`.
    """
    middles = (clues[1] | clues[2]) >> along | clues[2] | clues[-2] | (clues[-1] | clues[-2]) << along
    return middles | middles << aside | middles >> aside
