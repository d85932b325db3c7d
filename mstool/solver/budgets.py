"""How much work each kind of reasoning may do on one position: a few seconds' worth at most."""

from mstool.core.budget import Budget

_TOO_TANGLED = "the clues are too tangled to {}; open more cells, or use fewer mines or a smaller board"
_NO_PROOFS = _TOO_TANGLED.format("find every proof within the budget")
_NO_COUNT = _TOO_TANGLED.format("count the layouts within the budget")


def for_proofs() -> Budget:
    """In conflicts of the SAT solver."""
    return Budget(400_000, _NO_PROOFS)


def for_diagram() -> Budget:
    """In edges tried, or nodes passed. This also bounds the memory."""
    return Budget(5_000_000, _NO_COUNT)


def for_shortcut(clues: int) -> Budget:
    """In edges tried. Past this, SAT decides so many clues sooner than their diagram would."""
    return Budget(max(3_000, 60 * clues))


def for_arithmetic() -> Budget:
    """In products of machine words."""
    return Budget(4_000_000_000, _NO_COUNT)


def for_endgame() -> Budget:
    """In cells looked at. Past this, the region is left to the look-ahead."""
    return Budget(250_000)


def for_lookahead() -> Budget:
    """In products of machine words. Past this, the best cell rated so far is taken."""
    return Budget(300_000_000)
