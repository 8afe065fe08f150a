"""Gradebooks in the layouts of four learning systems, each with the same three students."""

from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from courses.roster.plan import import_roster
from courses.roster.reader import read_roster

GRADEBOOKS = {path.stem: path.read_bytes() for path in (Path(__file__).parent / "gradebooks").glob("[!.]*")}


def load(course, roster, **options):
    return import_roster(
        course, read_roster(roster if isinstance(roster, bytes) else roster.encode()), **options
    )


def workbook(*sheets, change=lambda book: None):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := BytesIO())
    return file.getvalue()
