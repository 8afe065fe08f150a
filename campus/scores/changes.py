"""Records, in the transaction that changes them, that scores must be read again."""

from collections.abc import Sequence

from django.utils import timezone

from campus.models import CourseLink, Member, ScoreChange
from exams.models import Attempt, Exam


def note_marks(attempts: Sequence[Attempt], **_: object) -> None:
    counted = [each for each in attempts if each.assigned_id or each.purpose != Attempt.Purpose.DRILL]
    members = Member.objects.filter(enrolment__attempts__in=counted).distinct()
    ScoreChange.objects.bulk_create(ScoreChange(member=member) for member in members)


def note_edit(exam: Exam, **_: object) -> None:
    """An edit can release marks, or change which attempt counts."""
    CourseLink.objects.filter(course=exam.course_id).update(compare_at=timezone.now())
