"""What a drawing may use, and how its lines become bytes."""

import io
import sys
from collections.abc import Iterable

from rich.text import Text

from mstool.cli.palette import FAINT, palette_for
from mstool.cli.terminal import make_console, window_size


class Canvas:
    """A palette and a window's size: those of standard output, or else of a plain file."""

    def __init__(self, *, standard_output: bool) -> None:
        self.width, self.height = window_size()
        file = sys.stdout if standard_output else io.StringIO()
        self._console = make_console(file, width=self.width, height=self.height)
        if self._console.legacy_windows:  # it would show escape codes as text
            self._console = make_console(file, width=self.width, height=self.height, color_system=None)
        self.palette = palette_for(self._console)

    def phrases(self, *parts: Text | str | None) -> list[Text]:
        """The parts that are not empty, between dots, on as many lines as keep each part in one piece."""
        dot = Text(f" {self.palette.glyphs.dot} ", FAINT)
        lines: list[Text] = []
        for part in filter(None, parts):
            if lines and len(lines[-1]) + len(dot) + len(part) <= self.width:
                lines[-1] = Text.assemble(lines[-1], dot, part)
            else:
                lines.append(Text.assemble(part))
        return lines

    def hanging(self, lead: Text | str, text: Text | str) -> list[Text]:
        """`text` wrapped in a column to the right of `lead`."""
        lines = Text.assemble(text).wrap(self._console, max(self.width - len(lead), 10))
        for line in lines:
            line.rstrip()
        return [Text.assemble(" " * len(lead) if place else lead, line) for place, line in enumerate(lines)]

    def encode(self, lines: Iterable[Text]) -> bytes:
        """The lines as the terminal or file takes them. Those marked `no_wrap` are left whole."""
        with self._console.capture() as capture:
            for line in lines:
                self._console.print(line, soft_wrap=line.no_wrap or len(line) <= self.width)
        return capture.get().encode(self._console.encoding, "backslashreplace")
