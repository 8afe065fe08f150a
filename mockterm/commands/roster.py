"""`mockterm roster`: prints the people in a roster or gradebook."""

import sys
from typing import BinaryIO

import click

from courses.roster.person import Person
from courses.roster.reader import read_roster
from courses.sheets.sheet import MAX_BYTES, BadFile
from courses.sheets.writer import write_csv


@click.command()
@click.argument("file", type=click.File("rb"))
def roster(file: BinaryIO) -> None:
    """Print the people in FILE as CSV, just as an import would read them.

    FILE is a list, a CSV, xlsx or ods file, or a gradebook from Canvas, Moodle, Blackboard or Brightspace
    ("-" for standard input).
    """
    try:
        entries = read_roster(file.read(MAX_BYTES + 1))
    except BadFile as error:
        raise click.ClickException(str(error)) from None
    write_csv(sys.stdout.buffer, Person._fields, (entry.person for entry in entries), for_excel=False)
