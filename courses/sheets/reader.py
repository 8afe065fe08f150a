from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import islice
from typing import TypeVar
from zipfile import ZipFile

from courses.sheets.opendocument import open_sheets
from courses.sheets.sheet import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, BadFile, Sheet, explaining_damage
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
        return _sheets_of_workbook(data)
    file = TextFile(data)
    return [TextSheet(file, separator) for separator in SEPARATORS]


def _sheets_of_workbook(data: bytes) -> Sequence[Sheet]:
    from courses.sheets.workbook import worksheets  # openpyxl is slow to import

    with explaining_damage(), ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadFile(f"This workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Save it as CSV.")
        if "content.xml" in archive.namelist():
            return open_sheets(archive.read("content.xml"))
        return worksheets(data)


def within_limit(rows: Iterable[T]) -> list[T]:
    kept = list(islice(rows, MAX_ROWS + 1))
    if len(kept) > MAX_ROWS:
        raise BadFile(f"This has more than {MAX_ROWS:,} rows, which is the limit. Split it in two.")
    return kept
