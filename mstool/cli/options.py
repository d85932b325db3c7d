"""The options that commands share, each declared once.

A command takes a whole group as one parameter, such as `deal: Deal`; `with_groups` spreads it into flags.
A command that writes only one kind of content says so, as in `write: Annotated[Write, "board"]`.
Values are only parsed here. The library checks them, so that Python callers get the same messages.
"""

import inspect
from collections.abc import Callable
from copy import copy
from typing import Annotated, Any, NamedTuple, get_args

import typer

from mstool.cli.completion import completer
from mstool.core.budget import time_limit
from mstool.core.checks import quoted
from mstool.core.english import joined
from mstool.core.errors import InputError
from mstool.core.shape import Cell, parse_cell
from mstool.formats.registry import FORMATS, Content, formats_for
from mstool.formats.writing import WriteOptions

_SIZE, _DEAL, _READ, _OUTPUT, _LIMITS = "Size", "Deal", "Reading", "Output", "Limits"


def text_option(*names: str, metavar: str, help: str, panel: str | None = None, values_of: str = "") -> Any:
    """A typer option that takes text.

    On Tab, a shell offers its own values, or those of the flag `values_of`.
    """
    # `parser=str` takes the text as it is, even a file name that is not UTF-8.
    return typer.Option(
        *names,
        metavar=metavar,
        help=help,
        rich_help_panel=panel,
        parser=str,
        autocompletion=completer(values_of or names[0]),
    )


def number_option(*names: str, metavar: str, help: str, panel: str | None = None) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel, parser=_integer)


def switch(name: str, help: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=help, rich_help_panel=panel)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, parser=str, autocompletion=completer(metavar))


def cell_of_flag(flag: str, text: str | None) -> Cell | None:
    """The cell that a flag's text names, as `R,C` or `[R, C]`, or None if the flag was not given."""
    if text is None:
        return None
    if not (cell := parse_cell(text)):
        raise InputError(f"{flag} must be a row and a column, such as 3,4, not {quoted(text)}")
    return cell


def _integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a whole number") from None


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a number of seconds") from None
    try:
        with time_limit(seconds):  # refused here once, and not again for each document
            return seconds
    except InputError as fault:  # typer would put "Value error" before it
        raise typer.BadParameter(str(fault)) from None


Preset = Annotated[
    str | None,
    argument("PRESET", "beginner, easy (the default), medium or intermediate, hard or expert, evil."),
]
Rows = Annotated[int | None, number_option("--rows", metavar="R", help="Rows, 1 to 1000.", panel=_SIZE)]
Cols = Annotated[int | None, number_option("--cols", metavar="C", help="Columns, 1 to 1000.", panel=_SIZE)]
Index = Annotated[
    int, number_option("--index", metavar="I", help="Begin at the seed's number I (default 0).")
]
Strategy = Annotated[
    str,
    text_option(
        "--strategy", metavar="S", help="How to guess: best (the default), safest, logic, or module:function."
    ),
]
Explain = Annotated[bool, switch("--explain", "Give the steps of the reasoning.")]
ErrorLines = Annotated[
    bool, switch("--error-lines", "In place of a bad document's answer, write a JSON line with its error.")
]
Jobs = Annotated[
    int, number_option("--jobs", metavar="N", help="Work in N processes (default 1).", panel=_LIMITS)
]
Scheduler = Annotated[
    str | None,
    text_option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.", panel=_LIMITS),
]


def timeout_option(help: str) -> Any:
    return typer.Option("--timeout", metavar="SECONDS", help=help, rich_help_panel=_LIMITS, parser=_seconds)


Timeout = Annotated[float | None, timeout_option("Give up on a document after this long.")]


class Deal(NamedTuple):
    """The group of flags that say which boards to deal."""

    rows: Rows
    cols: Cols
    mines: Annotated[int | None, number_option("--mines", metavar="K", help="How many mines.", panel=_SIZE)]
    seed: Annotated[
        str | None,
        text_option("--seed", metavar="TEXT", help="The same text deals the same boards.", panel=_DEAL),
    ]
    start: Annotated[
        str | None, text_option("--start", metavar="R,C", help="The first cell to open.", panel=_DEAL)
    ]
    first_click: Annotated[
        str | None,
        text_option(
            "--first-click",
            metavar="RULE",
            help="safe keeps mines off the start; opening, off its neighbours too.",
            panel=_DEAL,
        ),
    ]
    no_guess: Annotated[bool, switch("--no-guess", "Only boards that logic alone can clear.", _DEAL)]
    grade: Annotated[
        str | None,
        text_option(
            "--grade",
            metavar="G|LO:HI",
            help="The reasoning needed: single, pair, chain or count. Implies --no-guess.",
            panel=_DEAL,
        ),
    ]
    bbbv: Annotated[
        str | None,
        text_option("--3bv", metavar="LO:HI", help="The fewest clicks that clear the board.", panel=_DEAL),
    ]
    method: Annotated[
        str | None,
        text_option(
            "--method",
            metavar="M",
            help="auto (the default), uniform (redeal) or repair (move mines).",
            panel=_DEAL,
        ),
    ]

    def keywords(self) -> dict[str, Any]:
        """The options that were given, as `make_spec` takes them."""
        values = self._asdict() | {"start": cell_of_flag("--start", self.start)}
        return {name: value for name, value in values.items() if value is not None and value is not False}


SourceFormat = Annotated[
    str | None,
    text_option("--from", metavar="F", help="The input's format, if its content misleads.", panel=_READ),
]
Symbols = Annotated[
    str | None,
    text_option(
        "--symbols", metavar="LIST", help="What a typed grid means, as in hidden=x,zero=.", panel=_READ
    ),
]


class Read(NamedTuple):
    """The group of arguments that say what to read, and how."""

    file: Annotated[
        str | None,
        argument("FILE", "A file, a screenshot, a game ID or a URL. Left out, or -, it is standard input."),
    ]
    source_format: SourceFormat
    symbols: Symbols
    start: Annotated[
        str | None, text_option("--start", metavar="R,C", help="The first cell of a board.", panel=_READ)
    ]
    mines: Annotated[
        int | None,
        number_option("--mines", metavar="K", help="The mine total, flagged mines included.", panel=_READ),
    ]
    mines_left: Annotated[
        int | None,
        number_option("--mines-left", metavar="K", help="What the game's counter shows.", panel=_READ),
    ]
    cut: Annotated[
        str | None,
        text_option(
            "--cut", metavar="SIDES", help="Where the board goes on: top,bottom,left,right.", panel=_READ
        ),
    ] = None
    clipboard: Annotated[bool, switch("--clipboard", "Read the clipboard: a screenshot, or text.", _READ)] = (
        False
    )
    puzzle: Annotated[
        bool, switch("--puzzle", "The position is a puzzle for paper, where nothing is clicked.", _READ)
    ] = False


def _format_option(content: Content | None = None) -> Any:
    names = joined(["rich (the drawing)", *formats_for(content)], "or")
    return text_option("--format", metavar="F", help=f"{names}.", panel=_OUTPUT)


class Write(NamedTuple):
    """The group of flags that say where the results go, and in which format."""

    format: Annotated[str | None, _format_option()]
    json: Annotated[bool, switch("--json", "Short for --format json.", _OUTPUT)]
    path: Annotated[
        str | None,
        text_option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write here, in the extension's format. With {index} in the name, a file each.",
            panel=_OUTPUT,
        ),
    ]
    title: Annotated[
        str | None, text_option("--title", metavar="TEXT", help="For pdf and html: the title.", panel=_OUTPUT)
    ] = None
    page: Annotated[
        str | None,
        text_option(
            "--page",
            metavar="P",
            help="For pdf: a4 (the default), letter, 6x9in or 148x210mm.",
            panel=_OUTPUT,
        ),
    ] = None
    per_page: Annotated[
        int | None,
        number_option("--per-page", metavar="N", help="For pdf: puzzles to a page, 1 to 12.", panel=_OUTPUT),
    ] = None
    bound: Annotated[
        bool, switch("--bound", "For pdf: facing pages, a title page and a page of rules.", _OUTPUT)
    ] = False
    keep_order: Annotated[
        bool, switch("--keep-order", "For a book: do not sort the puzzles by level.", _OUTPUT)
    ] = False
    bare: Annotated[bool, switch("--bare", "For svg and png: just the grid, fit to print.", _OUTPUT)] = False


def with_groups(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Wrap a command for typer, so that each `Deal`, `Read` or `Write` parameter becomes one
    flag per field.
    """
    groups: dict[str, Any] = {}
    flat = []
    for parameter in inspect.signature(command).parameters.values():
        group, *details = get_args(parameter.annotation) or [parameter.annotation]
        if group in (Deal, Read, Write):
            groups[parameter.name] = group
            fields = _write_fields(*details) if details else group.__annotations__
            flat += [_parameter(*field) for field in fields.items()]
        else:
            flat.append(parameter.replace(kind=parameter.KEYWORD_ONLY))

    def gathering(**values: Any) -> int | None:
        for name, group in groups.items():
            values[name] = group(*[values.pop(field) for field in group._fields])
        return command(**values)

    gathering.__doc__ = command.__doc__
    gathering.__dict__["__signature__"] = inspect.Signature(flat)
    return gathering


def _write_fields(content: Content) -> dict[str, Any]:
    """The fields of `Write`, with help that offers only the formats and flags that suit this content.

    The other flags are still accepted, so that every command that writes takes the same flags.
    """
    fields = Write.__annotations__ | {"format": Annotated[str | None, _format_option(content)]}
    suitable = {name for format in formats_for(content) for name in FORMATS[format].options}
    for name in set(WriteOptions._fields) - suitable:
        kind, option = get_args(fields[name])
        option = copy(option)
        option.hidden = True
        fields[name] = Annotated[kind, option]
    return fields


def _parameter(name: str, annotation: Any) -> inspect.Parameter:
    default = False if annotation.__origin__ is bool else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
