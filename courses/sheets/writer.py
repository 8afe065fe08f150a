"""Writes rows one at a time. Text stays text: a spreadsheet never runs it as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import IO, Any

CellValue = str | int | Decimal | datetime | None
Rows = Iterable[Sequence[CellValue]]

FORMULA_SIGNS = ("=", "+", "-", "@")
ROWS_IN_A_WORKSHEET = 2**20 - 1  # Excel's limit, less the titles


def write_csv(file: IO[bytes], titles: Sequence[str], rows: Rows, *, for_excel: bool = True) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    encoding, line_end = ("utf-8-sig", "\r\n") if for_excel else ("utf-8", "\n")
    writer = csv.writer(codecs.getwriter(encoding)(file), lineterminator=line_end)
    writer.writerow(titles)
    writer.writerows(map(_defused, row) for row in rows)


def csv_for_import(rows: Iterable[Sequence[str]]) -> bytes:
    """For a learning system to read, which needs a negative number, or a dash for no grade, as it is."""
    writer = csv.writer(text := io.StringIO())
    for row in rows:
        writer.writerow(cell if re.fullmatch(r"-[\d.,]*", cell) else _defused(cell) for cell in row)
    return text.getvalue().encode("utf-8-sig")


def _defused(value: CellValue) -> CellValue:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_SIGNS) else value


def write_xlsx(file: IO[bytes], titles: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.utils import get_column_letter

    def new_sheet() -> Any:
        sheet = book.create_sheet()
        sheet.freeze_panes = "B2"
        for column in range(1, len(titles) + 1):
            sheet.column_dimensions[get_column_letter(column)].width = 20
        sheet.append(titles)
        return sheet

    def cell(value: CellValue) -> Any:
        if not isinstance(value, str):
            return value
        text = ILLEGAL_CHARACTERS_RE.sub("", value).replace("\ufffe", "").replace("\uffff", "")
        if not text.startswith((*FORMULA_SIGNS, "#")):
            return text or None
        quoted = WriteOnlyCell(sheet, text)
        quoted.data_type, quoted.quotePrefix = "s", True  # the prefix keeps it text when it is edited
        return quoted

    book = Workbook(write_only=True)
    sheet = new_sheet()
    for count, row in enumerate(rows):
        if count and count % ROWS_IN_A_WORKSHEET == 0:
            sheet = new_sheet()
        sheet.append([cell(value) for value in row])
    book.save(file)
