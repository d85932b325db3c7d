"""The rules of `rules` for a board, where they prove the same cells in less than half the operations.

A clue's need is 0 just when it touches no unproved mine, and its slack is 0 just when it touches no unopened
safe cell. Two clues prove their own cells, those that they do not share, just when all of one's are mines and
all of the other's are safe. So with the layout at hand, a few shifts tell what counting would. Only open
cells are asked, so nothing is learned that their numbers do not show.
"""

from mstool.core.shape import CellSet
from mstool.solver.knowledge import Knowledge

# From a clue to each later clue with which it can share two cells or more, but no edge.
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
    """The open cells and the unproved mines, once no clue alone proves more."""
    # The hottest loop of all, so `Shape.around` is written out in it.
    while True:
        near = free ^ opened
        near |= near << 1 | near >> 1
        clues = opened & within
        near = clues ^ clues & (near | near << stride | near >> stride)  # those with no slack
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
    """The cells proved by two clues that share an edge. Most pairs are such, and they are quick to find."""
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
    """The cells proved by any other two clues. A clue's own cells are whole rows and columns of its block."""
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
    """At each index from -2 to 2: the clues with one of `cells` in a line that they would not share with
    a clue so many steps along."""
    middle = cells | cells << aside | cells >> aside
    behind, ahead = middle << along, middle >> along
    return 0, behind, behind | middle, ahead | middle, ahead


def _own_lines(clues: list[CellSet], along: int, aside: int) -> CellSet:
    """The cells in those lines, given the clues at each index."""
    middles = (clues[1] | clues[2]) >> along | clues[2] | clues[-2] | (clues[-1] | clues[-2]) << along
    return middles | middles << aside | middles >> aside
