"""A sheet with a header, and the people in it. Rosters and gradebooks are both read through this."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from courses.roster.columns import find_columns, squeezed
from courses.roster.person import IDENTIFIERS, Person, given_name_first, tidy
from courses.sheets.reader import within_limit
from courses.sheets.sheet import BadFile, Row, Sheet
from courses.sheets.text import TextSheet

HEADER_WITHIN = 30  # rows, for titles and export details may come first
SUMMARIES = {"pointspossible", "total", "totals", "grandtotal", "sum", "average", "mean", "median", "count"}
NOTHING = {"-", "--", "–", "—", "n/a", "null"}
_TEST_LOGIN = re.compile(r"[0-9a-f]{32,}|.*_previewuser")  # Canvas's and Blackboard's "view as student"
_STAFF_ROLE = re.compile(
    r"teach|instruct|lectur|profess|tutor|assist|grader|marker|manager|admin|design|builder|observer|staff"
    r"|faculty|\bg?ta(enrollment)?\b|trainer|dozent|lehr|enseignant|profesor|docent|leraar",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Row
    columns: dict[str, int]
    rows: list[Row]

    def people(self) -> list[tuple[Row, Person]]:
        """Raises `BadFile` for rows whose cells have slipped out of their columns."""
        width = len(self.header.cells)
        slipped = [row for row in self.rows if not self.sheet.name and any(map(str.strip, row.cells[width:]))]
        if slipped:
            advice = "it has more cells than the header. Put quotation marks around a name with a comma."
            raise BadFile(*(f"Line {row.line}: {advice}" for row in slipped))
        found: list[tuple[Row, Person]] = []
        for row in self.rows:
            person = self._person_in(row)
            is_subheading = not found and not person.label
            if not (is_subheading or _is_nobody(row, person) or row.cells == self.header.cells):
                found.append((row, person))
        return found

    def is_staff(self, row: Row) -> bool:
        """Whether the file gives roles, and each of this person's is one of the staff's."""
        if "role" not in self.columns:
            return False
        roles = re.split("[,;]", row.cell(self.columns["role"]))
        return all(_STAFF_ROLE.search(role) for role in roles)

    def _person_in(self, row: Row) -> Person:
        def cell(field: str) -> str:
            text = tidy(row.cell(self.columns[field])) if field in self.columns else ""
            return "" if text.lower() in NOTHING else text

        def identifier(field: str) -> str:
            return cell(field) if cell(field) == "#N/A" else cell(field).removeprefix("#")  # Brightspace's

        return Person(
            name=_full_name(cell("first_name"), cell("name"), cell("last_name")),
            email=cell("email").lower().removesuffix(">").rpartition("<")[2].removeprefix("mailto:"),
            login=identifier("login"),
            student_id=identifier("student_id"),
            section=cell("section"),
        )


def find_table(sheets: Sequence[Sheet]) -> Table | None:
    """The table whose header has the most titles that we know. For a CSV, that also settles the separator."""
    headers = []
    for sheet in sheets:
        for row in _top(sheet):
            columns = find_columns(row.cells)
            if len(columns) >= _fewest_titles(sheet):
                headers.append((sheet, row, columns))
    if not headers:
        return None
    names = dict.fromkeys(sheet.name for sheet, _, _ in headers)
    if len(names) > 1:
        raise BadFile(f"Several sheets list people: {', '.join(names)}. Save each as a file of its own.")
    sheet, header, columns = max(headers, key=lambda found: len(found[2]))
    return Table(sheet, header, columns, within_limit(row for row in sheet.rows() if row.line > header.line))


def _fewest_titles(sheet: Sheet) -> int:
    """A line such as "Student: Ana" is no header."""
    return 2 if isinstance(sheet, TextSheet) and sheet.separator == ":" else 1


def _top(sheet: Sheet) -> list[Row]:
    rows: list[Row] = []
    with suppress(BadFile):  # as happens under the wrong separator
        for row in islice(sheet.rows(), HEADER_WITHIN):
            rows.append(row)
    return rows


def _full_name(first: str, name: str, last: str) -> str:
    """Beside "Surname" alone, "Name" is the given name; beside "Vorname" alone, the surname."""
    if first and last:
        return f"{first} {last}"
    if set(f"{first} {last}".split()) < set(name.replace(",", " ").split()):
        return given_name_first(name)
    return f"{first} {name} {last}".strip()


def _is_nobody(row: Row, person: Person) -> bool:
    if row.cells[0].startswith("```") or "Student, Test" in row.cells:  # a chat's code fence; Canvas
        return True
    if _TEST_LOGIN.fullmatch(person.login) and (not person.student_id or "_" in person.login):
        return True
    details = [value for field in ("name", *IDENTIFIERS) if (value := getattr(person, field))]
    first_cell = next(cell for cell in row.cells if cell.strip())
    return len(details) <= 1 and squeezed(details[0] if details else first_cell) in SUMMARIES
