"""Gradebooks in the layouts of four learning systems, each with the same three students."""

from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZipFile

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


def ods(rows):
    """A row is a list of texts, or else XML."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'

    def as_xml(row):
        if isinstance(row, str):
            return row
        return f"<table:table-row>{''.join(cell.format(escape(text)) for text in row)}</table:table-row>"

    names = ("office", "table", "text")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    table = f'<table:table table:name="Grades">{"".join(map(as_xml, rows))}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return file.getvalue()
