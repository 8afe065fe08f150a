"""Who is in a course, and as what. Nobody's work is ever deleted here."""

from django.db import transaction

from courses.models import Course, Enrolment, ImportedChange, Role, User, new_code

REMOVED = "You were removed from this course. Ask its instructor to restore your place."


class Refused(Exception):
    """A change to a course's people is not allowed. The message tells whoever asked why."""


def enrol(user: User, course: Course, role: Role = Role.STUDENT) -> Enrolment:
    """Someone who is enrolled already keeps the place and the role that they have."""
    defaults = {"role": role, "name": user.name, "email": user.email or "", "is_self_declared": True}
    return Enrolment.objects.get_or_create(course=course, user=user, defaults=defaults)[0]


def join(user: User, course: Course) -> Enrolment:
    """Enrols the account that gave the course's join code."""
    require_open_doors(course)
    enrolment = enrol(user, course)
    if not enrolment.is_active:
        raise Refused(REMOVED)
    return enrolment


def require_open_doors(course: Course) -> None:
    if course.is_archived:
        raise Refused("This course is archived, so nobody can join it. Ask its instructor for this term’s.")


def place_taken_with(code: str, user: User) -> Enrolment | None:
    """A one-time code or link is spent for everyone else, but still leads its owner to their course."""
    if not code:
        return None
    return user.enrolments.filter(used_code=code, is_active=True).first()


def renew_join_code(course: Course) -> None:
    course.join_code = new_code()
    course.save(update_fields=["join_code"])


@transaction.atomic
def remove(enrolment: Enrolment) -> None:
    _step_down(enrolment)
    enrolment.is_active = False
    enrolment.save(update_fields=["is_active"])


@transaction.atomic
def restore(enrolment: Enrolment) -> None:
    enrolment.course.lock()
    enrolment.imported_changes.filter(kind=ImportedChange.Kind.REMOVED).delete()  # no longer theirs to undo
    enrolment.is_active = True
    enrolment.save(update_fields=["is_active"])


@transaction.atomic
def change_role(enrolment: Enrolment, role: Role) -> None:
    if role != Role.INSTRUCTOR:
        _step_down(enrolment)
    enrolment.role = role
    enrolment.save(update_fields=["role"])


def _step_down(enrolment: Enrolment) -> None:
    """A course keeps an instructor, and one who leaves cannot return by a link that they have seen."""
    course = enrolment.course
    course.lock()
    instructors = list(course.enrolments.filter(role=Role.INSTRUCTOR, is_active=True))
    if instructors == [enrolment]:
        raise Refused(f"{enrolment} is the only instructor. Invite another first.")
    if enrolment in instructors:
        course.invitations.all().delete()
