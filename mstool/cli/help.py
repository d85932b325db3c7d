"""The layout of `--help`: flags under their headings, then examples that can be pasted."""

from collections.abc import Iterable
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

_FLAG_COLUMN = 22


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [f"[{each.metavar}]" for each in self.params if not isinstance(each, TyperOption)]
        formatter.write_usage(ctx.command_path, " ".join([*arguments, "[OPTIONS]"]))
        self.format_help_text(ctx, formatter)
        _write_parameters(self.get_params(ctx), formatter)
        formatter.write(self.epilog)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write_usage(ctx.command_path, "COMMAND [OPTIONS]")
        self.format_help_text(ctx, formatter)
        with formatter.section("Commands"):
            summaries = [(name, each.get_short_help_str(200)) for name, each in self.commands.items()]
            formatter.write_dl(summaries)
        _write_parameters(self.get_params(ctx), formatter)
        formatter.write(self.epilog)


def epilog(examples: Iterable[tuple[str, str]]) -> str:
    return "\nExamples:\n" + "".join(f"  # {remark}\n  {command}\n" for remark, command in examples)


def _write_parameters(parameters: Iterable[Any], formatter: Any) -> None:
    sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
    for parameter in parameters:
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
