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
    """Until `quit`, the end of the input, or an answer after which it `is_done`.

    `after_each` is called before a command's answer is written.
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
        # Decoded as a file name is, since it may hold one. A byte-order mark is no part of a command.
        text = line.decode(sys.getfilesystemencoding(), "surrogateescape").removeprefix("\ufeff").strip()
        if rest is not line:
            yield text.ljust(LONGEST_LINE)  # so that it is refused, and not obeyed in part
        elif text:
            yield text
