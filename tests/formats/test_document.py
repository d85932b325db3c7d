"""The document, as JSON and as headed text."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mstool
from mstool import Board, Game, InputError, Position
from tests.formats.support import BOARD, GAME, POSITION, games, quick, read, read_all, without_total

BOTH = pytest.mark.parametrize("format", ["json", "text"])
PLAIN = {"layout": BOARD.layout, "start": [0, 0]}
DEALT = {"seed": "7", "index": 3, "first_click": "safe", "method": "uniform"}

any_text = st.text(st.characters(exclude_categories=["Cs"]), max_size=8) | st.sampled_from(
    ["7", "true", "null", "1e999", " a", '"', "[", "\ud800", "\x1b[31m", "\x9b", "a\nlayout:", "007", "-0"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**30), 10**30) | st.floats(-1e300, 1e300) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)


def of(**fields):
    return read(json.dumps(fields))


@BOTH
@quick
@given(games())
def test_every_kind_of_document_comes_back(format, game):
    documents = [game, game.board, game.position, without_total(game.position)]
    assert mstool.loads_all(mstool.dumps(documents, format=format)) == documents


@BOTH
@quick
@given(values, values, any_text, any_text)
def test_the_users_values_come_back_exactly_and_hold_no_control_codes(format, id, meta, key, seed):
    board = replace(BOARD, seed=seed, extra={"id": id, "meta": meta, "x" + key: meta, "win_rates": [id]})
    text = mstool.dumps(board, format=format)
    assert repr(read(text).extra) == repr(board.extra)
    assert read(text).seed == seed
    assert not any(symbol < " " or "\x7f" <= symbol <= "\x9f" for symbol in text.replace("\n", ""))


def test_the_written_forms():
    assert mstool.dumps(GAME) == (
        '{"mstool":1,"rows":3,"cols":4,"mines":2,"start":[0,0],'
        '"layout":["...*","....","*..."],"grid":["001F","111?","????"]}\n'
    )
    assert mstool.dumps(BOARD, format="text") == "mines: 2\nstart: 0,0\nlayout:\n...*\n....\n*...\n"


def test_long_integers_are_not_rounded():
    line = '{"grid":["1?"],"id":18446744073709551617,"meta":[{"n":-9223372036854775809}]}'
    assert line[1:] in mstool.dumps(read(line))


@pytest.mark.parametrize("meta", [float("nan"), [float("inf")], {1, 2}, b"bytes"])
def test_a_value_that_json_cannot_carry_is_refused(meta):
    with pytest.raises(InputError, match="cannot be written as JSON"):
        mstool.dumps(replace(BOARD, extra={"meta": meta}))


@BOTH
@pytest.mark.parametrize("source", [GAME, POSITION, replace(BOARD, extra={"id": 5, "rule": "pair"})])
def test_a_result_reads_back_as_its_source(format, source):
    for result in mstool.solve(source, guess=True, explain=True), mstool.analyze(source, explain=True):
        assert read(mstool.dumps(result, format=format)) == result.source


def test_a_result_as_text_shows_its_keys():
    text = mstool.dumps(mstool.analyze(Position(["1?", "??"], 1), strategy="safest"), format="text")
    assert "layout_count: 3\nprobabilities:\n      - 0.333\n  0.333 0.333\nbest: [0, 1] risk 0.3333" in text


def test_optional_keys_are_written_only_when_they_say_something():
    deduction = mstool.solve(POSITION)
    assert not {"complete", "steps"} & json.loads(mstool.dumps(deduction)).keys()
    assert json.loads(mstool.dumps(replace(deduction, complete=False)))["complete"] is False
    assert "win_rates" not in mstool.dumps(mstool.simulate(games=1, strategy="logic"))


def test_result_keys_are_dropped_and_others_pass():
    stale = {"status": "won", "hint": {}, "error": "no", "best": None, "steps": [], "complete": False}
    assert of(grid=["1?"], rule="pair", colour="red", Grade="A", **stale).extra == {
        "rule": "pair",
        "colour": "red",
        "Grade": "A",
    }


def test_a_claim_of_no_guess_is_kept_only_where_it_may_be_generates():
    claim = {"no_guess": True, "grade": "pair"}
    assert of(**PLAIN, **DEALT, **claim, bbbv=3) == replace(BOARD, **DEALT, **claim)
    assert of(**PLAIN, **claim) == replace(BOARD, **claim)
    assert of(**PLAIN, **claim, bbbv=3) == BOARD
    assert of(**PLAIN, **DEALT, no_guess=False, grade=None, bbbv=3) == replace(BOARD, **DEALT)
    assert of(layout=BOARD.layout, **claim).no_guess is None


def test_generates_keys_last_until_the_start_changes():
    text = json.dumps(PLAIN | DEALT | {"id": 1, "grid": GAME.grid})
    assert read(text, start=(0, 0)).board.seed == "7"
    assert read(text, start=(2, 3)) == Game(Board(BOARD.layout, (2, 3), extra={"id": 1}), GAME.grid)


def test_the_total_can_be_given():
    text = mstool.dumps(without_total(POSITION))
    assert read(text, mines=2) == read(text, mines_left=1) == POSITION
    with pytest.raises(InputError, match="total 3, but the layout has 2"):
        read(mstool.dumps(BOARD), mines=3)
    with pytest.raises(InputError, match="not both"):
        read(text, mines=2, mines_left=1)


def test_keys_and_flags_in_another_case():
    assert of(Grid=[" 001f", "111? ", "????"], MINES=2) == POSITION
    assert read("  Mines : 2\n\nGRID:\n 0 0 1 f\n111?\n\n????  \n") == POSITION


def test_symbols_apply_to_headed_text():
    assert read("mines: 2\ngrid:\n..1!\n111x\nxxxx", symbols="hidden=x,zero=.,flag=!") == POSITION


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"mstool": 2}, "version 2.*upgrade"),
        ({"mstool": "1"}, "format version"),
        ({"rows": 4}, "rows is 4, but the layout has 3"),
        ({"cols": True}, "cols must be a whole number"),
        ({"mines": 3}, "mines is 3, but the layout has 2"),
        ({"start": [0, 3]}, "is a mine"),
        ({"start": "0,0"}, "start must be a row and a column"),
        ({"grid": ["002?", "????", "????"]}, r"grid shows 2 at \[0, 2\]"),
        ({"layout": None}, "neither a layout nor a grid"),
        ({"layout": None, "win_rate": 0.5}, "simulation"),
        ({"layout": None, "grid": ["1?"], "start": [5, 5]}, "off the board"),
        ({"layout": ["..", "."]}, "ragged"),
        ({"seed": 1.5}, "seed must be text"),
        ({"index": -1}, "index must be"),
        ({"method": "magic"}, "method must be one of"),
        ({"no_guess": "yes"}, "true or false"),
    ],
)
def test_a_bad_document_names_its_fault(fields, fault):
    with pytest.raises(InputError, match=fault):
        of(**PLAIN | fields)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("mines: 1\nmines: 2\ngrid:\n1?", "line 2: 'mines' is given twice"),
        ("mines 1\ngrid:\n1?", "line 1 is neither"),
        ("1?\ngrid:\n1?", "line 1 is neither"),
        ("meta: {oops\ngrid:\n1?", "line 1: not valid JSON"),
        ("grid:\n1x", "format='typed'"),
        (b"id: caf\xe9\ngrid:\n1?", "0xe9 is not UTF-8"),
        (b'{"id":"caf\xe9","grid":["1?"]}', "0xe9 is not UTF-8"),
        ('{"grid":["1?"],"meta":NaN}', "NaN"),
        ('{\n"grid":["1?"],\n}', "line 3, column 1"),
        ("{'grid':['1?']}", "double quotes"),
    ],
)
def test_bad_syntax_names_its_place(text, fault):
    with pytest.raises(InputError, match=fault):
        read_all(text)
