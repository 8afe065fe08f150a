"""The built-in questions and exams that a course lacks, which its instructor may take."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction

from courses.models import Course
from exams.definition.catalogue import built_in_exams
from exams.definition.edits import free_slug
from exams.definition.spec import Spec, read_spec
from exams.models import AnsweredOffer, Exam
from questions.availability import decline_questions, questions_on_offer, take_questions
from questions.models import Question
from questions.topics import teaching_order


@dataclass(frozen=True)
class OfferedExam:
    slug: str
    spec: Spec
    brings: list[Question]  # those that it draws on and the course lacks


@dataclass(frozen=True)
class OfferedQuestion:
    question: Question
    joins: list[Exam]  # the published exams that would draw it


class Offers:
    def __init__(self, course: Course) -> None:
        self.course = course
        self._copies = dict(course.answered_offers.values_list("slug", "copy"))
        self._sources = {slug: text for slug, text in built_in_exams().items() if not self._copies.get(slug)}
        self._questions = sorted(
            questions_on_offer(course).order_by("title"), key=lambda each: teaching_order(each.topic)
        )

    def __bool__(self) -> bool:
        return bool(self._sources or self._questions)

    @property
    def new_exam_count(self) -> int:
        return len(self._sources.keys() - self._copies.keys())

    @cached_property
    def new_question_count(self) -> int:
        return self.course.exclusions.filter(is_new=True, question__in=self._questions).count()

    @cached_property
    def exams(self) -> list[OfferedExam]:
        offered = []
        for slug, source in self._sources.items():
            spec = read_spec(source)
            brings = [each for each in self._questions if spec.offers(each.slug, each.topic)]
            offered.append(OfferedExam(slug, spec, brings))
        return offered

    @cached_property
    def questions(self) -> list[OfferedQuestion]:
        published = list(self.course.exams.filter(published=True).order_by("pk"))
        return [
            OfferedQuestion(each, [exam for exam in published if exam.spec.offers(each.slug, each.topic)])
            for each in self._questions
        ]


@transaction.atomic
def take_offers(course: Course, questions: Collection[str], exams: Collection[str]) -> tuple[int, int]:
    """Each exam comes as a draft, with its questions. Returns how many of each sort the course gained."""
    course.lock()
    taken = [offer for offer in Offers(course).exams if offer.slug in exams]
    for offer in taken:
        source = built_in_exams()[offer.slug]
        copy = course.exams.create(slug=free_slug(course, offer.slug), source=source, published=False)
        course.answered_offers.update_or_create(slug=offer.slug, defaults={"copy": copy})
    brought = [question.slug for offer in taken for question in offer.brings]
    return take_questions(course, [*questions, *brought]), len(taken)


@transaction.atomic
def decline_offers(course: Course, questions: Collection[str], exams: Collection[str]) -> None:
    """They can still be taken, but are no longer announced."""
    course.lock()
    decline_questions(course, questions)
    answers = [AnsweredOffer(course=course, slug=slug) for slug in built_in_exams() if slug in exams]
    AnsweredOffer.objects.bulk_create(answers, ignore_conflicts=True)
