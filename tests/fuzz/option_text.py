"""What the fuzzer checks of the text after --page, --level, --rule and --pattern."""

from contextlib import suppress

from mstool import InputError
from mstool.generator.puzzle_spec import make_puzzle_spec
from mstool.play.drill.plan import make_request
from mstool.view.page_sizes import MILLIMETRE, page_size


def check(data):
    text = data.decode(errors="surrogateescape")  # as Python reads a command line
    with suppress(InputError):
        assert all(100 <= round(side / MILLIMETRE) <= 1200 for side in page_size(text))
    with suppress(InputError):
        assert all(1 <= goal.level <= 5 for goal in make_puzzle_spec(level=text, seed="1").goals)
    with suppress(InputError):
        assert make_request(rule=text, seed="1").rules
    with suppress(InputError):
        assert make_request(pattern=text, seed="1").pattern == text


def seeds():
    return [b"a4", b"8.5x11in", b"148 x 210 mm", b"3", b"2:4", b":5", b"pair:count", b"1-2-1"]
