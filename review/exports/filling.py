"""Decides what goes into each cell of a gradebook's column, and accounts for everyone who gets nothing."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from courses.models import Enrolment
from courses.roster.person import Person, tidy
from exams.models import Exam
from review.exports.gradebook import Column, Gradebook, number_in
from review.exports.pairing import pair_up
from review.exports.scores import Policy, Score, scores

_WORD = re.compile(r"(?<!\d)[^\W\d]")  # which the E of 1.25E+01 is not


@dataclass(frozen=True)
class Cell:
    line: int
    person: Person
    score: Score
    old: str
    new: Decimal | None
    doubt: str

    @property
    def key(self) -> str:
        return f"{self.line}-{self.score.student.pk}"

    @property
    def replaces(self) -> bool:
        return bool(self.old) and number_in(self.old) != self.new


@dataclass
class Filling:
    book: Gradebook
    column: Column
    certain: list[Cell] = field(default_factory=list)
    doubtful: list[Cell] = field(default_factory=list)
    not_final: list[Cell] = field(default_factory=list)
    kept: list[Cell] = field(default_factory=list)  # such as EX, for excused
    did_not_sit: list[Person] = field(default_factory=list)
    unmatched_rows: list[Person] = field(default_factory=list)
    unmatched_students: list[Enrolment] = field(default_factory=list)

    @property
    def replacing(self) -> list[Cell]:
        return [cell for cell in self.certain if cell.replaces]

    @property
    def provisional(self) -> list[Cell]:
        return [cell for cell in self.certain if not cell.score.is_final]

    def file(self, confirmed: Collection[str] = ()) -> bytes:
        """A doubtful cell is filled only if its key is among the `confirmed`."""
        cells = [*self.certain, *(cell for cell in self.doubtful if cell.key in confirmed)]
        return self.book.filled(self.column, {cell.line: cell.new for cell in cells if cell.new is not None})


def plan_filling(
    exam: Exam, book: Gradebook, column: Column, policy: Policy = Policy.BEST, *, provisional: bool = False
) -> Filling:
    """With `provisional`, a score that is not final is filled with what is confirmed so far."""
    if column.points is None:
        raise ValueError(f"Nothing says what {column} is out of.")
    score_of = {score.student: score for score in scores(exam, policy)}
    who_sat = {student: score for student, score in score_of.items() if score.counted}
    matches = pair_up({person._replace(section="") for _, person in book.people}, score_of, who_sat)
    filling = Filling(book, column)
    for row, person in book.people:
        match = matches.get(person._replace(section=""))
        if match is None or match.student not in who_sat:
            (filling.did_not_sit if match else filling.unmatched_rows).append(person)
            continue
        score, old = score_of[match.student], tidy(row.cell(column.index)).removesuffix("-")
        cell = Cell(row.line, person, score, old, score.out_of(column.points), match.doubt)
        if _WORD.search(old):
            filling.kept.append(cell)
        elif cell.new is None or not (score.is_final or provisional):
            filling.not_final.append(cell)
        else:
            (filling.doubtful if cell.doubt else filling.certain).append(cell)
    matched = {match.student for match in matches.values()}
    filling.unmatched_students = [student for student in who_sat if student not in matched]
    return filling
