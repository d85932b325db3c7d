"""`mstool edit`."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from mstool.cli.console import open_output, say
from mstool.cli.front_ends import has_full_screen, open_window
from mstool.cli.options import Cols, Read, Rows, switch, text_option
from mstool.core.checks import quoted
from mstool.core.deal import PRESETS, resolve_size
from mstool.core.errors import InputError
from mstool.core.optional import require_extra
from mstool.core.printable import one_line
from mstool.formats.files import is_terminal
from mstool.formats.reading import UnreadPicture

if TYPE_CHECKING:
    from mstool.formats.reading import ReadOptions
    from mstool.play.editor.draft import Draft
    from mstool.play.editor.mode import Editor

EXAMPLES = [
    ("Type in an expert game that is stuck; ? shows the keys", "mstool edit expert"),
    ("A part of a board, kept when you leave", "mstool edit --rows 6 --cols 8 --cut top,left -o part.txt"),
    ("Check and repair how a screenshot is read", "mstool edit shot.png"),
    ("Follow a game: after each move copy a screenshot, and press v", "mstool edit --clipboard"),
]


def command(
    read: Read,
    *,
    rows: Rows = None,
    cols: Cols = None,
    window: Annotated[
        bool, switch("--window", "Edit in a window, where a screenshot can be dropped.")
    ] = False,
    path: Annotated[
        str | None,
        text_option("--output", "-o", metavar="FILE", help="Write the position here when you leave."),
    ] = None,
) -> None:
    """Type in or repair a position, and see its answer at once.

    In place of FILE, a preset such as expert opens a blank position of its size.
    """
    from mstool.cli.inputs import read_options
    from mstool.play.editor.draft import Draft
    from mstool.play.editor.mode import Editor

    if window:
        require_extra("window", "--window")
    options = read_options(read)
    if isinstance(draft := _first_draft(read, rows, cols, options), UnreadPicture):
        if not window:
            raise draft.fault
        say(str(draft.fault).splitlines()[0])  # the rest tells how to get here
        draft = Draft.blank(*PRESETS["easy"][:2], None).awaiting_box(draft.data)
    if path is not None:
        _check_output(path, read.file)
    editor = Editor(draft, options, file_name=path, in_window=window)
    with _window() if window else nullcontext(_screen()) as front_end:
        try:
            front_end(editor)
        finally:
            _hand_over(editor, path)


def _first_draft(
    read: Read, rows: int | None, cols: int | None, options: "ReadOptions"
) -> "Draft | UnreadPicture":
    from mstool.cli.inputs import read_outcomes
    from mstool.formats.detect import is_inline
    from mstool.formats.reading import with_options
    from mstool.play.editor.draft import Draft
    from mstool.play.editor.files import draft_of

    what, is_sized = read.file, (rows, cols) != (None, None)
    is_piped = what is None and not is_sized and _has_input()
    if not (read.clipboard or is_piped) and (what is None or what in PRESETS):
        if what is None and is_sized and None in (rows, cols):
            raise InputError("without a preset, give both --rows and --cols")
        rows, cols, mines = resolve_size(what or "easy", rows, cols, None)
        blank = Draft.blank(rows, cols, None if is_sized or options.cut else mines)
        return Draft(with_options(blank.position, options, lambda _: None))
    if what not in (None, "-") and not read.clipboard and not os.path.lexists(what) and not is_inline(what):
        raise InputError(f"{quoted(what)} is neither a file nor a preset ({', '.join(PRESETS)})")
    if is_sized:
        raise InputError("--rows and --cols size a blank position; in the editor, z resizes any other")
    return draft_of((outcome for _, outcome in read_outcomes(read, say)), options)


def _has_input() -> bool:
    """Whether standard input is a pipe or a file.

    The null device, which a desktop launcher gives, is neither.
    """
    if sys.stdin is None or sys.stdin.isatty():
        return False
    with suppress(OSError):  # a stream with no file behind it
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    return True


@contextmanager
def _window() -> Iterator[Callable[["Editor"], None]]:
    from mstool.window.app import run_in_window

    with open_window("edit") as display:
        yield partial(run_in_window, display)


def _screen() -> Callable[["Editor"], None]:
    if not has_full_screen():
        raise InputError("edit needs a terminal; 'mstool analyze' answers a position without one")
    # The position was piped in, so the keys must be read from the terminal itself.
    if not is_terminal(sys.stdin):
        sys.stdin = open("CONIN$" if os.name == "nt" else os.ttyname(sys.stdout.fileno()))  # noqa: PTH123, SIM115
    from mstool.cli.tui.loop import run_on_screen

    return run_on_screen


def _check_output(path: str, source: str | None) -> None:
    """Raise `InputError` now if `-o` could not be written later, or would replace a game with a position."""
    from mstool.core.game import Game
    from mstool.core.position import Position
    from mstool.formats import registry
    from mstool.formats.reading import ReadOptions

    registry.encode(Position(["?"], 0), registry.format_of_path(path) or "json", lambda _: None)
    if source and Path(source).is_file() and Path(path).exists() and Path(path).samefile(source):
        with Path(source).open("rb") as file:
            _, document = next(registry.read_stream(file, ReadOptions(), lambda _: None))
        if isinstance(document, Game):
            raise InputError(
                f"{one_line(path)} holds a game, whose layout a position would replace; name another file"
            )
    with open_output(path) as sink:
        sink.whole = False


def _hand_over(editor: "Editor", path: str | None) -> None:
    """Write the editor's position to the `-o` file, if any. If it is then in no file, print it instead."""
    from mstool.cli.output import print_unsaved
    from mstool.formats import registry
    from mstool.view.captions import listed

    draft, is_safe = editor.draft, editor.is_saved
    try:
        if path is not None:
            data = registry.encode(draft.document, registry.format_of_path(path) or "json", say)
            with open_output(path) as sink:
                sink.write(data)
            is_safe = True
            if draft.doubts:
                unchecked = listed(sorted(draft.doubts))
                say(f"{one_line(path)} has doubtful cells that were not checked: {unchecked}")
    finally:
        if not is_safe:
            print_unsaved(draft.document)
