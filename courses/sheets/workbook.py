"""Excel's xlsx files."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook

from courses.sheets.sheet import Row, check_extent, explaining_damage


class Worksheet:
    def __init__(self, data: bytes, sheet: Any) -> None:
        self.data, self.sheet, self.name = data, sheet, sheet.title
        sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off

    def rows(self) -> Iterator[Row]:
        with explaining_damage():
            for line, cells in enumerate(self.sheet.iter_rows(), start=1):
                check_extent(line, len(cells))
                texts = [_as_shown(cell) for cell in cells]
                if any(map(str.strip, texts)):
                    yield Row(line, texts)

    def filled(self, column: int, numbers: Mapping[int, Decimal], decimal_mark: str) -> bytes:
        with explaining_damage():
            book = load_workbook(io.BytesIO(self.data), rich_text=True)
            for line, number in numbers.items():
                book[self.name].cell(line, column + 1, number)
            book.save(file := io.BytesIO())
        return file.getvalue()


def worksheets(data: bytes) -> list[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [Worksheet(data, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _as_shown(cell: Any) -> str:
    """An ID is often a number whose format supplies the leading zeros."""
    value = cell.value
    if isinstance(value, int | float) and float(value).is_integer() and abs(value) < 1e15:
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
