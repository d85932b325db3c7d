"""Grids for a spreadsheet."""

import csv
from dataclasses import replace

import pytest

import mstool
from mstool import InputError, Position
from tests.formats.support import BOARD, GAME, POSITION, SAVED, read, written

SHEET = "mstool,1,,\nrows,3,,\ncols,4,,\nmines,2,,\ngrid,,,\n0,0,1,F\n1,1,1,?\n?,?,?,?\n"


def test_each_cell_has_a_field():
    assert written(POSITION, "csv") == (SHEET.encode(), "")
    assert "\nstart,0,0,\nlayout,,,\n0,0,1,*\n" in mstool.dumps(BOARD, format="csv")


def test_a_sheet_reads_back_however_it_is_saved():
    text = mstool.dumps(GAME, format="csv")
    for way, save in SAVED.items():
        assert read(save(text)) == GAME, way
    for separator in ";\t":
        assert read(text.replace(",", separator)) == GAME


@pytest.mark.parametrize(
    "id",
    [
        "=1+1",
        "+1",
        "-1",
        "@a",
        "\t=1",
        "a;=1",
        "a,b\n=1",
        "'a",
        '"',
        "007",
        "1e5",
        "TRUE",
        "",
        7,
        -7,
        [1],
        "Sunday",
    ],
)
def test_a_users_text_stays_text(id):
    position = replace(POSITION, extra={"id": id})
    text = mstool.dumps(position, format="csv")
    field = list(csv.reader(text.splitlines()))[1][1]
    assert field in ("Sunday", "7") or (field.startswith("'") and ";" not in field)
    assert read(text) == position


def test_any_other_sheet_is_a_typed_grid():
    assert read("1,x\nx,x", format="csv") == Position(["1?", "??"])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SHEET.replace("1,1,1", "1,,1"), "line 7: expected a key, or a row"),
        (SHEET.replace("?,?,?,?\n", ""), "rows is 3"),
        (SHEET.replace("mines,2", "mines,two"), "line 4: mines must be in whole numbers"),
        (SHEET.replace("cols,4", "rows,3"), "line 3: rows is given twice"),
        ("mstool,1\nlayout\n2,*", r"2 at \[0, 0\]"),
    ],
)
def test_faults(text, fault):
    with pytest.raises(InputError, match=fault):
        read(text)
