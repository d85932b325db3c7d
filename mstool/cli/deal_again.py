"""The command line that deals a board again."""

import shlex

from mstool.cli.options import Deal, parse_start
from mstool.core.printable import printable


def deal_again(command: str, preset: str | None, deal: Deal, seed: str, index: int = 0) -> str:
    """The user's own options, with the seed and the index that name one board."""
    start = parse_start(deal.start)
    given = deal._replace(seed=seed, start=start and f"{start[0]},{start[1]}")
    words = ["mstool", command, *filter(None, [preset])]
    for name, value in given._asdict().items():
        flag = "--3bv" if name == "bbbv" else "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [flag, shell_word(str(value))]
    return " ".join([*words, "--index", str(index)] if index else words)


def shell_word(text: str) -> str:
    if printable(text) == text and "\n" not in text:
        return shlex.quote(text)
    # Between $' and ', bash and zsh read escapes, so no control code need reach the terminal.
    plain = set(range(32, 127)) - set(b"'\\")
    return "$'" + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in text.encode()) + "'"
