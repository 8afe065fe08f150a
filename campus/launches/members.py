"""Gives someone who has launched their place in the course."""

from django.db import transaction

from campus.launches.message import Message
from campus.launches.roles import follow_role, role_there
from campus.launches.rows import take_row
from campus.models import CourseLink, Launch, Member, ScoreChange
from courses.enrolment import REMOVED, Refused, enrol, require_open_doors
from courses.models import Enrolment, Role, User


def refuse_former_staff(link: CourseLink, message: Message) -> None:
    """To make them a student would also catch a teacher who has only switched roles for a moment."""
    staff_there = link.members.filter(subject=message.subject).exclude(role=Role.STUDENT)
    if message.role == Role.STUDENT and staff_there.exclude(enrolment__role=Role.STUDENT).exists():
        raise Refused(
            f"{link.platform} says that you are a student, but here you are on the staff. If you have "
            "switched roles there, switch back. If not, ask an instructor to change your role here."
        )


def admit(link: CourseLink, launch: Launch, message: Message, user: User) -> Enrolment:
    """Raises `Refused`. A launch from a page that was left open changes nothing that a later one has set."""
    member = link.members.select_related("enrolment").filter(subject=message.subject).first()
    if member is None:
        return _join(link, launch, message, user, role_there(link.platform, message, None))
    if not member.enrolment.is_active:
        raise Refused(REMOVED)
    if member.seen_at < launch.created_at:
        role = role_there(link.platform, message, member)
        if not follow_role(member.enrolment, member.role, role):
            role = Role(member.role)
        link.members.filter(pk=member.pk).update(role=role, seen_at=launch.created_at)
    return member.enrolment


@transaction.atomic
def _join(link: CourseLink, launch: Launch, message: Message, user: User, role: Role) -> Enrolment:
    course = link.course
    course.lock()
    place = user.enrolments.filter(course=course).first()
    if place and not place.is_active:
        raise Refused(REMOVED)
    if place is None:
        require_open_doors(course)
        place = enrol(user, course)
    if place.is_self_declared and not place.is_staff:
        take_row(place, message)
    follow_role(place, None, role)
    details = {"enrolment": place, "role": role, "seen_at": launch.created_at}
    member, _ = Member.objects.get_or_create(link=link, subject=message.subject, defaults=details)
    ScoreChange.objects.create(member=member)  # they may have scores already
    return place
