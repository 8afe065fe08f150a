"""Gives someone who has launched their place in the course, and the role that their platform vouches for."""

from django.db import transaction

from campus.launches.message import Message
from campus.models import CourseLink, Member, Platform, ScoreChange
from campus.people import name_in_private
from campus.platforms.client import PlatformError
from campus.roster import fetch_members
from campus.vocabulary import role_among
from courses import claims
from courses.enrolment import REMOVED, Refused, change_role, enrol, require_open_doors
from courses.models import Course, Enrolment, Role, User
from courses.roster.identity import Directory, identifiers
from courses.roster.plan import Change


def leads_the_course(platform: Platform, message: Message) -> bool:
    """Whether they may be an instructor here. Raises `PlatformError` if its roster cannot be fetched.

    A Moodle launch calls a non-editing teacher an instructor. But they cannot add an activity, and its roster
    calls them a learner.
    """
    if message.role != Role.INSTRUCTOR:
        return False
    if message.deep_linking:
        return True
    if not message.roster.context_memberships_url:
        return False
    listed = fetch_members(platform, message.roster.context_memberships_url).get(message.subject)
    return listed is not None and role_among(listed.roles) == Role.INSTRUCTOR


def admit(link: CourseLink, message: Message, user: User) -> Enrolment:
    """Raises `Refused`. A role that was changed here stands until the platform changes its own."""
    member = link.members.select_related("enrolment").filter(subject=message.subject).first()
    if member and not member.enrolment.is_active:
        raise Refused(REMOVED)
    if member and member.role == message.role:
        return member.enrolment
    if member and member.enrolment.is_staff and message.role == Role.STUDENT:
        raise Refused(
            f"{link.platform} says that you are a student, but here you are on the staff. If you have "
            "switched roles there, switch back. If not, ask an instructor to change your role here."
        )
    return _place(link, message, user, _vouched_role(link.platform, message))


def _vouched_role(platform: Platform, message: Message) -> Role:
    if message.role == Role.STUDENT:
        return Role.STUDENT
    try:
        return Role.INSTRUCTOR if leads_the_course(platform, message) else Role.TA
    except PlatformError:
        return Role.TA


@transaction.atomic
def _place(link: CourseLink, message: Message, user: User, role: Role) -> Enrolment:
    course = link.course
    course.lock()
    place = user.enrolments.filter(course=course).first()
    if place and not place.is_active:
        raise Refused(REMOVED)
    if place is None:
        require_open_doors(course)
        place = enrol(user, course)
    if place.is_self_declared and not place.is_staff:
        _describe(place, message)
    was_instructor_there = link.members.filter(subject=message.subject, role=Role.INSTRUCTOR).exists()
    is_demoted = was_instructor_there and message.role == Role.TA and place.is_instructor
    if is_demoted or (role != Role.STUDENT and not place.is_instructor):
        change_role(place, role)
    member, _ = Member.objects.update_or_create(
        link=link, subject=message.subject, defaults={"enrolment": place, "role": message.role}
    )
    ScoreChange.objects.create(member=member)  # they may have scores already
    return place


def _describe(place: Enrolment, message: Message) -> None:
    """Gives the place its row of the roster, or else the platform's word in place of the account's own.

    Where it may be someone else's row, the instructor decides, as for an account that joined by code.
    """
    person, roster = message.person, _roster(place.course)
    rows = roster.identified(person) or [
        row for row in roster.namesakes(person) if row.name == name_in_private(message.subject)
    ]
    if len(rows) == 1 and rows[0].user_id is None and not _contradicts(rows[0], message):
        if rows[0].is_active:
            claims.link(place, rows[0])
            return
        if message.role == Role.STUDENT:
            raise Refused(REMOVED)
    Change(place, person).apply()
    is_in_doubt = bool(rows) or any(row.user_id is None for row in roster.namesakes(person))
    place.is_self_declared = is_in_doubt or message.role != Role.STUDENT
    place.save()


def _roster(course: Course) -> Directory[Enrolment]:
    return Directory(course.enrolments.filter(is_self_declared=False, is_simulated=False))


def _contradicts(row: Enrolment, message: Message) -> bool:
    """A student can edit their own ID number in Moodle, so one identifier that agrees is not enough."""
    theirs = identifiers(message.person)
    return any(theirs.get(field, value) != value for field, value in identifiers(row).items())
