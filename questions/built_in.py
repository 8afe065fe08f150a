"""Brings the built-in questions up to this release, without changing any course by surprise."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from courses.models import Course
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.models import Exclusion, Question, Version
from questions.tasks import fill_pools
from questions.versions import add_versions


@transaction.atomic
def sync_built_in_bank(first: Sequence[str] = (), bank: Path = BUILT_IN_BANK) -> None:
    """Publishes what changed, retires what is gone, and offers what is new to the courses that there are.

    The questions in `first` get their variants first, in that order.
    """
    sources = {path.stem: read_source(path) for path in question_files(bank)}
    slugs = [slug for slug in dict.fromkeys([*first, *sources]) if slug in sources]
    questions = _locked_questions(slugs)
    _offer([question for question in questions if question.latest is None or question.is_retired])

    built_in = Question.objects.filter(course=None)
    built_in.filter(slug__in=slugs, is_retired=True).update(is_retired=False)
    built_in.exclude(slug__in=slugs).update(is_retired=True)

    additions = []
    for question in questions:
        source = sources[question.slug]
        if question.latest is None or question.latest.source != source:
            version = Version(question=question, source=source, trusted=True)
            additions.append((version, read_template(source)))
    add_versions(additions)
    fill_pools.delay_on_commit()


def _locked_questions(slugs: Sequence[str]) -> list[Question]:
    """Makes those that are missing. Another server that starts meanwhile waits, and finds nothing to do."""
    built_in = Question.objects.filter(course=None).order_by("pk")
    known = set(built_in.values_list("slug", flat=True))
    missing = [Question(slug=slug) for slug in slugs if slug not in known]
    Question.objects.bulk_create(missing, ignore_conflicts=True)
    locked = built_in.select_for_update(no_key=True).prefetch_related("latest")
    by_slug = {question.slug: question for question in locked}
    return [by_slug[slug] for slug in slugs]


def _offer(questions: Sequence[Question]) -> None:
    exclusions = [
        Exclusion(course_id=course, question=question, is_new=True)
        for course in Course.objects.values_list("pk", flat=True)
        for question in questions
    ]
    Exclusion.objects.bulk_create(exclusions, ignore_conflicts=True, batch_size=1000)
