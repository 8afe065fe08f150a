"""Chooses the questions of a paper from the bank, as the exam's sections ask."""

import random
from collections import defaultdict

from django.template.defaultfilters import pluralize

from courses.models import Course
from exams.definition.spec import Section, Spec
from exams.models import Exam
from questions.models import Question


class NotReady(Exception):
    """The bank cannot fill the paper: its questions are still being checked, have failed or are missing."""

    def __init__(self, section: int, wanted: int, offered: int) -> None:
        self.section = section  # counted from 0
        has = f"has only {offered} checked" if offered < wanted else "shares too many with other sections"
        super().__init__(
            f"Section {section + 1} needs {wanted} question{pluralize(wanted)}, but its pool {has}."
        )


def choose_questions(spec: Spec, course: Course) -> list[tuple[Section, Question]]:
    """A question for each place on the paper, and none twice even where sections overlap."""
    bank = _bank_for(spec, course)
    random.shuffle(bank)
    places = [index for index, section in enumerate(spec.sections) for _ in range(section.pick)]
    pools = [[q for q in bank if section.offers(q.slug, q.topic)] for section in spec.sections]
    offers = [pools[index] for index in places]
    place_of: dict[Question, int] = {}
    for place, index in enumerate(places):
        if not _fill(place, offers, place_of, set()):
            raise NotReady(index, spec.sections[index].pick, len(pools[index]))

    chosen: dict[int, list[Question]] = defaultdict(list)  # by the index of the section
    for question in sorted(place_of, key=lambda question: place_of[question]):
        chosen[places[place_of[question]]].append(question)
    return [
        (section, question)
        for index, section in enumerate(spec.sections)
        for question in _in_listed_order(section, chosen[index])
    ]


def can_be_dealt(exam: Exam) -> bool:
    try:
        return bool(choose_questions(exam.spec, exam.course))
    except NotReady:
        return False


def _bank_for(spec: Spec, course: Course) -> list[Question]:
    """The questions that can be dealt. If the exam lists all of its own, only those are read."""
    bank = Question.objects.of_course(course).dealable()
    named = [slug for section in spec.sections for slug in section.questions]
    if not any(section.topics for section in spec.sections):
        bank = bank.filter(slug__in=named)
    if spec.is_assignment:  # which shows solutions, so a topic must not draw what is kept for exams
        bank = bank.exclude(slug__in=course.reservations.exclude(slug__in=named).values("slug"))
    return list(bank)


def _fill(
    place: int, offers: list[list[Question]], place_of: dict[Question, int], tried: set[Question]
) -> bool:
    """Takes a free question, or else one whose place can be filled anew: bipartite matching."""
    free_first = sorted(offers[place], key=lambda question: question in place_of)
    for question in free_first:
        if question not in tried:
            tried.add(question)
            if question not in place_of or _fill(place_of[question], offers, place_of, tried):
                place_of[question] = place
                return True
    return False


def _in_listed_order(section: Section, questions: list[Question]) -> list[Question]:
    rank = {slug: index for index, slug in enumerate(section.questions)}
    return sorted(questions, key=lambda question: rank.get(question.slug, len(rank)))
