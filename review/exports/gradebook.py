"""Reads a learning system's gradebook: its people, and the columns that can take a score."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from pathlib import PurePath

from courses.roster.columns import squeezed
from courses.roster.person import tidy
from courses.roster.table import find_table
from courses.sheets.reader import possible_sheets
from courses.sheets.sheet import BadFile, Fillable, Row
from courses.sheets.text import SEPARATORS, TextSheet
from courses.sheets.writer import csv_for_import
from review.exports.systems import ITEM_TITLES, System, system_of, takes_points, words_ignored_by_canvas

MAX_POINTS = 100_000

_POINTS_IN_TITLE = re.compile(r"(?:max.?points:|\[[^\]:]*:)\s*(\d[\d.,]*)")
_NUMBER = re.compile(r"-?(?:\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]\d\d$))(?:([.,])(\d{1,2}|\d{4,}))?")


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    points: Decimal | None  # Moodle does not state them
    ignored_for: str = ""  # the words of its title for which the system would not import it

    def __str__(self) -> str:
        title = re.sub(r"\s*(\[[^\]]*\]\s*\|\s*\d+|Points Grade\s*<.*>)$", "", self.title)
        return f"{title}, out of {self.points.normalize():f}" if self.points else title


class Gradebook:
    """Raises `BadFile`."""

    def __init__(self, data: bytes) -> None:
        table = find_table(possible_sheets(data))
        if table is None:
            raise BadFile(
                "No row has titles such as Student, Email or ID. Send the gradebook as it was exported."
            )
        self.table, self.people = table, table.people()
        if not self.people:
            raise BadFile("There is nobody in this gradebook.")
        self.titles = [unicodedata.normalize("NFKC", tidy(title)) for title in table.header.cells]
        self.maxima = self._points_row()
        last_cell = self.people[0][0].cell(len(self.titles) - 1).strip()
        lowered = [title.lower() for title in self.titles]
        self.system = system_of(lowered, last_cell, has_points_row=self.maxima is not None)
        self.columns = self._grade_columns()
        if not self.columns:
            raise BadFile("No column can take points. Add one in your learning system, and export again.")

    @property
    def becomes_csv(self) -> bool:
        """The learning systems export workbooks, but import text."""
        sheet = self.table.sheet
        if isinstance(sheet, TextSheet):
            return False
        return self.system is not None or not isinstance(sheet, Fillable)

    @property
    def separator_name(self) -> str:
        """Of the filled file, as is `encoding`."""
        sheet = self.table.sheet
        return SEPARATORS[sheet.separator if isinstance(sheet, TextSheet) else ","]

    @property
    def encoding(self) -> str:
        sheet = self.table.sheet
        return sheet.file.encoding if isinstance(sheet, TextSheet) else "utf-8"

    def filled_name(self, name: str) -> str:
        return f"{PurePath(name).stem}.csv" if self.becomes_csv else name

    def filled(self, column: Column, numbers: Mapping[int, Decimal]) -> bytes:
        """The same file, or its sheet as CSV, with these numbers on these lines."""
        sheet = self.table.sheet
        if isinstance(sheet, Fillable) and not self.becomes_csv:
            return sheet.filled(column.index, numbers, self._decimal_mark)
        width = max(index for index, title in enumerate(self.titles) if title) + 1
        rows = []
        for row in [self.table.header, *self.table.rows]:
            cells = [row.cell(index) for index in range(width)]
            if row.line in numbers:
                cells[column.index] = f"{numbers[row.line]:f}".replace(".", self._decimal_mark)
            rows.append(cells)
        return csv_for_import(rows)

    def _points_row(self) -> Row | None:
        """Canvas states what each column is out of in a row above the people."""
        above_people = takewhile(lambda row: row.line < self.people[0][0].line, self.table.rows)
        return next((row for row in above_people if "pointspossible" in map(squeezed, row.cells)), None)

    def _grade_columns(self) -> list[Column]:
        """Those of the system's own items, or else any that do not describe a person."""
        about_people = self.table.columns.values()
        indexes = [index for index, title in enumerate(self.titles) if title and index not in about_people]
        if self.system:
            item_title = ITEM_TITLES[self.system]
            indexes = [index for index in indexes if item_title.search(self.titles[index].lower())] or indexes
        return [self._column(index) for index in indexes if self._takes_points(index)]

    def _takes_points(self, index: int) -> bool:
        if self.maxima and "(" in self.maxima.cell(index):  # "(read only)", in any language
            return False
        if self.system == System.MOODLE and any("%" in row.cell(index) for row, _ in self.people[:200]):
            return False
        is_translated = {"firstname", "emailaddress"}.isdisjoint(map(squeezed, self.titles[:20]))
        return takes_points(self.titles[index].lower(), self.system, is_translated=is_translated)

    def _column(self, index: int) -> Column:
        title = self.titles[index]
        if self.maxima:
            return Column(
                index, title, _points(title, self.maxima.cell(index)), words_ignored_by_canvas(title)
            )
        return Column(index, title, _points(title, ""))

    @cached_property
    def _decimal_mark(self) -> str:
        """A comma or a point, whichever the file's own numbers use more."""
        cells = (cell for row in self.table.rows[:200] for cell in row.cells)
        marks = [number[1] for cell in cells if (number := _NUMBER.fullmatch(cell.strip()))]
        return "," if marks.count(",") > marks.count(".") else "."


def _points(title: str, points_possible: str) -> Decimal | None:
    """What a column is out of. Canvas states it in a row, and the others in the title."""
    in_title = _POINTS_IN_TITLE.findall(title.lower())
    if in_title and not points_possible:
        points_possible = in_title[-1]
    points = number_in(points_possible)
    return points if points and 0 < points <= MAX_POINTS else None


def number_in(cell: str) -> Decimal | None:
    """The cell's number. 1,000 gives None: it is a thousand in some countries, and one in others."""
    number = _NUMBER.fullmatch(tidy(cell))
    if number is None:
        return None
    whole = number[0][: number.start(1)] if number[1] else number[0]
    return Decimal(f"{re.sub('[., ]', '', whole)}.{number[2] or 0}")
