"""The typer application: runs a subcommand, lays out `--help`, and turns each fault into an exit status.

A subcommand is a module of `commands` with a function `command`, which returns its exit status (None
for 0), and a list of `EXAMPLES`, each a remark and a command line.
"""

import os
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from mstool.cli.console import complain, say
from mstool.cli.main import COMMANDS, GROUPS
from mstool.cli.options import with_groups
from mstool.cli.status import BAD_INPUT, FAULTS, OK, report
from mstool.core.options import options_as_flags
from mstool.formats.files import is_closed_pipe
from mstool.version import __version__

EXAMPLES = [
    ("Play a game that never needs a guess", "mstool play medium --no-guess"),
    ("Deal a no-guess expert board", "mstool generate expert --no-guess"),
    ("Stuck? Ask what to click, from a screenshot or a typed grid", "mstool analyze shot.png"),
    ("A book of puzzles to print", "mstool puzzle --count 12 -o book.pdf"),
    ("Commands chain: the odds where logic runs out", "mstool generate hard | mstool solve | mstool analyze"),
]

_FLAG_COLUMN = 22


def run(arguments: list[str]) -> int:
    # A shell is asking for completions, through the script of --show-completion.
    if "_MSTOOL_COMPLETE" in os.environ:
        make_app(COMMANDS)(prog_name="mstool")
    if arguments[:1] == ["help"]:
        arguments = [*(word for word in arguments[1:2] if word != "help"), "--help"]
    # Loading only the command that is named keeps the start quick.
    named = [name for name in COMMANDS if arguments[:1] == [name]]
    group = typer.main.get_command(make_app(named or COMMANDS))
    try:
        # `group.main` is not used, since it would choose its own exit status for a closed pipe and the like.
        with options_as_flags(), group.make_context("mstool", arguments or ["--help"]) as context:
            return group.invoke(context) or OK
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        complain(error.format_message())
        culprit = getattr(error, "ctx", None)
        say(f"try '{culprit.command_path if culprit else 'mstool'} --help'")
        return BAD_INPUT
    except OSError as error:
        if is_closed_pipe(error):
            return OK
        complain(str(error))
        return BAD_INPUT
    except FAULTS as error:
        return report(error)


def make_app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=len(names) > 1, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(cls=_Root, epilog=_epilog(EXAMPLES))(_root)
    for name in names:
        module = import_module(f"mstool.cli.commands.{name}")
        app.command(name, cls=_Subcommand, epilog=_epilog(module.EXAMPLES))(with_groups(module.command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"mstool {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A Minesweeper toolkit: no-guess boards, proofs, exact odds, the best guess, and a game.

    Results are drawn on a terminal, and are JSON lines anywhere else. A cell is a row and a column, counted
    from 0. 'mstool help COMMAND' gives a command's flags.
    """


class _Subcommand(TyperCommand):
    """A command whose `--help` lists the flags under headings, and then examples that can be pasted."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = [each.name for each in self.make_parser(ctx).parse_args(list(args))[2]]
        if given.count("strategy") > 1 and not ctx.resilient_parsing:
            say("only the last --strategy counts; to compare two, use simulate --strategy A --against B")
        return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [f"[{each.metavar}]" for each in self.params if not isinstance(each, TyperOption)]
        formatter.write_usage(ctx.command_path, " ".join([*arguments, "[OPTIONS]"]))
        self.format_help_text(ctx, formatter)
        _write_parameters(self.get_params(ctx), formatter)
        formatter.write(self.epilog)


class _Root(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write_usage(ctx.command_path, "COMMAND [OPTIONS]")
        self.format_help_text(ctx, formatter)
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(8), self.commands[name].get_short_help_str(200)) for name in names]
                )
        _write_parameters(self.get_params(ctx), formatter)
        formatter.write(self.epilog)


def _epilog(examples: Iterable[tuple[str, str]]) -> str:
    return "\nExamples:\n" + "".join(f"  # {remark}\n  {command}\n" for remark, command in examples)


def _write_parameters(parameters: Iterable[Any], formatter: Any) -> None:
    sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
    for parameter in parameters:
        if parameter.hidden:
            continue
        if isinstance(parameter, TyperOption):
            heading = parameter.rich_help_panel or "Options"
            name = f"{', '.join(sorted(parameter.opts, key=len))} {parameter.metavar or ''}"
        else:
            heading, name = "Arguments", parameter.metavar
        sections.setdefault(heading, []).append((name.ljust(_FLAG_COLUMN), parameter.help or ""))
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)
