"""Links a course on a platform to one here, and finds what its activities open."""

from django.db import transaction
from django.utils import timezone

from campus.launches.message import Message
from campus.models import URL_LENGTH, Column, CourseLink, Member, Platform
from campus.vocabulary import READ_SCORES, SEND_SCORES
from courses.models import Enrolment
from exams.models import Exam


class AnotherCourse(Exception):
    """The activity was made for another course here, as happens when one is copied on the platform."""


def link_of(platform: Platform, message: Message) -> CourseLink | None:
    links = platform.links.select_related("course")
    return links.filter(deployment=message.deployment, context=message.context.id).first()


@transaction.atomic
def link_course(platform: Platform, message: Message, instructor: Enrolment) -> CourseLink:
    """Raises `IntegrityError` if a colleague has just linked it."""
    link = platform.links.create(
        deployment=message.deployment, context=message.context.id, course=instructor.course
    )
    Member.objects.create(link=link, subject=message.subject, enrolment=instructor, role=str(message.role))
    note_details(link, message)
    return link


def note_details(link: CourseLink, message: Message) -> None:
    """Most launches change nothing, and so write nothing."""
    roster_url = _storable(message.roster.context_memberships_url) or link.roster_url
    if (link.title, link.roster_url) != (str(message.context), roster_url):
        link.title, link.roster_url = str(message.context), roster_url
        link.save(update_fields=["title", "roster_url"])


def parameters_for(exam: Exam) -> dict[str, str]:
    """What an activity carries, so that `exam_of` can find its exam."""
    return {"mockterm_course": str(exam.course_id), "mockterm_exam": exam.slug}


def exam_of(link: CourseLink, message: Message) -> Exam | None:
    """None for the course's home. Raises `AnotherCourse` or `Exam.DoesNotExist`."""
    slug = message.parameter("mockterm_exam")
    if not slug:
        return None
    if message.parameter("mockterm_course") not in (str(link.course_id), *link.adopted):
        raise AnotherCourse
    return link.course.exams.get(slug=slug)


@transaction.atomic
def adopt(link: CourseLink, message: Message) -> None:
    """From now on, every activity that was made for that other course opens this one's exam of its id."""
    link = CourseLink.objects.select_for_update(no_key=True).get(pk=link.pk)
    link.adopted = sorted({*link.adopted, message.parameter("mockterm_course")})
    link.save(update_fields=["adopted"])


def note_column(link: CourseLink, message: Message, exam: Exam | None) -> None:
    """Only a launch tells us of an activity's column, or that the activity now opens something else."""
    url = _storable(message.gradebook.lineitem)
    if not url:
        return
    stored = link.columns.filter(url=url)
    if exam is None or SEND_SCORES not in message.gradebook.scope:
        if stored.exists():
            stored.delete()
        return
    is_canvas = message.product.product_family_code == "canvas"
    details = {
        "exam": exam,
        "title": str(message.activity or exam),
        "is_read_first": is_canvas and READ_SCORES in message.gradebook.scope,
    }
    if not stored.filter(**details).exists():
        with transaction.atomic():
            Column.objects.update_or_create(link=link, url=url, defaults=details)
            CourseLink.objects.filter(pk=link.pk).update(compare_at=timezone.now())


def _storable(url: str | None) -> str:
    return url if url and len(url) <= URL_LENGTH else ""
