"""Wrong types from Python get an `InputError`, and never a `TypeError` or an answer to another question."""

import copy
import dataclasses
import json
import pickle

import pytest

from mstool import Board, Game, InputError, Position, Solution, analyze, dumps, generate, simulate, solve
from mstool.core.errors import MstoolError
from mstool.core.options import options_as_flags

BOARD = Board(["..", ".*"])
POSITION = Position(["1F", "??"], 1)
HUGE = 10**5000


class Integer:
    """Like NumPy's: not an int, and unsafe to do sums with."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class Array:
    """Like NumPy's: it has no truth, no equality and no single value."""

    def refuse(self, *_):
        raise TypeError

    __bool__ = __eq__ = __index__ = __hash__ = refuse


DEAL = "preset rows cols mines seed start first_click no_guess grade bbbv method index jobs timeout"
CALLS = {
    generate: ({"rows": 3, "cols": 3, "mines": 1}, f"{DEAL} count"),
    simulate: ({"rows": 3, "cols": 3, "mines": 1, "games": 1}, f"{DEAL} games strategy heat_map records"),
    solve: ({"document": BOARD}, "document guess strategy explain positions timeout"),
    analyze: ({"document": POSITION}, "document strategy explain trust_flags timeout"),
    Board: ({"layout": [".*"]}, "layout start extra seed index first_click method no_guess grade"),
    Position: ({"grid": ["??"]}, "grid mines extra"),
    Game: ({"board": BOARD}, "board grid"),
}


@pytest.mark.parametrize("call", CALLS)
def test_every_argument_refuses_a_wrong_type(call):
    usual, names = CALLS[call]
    for name in names.split():
        for value in (Array(), (Array(), Array()), [HUGE, -HUGE, 0], -HUGE, -1.5, b"1", object()):
            with pytest.raises(InputError):
                call(**usual | {name: value})


def test_a_switch_is_not_read_from_text():
    with pytest.raises(InputError, match="trust_flags must be True or False, not 'false'"):
        analyze(POSITION, trust_flags="false")


def test_a_result_of_nothing_is_refused():
    with pytest.raises(InputError, match="expected a Board"):
        analyze(Solution(None, "solved"))


def test_other_integers_count_as_ints():
    numbers = {"rows": 5, "cols": 6, "mines": 7, "seed": 7, "index": 1, "jobs": 1}
    others = {name: Integer(number) for name, number in numbers.items()}
    assert list(generate(**others, count=Integer(2))) == list(generate(**numbers, count=2))
    assert dumps(simulate(**others, games=Integer(2))) == dumps(simulate(**numbers, games=2))
    assert Position(["??"], Integer(1)) == Position(["??"], 1)


def test_a_timeout_past_every_float_is_no_limit():
    assert solve(POSITION, timeout=HUGE) == solve(POSITION)


def test_extra_is_a_copy_that_cannot_change():
    given = {"id": 1}
    board = Board([".*"], extra=given)
    given["id"] = 2
    for each in (board, copy.deepcopy(board), pickle.loads(pickle.dumps(board)), solve(board)):
        with pytest.raises(InputError, match="replace"):
            each.extra["id"] = 3
        with pytest.raises(InputError, match="replace"):
            each.extra.update(id=3)
        assert json.dumps(each.extra) == '{"id": 1}'
    assert dataclasses.replace(board, extra=board.extra | {"id": 4}).id == 4
    assert dataclasses.asdict(board)["extra"] == {"id": 1}


@pytest.mark.parametrize(
    ("options", "keyword", "flag"),
    [
        ({"rows": 5}, "`rows`, `cols` and `mines`", "--rows, --cols and --mines"),
        (
            {"rows": 3, "cols": 3, "mines": 1, "first_click": "opening"},
            "first_click='safe'",
            "--first-click safe",
        ),
        ({"preset": "evil", "no_guess": True, "timeout": 1e-9}, "`timeout`", "--timeout"),
    ],
)
def test_messages_name_keywords_in_python_and_flags_on_the_command_line(options, keyword, flag):
    with pytest.raises(MstoolError, match=keyword) as caught:
        generate(**options)
    assert "--" not in str(caught.value)
    with options_as_flags(), pytest.raises(MstoolError, match=flag):
        generate(**options)
