"""Several documents, files as people save them, and the library's functions."""

import io
import json

import pytest

import mstool
from mstool import Board, InputError, Position
from mstool.formats.detect import is_inline
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import READABLE, WRITABLE, format_of_path, read_stream
from tests.cli.support import FIXTURES
from tests.formats.support import BOARD, GAME, POSITION, SAVED, entries, read, read_all

LINE = mstool.dumps(POSITION)
FIELDS = json.loads(LINE)
PRETTY = json.dumps(FIELDS, indent=2) + "\n"

SAMPLES = {
    "json": (PRETTY, POSITION),
    "text": (mstool.dumps(GAME, format="text"), GAME),
    "mine": ("4x3x2\n001F\n111H\nHHHH\n", POSITION),
    "hex": ("04 03 00 02\n03 00 00 02\n", Board(BOARD.layout)),
    "tatham": ("4x3:0,0,m383\n", BOARD),
    "url": ("?b=43&m=220\n", Board(BOARD.layout)),
    "matrix": ("[[0,0,1,-1],\n[1,1,1,1],\n[-1,1,0,0]]\n", Board(BOARD.layout)),
    "typed": ("2\n001!\n111x\nxxxx\n", POSITION),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_reads_the_same_however_it_is_saved(name):
    text, document = SAMPLES[name]
    for way, save in SAVED.items():
        data = save(text)
        assert read(data) == document, way
        dripped = read_stream(Pipe([bytes([byte]) for byte in _bytes(data)]), ReadOptions(), [].append)
        assert way == "empty rows" or [item for _, item in dripped] == [document], way


def _bytes(data):
    return data.encode() if isinstance(data, str) else data


class Pipe(io.RawIOBase):
    """Gives one chunk at each read."""

    def __init__(self, chunks):
        self.chunks = list(chunks)

    def read(self, size):
        return self.chunks.pop(0) if self.chunks else b""


@pytest.mark.parametrize("chunk", [LINE, PRETTY, "mines: 2\ngrid:\n001F\n111?\n????\n\n"])
def test_a_live_pipe_is_answered_before_more_is_read(chunk):
    pipe = Pipe([chunk.encode()] * 3)
    stream = read_stream(pipe, ReadOptions(), [].append)
    assert [(next(stream)[1], len(pipe.chunks)) for _ in range(3)] == [(POSITION, left) for left in (2, 1, 0)]


@pytest.mark.parametrize(
    "text",
    [
        LINE + "\n\n" + LINE,
        PRETTY + PRETTY,
        LINE.strip() * 2,
        json.dumps([FIELDS] * 2),
        json.dumps([FIELDS] * 2, indent=0),
        f"[\n{LINE.strip()},\n{LINE}]",
        "\ufeff" + LINE + "\ufeff" + LINE,
    ],
)
def test_several_json_documents(text):
    assert read_all(text) == [POSITION, POSITION]


def test_braces_in_strings_do_not_count():
    fields = FIELDS | {"meta": {"a": '}\\"{{', "b": "\\"}}
    assert read(json.dumps(fields, indent=1)).meta == fields["meta"]


def test_a_line_cut_anywhere_spoils_only_itself():
    line = json.dumps(FIELDS | {"meta": {"a": [1]}})
    for cut in range(1, len(line)):
        found, _ = entries(LINE + line[:cut] + "\n" + LINE + LINE)
        assert [(at, item == POSITION) for at, item in found] == [(1, True), (2, False), (3, True), (4, True)]


@pytest.mark.parametrize("bad", ["oops", "[1, 2]", "42", "null", '{"grid": ["1x"]}', "{}"])
def test_a_bad_line_is_reported_with_its_number(bad):
    found, _ = entries(LINE + bad + "\n" + LINE)
    assert [(at, isinstance(item, InputError)) for at, item in found] == [(1, False), (2, True), (3, False)]


def test_bad_headed_text_spoils_only_itself():
    found, _ = entries("grid:\n1?\n\ngrid:\n1?\n?\n\nmines: 1\ngrid:\n1?\n")
    assert [at for at, _ in found] == [1, 4, 8]
    assert "ragged" in str(found[1][1])
    assert found[2][1] == Position(["1?"], 1)


def test_a_list_that_is_cut_short_is_a_fault():
    with pytest.raises(InputError, match="never closed"):
        read_all(f"[{LINE.strip()},")


@pytest.mark.parametrize("text", ["", "\n \n", "[]", "\ufeff"])
def test_empty_input(text):
    assert mstool.loads_all(text) == []
    with pytest.raises(InputError, match="no document"):
        mstool.loads(text)


def test_loads_takes_exactly_one_document():
    with pytest.raises(InputError, match="2 documents; `loads_all`"):
        mstool.loads(LINE * 2)
    with pytest.raises(InputError, match=r"^line 2: "):
        mstool.loads_all(LINE + "{}")


def test_loads_warns_of_a_guess_and_of_nothing_else(recwarn):
    mstool.loads("01?\n01?")
    mstool.loads("01x\n02x\n01x", symbols={"hidden": "x"})
    assert not recwarn
    with pytest.warns(UserWarning, match="hidden=x"):
        mstool.loads("01x\n02x\n01x")


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (lambda: mstool.loads(FIELDS), "text or bytes"),
        (lambda: mstool.loads(LINE, format="svg"), "format to read"),
        (lambda: mstool.loads(LINE, symbols="x"), "pairs such as"),
        (lambda: mstool.loads(LINE, symbols="dark=x"), "must be one of"),
        (lambda: mstool.loads(LINE, symbols="hidden=x,flag=x"), "both hidden and flag"),
        (lambda: mstool.dumps(BOARD, format="typed"), "format to write"),
        (lambda: mstool.dumps("board"), "expected a Board"),
        (lambda: mstool.dumps(iter([BOARD, BOARD]), format="svg"), "holds one document"),
    ],
)
def test_a_bad_call(call, fault):
    with pytest.raises(InputError, match=fault):
        call()


def test_file_names_and_inline_boards():
    assert [format_of_path(name) for name in ("a.JSON", "b.abf", "c.cnf", "d")] == [
        "json",
        "mbf",
        "dimacs",
        None,
    ]
    inline = ["4x3:0,0,m383", "9:4,4,mb071b", "9x9#12", "5x5#12", "?b=43&m=220", "https://example.org/a"]
    assert all(map(is_inline, inline))
    assert not any(map(is_inline, ["-", "board.json", "9x9.txt", "C:\\b.txt", "12:30.txt", "hard"]))


@pytest.mark.parametrize("format", ["svg", "dimacs", "smt2"])
def test_a_format_that_is_only_written_is_named(format):
    with pytest.raises(InputError, match=f"^this looks like the {format} format"):
        mstool.loads(mstool.dumps(GAME, format=format))


def test_a_workbook_is_refused():
    with pytest.raises(InputError, match="a workbook"):
        mstool.loads(b"PK\x03\x04\x14\0\x06\0")


@pytest.mark.parametrize("stray", [3, None, "a {", [1, 2]])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_stray_item_in_a_list_spoils_no_document(stray, indent):
    items = [item for _, item in entries(json.dumps([FIELDS, stray, FIELDS], indent=indent))[0]]
    faults = items[1:-1]
    assert (items[0], items[-1]) == (POSITION, POSITION)
    assert faults
    assert all("expected a JSON object" in str(fault) for fault in faults)


@pytest.mark.parametrize("format", ["json", "text"])
def test_a_fence_in_the_users_text_stays(format):
    position = read(json.dumps(FIELDS | {"id": "```a```", "meta": "<pre>b</pre>"}))
    assert read(mstool.dumps(position, format=format)).extra == position.extra


@pytest.mark.parametrize("quote", ["`", '"', "```"])
def test_a_game_id_may_be_quoted(quote):
    assert read(f"{quote}4x3:0,0,m383{quote}") == BOARD


@pytest.mark.parametrize("format", READABLE)
def test_words_are_a_fault_in_every_format_and_not_an_empty_input(format):
    ((_, item),), _ = entries("hello world\n", format=format)
    assert isinstance(item, InputError)


def test_a_book_is_named_as_a_format_that_is_only_written():
    with pytest.raises(InputError, match=r"^this looks like the pdf format"):
        mstool.loads((FIXTURES / "stored" / "sample.pdf").read_bytes())


def test_each_written_format_has_its_name_for_an_extension():
    assert [format_of_path(f"a.{name}") for name in WRITABLE] == list(WRITABLE)
