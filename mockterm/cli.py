"""The `mockterm` command."""

from importlib import import_module
from pkgutil import iter_modules

import click

from mockterm import commands

COMMANDS = [module.name.replace("_", "-") for module in iter_modules(commands.__path__)]


class LazyGroup(click.Group):
    """Imports only the command that was asked for, so that `grade` does not wait for Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"mockterm.commands.{name}"), name)
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="mockterm")
def main() -> None:
    """Auto-graded practice exams in the mathematics of machine learning."""
