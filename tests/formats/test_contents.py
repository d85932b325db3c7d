"""What each format is said to hold is what its writer takes, and what `--format`'s help offers."""

import re
from contextlib import suppress

import pytest
import typer

import mstool
from mstool.cli.app import make_app
from mstool.formats.registry import WRITABLE, encode, formats_for

BOARD = mstool.Board(["*...", "....", "...*"], (2, 0))
SAMPLES = {
    "board": lambda: BOARD,
    "game": lambda: mstool.Game(BOARD).open((1, 1)),
    "position": lambda: mstool.Position(["?1", "11"], 1),
    "simulation": lambda: mstool.simulate("easy", games=1, seed="1", strategy="safest"),
}


@pytest.mark.parametrize("content", SAMPLES)
def test_a_format_holds_what_its_writer_takes(content):
    document, taken = SAMPLES[content](), []
    for format in WRITABLE:
        with suppress(mstool.InputError):
            encode(document, format, [].append)
            taken.append(format)
    assert taken == formats_for(content)


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("generate", "board"),
        ("puzzle", "position"),
        ("review", "game"),
        ("simulate", "simulation"),
        ("stats", "statistics"),
        ("convert", None),
    ],
)
def test_help_offers_only_the_formats_that_the_command_writes(command, content):
    flags = typer.main.get_command(make_app([command])).commands[command].params
    [help] = [flag.help for flag in flags if "--format" in flag.opts]
    assert [word for word in re.findall(r"\w+", help) if word in WRITABLE] == formats_for(content)
