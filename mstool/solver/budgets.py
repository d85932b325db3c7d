"""How much work each kind of reasoning may do on one position: a few seconds' worth at most."""

from mstool.core.budget import Budget

_TOO_TANGLED = "the clues are too tangled to {}; open more cells, or use fewer mines or a smaller board"
_NO_PROOFS = _TOO_TANGLED.format("find every proof within the budget")
_NO_COUNT = _TOO_TANGLED.format("count the layouts within the budget")


def for_proofs() -> Budget:
    """Return the budget for finding one position's proofs with SAT, counted in the solver's conflicts."""
    return Budget(400_000, _NO_PROOFS)


def for_diagram() -> Budget:
    """Return the budget for building diagrams, counted in edges tried or nodes passed.

    It also bounds the memory.
    """
    return Budget(5_000_000, _NO_COUNT)


def for_shortcut(clues: int) -> Budget:
    """Return the budget, in edges tried, for a quick try at the diagram of a component with `clues` clues.

    If the diagram needs more, SAT will find the component's proofs sooner.
    """
    return Budget(max(3_000, 60 * clues))


def for_arithmetic() -> Budget:
    """Return the budget for the big-integer arithmetic of the odds, counted in products of machine words."""
    return Budget(4_000_000_000, _NO_COUNT)


def for_endgame() -> Budget:
    """Return the budget for the exact endgame search, counted in cells looked at.

    If it runs out, the look-ahead chooses the guess instead.
    """
    return Budget(250_000)


def for_lookahead() -> Budget:
    """Return the budget for the look-ahead that rates guesses, counted in products of machine words.

    If it runs out, the best cell rated so far is chosen.
    """
    return Budget(300_000_000)
