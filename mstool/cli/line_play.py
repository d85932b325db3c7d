"""Playing by lines: a command in, an answer out."""

import sys
from collections.abc import Callable, Iterator

from mstool.cli.console import open_output
from mstool.core.errors import MstoolError
from mstool.core.printable import printable
from mstool.play.lines import LONGEST_LINE, Responder, parse_command


def run_by_lines(
    responder: Responder,
    after_each: Callable[[], None] = lambda: None,
    is_done: Callable[[], bool] = lambda: False,
) -> None:
    """Read commands from standard input, and write the responder's answer to each.

    This ends at `quit`, at the end of the input, or when `is_done()` is true after an answer. `after_each` is
    called after each command, before its answer is written.
    """
    with open_output(None) as sink:

        def write(answer: str | bytes) -> None:
            if isinstance(answer, str):
                answer = f"{printable(answer)}\n".encode(sys.stdout.encoding, "backslashreplace")
            sink.write(answer)

        write(responder.opening())
        for line in _input_lines():
            try:
                command = parse_command(line, responder.commands)
                if command.name == "quit":
                    break
                answer = responder.answer(command)
            except MstoolError as error:
                answer = responder.error(error)
            after_each()
            write(answer)
            if is_done():
                break


def _input_lines() -> Iterator[str]:
    """The lines of standard input that are not blank, each as soon as it ends."""
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(LONGEST_LINE)):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        # A line is decoded as file names are, since it may hold a file name. A byte-order mark is dropped.
        text = line.decode(sys.getfilesystemencoding(), "surrogateescape").removeprefix("\ufeff").strip()
        if rest is not line:
            yield text.ljust(LONGEST_LINE)  # so that it is refused, and not obeyed in part
        elif text:
            yield text
