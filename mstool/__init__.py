"""A Minesweeper toolkit: seeded and no-guess boards, proofs, exact odds and the best guess.

Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mstool.version import __version__

if TYPE_CHECKING:
    from mstool.api.analyze import analyze
    from mstool.api.constraints import analyze_constraints
    from mstool.api.generate import generate
    from mstool.api.puzzle import puzzle
    from mstool.api.review import review
    from mstool.api.simulate import simulate
    from mstool.api.solve import solve
    from mstool.api.steps import hint
    from mstool.core.board import Board
    from mstool.core.errors import BudgetError, ContradictionError, InputError, MstoolError
    from mstool.core.game import Game
    from mstool.core.position import Position
    from mstool.core.results import (
        Analysis,
        BoardAnalysis,
        Comparison,
        ConstraintAnalysis,
        Deduction,
        Guess,
        GuessStep,
        Hint,
        Move,
        Pause,
        Review,
        ReviewedGuess,
        Simulation,
        Solution,
        Step,
    )
    from mstool.formats.in_memory import dumps, loads, loads_all

__all__ = [
    "Analysis",
    "Board",
    "BoardAnalysis",
    "BudgetError",
    "Comparison",
    "ConstraintAnalysis",
    "ContradictionError",
    "Deduction",
    "Game",
    "Guess",
    "GuessStep",
    "Hint",
    "InputError",
    "Move",
    "MstoolError",
    "Pause",
    "Position",
    "Review",
    "ReviewedGuess",
    "Simulation",
    "Solution",
    "Step",
    "__version__",
    "analyze",
    "analyze_constraints",
    "dumps",
    "generate",
    "hint",
    "loads",
    "loads_all",
    "puzzle",
    "review",
    "simulate",
    "solve",
]

_NAMES_IN = {
    "core.board": "Board",
    "core.errors": "BudgetError ContradictionError InputError MstoolError",
    "core.game": "Game",
    "core.position": "Position",
    "core.results": "Analysis BoardAnalysis Deduction Guess GuessStep Hint Move Simulation Solution Step"
    " Comparison ConstraintAnalysis Pause Review ReviewedGuess",
    "formats.in_memory": "dumps loads loads_all",
    "api.analyze": "analyze",
    "api.constraints": "analyze_constraints",
    "api.generate": "generate",
    "api.puzzle": "puzzle",
    "api.review": "review",
    "api.simulate": "simulate",
    "api.solve": "solve",
    "api.steps": "hint",
}

if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        # Every command imports this package first, and should pay only for the parts that it uses.
        for module, names in _NAMES_IN.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"mstool.{module}"), name)
                return value
        raise AttributeError(f"module 'mstool' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
