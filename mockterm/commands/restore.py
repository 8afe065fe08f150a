from typing import IO

import click

from mockterm.startup import load_django, migrate


@click.command()
@click.argument("file", type=click.File("rb"))
def restore(file: IO[bytes]) -> None:
    """Load a backup of this or any earlier release, or with - standard input, into an unused site."""
    load_django()
    migrate()
    from campus.models import Platform
    from mockterm.backups import CannotRestore, restore_backup

    try:
        click.echo(f"Restored {restore_backup(file):,} rows.")
    except CannotRestore as reason:
        raise click.ClickException(f"{reason} Nothing was restored.") from None
    for platform in Platform.objects.order_by("pk"):
        click.echo(
            platform.move_advice or f"{platform} is still connected, and will fetch this site’s new key."
        )
