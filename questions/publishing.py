"""Makes new versions of questions. The worker checks each before it becomes current."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Max

from courses.models import Course, User
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.models import Question, Version
from questions.tasks import fill_pools


@transaction.atomic
def publish(
    course: Course | None, slug: str, source: str, *, trusted: bool, author: User | None = None
) -> Version:
    """Raises `Problem` if the text is not a question at all."""
    template = read_template(source)
    question, _ = Question.objects.select_for_update().get_or_create(
        course=course, slug=slug, defaults={"title": template.title, "topic": template.topic}
    )
    number = (question.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version = question.versions.create(number=number, source=source, trusted=trusted, author=author)
    if course:
        fill_pools.delay_on_commit()
    return version


@transaction.atomic
def sync_built_in_bank(first: Collection[str] = ()) -> None:
    """Publishes each built-in file that is new or changed. Those in `first` get their variants first."""
    latest = Version.objects.filter(question__course=None).alias(last=Max("question__versions__number"))
    published = dict(latest.filter(number=F("last")).values_list("question__slug", "source"))
    for path in sorted(question_files(BUILT_IN_BANK), key=lambda path: path.stem not in first):
        if (source := read_source(path)) != published.get(path.stem):
            publish(None, path.stem, source, trusted=True)
    fill_pools.delay_on_commit()
