"""What a CSV file and a worksheet have in common, and the limits on both."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple, Protocol, runtime_checkable

MAX_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 30_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_LINES = 2**20  # empty ones too, which Excel can leave by the thousand
MAX_PROBLEMS = 20  # as many as anyone mends in one go


class BadFile(Exception):
    """Each problem is a message for the person who sent the file."""

    def __init__(self, *problems: str) -> None:
        more = len(problems) - MAX_PROBLEMS
        self.problems = [*problems[:MAX_PROBLEMS], *([f"And {more:,} more."] if more > 0 else [])]
        super().__init__("\n".join(self.problems))


class Row(NamedTuple):
    line: int  # as an editor numbers it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def check_extent(line: int, width: int) -> None:
    if line > MAX_LINES or width > MAX_COLUMNS:
        raise BadFile(f"Line {line}: a sheet may have {MAX_COLUMNS:,} columns and {MAX_LINES:,} lines.")


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # the readers of zip and XML raise errors of many kinds
        raise BadFile("This is not an xlsx or ods workbook, or it is damaged. Save it as CSV.") from error


class Sheet(Protocol):
    name: str  # of a worksheet

    def rows(self) -> Iterator[Row]:
        """Those that are not empty. Raises `BadFile`."""


@runtime_checkable
class Fillable(Protocol):
    def filled(self, column: int, numbers: Mapping[int, Decimal], decimal_mark: str) -> bytes:
        """The whole file again, with these numbers in one column, by line."""
