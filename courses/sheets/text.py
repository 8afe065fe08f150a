"""CSV and its relatives. Filling one changes no byte outside the cells that are filled."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from courses.encodings import text_and_encoding
from courses.sheets.sheet import BadFile, Row, check_extent

# Tabs first, so that a single column of "Surname, Name" stays whole.
SEPARATORS = {"\t": "tab", ",": "comma", ";": "semicolon", "|": "bar", ":": "colon"}


class TextFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.text, self.encoding = text_and_encoding(data)
        start = self.text[:2000]
        if start.startswith("%PDF") or len(re.findall(r"[\x00-\x08\x0e-\x1a]", start)) > 1 + len(start) / 20:
            raise BadFile("This is neither text nor a workbook. Save it as “CSV UTF-8” or as xlsx.")
        check_extent(max(map(self.text.count, "\r\n")), width=0)

    def lines(self) -> Iterator[str]:
        return io.StringIO(self.text, newline="")

    def encoded_alike(self, text: str) -> bytes:
        body = self.text.encode(self.encoding, "replace")
        if not self.data.endswith(body):
            raise BadFile("This file's encoding cannot be written back. Save it as “CSV UTF-8”.")
        byte_order_mark = self.data.removesuffix(body)
        return byte_order_mark + text.encode(self.encoding)


class TextSheet:
    name = ""

    def __init__(self, file: TextFile, separator: str) -> None:
        self.file, self.separator = file, separator

    def rows(self) -> Iterator[Row]:
        reader = csv.reader(self.file.lines(), delimiter=self.separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                check_extent(line, len(cells))
                if any(map(str.strip, cells)):
                    yield Row(line, cells)
                line = reader.line_num + 1
        except csv.Error:
            raise BadFile(
                f"Line {line}: a quotation mark is not closed where its cell ends, or a cell is too long."
            ) from None

    def filled(self, column: int, numbers: Mapping[int, Decimal], decimal_mark: str) -> bytes:
        text, pieces = self.file.text, []
        line_start = copied = 0
        for line, content in enumerate(self.file.lines(), start=1):
            if line in numbers:
                start, end, lacking = self._find_cell(line_start, column)
                number = f"{numbers[line]:f}".replace(".", decimal_mark)
                old = text[start:end]
                quoted = old.startswith('"') or self.separator in number
                pieces += [text[copied:start], self.separator * lacking, f'"{number}"' if quoted else number]
                copied = end
            line_start += len(content)
        return self.file.encoded_alike("".join([*pieces, text[copied:]]))

    def _find_cell(self, position: int, column: int) -> tuple[int, int, int]:
        """Its start and end, which `csv` does not tell, and how many cells the row is short of it."""
        separator = re.escape(self.separator)
        cells = re.compile(rf' *("(?:[^"]|"")*+"|[^{separator}\r\n]*)({separator})?')
        for index, cell in enumerate(cells.finditer(self.file.text, position)):
            if index == column:
                return *cell.span(1), 0
            if not cell[2]:
                break
        return cell.end(), cell.end(), column - index
