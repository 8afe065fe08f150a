"""Links a course on a platform to one here."""

from django.db import transaction

from campus.launches.message import Message
from campus.models import CourseLink, Member, Platform
from campus.platforms.addresses import storable
from courses.models import Enrolment, Role


def link_of(platform: Platform, message: Message) -> CourseLink | None:
    links = platform.links.select_related("course")
    return links.filter(deployment=message.deployment, context=message.context.id).first()


@transaction.atomic
def link_course(platform: Platform, message: Message, instructor: Enrolment) -> CourseLink:
    """Raises `IntegrityError` if a colleague has just linked it."""
    link = platform.links.create(
        deployment=message.deployment, context=message.context.id, course=instructor.course
    )
    Member.objects.create(link=link, subject=message.subject, enrolment=instructor, role=Role.INSTRUCTOR)
    note_details(link, message)
    return link


def note_details(link: CourseLink, message: Message) -> None:
    """Most launches change nothing, and so write nothing."""
    roster_url = storable(message.roster.context_memberships_url) or link.roster_url
    if (link.title, link.roster_url) != (str(message.context), roster_url):
        link.title, link.roster_url = str(message.context), roster_url
        link.save(update_fields=["title", "roster_url"])
