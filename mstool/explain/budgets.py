"""How much work an explanation may do, beyond what the ladder did to prove its cells."""

from mstool.core.budget import Budget

_TOO_TANGLED = "the clues are too tangled to explain within the budget; leave out --explain and --positions"


def for_chains(cells: int) -> Budget:
    """In conflicts of the SAT solver, for all the chains of a walk through so many cells."""
    return Budget(300_000 + 20 * cells, _TOO_TANGLED)


def for_count() -> Budget:
    """In edges tried, for one step."""
    return Budget(10_000_000, _TOO_TANGLED)
