"""The width, colours and characters that a drawing may use, and how its lines become bytes."""

import io
import sys
from collections.abc import Iterable

from rich.text import Text

from mstool.cli.console import make_console, window_size
from mstool.cli.render.palette import FAINT, palette_for
from mstool.view.wrapping import glued_labels, unglued


class Canvas:
    """The palette and the size that a drawing may use, for standard output or else for a plain file."""

    def __init__(self, *, standard_output: bool) -> None:
        self.width, self.height = window_size()
        file = sys.stdout if standard_output else io.StringIO()
        self.is_window = file.isatty()
        self._console = make_console(file, width=self.width, height=self.height)
        if self._console.legacy_windows:  # it would show escape codes as text
            self._console = make_console(file, width=self.width, height=self.height, color_system=None)
        self.palette = palette_for(self._console)

    def phrases(self, *parts: Text | str | None) -> list[Text]:
        """Join the parts that are not empty with dots, starting a new line wherever a part would not fit."""
        dot = Text(f" {self.palette.glyphs.dot} ", FAINT)
        lines: list[Text] = []
        for part in filter(None, parts):
            if lines and len(lines[-1]) + len(dot) + len(part) <= self.width:
                lines[-1] = Text.assemble(lines[-1], dot, part)
            else:
                lines.append(Text.assemble(part))
        return lines

    def hanging(self, lead: Text | str, text: Text | str) -> list[Text]:
        """The lines of `text`, wrapped in a column to the right of `lead`, which begins the first line."""
        lines = self._wrapped(Text.assemble(text), max(self.width - len(lead), 10))
        return [Text.assemble(" " * len(lead) if place else lead, line) for place, line in enumerate(lines)]

    def indented(self, margin: str, line: Text | str) -> list[Text]:
        """Wrap one line of a proof. Each of the new lines begins with `margin` and the line's own indent."""
        text = Text.assemble(line)
        depth = len(text) - len(text.plain.lstrip(" "))
        return self.hanging(margin + " " * depth, text[depth:])

    def encode(self, lines: Iterable[Text]) -> bytes:
        """The lines as bytes for the terminal or file, wrapped to its width unless they
        are marked `no_wrap`.
        """
        with self._console.capture() as capture:
            for line in lines:
                for part in [line] if line.no_wrap else self._wrapped(line, self.width):
                    self._console.print(part, soft_wrap=True)
        return capture.get().encode(self._console.encoding, "backslashreplace")

    def _wrapped(self, text: Text, width: int) -> list[Text]:
        """The text wrapped to `width`.

        It is broken between words, but never inside a label such as [3, 4].
        """
        if text.cell_len <= width:
            return [text]
        glued = text.copy()
        glued.plain = glued_labels(text.plain)
        lines = list(glued.wrap(self._console, width))
        for line in lines:
            line.plain = unglued(line.plain).rstrip()
        return lines
