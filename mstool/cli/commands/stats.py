"""`mstool stats`."""

from typing import Annotated

from mstool.cli.console import say
from mstool.cli.options import Write, argument
from mstool.core.deal import resolve_size
from mstool.core.errors import InputError

EXAMPLES = [
    ("Games, wins, best times and streaks", "mstool stats"),
    ("Just those of expert, as JSON", "mstool stats expert --json"),
]


def command(
    preset: Annotated[str | None, argument("PRESET", "Only the games of this preset's size.")] = None,
    *,
    write: Annotated[Write, "statistics"],
) -> None:
    """Show your games, wins, best times and streaks."""
    from mstool.cli.output import DRAWING, Output, named_format
    from mstool.formats.document import VERSION
    from mstool.formats.files import STANDARD_OUTPUT
    from mstool.formats.values import dump_value
    from mstool.play.store.history import read_entries, tallies
    from mstool.play.store.home import is_history_on

    size = preset is not None and resolve_size(preset, None, None, None)
    if (format := named_format(write)) not in (None, DRAWING, "json", "text"):
        raise InputError(f"the {format} format cannot hold statistics; json and text can")
    found = {kind: tally for kind, tally in tallies(read_entries(say)).items() if size in (False, kind[:3])}
    if not is_history_on():
        say("MSTOOL_HISTORY is off, so no new game is counted")
    with Output(write, lambda *_: ()) as output:
        if output.format == "json":
            for kind, tally in found.items():
                output.write_encoded(
                    [dump_value({"mstool": VERSION, **kind._asdict(), **tally._asdict()}), b"\n"]
                )
        else:
            from mstool.cli.render.canvas import Canvas
            from mstool.cli.render.statistics import draw_tallies

            canvas = Canvas(standard_output=write.path in STANDARD_OUTPUT and format != "text")
            output.write_encoded([canvas.encode(draw_tallies(found, canvas))])
