"""Real output meets the JSON Schema, and the schema names every key of it."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

import mstool
from mstool import Position
from mstool.formats.document import OWN_KEYS
from mstool.formats.frozen_keys import RESULT_KEYS
from tests.formats.support import FIXTURES

SCHEMA = json.loads(files("mstool.formats").joinpath("document.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def check(lines):
    assert lines
    for fields in map(json.loads, lines.splitlines()):
        VALIDATOR.validate(fields)
        assert fields.keys() <= SCHEMA["properties"].keys()
        assert fields.get("play", {}).keys() <= SCHEMA["properties"]["play"]["properties"].keys()


def test_the_schema_is_sound_and_whole():
    Draft202012Validator.check_schema(SCHEMA)
    assert SCHEMA["properties"].keys() >= OWN_KEYS | RESULT_KEYS


def test_the_output_of_every_command():
    documents = [mstool.simulate(rows=3, cols=4, mines=2, games=2, heat_map=flag) for flag in (False, True)]
    documents.append(mstool.simulate(games=2, against="logic", every_move=True))
    for seed, no_guess in ("1", True), ("2", False), ("3", False):
        board = mstool.generate(rows=5, cols=7, mines=10, seed=seed, no_guess=no_guess)
        stuck = mstool.solve(board)
        documents += [board, *mstool.solve(board, positions=True, guess=True)]
        for source in board, stuck, Position(stuck.grid), Position(stuck.grid, 10):
            documents += [
                mstool.solve(source, guess=True, explain=True),
                mstool.analyze(source, explain=True),
            ]
    puzzle = mstool.puzzle(rows=4, cols=4, seed="1")
    check(mstool.dumps([*documents, puzzle, mstool.solve(puzzle), mstool.analyze(puzzle)]))


def test_the_stored_result_of_every_command_of_every_release():
    for path in (FIXTURES / "stored" / "results").glob("*/*.json"):
        check(path.read_text())


def test_every_key_under_play_in_the_stored_data_folder():
    paths = (FIXTURES / "stored" / "home-1.2").glob("*/*.json")
    keys = {key for path in paths for key in json.loads(path.read_text())["play"]}
    assert (
        {"auto_moves", "question_marks", "safe"} <= keys <= SCHEMA["properties"]["play"]["properties"].keys()
    )


def test_the_output_of_line_play():
    command = [sys.executable, "-m", "mstool", "play", "--seed", "1", "--json"]
    check(
        subprocess.run(command, input="hint\nopen 99 0\n", capture_output=True, text=True, check=True).stdout
    )


@pytest.mark.parametrize(
    "fields", [{}, {"grid": ["1x"]}, {"layout": ["*."], "seed": 7}, {"grid": ["?"], "best": {}}]
)
def test_the_schema_refuses(fields):
    assert not VALIDATOR.is_valid(fields)
