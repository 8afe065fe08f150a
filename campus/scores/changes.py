"""Records, in the transaction that changes them, that scores must be read again."""

from collections.abc import Sequence

from django.utils import timezone

from campus.models import CourseLink, Member, ScoreChange
from courses.models import Enrolment
from exams.models import Attempt, Exam


def note_marks(attempts: Sequence[Attempt], **_: object) -> None:
    counted = [each for each in attempts if each.assigned_id or each.purpose != Attempt.Purpose.DRILL]
    members = Member.objects.filter(enrolment__attempts__in=counted).distinct()
    ScoreChange.objects.bulk_create(ScoreChange(member=member) for member in members)


def note_link(place: Enrolment, **_: object) -> None:
    """The place may have gained work, or terms of its own."""
    ScoreChange.objects.bulk_create(ScoreChange(member=member) for member in place.campus_members.all())


def note_edit(exam: Exam, **_: object) -> None:
    """An edit can release marks, or change which attempt counts."""
    compare_soon(exam.course_id)


def compare_soon(course_id: int) -> None:
    CourseLink.objects.filter(course=course_id).update(compare_at=timezone.now())
