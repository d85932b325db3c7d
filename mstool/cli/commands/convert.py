"""`mstool convert`."""

from mstool.cli.options import Read, Write

EXAMPLES = [
    (
        "A board as a game ID for Simon Tatham's Mines",
        "mstool generate --no-guess | mstool convert --format tatham",
    ),
    ("The extension names the format", "mstool convert game.mbf -o game.svg"),
    ("A file for each board", "mstool convert boards.jsonl -o 'board-{index}.mbf'"),
    ("See how a typed grid is read", "mstool convert grid.txt --format text"),
]


def command(read: Read, write: Write) -> int:
    """Write boards and positions in another format."""
    from mstool.cli.streams import answer_each

    return answer_each(read, write, lambda source, reply: reply.write(source))
