"""The `mockterm` command."""

import errno
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from mockterm import commands
from mockterm.process_names import hide_setproctitle_if_unsafe

COMMANDS = [module.name.replace("_", "-") for module in iter_modules(commands.__path__)]
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class LazyGroup(click.Group):
    """Imports only the command that was asked for, so that `grade` does not wait for Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        hide_setproctitle_if_unsafe()
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"mockterm.commands.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Any command may meet a full disk, at any step."""
        try:
            return super().invoke(ctx)
        except OSError as error:
            if error.errno not in NO_ROOM:
                raise
            what = error.filename2 or error.filename or "a file"
            raise click.ClickException(f"Cannot write {what}: {error.strerror}. Free some space.") from error


@click.group(cls=LazyGroup)
@click.version_option(package_name="mockterm")
def main() -> None:
    """Auto-graded practice exams in the mathematics of machine learning."""
