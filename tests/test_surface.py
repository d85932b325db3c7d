"""The public surface. Programs rely on all of it, so these lists may grow but never shrink or change."""

import dataclasses
import inspect
import pickle

import pytest
import typer

import mstool
from mstool.cli.app import make_app
from mstool.cli.main import COMMANDS

DEAL = (
    "preset=None * rows=None cols=None mines=None seed=None start=None first_click=None no_guess=False "
    "grade=None bbbv=None method='auto' index=0 jobs=1 scheduler=None timeout=None"
)
READ = "data * format=None symbols=None start=None mines=None mines_left=None cut=() puzzle=False"
# The parameters after a star are keywords, whose order is free.
FUNCTIONS = {
    "generate": f"{DEAL} count=None",
    "simulate": (
        f"{DEAL} games=1000 strategy='best' against=None every_move=False heat_map=False records=None"
    ),
    "puzzle": (
        "document=None * rows=None cols=None mines=None grade=None level=None symmetry='none' "
        "no_zeros=False no_total=False seed=None index=0 count=None jobs=1 scheduler=None timeout=None"
    ),
    "solve": (
        "document * guess=False strategy='best' explain=False positions=False rule=None no_flags=False "
        "timeout=None"
    ),
    "analyze": "document * strategy='best' explain=False trust_flags=False cell=None timeout=None",
    "analyze_constraints": "constraints * mines=None others=0 timeout=None",
    "hint": "position * near=None strategy='best' timeout=None",
    "review": "document * timeout=None",
    "loads": READ,
    "loads_all": READ,
    "dumps": (
        "document * format='json' title=None page=None per_page=None bound=False keep_order=False bare=False"
    ),
}
TYPES = {
    "Board": (
        "layout start=None * extra=<factory> seed=None index=None first_click=None method=None "
        "no_guess=None grade=None"
    ),
    "Position": "grid mines=None * extra=<factory> cut=()",
    "Game": "board grid=None * extra=None position=None",
    "Solution": "source status guesses=() steps=None",
    "Deduction": (
        "source status safe_cells mine_cells complete=True steps=None "
        "* grade=None effort=None level=None solution=None"
    ),
    "BoardAnalysis": "source bbbv openings islands no_guess grade steps=None * effort=None",
    "Analysis": (
        "source safe_cells mine_cells wrong_flags layout_count probabilities best candidates complete "
        "steps=None * unique=None grade=None effort=None level=None solution=None asked=None before_hit=None"
    ),
    "Simulation": (
        "rows cols mines games wins win_rate interval strategy start first_click seed win_rates=None "
        "* against=None blunders=None"
    ),
    "Comparison": "strategy wins only_ours only_theirs difference interval",
    "ConstraintAnalysis": "safe_cells mine_cells layout_count probabilities other_risk complete",
    "Review": "source status seconds clicks bbbv bbbv_solved ioe zini guesses survival pauses "
    "* breakdown=None",
    "ReviewedGuess": "move seconds cell risk kind best",
    "Pause": "move seconds rule",
    "Move": "cell risk win why",
    "Hint": "move steps=()",
    "Guess": "cell risk",
    "Step": "rule clues safe_cells mine_cells text * pattern=None",
    "GuessStep": "cell risk text",
}
# A type's fields are its parameters, but for these.
FIELDS = {"Game": "board position", "GuessStep": "rule cell risk text"}
METHODS = {f"Game.{move}": "self row col=None" for move in ("open", "flag", "chord", "click")} | {
    f"{kind}.to_{form}": "self" for kind in ("Board", "Position", "Game") for form in ("list", "numpy")
}
ERRORS = ["MstoolError", "InputError", "ContradictionError", "BudgetError"]
# Pickles name these. The other types are in `results`.
MODULES = {"Board": "board", "Position": "position", "Game": "game"} | dict.fromkeys(ERRORS, "errors")

DEAL_FLAGS = "--rows --cols --mines --seed --start --first-click --no-guess --grade --3bv --method --index=0"
READ_FLAGS = "--from --symbols --start --mines --mines-left --cut --clipboard --puzzle"
WRITE_FLAGS = "--format --json --output -o --title --page --per-page --bound --keep-order --bare"
LIMIT_FLAGS = "--jobs=1 --scheduler --timeout"
FLAGS = {
    "generate": f"{DEAL_FLAGS} {WRITE_FLAGS} {LIMIT_FLAGS} --count=1",
    "puzzle": (
        "--rows --cols --mines --grade --level --symmetry=none --no-zeros --no-total --seed --count=1 "
        f"--index=0 --from --symbols {WRITE_FLAGS} {LIMIT_FLAGS}"
    ),
    "solve": (
        f"{READ_FLAGS} {WRITE_FLAGS} --timeout --guess --strategy=best --explain --strict --positions "
        "--rule --no-flags --error-lines --jobs=1 --scheduler"
    ),
    "analyze": (
        f"{READ_FLAGS} {WRITE_FLAGS} --timeout --strategy=best --explain --trust-flags --cell "
        "--error-lines --jobs=1 --scheduler"
    ),
    "play": f"{DEAL_FLAGS} --format --json --output -o --timeout --plain --puzzle --resume --window",
    "simulate": (
        f"{DEAL_FLAGS} {WRITE_FLAGS} {LIMIT_FLAGS} --games=1000 --strategy=best --records --heat-map "
        "--against --every-move"
    ),
    "edit": f"{READ_FLAGS} --rows --cols --window --output -o",
    "review": f"--from {WRITE_FLAGS} --watch --window --timeout",
    "stats": WRITE_FLAGS,
    "convert": f"{READ_FLAGS} {WRITE_FLAGS}",
    "drill": "--rule --pattern --count=10 --seed --window --plain --json",
}
# How many words each command takes beside its flags, where -1 is any number. None of them is required.
ARGUMENTS = dict.fromkeys(FLAGS, 1) | dict.fromkeys(["drill", "review", "stats"], -1)


def is_public(name):
    return not name.startswith("_")


def parameters(function):
    """The positional parameters in order, and the set of keywords, each with its default."""
    found = [each for each in inspect.signature(function).parameters.values() if is_public(each.name)]
    spelt = {each.name: str(each.replace(annotation=each.empty)) for each in found}
    positional = [spelt[each.name] for each in found if each.kind != each.KEYWORD_ONLY]
    return positional, set(spelt.values()) - set(positional)


def test_the_public_names():
    assert set(mstool.__all__) == {*FUNCTIONS, *TYPES, *ERRORS, "__version__"}
    assert not hasattr(mstool, "nothing")


@pytest.mark.parametrize(("name", "promised"), (FUNCTIONS | TYPES | METHODS).items())
def test_parameters_and_defaults(name, promised):
    function = mstool
    for part in name.split("."):
        function = getattr(function, part)
    positional, _, keywords = promised.partition("*")
    assert parameters(function) == (positional.split(), set(keywords.split()))


@pytest.mark.parametrize("name", TYPES)
def test_types_are_immutable_and_have_their_fields(name):
    kind = getattr(mstool, name)
    promised = {word.partition("=")[0] for word in FIELDS.get(name, TYPES[name]).split()} - {"*"}
    assert {field.name for field in dataclasses.fields(kind) if is_public(field.name)} == promised
    assert kind.__dataclass_params__.frozen


@pytest.mark.parametrize("name", [*TYPES, *ERRORS])
def test_classes_stay_where_pickles_look_for_them(name):
    assert getattr(mstool, name).__module__ == f"mstool.core.{MODULES.get(name, 'results')}"


def test_commands_flags_and_defaults():
    found = {
        name: {
            flag if each.default is None or each.default is False else f"{flag}={each.default}"
            for each in command.params
            for flag in each.opts
            if flag.startswith("-")
        }
        for name, command in typer.main.get_command(make_app(COMMANDS)).commands.items()
    }
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}


def test_the_arguments_of_commands():
    found = {
        name: (each.nargs, each.required)
        for name, command in typer.main.get_command(make_app(COMMANDS)).commands.items()
        for each in command.params
        if each.param_type_name == "argument"
    }
    assert found == {name: (count, False) for name, count in ARGUMENTS.items()}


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
