"""Which keys are a result's and which are the user's, in today's files and in those of each release."""

import json
from dataclasses import dataclass, fields, replace

import pytest

import mstool
from mstool import Analysis, BoardAnalysis, InputError, Position, Review
from mstool.core.optional_keys import OptionalKey, is_count, optional_key, optional_keys
from mstool.core.results import Result
from mstool.formats import document
from mstool.formats.frozen_keys import RESULT_KEYS, is_result_value
from tests.cli.support import run
from tests.formats.support import BOARD, FIXTURES, GAME, POSITION, read, read_all
from tests.formats.test_schema import SCHEMA

RESULTS = FIXTURES / "stored" / "results"
CONVERTED = {
    name: text
    for path in RESULTS.glob("converted-by-*")
    for name, text in json.loads(path.read_text()).items()
}
STORED = sorted(RESULTS.glob("*/*"))
BOTH = pytest.mark.parametrize("format", ["json", "text"])


@pytest.fixture
def with_new_keys(monkeypatch):
    """As if a later release had declared two more keys on every result."""
    new = {"level": OptionalKey(is_count, True), "stars": OptionalKey(is_count, False)}
    monkeypatch.setattr(document, "optional_keys", lambda kind: optional_keys(kind) | new)


def converted(path):
    """What its own release read in the JSON of this result, or 1.1 for 1.0. Its text must give the same."""
    return CONVERTED.get(f"{path.parent.name}/{path.stem}")


@pytest.mark.parametrize(
    "path", [*filter(converted, STORED)], ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_stored_result_opens_as_it_did_and_still_will_with_new_keys(path, request):
    assert mstool.dumps(read_all(path.read_bytes())) == converted(path)
    request.getfixturevalue("with_new_keys")
    assert mstool.dumps(read_all(path.read_bytes())) == converted(path)


def test_the_stored_results_without_a_board_are_refused():
    others = [path for path in STORED if not converted(path)]
    assert {path.stem for path in others} == {"drill", "error-lines", "simulate", "stats"}
    for path in others:
        with pytest.raises(InputError):
            read_all(path.read_bytes())


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("1.1/analyze-unique.json", set()),
        ("1.1/analyze-board.json", set()),
        ("1.1/review.json", set()),
        ("1.1/analyze-puzzle.json", {"level"}),
        ("1.1/puzzle.json", {"level", "stars"}),
        ("1.1/generate.json", {"level", "stars"}),
    ],
)
def test_a_new_key_is_dropped_from_a_result_unless_its_puzzle_claims_it(with_new_keys, name, kept):
    written = json.loads((RESULTS / name).read_text()) | {"level": 3, "stars": 4}
    assert read(json.dumps(written)).extra.keys() & {"level", "stars"} == kept


def test_a_new_key_is_written_unless_it_is_none_or_the_users():
    @dataclass(frozen=True)
    class Rated(Result):
        stars: int | None = optional_key(is_count)

    def stars(value, **extra):
        return json.loads(mstool.dumps(Rated(replace(BOARD, extra=extra), stars=value))).get(
            "stars", "absent"
        )

    assert [stars(3), stars(None), stars(3, stars=1), stars(3, stars="many")] == [3, "absent", 3, "many"]


@pytest.mark.parametrize("kind", [Analysis, BoardAnalysis, Review, mstool.Deduction, mstool.Solution])
def test_the_schema_names_every_key_of_a_result(kind):
    assert {field.name for field in fields(kind)} - SCHEMA["properties"].keys() <= {"source", "_assumption"}


@BOTH
@pytest.mark.parametrize("id", [1, 2**70])  # a long integer takes the careful JSON parser
@pytest.mark.parametrize(
    "value", ["draft", "so far", "1,2", "5", 5, "", ["a"], [["a"]], {"time": 3}, "[0, 1] risk 1"]
)
def test_a_users_value_under_a_result_key_comes_back(format, id, value):
    ours = {key for key in RESULT_KEYS if is_result_value(key, value)}
    assert ours <= {"error", "layout_count", "bbbv", "openings", "islands"}
    position = replace(POSITION, extra={"id": id} | dict.fromkeys(RESULT_KEYS - ours, value))
    assert read(mstool.dumps(position, format=format)) == position


def test_a_text_result_pasted_with_no_break_spaces_is_still_a_result():
    text = (RESULTS / "1.1" / "analyze-guess.txt").read_text()
    assert read(text.replace(" ", "\N{NO-BREAK SPACE}")) == read(text)


def test_typed_values_under_result_keys_survive_convert():
    text = "status: draft\nbest: so far\nhint: [see page 4\nbbbv: 3\ngrid:\n1?"
    kept = run("convert", stdin=text).document
    assert kept.items() >= {"status": "draft", "best": "so far", "hint": "[see page 4"}.items()
    assert "bbbv" not in kept


@pytest.mark.parametrize("options", [(), ("--explain",), ("--explain", "--format", "text")])
def test_a_result_says_when_it_replaces_a_users_key(options):
    own = {"status": "draft", "best": "so far", "steps": 12}
    result = run("solve", *options, stdin=json.loads(mstool.dumps(GAME)) | own)
    assert "`status` takes the place" in result.err and "`best`" not in result.err
    assert ("`steps`" in result.err) == bool(options) and result.out.count("steps") == 1
    assert read(result.out).extra == ({"best": "so far"} if options else {"best": "so far", "steps": 12})


def test_a_users_key_does_not_make_a_document_pass_for_a_result():
    extra = {"layout_count": "unknown", "unique": True, "effort": 3}
    assert read(json.dumps({"grid": ["1?"], **extra})) == Position(["1?"], extra=extra)


@pytest.mark.parametrize("command", ["analyze", "solve"])
def test_a_games_own_level_number_stays_on_a_position_that_is_no_puzzle(command):
    result = run(command, stdin={"grid": ["1??", "???"], "mines": 2, "level": 3})
    assert result.document["level"] == read(result.out).extra["level"] == 3 and not result.err


@pytest.mark.parametrize(
    ("source", "name"),
    [({"grid": ["1?"], "mines": 1}, "level"), ({"layout": ["*.."], "start": [0, 2]}, "effort")],
)
def test_a_result_says_when_its_rating_replaces_a_users_number(source, name):
    result = run("analyze", stdin=source | {name: 4})
    assert result.document[name] < 4 and f"the result's `{name}` takes the place" in result.err
