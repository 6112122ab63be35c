"""Groups of commands that import a command's module only when it is called, so that every command starts quickly."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

_DASHED_TEXT = {"search"}  # commands whose argument may begin with a dash


def lazy_group(panels: Mapping[str, Mapping[str, str]], default: str | None = None) -> type[TyperGroup]:
    """`panels` gives, under each heading of the help, the commands' places in this package as `module:name`.

    A place holds a function, or a `Typer` of further commands. `default` runs where no command is named.
    """
    places = {name: (panel, place) for panel, own in panels.items() for name, place in own.items()}

    class Group(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(places)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            return _load(cmd_name, *places[cmd_name]) if cmd_name in places else None

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            if default and args and args[0] not in (*places, "--help"):
                args = [default, *args]
            return super().parse_args(ctx, args)

        def shell_complete(self, ctx: Any, incomplete: str) -> Any:
            if default and incomplete.startswith("-"):
                return self.get_command(ctx, default).shell_complete(ctx, incomplete)
            return super().shell_complete(ctx, incomplete)

        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            if args[0] not in places:  # typer suggests a name from among the loaded commands
                self.commands = {name: self.get_command(ctx, name) for name in places}
            return super().resolve_command(ctx, args)

    return Group


def _load(name: str, panel: str, place: str) -> Any:
    found = resolve_name(f"factloom.cli.{place}")
    holder = typer.Typer(add_completion=False)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
        command: Any = get_command(holder).commands[name]  # type: ignore[attr-defined]
    else:
        holder.command(name, context_settings={"ignore_unknown_options": name in _DASHED_TEXT})(found)
        command = get_command(holder)
    command.rich_help_panel = panel
    return command
