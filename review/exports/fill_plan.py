"""Decides what goes into each cell of a gradebook's column, and accounts for everyone who gets nothing."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from courses.models import Enrolment
from courses.roster.person import Person, tidy
from exams.definition.spec import ScoreRule
from exams.grades.scores import Score, Scores
from exams.models import Exam
from review.exports.gradebook import Column, Gradebook, number_in
from review.exports.matches import match_people
from review.results.students import students_of

_WORD = re.compile(r"(?<!\d)[^\W\d]")  # which the E of 1.25E+01 is not


@dataclass(frozen=True)
class Cell:
    line: int
    person: Person
    student: Enrolment
    score: Score
    old: str
    new: Decimal | None
    doubt: str

    @property
    def key(self) -> str:
        return f"{self.line}-{self.student.pk}"

    @property
    def replaces(self) -> bool:
        return bool(self.old) and number_in(self.old) != self.new


@dataclass
class FillPlan:
    book: Gradebook
    column: Column
    certain: list[Cell] = field(default_factory=list)
    doubtful: list[Cell] = field(default_factory=list)
    unfinished: list[Cell] = field(default_factory=list)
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

    def add(self, cell: Cell, *, provisional: bool) -> None:
        if _WORD.search(cell.old):
            self.kept.append(cell)
        elif cell.new is None or not (cell.score.is_finished or provisional):
            self.unfinished.append(cell)
        elif cell.doubt:
            self.doubtful.append(cell)
        else:
            self.certain.append(cell)

    def file(self, confirmed: Collection[str] = ()) -> bytes:
        """A doubtful cell is filled only if its key is among the `confirmed`."""
        cells = [*self.certain, *(cell for cell in self.doubtful if cell.key in confirmed)]
        return self.book.filled(self.column, {cell.line: cell.new for cell in cells if cell.new is not None})


def plan_fill(
    exam: Exam, book: Gradebook, column: Column, rule: ScoreRule | None = None, *, provisional: bool = False
) -> FillPlan:
    """By the exam's rule unless one is given. With `provisional`, unfinished scores are filled too."""
    if column.points is None:
        raise ValueError(f"Nothing says what {column} is out of.")
    students, scores = students_of(exam.course), Scores([exam])
    score_of = {each: scores.of(each, exam).by(rule or exam.spec.counted_attempt) for each in students}
    who_sat = {student: score.counted for student, score in score_of.items() if score.counted}
    # Someone in two sections has two rows, which are one person.
    matches = match_people({person._replace(section="") for _, person in book.people}, students, who_sat)

    plan = FillPlan(book, column)
    for row, person in book.people:
        match = matches.get(person._replace(section=""))
        if match is None:
            plan.unmatched_rows.append(person)
        elif match.student not in who_sat:
            plan.did_not_sit.append(person)
        else:
            old = tidy(row.cell(column.index)).removesuffix("-")
            new = who_sat[match.student].out_of(column.points)
            cell = Cell(row.line, person, match.student, score_of[match.student], old, new, match.doubt)
            plan.add(cell, provisional=provisional)
    matched = {match.student for match in matches.values()}
    plan.unmatched_students = [student for student in who_sat if student not in matched]
    return plan
