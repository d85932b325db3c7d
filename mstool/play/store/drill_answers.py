"""The answers that were given in drills. As with the history, the file is only ever added to.

Each line is the question as a position, which every command reads. Its key `drill` has the answer.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from mstool.core.record import as_seconds
from mstool.formats import document
from mstool.formats.reading import Note
from mstool.formats.values import dump_value, load_quickly
from mstool.play.store.home import data_folder
from mstool.play.store.line_file import append_line, parsed_lines

VERSION = 1
_KEY = "drill"
_YEARS = range(1970, 9000)  # so that no time overflows when a wait is added to it


class Answer(NamedTuple):
    grid: tuple[str, ...]
    mines: int | None
    time: datetime
    topic: str
    origin: str
    right: bool
    hinted: bool
    seconds: float

    @property
    def is_known(self) -> bool:
        """Whether it was right without a hint."""
        return self.right and not self.hinted


def answers_file() -> Path:
    return data_folder() / "drills.jsonl"


def add_answer(answer: Answer) -> None:
    """Append an answer to the file of answers. Raises `OSError` if it cannot be written."""
    fields = {"version": VERSION, **answer._asdict(), "time": answer.time.isoformat(timespec="seconds")}
    position = {"mstool": document.VERSION, "grid": fields.pop("grid"), "mines": fields.pop("mines")}
    append_line(answers_file(), dump_value(position | {_KEY: fields}))


def read_answers(note: Note) -> list[Answer]:
    """The stored answers, oldest first. `note` is told once of any lines that cannot be read."""
    return parsed_lines(answers_file(), _answer_in, note)


def _answer_in(line: bytes) -> Answer | None:
    match load_quickly(line.decode(errors="replace")):
        case {
            "grid": list(grid),
            "mines": int(mines),
            "drill": {
                "version": version,
                "time": str(written),
                "topic": str(topic),
                "origin": str(origin),
                "right": bool(right),
                "hinted": bool(hinted),
                "seconds": taken,
            },
        } if version == VERSION and all(isinstance(row, str) for row in grid):
            time, seconds = _time_in(written), as_seconds(taken)
            if time and seconds is not None:
                return Answer(tuple(grid), mines, time, topic, origin, right, hinted, seconds)
    return None


def _time_in(text: str) -> datetime | None:
    with suppress(ValueError):
        if (time := datetime.fromisoformat(text)).tzinfo and time.year in _YEARS:
            return time
    return None
