"""The built-in exams, and the new course that starts with them."""

from collections.abc import Collection, Mapping
from pathlib import Path

from django.db import transaction

from courses.enrolment import enrol
from courses.models import Course, Role, User
from exams.definition.spec import Section, read_spec
from questions.format.files import read_source
from questions.models import Exclusion, Question
from questions.topics import AREAS, area_of

BUILT_IN_EXAMS = Path(__file__).parent / "built_in"
CORE_MIDTERM = "core-midterm"


def built_in_exams() -> dict[str, str]:
    """The text of each by its id, with the core midterm first."""
    paths = sorted(BUILT_IN_EXAMS.glob("*.yaml"), key=lambda path: (path.stem != CORE_MIDTERM, path.stem))
    return {path.stem: read_source(path) for path in paths}


def core_questions() -> list[str]:
    spec = read_spec(built_in_exams()[CORE_MIDTERM])
    return [slug for section in spec.sections for slug in section.questions]


def first_questions(topics: Mapping[str, str]) -> list[str]:
    """Enough for one paper of each built-in exam, the core midterm's first. Takes each id's topic."""
    first: list[str] = []
    for source in built_in_exams().values():
        paper: list[str] = []
        for section in read_spec(source).sections:
            offered = [slug for slug in topics if section.offers(slug, topics[slug]) and slug not in paper]
            offered.sort(key=lambda slug: slug not in first)
            paper += offered[: section.pick]
        first += [slug for slug in paper if slug not in first]
    return first


@transaction.atomic
def create_course(
    title: str,
    instructor: User,
    time_zone: str = "UTC",
    *,
    areas: Collection[str] = AREAS,
    publish: bool = False,
) -> Course:
    """With the built-in questions of `areas`, and the exams that need no others. The rest stay on offer."""
    course = Course.objects.create(title=title, time_zone=time_zone)
    enrol(instructor, course, Role.INSTRUCTOR)
    bank = list(Question.objects.built_into(course))
    left_out = [each for each in bank if area_of(each.topic) in set(AREAS) - set(areas)]
    Exclusion.objects.bulk_create(Exclusion(course=course, question=each) for each in left_out)
    for slug, source in built_in_exams().items():
        copy = None
        if not any(_falls_short(section, bank, left_out) for section in read_spec(source).sections):
            copy = course.exams.create(slug=slug, source=source, published=publish)
        course.answered_offers.create(slug=slug, copy=copy)
    return course


def _falls_short(section: Section, bank: list[Question], left_out: list[Question]) -> bool:
    pool = {each for each in bank if section.offers(each.slug, each.topic)}
    return not pool.isdisjoint(left_out) and len(pool.difference(left_out)) < section.pick
