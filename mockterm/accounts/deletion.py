from django.db import transaction

from courses.models import Course, Role, User


class CannotDelete(Exception):
    """Others depend on the account. The message says how."""


@transaction.atomic
def delete_account(user: User) -> None:
    """Deletes its places and work too. Marks and questions that it gave to others stay, unsigned."""
    for course in Course.objects.filter(enrolments__user=user).order_by("pk"):
        course.lock()
    if obstacle := obstacle_to_deleting(user):  # under the lock, lest two instructors leave at once
        raise CannotDelete(obstacle)
    user.delete()


def obstacle_to_deleting(user: User) -> str | None:
    if user.is_sample:
        return "The demo needs its sample accounts."
    for place in user.enrolments.filter(role=Role.INSTRUCTOR, is_active=True):
        others = place.course.enrolments.filter(is_active=True, user__isnull=False).exclude(pk=place.pk)
        if others.exists() and not others.filter(role=Role.INSTRUCTOR).exists():
            return f"“{place.course}” has no other instructor. Make someone else its instructor first."
    return None
