"""Each student's checks are marked one at a time, oldest first, so that they delay nobody else's."""

from django.db.models import Exists, OuterRef

from exams.models import MAX_TRIES
from practice.models import Check

_IN_LINE = Check.objects.filter(grade=None, tries__lt=MAX_TRIES)
IS_FIRST_IN_LINE = ~Exists(
    _IN_LINE.filter(drill__attempt__enrolment=OuterRef("drill__attempt__enrolment"), pk__lt=OuterRef("pk"))
)


def first_in_line(check_id: int) -> int | None:
    """The oldest unmarked check of the student whose check this is."""
    student = Check.objects.filter(pk=check_id).values("drill__attempt__enrolment")
    line = _IN_LINE.filter(drill__attempt__enrolment__in=student).order_by("pk")
    return line.values_list("pk", flat=True).first()
