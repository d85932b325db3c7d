"""Runs mstool, and after each frame of its window writes down what a player would see there, and where."""

import json
import sys
from pathlib import Path

from mstool.cli.main import main
from mstool.window.loop import WindowLoop
from mstool.window.painter import Painter


def report_frames(report):
    paint, text, texts = WindowLoop.paint, Painter.text, []

    def noting_text(painter, words, *rest, **keywords):
        texts.append(words)
        return text(painter, words, *rest, **keywords)

    def reporting_paint(loop):
        texts.clear()
        paint(loop)
        board = getattr(loop.pane, "board", None)
        frame = {
            "text": " ".join(" ".join(texts).split()),
            "buttons": {target.name: target.rect.center for target in loop.targets},
            "first_cell": board and tuple(board.rect_of((0, 0))),
            "size": loop.display.surface.get_size(),
        }
        report.with_suffix(".new").write_text(json.dumps(frame))
        report.with_suffix(".new").replace(report)

    Painter.text, WindowLoop.paint = noting_text, reporting_paint


if __name__ == "__main__":
    report_frames(Path(sys.argv[1]))
    sys.exit(main(sys.argv[2:]))
