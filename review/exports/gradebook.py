"""Reads a learning system's gradebook: its people, and the columns that can take a score."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile

from courses.roster.columns import squeezed
from courses.roster.person import tidy
from courses.roster.table import find_table
from courses.sheets.reader import possible_sheets
from courses.sheets.sheet import BadFile

MAX_POINTS = 100_000

_CANVAS_TITLE = re.compile(r"\(\d+\)$")  # Quiz (4101)
_GRADE_TITLE = re.compile(
    r"""\(real\)$           # Moodle: Assignment: Quiz (Real)
      | \|\s*\d+$           # Blackboard: Quiz [Total Pts: 20 Score] |410123
      | points.?grade\b     # Brightspace: Quiz Points Grade <Numeric MaxPoints:20>
    """,
    re.VERBOSE,
)
_TAKES_NO_POINTS = re.compile(
    r"""\btotal\ \(real\)$ | \((percentage|letter|feedback)\)$ | ^last\ (downloaded|access)
      | pts:\ up\ to | \b(percentage|letter|text|incomplete)\] | ^availability$ | ^end-of-line
    """,
    re.VERBOSE,
)
_POINTS_IN_TITLE = re.compile(r"(?:max.?points:|\[[^\]:]*:)\s*(\d[\d.,]*)")
_NUMBER = re.compile(r"-?(?:\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]\d\d$))(?:([.,])(\d{1,2}|\d{4,}))?")


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    points: Decimal | None  # Moodle does not state them

    def __str__(self) -> str:
        title = re.sub(r"\s*(\[[^\]]*\]\s*\|\s*\d+|Points Grade\s*<.*>)$", "", self.title)
        return f"{title}, out of {self.points.normalize():f}" if self.points else title

    @property
    def is_dropped_by_canvas(self) -> bool:
        return bool(re.search(r"Final Score.*\(\d+\)$", self.title))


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
        self.columns = self._grade_columns()
        if not self.columns:
            raise BadFile("No column can take points. Add one in your learning system, and export again.")

    def filled(self, column: Column, numbers: Mapping[int, Decimal]) -> bytes:
        """The same file, with these numbers on these lines."""
        return self.table.sheet.filled(column.index, numbers, self._decimal_mark())

    def _grade_columns(self) -> list[Column]:
        titles = {
            index: unicodedata.normalize("NFKC", tidy(title))
            for index, title in enumerate(self.table.header.cells)
            if title.strip() and index not in self.table.columns.values()
        }
        above_people = takewhile(lambda row: row.line < self.people[0][0].line, self.table.rows)
        maxima = next((row for row in above_people if "pointspossible" in map(squeezed, row.cells)), None)
        pattern = _CANVAS_TITLE if maxima else _GRADE_TITLE
        known = [index for index, title in titles.items() if pattern.search(title.lower())]
        return [
            Column(index, titles[index], _points(titles[index], maxima.cell(index) if maxima else ""))
            for index in known or titles
            if not _TAKES_NO_POINTS.search(titles[index].lower())
        ]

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
