"""Which exam an activity on the platform opens, and which column of the gradebook is its own."""

from django.db import transaction
from django.utils import timezone

from campus.launches.message import Message
from campus.models import Column, CourseLink, Launch
from campus.platforms.addresses import storable
from campus.scores.deliveries import withdraw
from campus.vocabulary import READ_SCORES, SEND_SCORES
from exams.models import Exam


class AnotherCourse(Exception):
    """The activity was made for another course here, as happens when one is copied on the platform."""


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


@transaction.atomic
def note_column(link: CourseLink, launch: Launch, message: Message, exam: Exam | None) -> None:
    """Only a launch tells us of an activity's column, or that the activity now opens something else."""
    url = storable(message.gradebook.lineitem)
    if not url or SEND_SCORES not in message.gradebook.scope:
        return
    column, _ = Column.objects.select_for_update(no_key=True).get_or_create(
        link=link, url=url, defaults={"seen_at": launch.created_at}
    )
    if launch.created_at < column.seen_at:  # from a page that was left open
        return
    if column.exam != exam:
        withdraw(column.deliveries.all())
        CourseLink.objects.filter(pk=link.pk).update(compare_at=timezone.now())
    column.exam, column.title, column.seen_at = exam, str(message.activity or exam), launch.created_at
    column.is_read_first = message.is_from_canvas and READ_SCORES in message.gradebook.scope
    column.save(update_fields=["exam", "title", "seen_at", "is_read_first"])
