"""Where students may meet a question."""

from collections.abc import Collection, Iterable

from django.db import transaction

from courses.models import Course
from questions.bank_search import bank_of, ids_in_bank
from questions.models import Exclusion, Question, QuestionQuerySet, Reservation
from questions.tasks import fill_pools


def kept_for_exams(course: Course) -> set[str]:
    """Leaves out the ids that only a draft has."""
    return set(course.reservations.values_list("slug", flat=True)) & ids_in_bank(course)


def keep_for_exams(course: Course, slugs: Iterable[str]) -> None:
    reservations = [Reservation(course=course, slug=slug) for slug in slugs]
    Reservation.objects.bulk_create(reservations, ignore_conflicts=True)


def allow_in_practice(course: Course, *slugs: str) -> None:
    course.reservations.filter(slug__in=slugs).delete()


@transaction.atomic
def set_withdrawn(course: Course, slug: str, withdrawn: bool) -> None:
    """Withdraws or restores a question. It is kept for past attempts, and a built-in namesake steps in."""
    course.lock()
    Question.objects.filter(course=course, slug=slug).update(is_withdrawn=withdrawn)
    fill_pools.delay_on_commit()


@transaction.atomic
def withdraw_questions(course: Course, slugs: Collection[str]) -> None:
    """Takes them out of the course, with no built-in namesake stepping in. Past attempts keep them."""
    course.lock()
    course.question_set.filter(slug__in=slugs).update(is_withdrawn=True)
    built_in = Question.objects.built_into(course).filter(slug__in=slugs)
    Exclusion.objects.bulk_create(Exclusion(course=course, question=each) for each in built_in)


@transaction.atomic
def restore_questions(course: Course, questions: Collection[Question]) -> None:
    """Just these, and not their namesakes."""
    course.lock()
    course.question_set.filter(pk__in=[each.pk for each in questions]).update(is_withdrawn=False)
    course.exclusions.filter(question__in=questions).delete()
    fill_pools.delay_on_commit()


def questions_on_offer(course: Course) -> QuestionQuerySet:
    """The built-in questions that the course may take, but for any whose id one of its own has."""
    return _without_texts(course).filter(exclusions__course=course, is_retired=False)


def retired_questions(course: Course) -> QuestionQuerySet:
    """Those that the course has lost to an upgrade, and has not replaced with its own."""
    return _without_texts(course).filter(is_retired=True).exclude(exclusions__course=course)


def take_questions(course: Course, slugs: Iterable[str]) -> int:
    """Returns how many the course lacked."""
    return course.exclusions.filter(question__slug__in=slugs).delete()[0]


def decline_questions(course: Course, slugs: Iterable[str]) -> None:
    """They stay on offer, but are no longer announced."""
    course.exclusions.filter(question__slug__in=slugs).update(is_new=False)


def _without_texts(course: Course) -> QuestionQuerySet:
    return bank_of(course).select_related(None)
