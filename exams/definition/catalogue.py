"""The built-in exams, which every new course starts with."""

from collections.abc import Mapping
from pathlib import Path

from django.db import transaction

from courses.enrolment import enrol
from courses.models import Course, Role, User
from exams.definition.spec import read_spec
from exams.models import AnsweredOffer, Exam
from questions.format.files import read_source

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
def create_course(title: str, instructor: User, time_zone: str = "UTC") -> Course:
    course = Course.objects.create(title=title, time_zone=time_zone)
    enrol(instructor, course, Role.INSTRUCTOR)
    exams = Exam.objects.bulk_create(
        Exam(course=course, slug=slug, source=text) for slug, text in built_in_exams().items()
    )
    AnsweredOffer.objects.bulk_create(
        AnsweredOffer(course=course, slug=exam.slug, copy=exam) for exam in exams
    )
    return course
