"""OpenDocument spreadsheets (ods), as Moodle and LibreOffice write them. They are read, and never written."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from courses.sheets.sheet import BadFile, Row, check_extent, explaining_damage

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
SPACES = {f"{TEXT}s", f"{TEXT}tab", f"{TEXT}line-break"}
MAX_CHARACTERS = 30_000_000  # a few bytes can repeat a cell a billion times


class OpenSheet:
    def __init__(self, table: Element) -> None:
        self.table, self.name = table, table.get(f"{TABLE}name") or "Sheet"

    def rows(self) -> Iterator[Row]:
        line, characters = 1, 0
        with explaining_damage():
            for row in self.table.iter(f"{TABLE}table-row"):
                cells, repeats = _cells(row), _repeats(row, "rows")
                if cells:
                    check_extent(line + repeats - 1, len(cells))
                    characters += repeats * (len(cells) + sum(map(len, cells)))
                    if characters > MAX_CHARACTERS:
                        raise BadFile(f"Line {line}: this sheet repeats too many cells. Save it as CSV.")
                    yield from (Row(line + copy, cells) for copy in range(repeats))
                line += repeats


def open_sheets(content: bytes) -> list[OpenSheet]:
    """The sheets in a file's content.xml."""
    root = fromstring(content)
    tables = root.findall(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
    if not tables:
        raise BadFile("This OpenDocument file is not a spreadsheet.")
    for element in root.iter():
        if element.tag in SPACES:
            element.text = " "
    return [OpenSheet(table) for table in tables]


def _cells(row: Element) -> list[str]:
    """Up to the last that has text, since a row ends in thousands of empty ones."""
    cells: list[str] = []
    column = 0
    for cell in row:
        text, repeats = _text(cell), _repeats(cell, "columns")
        if text.strip():
            check_extent(1, column + repeats)
            cells += [""] * (column - len(cells)) + [text] * repeats
        column += repeats
    return cells


def _text(cell: Element) -> str:
    """A number is given in full, unless its format supplies the leading zeros of an ID."""
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.findall(f"{TEXT}p"))
    if cell.get(f"{OFFICE}value-type") == "float" and not re.fullmatch(r"0\d+", shown):
        return cell.get(f"{OFFICE}value", shown)
    return shown


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}-repeated", 1)))
