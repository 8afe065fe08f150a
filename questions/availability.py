"""Where students may meet a question."""

from collections.abc import Iterable

from django.db import transaction

from courses.models import Course
from questions.bank_search import ids_in_bank
from questions.models import Question, Reservation
from questions.tasks import fill_pools


def kept_for_exams(course: Course) -> set[str]:
    """Leaves out the ids that only a draft has."""
    return set(course.reservations.values_list("slug", flat=True)) & ids_in_bank(course)


def keep_for_exams(course: Course, slugs: Iterable[str]) -> None:
    reservations = [Reservation(course=course, slug=slug) for slug in slugs]
    Reservation.objects.bulk_create(reservations, ignore_conflicts=True)


def allow_in_practice(course: Course, slug: str) -> None:
    course.reservations.filter(slug=slug).delete()


@transaction.atomic
def set_withdrawn(course: Course, slug: str, withdrawn: bool) -> None:
    """Withdraws or restores a question. It is kept for past attempts, and a built-in namesake steps in."""
    course.lock()
    Question.objects.filter(course=course, slug=slug).update(is_withdrawn=withdrawn)
    fill_pools.delay_on_commit()
