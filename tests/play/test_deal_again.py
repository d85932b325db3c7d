"""The command that deals a board again is quoted for the shell at hand, or says that it cannot be."""

import pytest

from mstool.play.deal_again import shell_word
from tests.cli.support import run


@pytest.mark.parametrize(
    ("seed", "word"),
    [("a1", "a1"), ("it's mine", '"it\'s mine"'), ("a&b", '"a&b"'), ("50%", '"50%"')]
    + [(seed, "<as before>") for seed in ('say "a"', "%PATH%", "$x", "", "a b\\", "a\nb")],
)
def test_on_windows(monkeypatch, seed, word):
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_word(seed) == word


def test_a_seed_that_the_terminal_cannot_encode_is_spelt_in_escapes():
    result = run("generate", "--seed", "é☃", terminal=True, encoding="cp1252")
    assert rb"--seed $'\xc3\xa9\xe2\x98\x83'" in result.data
