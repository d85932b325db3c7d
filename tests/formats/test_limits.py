"""What is too large is refused, and what is merely large is read."""

import json

import pytest

import mstool
from mstool import BudgetError, InputError, Position
from mstool.core.budget import time_limit
from mstool.formats import detect, exact, lines
from tests.formats.support import POSITION, entries, read, read_all


@pytest.mark.parametrize(
    "text",
    [
        "99999999x99999999:0,0,m00",
        "9" * 5000 + "x3:0,0,m00",
        "99999x99999x5\nHH\n",
        "?b=999999",
        "?" * 1001,
        "?" * 50_000,
        "?\n" * 1001,
        "?\n" * 5000,
        "grid:\n" + "?\n" * 1001,
        json.dumps({"grid": ["?" * 1001]}),
        json.dumps([[10]] * 1001),
    ],
    ids=range(11),
)
def test_sides(text):
    with pytest.raises(InputError, match=r"1000|to 100\b|too large"):
        read_all(text)


def nested(levels):
    return "[" * levels + "0" + "]" * levels


@pytest.mark.parametrize("form", ['{"grid":["?"],"meta":%s}', "meta: %s\ngrid:\n?"])
def test_nesting(form):
    assert nested(100) in mstool.dumps(read(form % nested(100)))
    for levels in 101, 100_000:
        with pytest.raises(InputError, match="100 levels"):
            read(form % nested(levels))


def test_an_endless_line_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(lines, "MAX_DOCUMENT", 2**20)
    found, _ = entries(mstool.dumps(POSITION) + '{"meta":"' + "a" * 2**21)
    assert found[0] == (1, POSITION)
    assert "line 2 is larger than the limit of 1 MB" in str(found[1][1])


@pytest.mark.parametrize(
    ("text", "fault"),
    [("?" * 2**21, "line 1 is larger than the limit"), ("?\n" * 70_000, "too many lines")],
    ids=["line", "lines"],
)
def test_the_limit_that_was_passed_is_the_one_named(text, fault, monkeypatch):
    monkeypatch.setattr(detect, "MAX_CONTENT", 2**20)
    monkeypatch.setattr(lines, "MAX_CONTENT", 2**20)
    with pytest.raises(InputError, match=fault):
        read_all(text)


def test_blank_lines_are_no_content():
    blank = "\n" * 1_200_000
    assert read_all(blank) == []
    assert entries(blank + "1?\n??")[0] == [(1_200_001, Position(["1?", "??"]))]


def test_result_keys_do_not_count_as_content(monkeypatch):
    monkeypatch.setattr(exact, "MAX_CONTENT", 2**20)
    bulk = [[1.5e-7] * 1000] * 300
    assert read(json.dumps({"probabilities": bulk, "grid": ["1?"], "id": 7})) == Position(
        ["1?"], extra={"id": 7}
    )
    with pytest.raises(InputError, match="limit of 1 MB"):
        read(json.dumps({"meta": bulk, "grid": ["1?"]}))


def test_reading_stops_at_the_time_limit():
    with pytest.raises(BudgetError), time_limit(1e-9):
        read("1?\n??")


def test_running_out_of_memory_is_a_fault_of_the_input(monkeypatch):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr(exact, "load_fields", exhaust)
    with pytest.raises(InputError, match="memory"):
        read('{"grid":["?"],"id":1e30}')


def test_a_long_value_keeps_its_numbers_and_has_them_checked():
    numbers = [10**30 + 1, 2.5, -7] * 1000
    assert read(json.dumps({"grid": ["?"], "meta": numbers})).extra == {"meta": numbers}
    for bad, fault in ("NaN", "JSON can carry"), ("1e999", "JSON can carry"), ("9" * 4001, "4,000 digits"):
        with pytest.raises(InputError, match=fault):
            read('{"grid":["?"],"meta":[' + "1," * 3000 + bad + "]}")
