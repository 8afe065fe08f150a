import os
import sys
import tempfile
from pathlib import Path

import click

from mockterm.startup import explaining_database_errors, load_django, require_site


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole site to a new FILE, or with - to standard output. The site may keep running."""
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
    load_django()
    require_site()
    from mockterm.backups import write_backup

    try:
        with explaining_database_errors():
            rows = write_backup(sys.stdout.buffer) if file == Path("-") else _write_whole(file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Backed up {rows:,} rows.", err=True)


def _write_whole(file: Path) -> int:
    """The file appears only once it is complete, and only its owner can read it."""
    from mockterm.backups import write_backup

    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            rows = write_backup(output)
            output.flush()
            os.fsync(output.fileno())
        draft.rename(file)
    return rows
