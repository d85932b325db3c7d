"""A drill by lines: answered in sentences for a screen reader, or in JSON for a program."""

from collections.abc import Iterator, Sequence
from typing import Any

from mstool.core.english import capital, counted, seconds_words
from mstool.core.position import FLAG, HIDDEN, Position
from mstool.core.shape import Cell, label
from mstool.formats.registry import encode
from mstool.formats.values import dump_value
from mstool.play.drill import messages
from mstool.play.drill.sitting import DrillSitting
from mstool.play.drill.topics import Topic
from mstool.play.lines import Command, JsonResponder, Narrator, board_lines

_HELP = """\
Rows and columns count from 0. The commands:
open R C: answer that this cell is safe.
guess R C: answer that no cell is safe, so that you would guess this one.
look R C: say what a cell and its neighbours show.
board: give the board again.
hint: name the clues to look at. The question then counts as missed.
quit: leave."""

_NAMES = {HIDDEN: "hidden", FLAG: "flagged"}


class DrillNarrator(Narrator):
    def __init__(self, sitting: DrillSitting) -> None:
        super().__init__(_HELP)
        self._sitting = sitting

    def opening(self) -> str:
        key = "H is hidden, and F is a flag. Type a command, such as open 3 4, or help."
        return "\n".join([f"{messages.AIM} {key}", *self._question()])

    @property
    def _size(self) -> tuple[int, int]:
        return self._sitting.question.position.rows, self._sitting.question.position.cols

    def _carry_out(self, command: Command) -> str:
        sitting = self._sitting
        if command.name == "hint":
            return f"Hint: {messages.hint_message(sitting.hint(self._focus)).text}"
        sitting.check_hidden(self._focus)
        verdict = sitting.answer(self._focus if command.name == "open" else None)
        outcome, seconds = (
            messages.outcome_message(verdict.answer).text,
            seconds_words(verdict.answer.seconds),
        )
        told = f"{outcome}, in {seconds}. {messages.verdict_message(verdict).text}"
        if sitting.is_round_over:
            return "\n".join([told, *messages.summary_lines(sitting)])
        sitting.next_question()
        return "\n".join([told, *self._question()])

    def _question(self) -> Iterator[str]:
        sitting, position = self._sitting, self._sitting.question.position
        self._focus = position.rows // 2, position.cols // 2
        for topic in sitting.take_lessons():
            yield from _lesson_lines(topic)
        task = messages.question_message(sitting, "type guess R C").text
        yield f"{capital(messages.place_words(sitting))}. {task}"
        yield from self._board()
        sitting.stats.run(True)

    def _board(self) -> Iterator[str]:
        position = self._sitting.question.position
        left = (position.mines or 0) - "".join(position.grid).count(FLAG)
        size = f"{counted(position.rows, 'row')}, {counted(position.cols, 'column')}"
        yield f"{size}, {counted(left, 'mine')} left."
        yield from _rows(position.grid, self._focus)

    def _name(self, cell: Cell) -> str:
        symbol = self._sitting.question.position.grid[cell[0]][cell[1]]
        return _NAMES.get(symbol, symbol)


class DrillJsonResponder(JsonResponder):
    """Answers a drill in JSON. Even an `open` on an open cell counts as an answer, so a program stays in
    step.
    """

    commands = ("open", "guess", "quit")

    def __init__(self, sitting: DrillSitting) -> None:
        self._sitting = sitting

    def answer(self, command: Command) -> bytes:
        sitting, question = self._sitting, self._sitting.question
        cell = question.checked(command.cell)
        is_right = sitting.answer(cell if command.name == "open" else None).answer.right
        verdict = dump_value({"correct": is_right, "safe_cells": question.safe_cells}) + b"\n"
        if sitting.is_round_over:
            return verdict
        sitting.next_question()
        return verdict + self._document()

    def _document(self, **keys: Any) -> bytes:
        position = self._sitting.question.position
        return encode(Position(position.grid, position.mines, extra=keys), "json", self._sitting.note)


def _rows(grid: Sequence[str], focus: Cell) -> Iterator[str]:
    return board_lines((len(grid), len(grid[0])), lambda row, col: grid[row][col].replace(HIDDEN, "H"), focus)


def _lesson_lines(topic: Topic) -> Iterator[str]:
    yield f"{messages.lesson_title(topic)}."
    for example in topic.lesson:
        yield from _rows(example.grid, (0, 0))
        letters = sorted((letter, label(cell)) for cell, letter in example.proof.letters.items())
        yield f"Here {', '.join(f'{letter} is {place}' for letter, place in letters)}."
        yield example.text
