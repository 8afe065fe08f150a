"""Which role a platform vouches for, and what that does to someone's role here."""

from contextlib import suppress

from campus.launches.message import Message
from campus.models import Member, Platform
from campus.platforms.client import PlatformError
from campus.roster import fetch_members
from campus.vocabulary import ADMINISTRATOR, role_among
from courses.enrolment import Refused, change_role
from courses.models import Enrolment, Role


def confirmed_role(platform: Platform, message: Message) -> Role | None:
    """None if there is no telling. Raises `PlatformError` if the roster is needed, and cannot be fetched.

    A Moodle launch calls a non-editing teacher an instructor. But they cannot add an activity, and its roster
    calls them a learner.
    """
    if message.role != Role.INSTRUCTOR:
        return message.role
    if message.deep_linking or message.is_from_canvas or ADMINISTRATOR in message.roles:
        return Role.INSTRUCTOR
    url = message.roster.context_memberships_url
    listed = fetch_members(platform, url).get(message.subject) if url else None
    if listed is None:
        return None
    return Role.INSTRUCTOR if role_among(listed.roles) == Role.INSTRUCTOR else Role.TA


def role_there(platform: Platform, message: Message, member: Member | None) -> Role:
    """A teacher who cannot be confirmed just now is what they were, or else a TA."""
    with suppress(PlatformError):
        if role := confirmed_role(platform, message):
            return role
    if member and member.role == Role.INSTRUCTOR:
        return Role.INSTRUCTOR
    return Role.TA


def follow_role(place: Enrolment, before: str | None, now: Role) -> bool:
    """Follows a change on the platform, so a role that was set here stands until then.

    False if it must wait, since the course would have no instructor.
    """
    is_newly_staff = not place.is_staff and now != Role.STUDENT
    is_promoted = before is not None and now == Role.INSTRUCTOR
    is_demoted = before == Role.INSTRUCTOR and now == Role.TA
    if before != now and (is_newly_staff or is_promoted or is_demoted):
        try:
            change_role(place, now)
        except Refused:
            return False
    return True
