from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

from courses.sheets.sheet import MAX_BYTES, MAX_ROWS, BadFile, Sheet
from courses.sheets.text import SEPARATORS, TextFile, TextSheet

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
T = TypeVar("T")


def possible_sheets(data: bytes) -> Sequence[Sheet]:
    """Each sheet of a workbook, or a text under each separator. A file's name tells nothing."""
    if len(data) > MAX_BYTES:
        raise BadFile(f"This file is larger than {MAX_BYTES // 10**6} MB, which is the limit.")
    if data.startswith(OLD_OFFICE):
        raise BadFile("This workbook is in Excel's old format, or has a password. Save it as xlsx or CSV.")
    if data.startswith(ZIP):
        from courses.sheets.workbook import worksheets  # openpyxl is slow to import

        return worksheets(data)
    file = TextFile(data)
    return [TextSheet(file, separator) for separator in SEPARATORS]


def within_limit(rows: Iterable[T]) -> list[T]:
    kept = list(islice(rows, MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise BadFile(f"This has more than {MAX_ROWS:,} rows, which is the limit. Split it in two.")
    return kept
