"""Our own export: a row for each student, or for each part that each student was asked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import IO
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, TextChoices

from courses.models import Enrolment
from courses.sheets.writer import CellValue, write_csv, write_xlsx
from exams.definition.spec import ScoreRule
from exams.grades.scores import Scores
from exams.models import Exam, Grade, Item, with_variants
from exams.sitting.answers import latest_answers
from questions.models import Variant
from review.results.students import StudentScore, students_of

STUDENTS_AT_A_TIME = 100
DETAILS = ["Name", "Email", "Login", "Student ID", "Section", "Details from"]
WHO = [*DETAILS, "Status", "Attempt"]
BY_STUDENT = ["Score", "Out of", "Percent", "Confirmed", "Unmarked", "Attempts", "Started", "Submitted"]
BY_PART = ["Position", "Question", "Part", "Answer", "Verdict", "Score", "Out of", "Marked by", "Mistake"]


class Layout(TextChoices):
    STUDENTS = "students", "Each student"
    PARTS = "parts", "Each part of each student's paper, with the answer"


class Format(TextChoices):
    XLSX = "xlsx", "Excel (xlsx)"
    CSV = "csv", "CSV"


def write_export(
    file: IO[bytes],
    exam: Exam,
    layout: Layout = Layout.STUDENTS,
    format: Format = Format.CSV,
    rule: ScoreRule | None = None,
) -> None:
    """By the exam's rule unless one is given. It writes as it reads, so memory hardly grows with a class."""
    write = write_xlsx if format == Format.XLSX else write_csv
    batches = _scores_in_batches(exam, rule or exam.spec.counted_attempt)
    if layout == Layout.STUDENTS:
        zone = exam.course.zone
        write(file, WHO + BY_STUDENT, (_student_row(each, zone) for batch in batches for each in batch))
    elif exam.spec.is_assignment:
        write(file, WHO + BY_PART, (row for batch in batches for row in _rows_of_tries(batch)))
    else:
        write(file, WHO + BY_PART, (row for batch in batches for row in _part_rows(batch)))


def _scores_in_batches(exam: Exam, rule: ScoreRule) -> Iterator[list[StudentScore]]:
    students = sorted(students_of(exam.course), key=lambda student: student.name.casefold())
    for start in range(0, len(students), STUDENTS_AT_A_TIME):
        batch = students[start : start + STUDENTS_AT_A_TIME]
        scores = Scores([exam], batch)
        yield [StudentScore(student, scores.of(student, exam).by(rule)) for student in batch]


def _who(row: StudentScore) -> list[CellValue]:
    score = row.score
    number = score.results.index(score.counted) + 1 if score.counted else None
    return [*details_of(row.student), score.status.label, number]


def details_of(student: Enrolment) -> list[CellValue]:
    details = [student.name, student.email, student.login, student.student_id, student.section]
    return [*details, _source_of_details(student)]


def _source_of_details(student: Enrolment) -> str:
    if student.is_simulated:
        return "Simulation"
    return "The student" if student.is_self_declared else "Roster"


def _student_row(row: StudentScore, zone: ZoneInfo) -> list[CellValue]:
    def local(moment: datetime | None) -> datetime | None:
        return moment.astimezone(zone).replace(tzinfo=None, microsecond=0) if moment else None

    score, result = row.score, row.score.counted
    if result is None:
        return [*_who(row), None, None, None, None, None, 0, None, None]
    return [
        *_who(row),
        result.earned if score.is_finished else None,
        result.points,
        result.out_of(Decimal(100)) if score.is_finished else None,
        result.earned if result.is_graded else None,
        result.unconfirmed if result.is_graded else None,
        len(score.results),
        local(result.started_at),
        local(result.closed_at),
    ]


def _part_rows(batch: Sequence[StudentScore]) -> Iterator[list[CellValue]]:
    asked = Item.objects.filter(attempt__in=[row.score.counted.attempt for row in batch if row.score.counted])
    current = Grade.objects.filter(item__in=asked, is_current=True).select_related("adjustment")
    grades = {(grade.item_id, grade.part): grade for grade in current}
    answers, items = latest_answers(asked), defaultdict(list)
    for item in with_variants(asked, _variants()):
        items[item.attempt_id].append(item)
    for row in batch:
        who, result = _who(row), row.score.counted
        if result is None:
            yield [*who, *(None for _ in BY_PART)]
            continue
        for item in items[result.attempt]:
            for part in item.variant.content.parts:
                key = item.pk, part.name
                where: list[CellValue] = [item.position, item.variant.version.question.slug, part.name]
                grade = grades.get(key) if result.is_graded else None
                text = part.as_exported(answers[key].text) if key in answers else ""
                yield [*who, *where, text, *_mark(grade, item.points_for(part))]


def _rows_of_tries(batch: Sequence[StudentScore]) -> Iterator[list[CellValue]]:
    """Each first check at an assignment, before any reduction for lateness. "Attempt" numbers the try."""
    worksheets = [row.score.counted.attempt for row in batch if row.score.counted]
    grades = Grade.objects.filter(item__attempt__assigned__worksheet__in=worksheets, is_current=True)
    grades = grades.select_related("adjustment", "answer", "item__attempt__assigned")
    grades = grades.order_by("item__attempt__assigned__position", "item", "pk")
    with_variants([grade.item for grade in grades], _variants())
    by_student = defaultdict(list)
    for grade in grades:
        by_student[grade.item.attempt.enrolment_id].append(grade)
    for row in batch:
        who = _who(row)
        if row.student.pk not in by_student:
            yield [*who, *(None for _ in BY_PART)]
        tries: dict[int, set[int]] = defaultdict(set)
        for grade in by_student[row.student.pk]:
            item, assigned = grade.item, grade.item.attempt.assigned
            assert assigned is not None
            tries[assigned.pk].add(item.pk)
            part = item.variant.content.part(grade.part)
            where: list[CellValue] = [assigned.position, item.variant.version.question.slug, part.name]
            text = part.as_exported(grade.answer.text) if grade.answer else ""
            yield [*who[:-1], len(tries[assigned.pk]), *where, text, *_mark(grade, item.points_for(part))]


def _variants() -> QuerySet[Variant]:
    return Variant.objects.select_related("version__question").only("data", "version__question__slug")


def _mark(grade: Grade | None, points: Fraction) -> list[CellValue]:
    if grade is None or grade.awaits_staff:
        return [Grade.Verdict.UNMARKED.label, None, _rounded(points), None, None]
    verdict = grade.final_verdict.label
    source = Grade.Source.STAFF.label if grade.is_by_staff else Grade.Source(grade.source).label
    return [verdict, _rounded(points * grade.share), _rounded(points), source, grade.mistake or grade.slip]


def _rounded(points: Fraction) -> Decimal:
    """To four places, so that the parts add up to the attempt's score at two."""
    return Decimal(round(points * 10_000)) / 10_000
