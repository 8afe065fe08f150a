"""Makes new versions of questions. The worker checks each before it becomes current."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from courses.models import Course, User
from questions.format.images import ImageDigests
from questions.format.template import LISTED_SETTINGS, Template, read_template
from questions.images import images_for
from questions.models import Question, Version
from questions.tasks import fill_pools


class Superseded(Exception):
    def __init__(self) -> None:
        super().__init__("Someone has published a newer version meanwhile.")


class Withdrawn(Exception):
    def __init__(self) -> None:
        super().__init__("The question has been withdrawn, and publishing would restore it.")


@transaction.atomic
def publish(
    course: Course | None,
    slug: str,
    source: str,
    *,
    trusted: bool,
    author: User | None = None,
    note: str = "",
    images: ImageDigests | None = None,
) -> Version:
    """Saves the text as a new version. Raises `Problem` if it is not a question at all."""
    template = read_template(source)
    if course:
        course.lock()
        fill_pools.delay_on_commit()
    question, _ = Question.objects.select_for_update().get_or_create(course=course, slug=slug)
    version = Version(
        question=question, source=source, images=images or {}, trusted=trusted, author=author, note=note
    )
    add_versions([(version, template)])
    return version


def add_versions(additions: Sequence[tuple[Version, Template]]) -> None:
    """Saves each as the latest of its question, in a locked course. In bulk, to hold the lock briefly."""
    questions = [version.question for version, _ in additions]
    # A withdrawn text must not be dealt again while the one that replaces it is checked.
    withdrawn = [question for question in questions if question.is_withdrawn]
    Question.objects.filter(pk__in=[question.pk for question in withdrawn]).update(current=None)
    for question in withdrawn:
        question.current = None
    Question.objects.bulk_create(question for question in questions if question.pk is None)
    for version, _ in additions:
        version.number = version.question.latest.number + 1 if version.question.latest else 1
    Version.objects.bulk_create(version for version, _ in additions)
    for question, (version, template) in zip(questions, additions, strict=True):
        question.latest, question.is_withdrawn = version, False
        if question.current_id is None:
            for name, value in template.listing.items():
                setattr(question, name, value)
    Question.objects.bulk_create(  # an upsert, because bulk_update is many times slower
        questions,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["latest", "is_withdrawn", *LISTED_SETTINGS],
    )


@transaction.atomic
def publish_edit(
    course: Course,
    slug: str,
    source: str,
    *,
    base: int,
    author: User,
    note: str = "",
    restore: bool = False,
    images: ImageDigests | None = None,
) -> Version:
    """Publishes text from the browser, whose author last saw version `base`. Safe to send twice.

    A withdrawn question is refused, unless its author has asked to `restore` it.
    Without `images`, the text's names stand for what they do in the editor.
    """
    course.lock()
    if images is None:
        images = images_for(course, slug, source)
    if latest := latest_version(course, slug):
        is_withdrawn = latest.question.is_withdrawn
        if is_withdrawn and not restore:
            raise Withdrawn
        if (latest.source, latest.images) == (source, images) and not latest.problem and not is_withdrawn:
            return latest
        if latest.number != base:
            raise Superseded
    trusted = is_trusted(course, slug, source)
    return publish(course, slug, source, trusted=trusted, author=author, note=note, images=images)


def latest_version(course: Course, slug: str) -> Version | None:
    """The latest version of the course's own question. Built-in versions are numbered apart."""
    return Version.objects.filter(question__course=course, question__slug=slug).order_by("number").last()


def is_trusted(course: Course, slug: str, source: str) -> bool:
    """Whether text from the browser may run where there is no sandbox."""
    versions = Version.objects.filter(
        Q(question__course=course) | Q(question__course=None), question__slug=slug
    )
    return settings.TRUST_EDITS or versions.filter(trusted=True, source=source).exists()
