"""Unpublished text. Each instructor has their own, so only publishing can collide with a colleague."""

from dataclasses import dataclass

from django.db import transaction

from courses.models import Course, User
from questions.availability import allow_in_practice, keep_for_exams
from questions.bank_search import find_question
from questions.models import Draft


@dataclass
class DraftConflict(Exception):
    """Another of the author's tabs has saved a text that this one has not seen."""

    draft: Draft


def open_draft(course: Course, slug: str, author: User) -> Draft | None:
    """The author's draft, or else an unsaved one of the latest text. None if there is no such question."""
    if draft := course.question_drafts.filter(slug=slug, author=author).first():
        return draft
    question = find_question(course, slug)
    if question is None or question.latest is None:
        return None
    base = question.latest.number if question.course_id else 0
    return Draft(course=course, slug=slug, author=author, source=question.latest.source, base=base)


@transaction.atomic
def start_question(course: Course, slug: str, author: User, source: str, *, exams_only: bool) -> None:
    """Begins the draft of a question that does not exist yet."""
    course.question_drafts.get_or_create(slug=slug, author=author, defaults={"source": source, "base": 0})
    if exams_only:
        keep_for_exams(course, [slug])
    else:
        allow_in_practice(course, slug)


@transaction.atomic
def save_draft(course: Course, slug: str, author: User, source: str, *, base: int, replaces: str) -> Draft:
    """`replaces` is the revision that the author last saw. Safe to send twice."""
    course.lock()
    draft, _ = Draft.objects.get_or_create(
        course=course, slug=slug, author=author, defaults={"source": source, "base": base}
    )
    if draft.source != source and draft.revision != replaces:
        raise DraftConflict(draft)
    draft.source, draft.base = source, base
    draft.save()
    return draft


@transaction.atomic
def discard_draft(course: Course, slug: str, author: User, *, replaces: str) -> None:
    """If nothing else has its id, the id is no longer kept for exams either."""
    course.lock()
    drafts = course.question_drafts.filter(slug=slug)
    if draft := drafts.filter(author=author).first():
        if draft.revision != replaces:
            raise DraftConflict(draft)
        draft.delete()
    if not drafts.exists() and not find_question(course, slug):
        allow_in_practice(course, slug)
