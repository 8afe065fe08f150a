from django.db import transaction
from django.db.models import QuerySet

from campus.launches.identities import forget_identities
from courses.claims import free_row, renew_claim_code, unclaimed_rows
from courses.enrolment import renew_join_code
from courses.models import Course, Enrolment, Role, User


class CannotDelete(Exception):
    """Others depend on the account. The message says how."""


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes its work too. Rows of rosters stay, as do marks and questions that it gave, unsigned."""
    for course in Course.objects.filter(enrolments__user=user).order_by("pk"):
        course.lock()
    if obstacle := obstacle_to_deleting(user):  # under the lock, lest two instructors leave at once
        raise CannotDelete(obstacle)
    for course in courses_left_empty(user):
        _close(course)
    forget_identities(user)
    for place in user.enrolments.all():
        _vacate(place)
    user.delete()


def obstacle_to_deleting(user: User) -> str | None:
    if user.is_sample:
        return "The demo needs its sample accounts."
    for course in _run_only_by(user):
        if not course.is_archived and _others_in(course, user).exists():
            return f"“{course}” has no other instructor. Make someone else its instructor first."
    return None


def courses_left_empty(user: User) -> list[Course]:
    return [course for course in _run_only_by(user) if not _others_in(course, user).exists()]


def _run_only_by(user: User) -> list[Course]:
    courses = [place.course for place in user.enrolments.filter(role=Role.INSTRUCTOR, is_active=True)]
    return [
        course for course in courses if not _others_in(course, user).filter(role=Role.INSTRUCTOR).exists()
    ]


def _others_in(course: Course, user: User) -> QuerySet[Enrolment]:
    return course.enrolments.filter(is_active=True, user__isnull=False).exclude(user=user)


def _close(course: Course) -> None:
    """Nobody is left to see the new codes, so nobody can join a course that has no one in charge."""
    renew_join_code(course)
    for row in unclaimed_rows(course):
        renew_claim_code(row)


def _vacate(place: Enrolment) -> None:
    if place.is_instructor and place.is_active:
        place.course.invitations.all().delete()  # as when an instructor is removed
    if not place.is_self_declared:  # the row and its extra time are the instructor's
        # A window that they have used must not make the class wait for its marks again.
        place.accommodations.filter(exam__attempts__enrolment=place).update(opens=None, closes=None)
        free_row(place)
