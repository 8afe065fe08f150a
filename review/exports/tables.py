"""Our own export: a row for each student, or for each part that each student was asked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import IO
from zoneinfo import ZoneInfo

from django.db.models import Prefetch, TextChoices

from courses.models import Enrolment
from courses.sheets.writing import Value, write_csv, write_xlsx
from exams.answers import latest_answers
from exams.models import Answer, Exam, Grade, Item
from questions.content import Part
from questions.models import Variant
from review.exports.scores import Policy, Score, scores, scores_in_batches

WHO = ["Name", "Email", "Login", "Student ID", "Section", "Details from", "Status", "Attempt"]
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
    policy: Policy = Policy.BEST,
) -> None:
    """Writes as it reads, so memory hardly grows with the class."""
    write = write_xlsx if format == Format.XLSX else write_csv
    if layout == Layout.STUDENTS:
        zone = exam.course.zone
        write(file, WHO + BY_STUDENT, (_student_row(score, zone) for score in scores(exam, policy)))
    else:
        batches = scores_in_batches(exam, policy)
        write(file, WHO + BY_PART, (row for batch in batches for row in _part_rows(batch)))


def _who(score: Score) -> list[Value]:
    student = score.student
    details = [student.name, student.email, student.login, student.student_id, student.section]
    number = score.attempts.index(score.counted) + 1 if score.counted else None
    return [*details, _source_of_details(student), score.status, number]


def _source_of_details(student: Enrolment) -> str:
    if student.is_simulated:
        return "Simulation"
    return "The student" if student.is_self_declared else "Roster"


def _student_row(score: Score, zone: ZoneInfo) -> list[Value]:
    def local(moment: datetime | None) -> datetime | None:
        return moment.astimezone(zone).replace(tzinfo=None, microsecond=0) if moment else None

    if (attempt := score.counted) is None:
        return [*_who(score), None, None, None, None, None, 0, None, None]
    return [
        *_who(score),
        attempt.earned if score.is_final else None,
        attempt.points,
        score.out_of(Decimal(100)) if score.is_final else None,
        attempt.earned if attempt.is_graded else None,
        attempt.unconfirmed if attempt.is_graded else None,
        len(score.attempts),
        local(attempt.started_at),
        local(attempt.closed_at),
    ]


def _part_rows(batch: Sequence[Score]) -> Iterator[list[Value]]:
    asked = Item.objects.filter(attempt__in=[score.counted for score in batch if score.counted])
    variants = Variant.objects.select_related("version__question").only("data", "version__question__slug")
    current = Grade.objects.filter(item__in=asked, is_current=True)
    grades = {(grade.item_id, grade.part): grade for grade in current}
    answers, items = latest_answers(asked), defaultdict(list)
    for item in asked.prefetch_related(Prefetch("variant", variants)):
        items[item.attempt_id].append(item)
    for score in batch:
        who = _who(score)
        if score.counted is None:
            yield [*who, *(None for _ in BY_PART)]
            continue
        for item in items[score.counted.pk]:
            for part in item.variant.content.parts:
                key = item.pk, part.name
                where: list[Value] = [item.position, item.variant.version.question.slug, part.name]
                grade = grades.get(key) if score.counted.is_graded else None
                yield [*who, *where, _as_text(answers.get(key), part), *_mark(grade, item.points_for(part))]


def _as_text(answer: Answer | None, part: Part) -> str:
    """Choices are shuffled for each student, so they are numbered as in the question's file."""
    text = answer.text if answer else ""
    if not part.options:
        return text
    names = {str(place): f"option {option.id + 1}" for place, option in enumerate(part.options)}
    return ", ".join(names.get(place, place) for place in text.split(","))


def _mark(grade: Grade | None, points: Fraction) -> list[Value]:
    if grade is None or grade.awaits_staff:
        return [Grade.Verdict.UNMARKED.label, None, _rounded(points), None, None]
    verdict, source = Grade.Verdict(grade.verdict).label, Grade.Source(grade.source).label
    return [verdict, _rounded(points * grade.share), _rounded(points), source, grade.mistake or grade.slip]


def _rounded(points: Fraction) -> Decimal:
    """To four places, so that the parts add up to the attempt's score at two."""
    return Decimal(round(points * 10_000)) / 10_000
