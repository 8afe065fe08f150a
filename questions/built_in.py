"""Brings the built-in questions up to this release, without changing any course by surprise."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from django.db import transaction

from courses.models import Course
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.models import Exclusion, Question, Version
from questions.tasks import fill_pools
from questions.versions import add_versions


@transaction.atomic
def sync_built_in_bank(
    first: Callable[[Mapping[str, str]], Sequence[str]], bank: Path = BUILT_IN_BANK
) -> None:
    """Publishes what changed, retires what is gone, and offers what is new to the courses that there are.

    `first` is given the topic of each question that needs variants, and names those that are most urgent.
    """
    sources = {path.stem: read_source(path) for path in question_files(bank)}
    questions = _locked_questions(list(sources))
    _offer([each for each in questions.values() if each.latest is None or each.is_retired])

    built_in = Question.objects.filter(course=None)
    built_in.filter(slug__in=sources, is_retired=True).update(is_retired=False)
    built_in.exclude(slug__in=sources).update(is_retired=True)

    changed = {
        slug: read_template(sources[slug])
        for slug, question in questions.items()
        if question.latest is None or question.latest.source != sources[slug]
    }
    urgent = first({slug: template.topic for slug, template in changed.items()})
    add_versions(  # variants are drawn in the order of the versions
        [
            (Version(question=questions[slug], source=sources[slug], trusted=True), changed[slug])
            for slug in dict.fromkeys([*urgent, *changed])
        ]
    )
    fill_pools.delay_on_commit()


def _locked_questions(slugs: Sequence[str]) -> dict[str, Question]:
    """Makes those that are missing. Another server that starts meanwhile waits, and finds nothing to do."""
    built_in = Question.objects.filter(course=None).order_by("pk")
    known = set(built_in.values_list("slug", flat=True))
    missing = [Question(slug=slug) for slug in slugs if slug not in known]
    Question.objects.bulk_create(missing, ignore_conflicts=True)
    locked = built_in.select_for_update(no_key=True).prefetch_related("latest")
    return {question.slug: question for question in locked if question.slug in slugs}


def _offer(questions: Sequence[Question]) -> None:
    exclusions = [
        Exclusion(course_id=course, question=question, is_new=True)
        for course in Course.objects.values_list("pk", flat=True)
        for question in questions
    ]
    Exclusion.objects.bulk_create(exclusions, ignore_conflicts=True, batch_size=1000)
