"""The public surface. Programs rely on all of it, so these lists may grow but never shrink."""

import dataclasses
import inspect
import pickle

import pytest

import mstool

DEAL = "preset rows cols mines seed start first_click no_guess grade bbbv method index jobs scheduler timeout"
READ = "data format symbols start mines mines_left"
KEYWORDS = {
    "generate": f"{DEAL} count",
    "simulate": f"{DEAL} games strategy heat_map records",
    "solve": "document guess strategy explain positions timeout",
    "analyze": "document strategy explain trust_flags timeout",
    "loads": READ,
    "loads_all": READ,
    "dumps": "document format",
}
FIELDS = {
    "Board": "layout start extra seed index first_click method no_guess grade",
    "Position": "grid mines extra",
    "Game": "board position",
    "Solution": "source status guesses steps",
    "Deduction": "source status safe_cells mine_cells complete steps",
    "BoardAnalysis": "source bbbv openings islands no_guess grade steps",
    "Analysis": (
        "source safe_cells mine_cells wrong_flags layout_count probabilities best candidates complete steps"
    ),
    "Simulation": "rows cols mines games wins win_rate interval strategy start first_click seed win_rates",
    "Move": "cell risk win why",
    "Guess": "cell risk",
    "Step": "rule clues safe_cells mine_cells text",
    "GuessStep": "rule cell risk text",
}
ERRORS = ["MstoolError", "InputError", "ContradictionError", "BudgetError"]


def test_the_public_names():
    assert set(mstool.__all__) == {*KEYWORDS, *FIELDS, *ERRORS, "__version__"}
    assert not hasattr(mstool, "nothing")


@pytest.mark.parametrize("name", KEYWORDS)
def test_keywords(name):
    assert set(inspect.signature(getattr(mstool, name)).parameters) == set(KEYWORDS[name].split())


@pytest.mark.parametrize("name", FIELDS)
def test_types_are_immutable_and_have_their_fields(name):
    kind = getattr(mstool, name)
    assert {field.name for field in dataclasses.fields(kind)} == set(FIELDS[name].split())
    assert kind.__dataclass_params__.frozen


def test_errors():
    assert all(issubclass(getattr(mstool, name), mstool.MstoolError) for name in ERRORS)
    assert issubclass(mstool.ContradictionError, mstool.InputError)
    assert issubclass(mstool.InputError, ValueError)
    assert not issubclass(mstool.BudgetError, ValueError)


def test_results_chain_hash_and_pickle():
    board = mstool.generate("hard", seed="1")
    solution = mstool.solve(board, explain=True)
    for result in (board, solution, mstool.analyze(board), mstool.analyze(solution)):
        assert (result.seed, result.layout) == ("1", board.layout)
        assert {pickle.loads(pickle.dumps(result))} == {result}
