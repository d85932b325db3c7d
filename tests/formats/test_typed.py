"""Grids as people type them."""

import io
import json
import re

import pytest

from mstool import Board, ContradictionError, InputError, Position
from mstool.formats.document import to_fields
from mstool.formats.reading import ReadOptions
from mstool.formats.registry import read_with_doubts
from tests.formats import dialects, spellings
from tests.formats.support import FIXTURES, SAVED, entries, read, read_all

GRID = ["0000000", "1110122", "?F312F?", "???????", "???????"]
BOARD = Board([".......", ".......", ".*...**", ".*.*...", "...*..."])
TYPED = {
    "codewars": [Position(GRID)],
    "codewars-board": [BOARD],
    "code-golf": [Position(GRID, 6)],
    "codingame": [Position([row.replace("F", "?") for row in GRID], 6)],
    "textarena": [Position(GRID)],
    "tatham": [Position(GRID)],
    "minesweepr": [Position(GRID)],
    "kata": [BOARD, Board(["*..", "..."])],
    "exercism": [BOARD],
    "hashes": [Position(GRID)],
    "letters": [Position(GRID)],
    "emoji": [Position(GRID)],
    "bombs": [BOARD],
    "markdown": [Position(GRID)],
}


GRIDS = [json.loads(line) for line in (FIXTURES / "grids.jsonl").read_text(encoding="utf-8").splitlines()]


def rows_of(source):
    return "/".join(source.layout if isinstance(source, Board) else source.grid)


def test_every_fixture_is_tested():
    assert {path.stem for path in (FIXTURES / "typed").iterdir()} == TYPED.keys()


@pytest.mark.parametrize("name", TYPED)
def test_each_source_however_it_is_saved(name):
    text = (FIXTURES / "typed" / f"{name}.txt").read_text(encoding="utf-8")
    assert read_all(text) == read_all(text, format="text") == read_all(text, format="typed") == TYPED[name]
    skipped = set() if text.isascii() else {"latin-1 title"}
    if name == "exercism":
        skipped |= {"stray spaces", "no last newline", "fence on both lines"}  # there, a space is a cell
    for way in SAVED.keys() - skipped:
        assert read_all(SAVED[way](text)) == TYPED[name], way


@pytest.mark.parametrize("case", GRIDS, ids=lambda case: case["name"])
def test_grids_that_are_easy_to_misread(case):
    items = [item for _, item in entries(case["text"])[0]]
    if items and all(isinstance(item, InputError) for item in items):
        assert "refuse" in case["must"] and case.get("names", "") in str(items[0])
        return
    assert "read" in case["must"]
    for item, expected in zip(items, case["expected"], strict=True):
        assert json.loads(json.dumps(to_fields(item))).items() >= expected.items()


def test_random_spellings_are_never_misread_and_mostly_read():
    cases, count = 2000, 0
    for seed in range(cases):
        position, text, _ = spellings.case(seed)
        sources = [item for _, item in entries(text)[0] if not isinstance(item, InputError)]
        assert sources in ([], [position]), text
        count += len(sources)
    assert count >= 0.9 * cases


@pytest.mark.parametrize(
    ("case", "share"), [(spellings.blank_edge_case, 0.6), (spellings.commented_puzzle_case, 0.95)]
)
def test_blank_edges_comments_and_puzzles_are_never_misread_and_mostly_read(case, share):
    cases, count = 250, 0
    for seed in range(cases):
        positions, text = case(seed)
        sources = [item for _, item in entries(text)[0] if not isinstance(item, InputError)]
        assert sources in ([], positions), text
        count += bool(sources)
    assert count >= share * cases


@pytest.mark.parametrize("style", dialects.STYLES)
def test_real_games_in_every_dialect_and_style(style):
    for seed in range(3):
        game = dialects.random_game(seed)
        for dialect in dialects.POSITIONS | dialects.BOARDS:
            rows, source = dialects.spelt(game, dialect)
            if not dialects.is_lossy(rows, style):
                assert read("\n".join(dialects.STYLES[style](rows))) == source, (seed, dialect)


@pytest.mark.parametrize("dialect", dialects.POSITIONS | dialects.BOARDS)
def test_a_slip_never_brings_in_another_reading(dialect):
    for seed in range(6):
        rows, source = dialects.spelt(dialects.random_game(seed), dialect)
        text = "\n".join(rows)
        ((_, item),), _ = entries(text.replace("1", "2", 1))
        if isinstance(item, Position):
            assert rows_of(item) == rows_of(source).replace("1", "2", 1)
        else:
            assert isinstance(item, InputError) or "1" not in text
        if " " not in text:
            with pytest.raises(InputError, match="ragged"):
                read("\n".join([*rows[:2], rows[2][1:], *rows[3:]]))


@pytest.mark.parametrize(
    ("text", "rows", "mines"),
    [
        ("1x\n11", ".*/..", 1),
        ("3xxx\nxxxx", "3???/????", None),
        ("..1xx\n..2xx\n..1xx", "001??/002??/001??", None),
        ("..1*\n1111\n*1..", "...*/..../*...", 2),
        ("..1F\n..11", "??1F/??11", None),
        ("1x2x1\n11211", ".*.*./.....", 2),
        ("01x\n01x\n01?", "01F/01F/01?", None),  # flags may be wrong
        ("0?\n??", "0?/??", None),  # a zero may touch a hidden cell
        ("1H#\nU_■", "1??/???", None),  # two symbols may mean the same
        ("0.1xx\n..2xx\n.01xx", "001??/002??/001??", None),
        ("M.B\n...", "*.*/...", 2),
        ("0100\n0000", ".*../....", 1),
        ("0,0,1,-1\n1,1,1,1\n-1,1,0,0", "...*/..../*...", 2),
        ("0 1 10\n0 1 11", "01?/01F", None),
        (" * * ", ".*.*.", 2),
        ("* *\n\n* *", "*.*/.../*.*", 4),
        ("+-----+\n| * * |\n|  *  |\n+-----+", ".*.*./..*..", 3),
        ("?1\n?211\n????", "?100/?211/????", None),
        ("2 2\n..\n..\n0 0", "../..", 0),
        ("   0 1 2\n0  . . .\n1  . . .", "???/???", None),
        ("  0123\n0 01??\n1 01??", "01??/01??", None),
        ("  a b c\n2 1 ? ? 2\n1 ? ? ? 1\n  a b c", "1??/???", None),
        ("| 1 | ? |\n|---|---|\n| ? | ? |", "1?/??", None),
        ("|   |   |\n|-|-|\n| 1 | ? |\n| ? | ? |", "1?/??", None),
        ("| - | - |\n|-|-|\n| 1 | - |\n| 1 | - |", "??/1?/1?", None),
        ("| ? | ? | ? |\n| - | - | - |\n| 1 | 1 | 1 |\n| - | - | - |", "???/111/000", None),
        ("| - | - | - |\n| - | - | - |\n| 1 | 1 | 1 |\n| 0 | 0 | 0 |", "???/???/111/000", None),
        (" |123|\n-|---|\n1|???|\n2|111|\n3|---|\n-|---|", "???/111/000", None),
        ("Row 0: 0 0 1 H\nRow 1: 1 1 1 H\nRow 2: H H H H", "001?/111?/????", None),
        ("   c0 c1 c2\nr0  1  ?  ?\nr1  ?  ?  ?", "1??/???", None),
        ("| row | 0 | 1 |\n|---|---|---|\n| 0 | B | . |\n| 1 | . | . |", "*./..", 1),
        ("```xxxx\nx21x\n```", "????/?21?", None),  # a row, and no language's name
        ("> ```1??\n> ???\n> ```", "1??/???", None),
        ("Row 3\n1??\n???", "1??/???", None),
        ("Size: 2x3\n1??\n???", "1??/???", None),
        ("Time: 120\n1??\n???", "1??/???", None),
        ("-----\n01?\n01?\n-----", "01?/01?", None),
        ("??\n11\n--", "??/11/00", None),
        ("######\n#01??#\n#01??#\n######", "01??/01??", None),
        ("> `1??`\n> `???`", "1??/???", None),
        ("\uff11\uff1f\n\uff1f\uff1f", "1?/??", None),
        ("1…\n\u2026.", "1???/????", None),
        ("2025-03-01\n1??\n???", "1??/???", None),
        ("4 3\n2\n..1?\n111?\n????", "001?/111?/????", 2),
        ("2x3\n1??\n???", "1??/???", None),
        ("Mines left: 1\n\n1F?\n???", "1F?/???", 2),
        ("1??\n???\n2 mines", "1??/???", 2),
        ("1\n2 3\n*..\n..*", "*../..*", 2),
        ("XOO\nOOO\nOOX\nOOO", "*../.../..*/...", 2),
        (" 0  1 [ ]\n 0  1 [F]\n 0  1 [ ]", "01?/01F/01?", None),
        ('"01?\\n01?"', "01?/01?", None),
        ("INFO: 0 1 ?  # first\nINFO: 0 1 ?  # second", "01?/01?", None),
        ("int b[2][3] =\n{\n  {0, 1, 10},\n  {0, 1, 11}\n};", "01?/01F", None),
        ("B = [0 1 NaN; 0 1 NaN];", "01?/01?", None),
        ("01?\n01?\n\n? = hidden\nF = flag", "01?/01?", None),
        ("~~~~~~~\n~~~~~21\n~~~~~10", "???????/?????21/?????10", None),
        ("# #  1  0\n# #  1  0", "?10/?10", None),
        ("###\n#2#\n###", "???/?2?/???", None),
        ("0 0\n0 0\n1 1\n. .", "00/00/11/??", None),
        ("#########\n# . 1 ? #\n# . 1 ? #\n#########", "01?/01?", None),
        ("     [,1] [,2] [,3]\n[1,]    0    1   NA\n[2,]    0    1   NA", "01?/01?", None),
        ("  \u0410 \u0411 \u0412\n1 0 1 ?\n2 0 1 ?", "01?/01?", None),
        ("Zeile 1: 0 1 ?\nZeile 2: 0 2 ?\nZeile 3: 0 1 ?", "01?/02?/01?", None),
        ("第1行 01?\n第2行 02?\n第3行 01?", "01?/02?/01?", None),
        ("Level 1: 9\nLevel 2: 16\nLevel 3: 30\n01?\n01?", "01?/01?", None),
        ("0\t1\t99\n0\t1\t99", "01?/01?", None),
        ("0.00e+00 1.00e+00 -1.00e+00\n0.00e+00 1.00e+00 -1.00e+00", "01?/01?", None),
        ("[list([0, 1, None]), list([0, 1, None])]", "01?/01?", None),
        ("01⬜100⬜⬜", "01?100??", None),
        (
            "______1F\n_111__1F\n_1?21_11\n_12F1___\n__111___",
            "0000001F/0111001F/01?21011/012F1000/00111000",
            None,
        ),
        ("1,,2,,3\n,,,,\n,2,,,", "1?2?3/?????/?2???", None),  # clues that count up, and no labels
        ("help\n01??\n01??", "01??/01??", None),
        ("#; #; 1\n#; 2; 1\n#; 1;  ", "??1/?21/?10", None),  # a first column, and no comment
        ("? | 1 |  \n? | 1 |  ", "?10/?10", None),
        ("  | 1 | ? | 1 |  \n--+---+---+---+--\n  | 1 | 1 | 1 |  ", "01?10/01110", None),
        ("|?|1| |\n|?|1| |", "?10/?10", None),
        ("1 | ? | \n1 | ? | ", "1?/1?", None),
        ("X = -1\nX,X,1,0\nX,X,1,0;", "??10/??10", None),
        ("%%%%%%\n% Sheet\n%%%%%%\n\n.1\n..", "?1/??", None),
        ("*\n* Sheet\n*\nNN = 3\n.1.\n...", "?1?/???", None),
        ("param clue:\n  1 2 3 :=\n1 . . .\n2 1 1 1\n;", "???/111", None),
        ("#\n1\n#", "?/1/?", None),
        ("01?\n01?\nAnswer like so:\n[(0, 1), (1, 0)]", "01?/01?", None),
        ("|0,1,,2,|\n|0,1,,,|", "01?2?/01???", None),
    ],
)
def test_readings(text, rows, mines):
    source = read(text)
    assert (rows_of(source), source.mines) == (rows, mines)


@pytest.mark.parametrize(
    "text", ["x1.", ".1-", "....\n....", "..#\n...", " 1?\n 1?", "02xx\n02xx", "___\n111\n..."]
)
def test_true_ambiguity_shows_both_readings_and_the_symbols_that_give_each(text):
    with pytest.raises(InputError, match="two ways") as caught:
        read(text)
    message = str(caught.value)
    first, second = (read(text, symbols=symbols) for symbols in re.findall("`symbols` '(.*?)'", message))
    assert first != second
    for source in first, second:
        assert "".join(f"\n    {row}" for row in rows_of(source).split("/")) in message


@pytest.mark.parametrize(
    "text",
    [
        "0,1,,2,\n0,1,,,",
        "# | # | 1 | 0 |\n# | # | 2 | 0 |\n# | # | 1 | 0 |",
        "🟦🟦🟦\n111\n···",
        "1 Q 1 0 0 0\n1 1 1 0 1 1\n0 0 0 0 1 *\n1 1 0 0 1 1\nQ 1 0 0 0 0",
    ],
)
def test_a_slight_preference_does_not_choose_between_readings_that_fit(text):
    with pytest.raises(InputError, match="two ways"):
        read(text)


@pytest.mark.parametrize(
    ("text", "rows", "remark"),
    [
        ("0,1,?,\n0,1,?,", "01?/01?", "no cell follows"),
        ("0,1,,\n0,2,,\n0,1,,", "01??/02??/01??", "an empty cell"),
    ],
)
def test_a_separator_at_the_end_of_every_row_is_told(text, rows, remark):
    ((_, source),), (note,) = entries(text)
    assert rows_of(source) == rows
    assert remark in note


@pytest.mark.parametrize(
    ("words", "mines"),
    [
        ("There are 3 mines.", 3),
        ("3 mines in total", 3),
        ("Number of mines: 3", 3),
        ("Custom 4x3, 3 bombs", 3),
        ("4x3 with 3 mines:", 3),
        ("Mines: 3  Flags: 1  Time: 01:22", 3),
        ("const NUM_MINES = 3;", 3),
        ("There are 2 mines left", 3),
        ("I flagged 2 mines", None),
        ("Around the 2, there are 2 mines", None),
        ("The 2 is a cell with 2 mines", None),
    ],
)
def test_a_total_in_words(words, mines):
    position = Position(["001F", "112?", "????"], mines)
    rows = "\n".join(position.grid)
    assert read(f"{words}\n{rows}") == read(f"{rows}\n{words}") == position


def test_a_usual_size_tells_an_empty_column_from_a_stray_separator():
    clues = "121111111"
    text = "".join(f"0,0,0,0,0,0,0,{clue},\n" for clue in clues)
    assert read(text) == Position([f"0000000{clue}?" for clue in clues])
    with pytest.raises(InputError, match=r"(?s)9 x 10 .*or as a 9 x 9"):
        read(text.replace("\n", ",\n"))


@pytest.mark.parametrize("seed", [2707, 6644, 7438])
def test_spellings_that_were_once_misread_or_crashed(seed):
    position, text, _ = spellings.case(seed)
    assert [item for _, item in entries(text)[0] if not isinstance(item, InputError)] in ([], [position])


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_first_number_that_cannot_be_the_total_counts_the_grids(gap):
    assert list(map(rows_of, read_all(f"2\n2?\n??{gap}3?\n??"))) == ["2?/??", "3?/??"]


def test_rows_of_two_clues_among_blanks_are_no_sizes_of_grids():
    assert len(entries("0 1    \n0 1 3  \n1      \n2   3  \n  3    \n  2    ")[0]) == 1


def test_a_total_after_a_list():
    assert read("board = [[0,1,None],[0,1,None]]; mines = 1") == Position(["01?", "01?"], 1)


def test_the_total_settles_a_tie_but_brings_in_no_worse_reading():
    assert read("...\n...", mines=2) == Position(["???", "???"], 2)
    assert read("..1?\n..1?", mines=4) == Position(["001?", "001?"], 4)


@pytest.mark.parametrize(
    ("text", "symbols", "rows"),
    [
        ("..1**\n..1**", "hidden=*", "001??/001??"),
        ("..#\n...", "mine=#", "..*/..."),
        ("19\n11", "mine=9", ".*/.."),
        ("BB1E\nBB1E", "zero=B,hidden=E", "001?/001?"),
        ("1mM\nmmm", {"hidden": "m", "flag": "M"}, "1?F/???"),
        ("1 \n  ", "hidden=space", "1?/??"),
        ("1,\n,,", "hidden=,", "1?/??"),
        ("[[1,-1],[1,1]]", "hidden=-1", "1?/11"),
        ("[[null,1,false]]", "zero=null,hidden=false", "01?"),
        ("1*.\n...", "safe=.,mine=*", ".*./..."),
    ],
)
def test_symbols_say_what_is_meant(text, symbols, rows):
    assert rows_of(read(text, symbols=symbols)) == rows


def test_the_reading_is_told():
    assert entries("Help me\n3\n1xx\nxxx")[1] == [
        "line 1 is skipped as a title: 'Help me'",
        "read the grid as a 2 x 3 position with hidden=x; the 3 above it is the mine total",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Game 1\n1?\n??\nGame 2\n2?\n??",
        "1?\n??\n\n2?\n??",
        "```\n1?\n??\n```\n```\n2?\n??",
        "[[[1,null],[null,null]],[[2,null],[null,null]]]",
        "1?\n??\n=====\n2?\n??",
        "+--+\n|1?|\n|??|\n+--+\n+--+\n|2?|\n|??|\n+--+",
    ],
)
def test_several_grids(text):
    assert list(map(rows_of, read_all(text))) == ["1?/??", "2?/??"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("01?\n01", "ragged: row 1 has 2 cells"),
        ("1 2 ?\n1 ?", "ragged"),
        ("---10\n---21\n-----\n----\n-----", "ragged"),
        ("11\n1??\n???", "11 is not a row of 3 cells, nor a mine total"),
        ("Z1?\n01?", r"unknown symbol 'Z' at \[0, 0\]; `symbols`"),
        ("1?\n?\x1b", r"unknown symbol '\\x1b'"),
        ("1,?\n?,??", r"'\?\?' at \[1, 1\]"),
        ("01? <- here\n01?", "line 1 looks like a row"),
        ("I am stuck: 01?\n01?\n01?", "line 1 looks like a row"),
        ("Look ```01?\n01?\n01?\n```", "line 1 looks like a row"),
        ("oops,0,1,?\n0,0,1,?\n0,0,1,?", "line 1 looks like a row"),
        ("##.#.#2#1\n#####3###\n##.#####1", "`symbols`"),  # a paper puzzle, whose zeros are no flags
        ("xxxx <- here\nxx1x\nxxxx", "line 1 looks like a row"),
        ("01?  01?\n01?  01?", "blank"),
        ("[[0,1,-1],\n[0,1,1],\n[0,0,0],\n[1,1,0],\n[-1,1,0],\n[2,1,0]]", r"2 at \[5, 0\]"),
        ("3 3\n1???\n????", "not the size"),
        ("5\n1??\n???", "with 5 from above the grid"),
        ("0*\n11", "has 1 of its mines"),
        ("..1**\n..1**\n..1**", "`symbols`"),
        ("01?\n01?\n???\n^^^", r"unknown symbol '\^'"),
        ("?1?/???/???", "unknown symbol '/'"),
        ("001xx\n111xx\nxxxxx\nCDEGx", "line 4 looks like a row"),
        ("XXX3\n13XX\nXXX3\n  1X", "`symbols`|symbols="),
        ("mines: 1\nmines: 2\n1??\n???", "line 2 gives 2 as `mines`, after 1"),
        ("?????\n?F2??\n\n????1\n?????", "as one grid and as several"),
        ("hello world", "found no grid"),
        ("+--+\n+--+", "no cells"),
        ("#", "found no grid"),
        ("2\n1...\n....\n\n1...\n....", "as one grid and as several"),
        ("##1\n###\n#", "ragged"),
        ("????\n?23?\n?.2?\n?.2.", r"reading zero=\.,hidden=\?"),
    ],
)
def test_refusals(text, fault):
    with pytest.raises(InputError, match=fault):
        read_all(text)


@pytest.mark.parametrize("text", ["12\n??", "123\n???\n???", "..1?\n..3?\n..1?"])
def test_clues_that_contradict_are_named(text):
    with pytest.raises(ContradictionError) as caught:
        read(text)
    assert caught.value.cells
    [(_, reading)] = read_with_doubts(io.BytesIO(text.encode()), ReadOptions(), [].append)
    assert rows_of(reading.position) == text.replace("\n", "/").replace(".", "0")


@pytest.mark.parametrize("form", ["{}", "[{}],", "# {}"])
@pytest.mark.parametrize("fault", ["0,1", "0,Z,?", "0,5,?"])
def test_a_fault_is_placed_on_its_line(form, fault):
    rows = [*["0,1,?"] * 6, fault]
    ((line, error),), _ = entries("My game\n" + "\n".join(map(form.format, rows)))
    assert (line, isinstance(error, InputError)) == (8, True)


def test_a_cropped_grid_is_pointed_to_cut():
    with pytest.raises(ContradictionError, match="cut='"):
        read("..3##\n..3##")
    assert read("..3##\n..3##", cut="top,bottom") == Position(["003??"] * 2, cut=["top", "bottom"])


CODED = ["X,X,X,3,1", "X,3,X,X,2", "X,2,X,X,2", "X,0,X,X,X"]
LISTED = "clues = [\n" + ",\n".join(CODED) + "\n];\n"


@pytest.mark.parametrize(
    "text",
    [
        "clues = array2d(1..r, 1..c, [{},\n  {},\n  {},\n  {},\n]);\n".format(*CODED),
        "clues = array2d(1..r, 1..c,\n [{},\n  {},\n  {},\n  {}]);\n".format(*CODED),
        "clues = [\n{},\n{},\n% lower half\n{},\n{} % last row\n];\n".format(*CODED),
        "clues = [| {}\n  | {}\n  | {}\n  | {} |];\n".format(*CODED),
        "clues = [|{}|{}|{}|{}|];\n".format(*CODED),
        LISTED + "\n% Solution:\n% 0 1 0\n% 1 0 0\n% 0 0 1\n",
        "# old = [\n#  X,1,\n#  1,1,\n# ];\n\n" + LISTED,
        "/*\n  ..1\n  .11\n*/\n" + LISTED,
    ],
)
def test_a_model_gives_its_whole_grid_and_none_from_its_comments(text):
    assert read(text).grid == ("???31", "?3??2", "?2??2", "?0???")


def test_a_grid_in_a_comment_is_read_if_no_other_is():
    assert read("% Monday\n% ??1\n% ?11\n").grid == ("??1", "?11")


def test_a_first_column_of_hidden_cells_is_no_comment():
    first, second = read_all("# One\n#10\n#10\n#10\n\n# Two\n01#\n01#\n01#\n")
    assert (first.grid, second.grid) == (3 * ("?10",), 3 * ("01?",))


def test_a_list_that_is_wrapped_at_another_width_than_its_stated_size_is_refused():
    listed = "clues = [\n" + 2 * "X,X,1,X,X,X,1,X,\n" + "];\n"
    assert read("r = 2; c = 8;\n" + listed).cols == 8
    with pytest.raises(InputError, match=r"2 x 8, but .* give 4 x 4"):
        read("r = 4;\nc = 4;\n" + listed)
