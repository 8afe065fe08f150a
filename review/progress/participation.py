"""How much each student has practised, right or wrong. It is counted afresh, since it may earn credit."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from typing import IO

from django.db.models import Exists, OuterRef, QuerySet

from courses.models import Course
from courses.sheets.writer import CellValue, write_csv, write_xlsx
from exams.models import Attempt, Grade
from review.exports.tables import DETAILS, Format, details_of
from review.results.students import students_of

TITLES = [*DETAILS, "Questions practised", "In assignments", "Days", "Weeks", "Last practised"]


def practised_drills() -> QuerySet[Attempt]:
    """Those in which a part was checked before the solution was opened. Only to look is not practice."""
    first_checks = Grade.objects.filter(item__attempt=OuterRef("pk"), is_current=True, answer__isnull=False)
    return Attempt.objects.filter(Exists(first_checks), purpose=Attempt.Purpose.DRILL)


def write_participation(
    file: IO[bytes], course: Course, format: Format, first: date | None = None, last: date | None = None
) -> None:
    """Of the drills begun from the `first` day to the `last`, on the course's calendar."""
    write = write_xlsx if format == Format.XLSX else write_csv
    write(file, TITLES, _rows(course, first or date.min, last or date.max))


def _rows(course: Course, first: date, last: date) -> Iterator[list[CellValue]]:
    times: dict[int, list[datetime]] = defaultdict(list)
    assigned: Counter[int] = Counter()
    drills, zone = practised_drills().filter(enrolment__course=course), course.zone
    for pk, started_at, question in drills.values_list("enrolment", "started_at", "assigned").iterator():
        local = started_at.astimezone(zone).replace(tzinfo=None, microsecond=0)
        if first <= local.date() <= last:
            times[pk].append(local)
            assigned[pk] += question is not None
    for student in sorted(students_of(course), key=lambda student: student.name.casefold()):
        own = times[student.pk]
        days, weeks = {each.date() for each in own}, {each.isocalendar()[:2] for each in own}
        figures: list[CellValue] = [len(own), assigned[student.pk], len(days), len(weeks)]
        yield [*details_of(student), *figures, max(own, default=None)]
