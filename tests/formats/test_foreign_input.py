"""What mstool does not read is refused by name, with a way forward."""

import numpy as np
import pytest

import mstool
from tests.formats.support import BOARD, read, written


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC picture.*PNG"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf" + bytes(99), "AVIF picture.*PNG"),
        (b"GIF89a\x10\0\x10\0" + bytes(99), "GIF picture.*PNG"),
        ("Try this one:\nhttps://example.org/penpa-edit/#m=solve&p=Ky4s", "Penpa.*type the clues"),
        ('{"width": 4, "height": 3, "mines": [[0, 3], [2, 0]]}', "'mines' lists the mines.*layout"),
        ('{"size": [3, 4], "bombs": [{"x": 0, "y": 2}]}', "'bombs' lists the mines"),
    ],
    ids=["heic", "avif", "gif", "penpa", "pairs", "objects"],
)
def test_it_is_refused_by_name(data, words):
    with pytest.raises(mstool.InputError, match=words):
        read(data)


@pytest.mark.parametrize("title", ["My game,,,\n,,,\n", '"Sunday, 3 May",,,\n', "Export\n"])
@pytest.mark.parametrize("line", [0, 1, 6])
def test_a_title_row_in_our_own_csv_is_skipped(title, line):
    lines = written(BOARD, "csv")[0].decode().splitlines(keepends=True)
    assert read("".join([*lines[:line], title, *lines[line:]])) == BOARD


def test_clues_in_our_own_csv_may_have_a_decimal_point():
    assert read(written(BOARD, "csv")[0].replace(b"0,0,1,*", b"0.0,0E+00,1.0,*")) == BOARD


def test_a_start_may_be_a_numpy_array():
    assert mstool.loads("..*\n...", start=np.array([0, 1])).start == (0, 1)
