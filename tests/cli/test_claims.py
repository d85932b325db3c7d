"""A claim that `solve` or `analyze` corrects or leaves out gets a note."""

import pytest

from tests.cli.support import run

pytestmark = pytest.mark.parametrize("command", ["solve", "analyze"])

PUZZLE = {"grid": ["1?", "11"], "solution": [".*", ".."], "grade": "single"}
BOARD = {"layout": ["..*", "...", "..."], "start": [2, 0], "no_guess": True, "grade": "single"}


@pytest.mark.parametrize("document", [PUZZLE, BOARD])
def test_true_claims_pass_without_a_word(command, document):
    assert run(command, stdin=document).err == ""


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (PUZZLE | {"solution": ["*.", ".."]}, "`solution` is false"),
        (PUZZLE | {"grade": "chain"}, "`grade` is chain, but the puzzle's is single"),
        (PUZZLE | {"effort": 999}, "`effort` is 999"),
        (PUZZLE | {"level": 5}, "`level` is 5"),
        (PUZZLE | {"grid": ["1?", "??"]}, "`solution` is left out"),
        (BOARD | {"grade": "chain"}, "`grade` is chain, but the board's is single"),
        (BOARD | {"layout": ["..*", "..."], "start": [0, 0]}, "says `no_guess`"),
    ],
)
def test_a_false_claim_is_told_with_its_line(command, document, words):
    outcome = run(command, stdin=document)
    assert outcome.status == 0 and words in outcome.err and "line 1" in outcome.err
