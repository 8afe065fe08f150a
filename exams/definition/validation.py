"""Checks an exam against its course's time zone and bank of questions. Raises `Problem`."""

from collections.abc import Collection
from difflib import get_close_matches

from courses.models import Course
from exams.definition.selection import NotReady, choose_questions
from exams.definition.spec import Spec
from exams.definition.times import clock_change_problem, instant
from questions.availability import questions_on_offer, retired_questions
from questions.format.fields import Field
from questions.format.problem import Problem
from questions.models import Question
from questions.topics import topic_and_wider


def validate_formula_sheet(spec: Spec) -> None:
    for reason in spec.refused_formulas:
        raise Problem(spec.fields["formula_sheet"].line, f"Bad LaTeX in the formula sheet. {reason}")


def validate_terms(spec: Spec, course: Course) -> None:
    for name, time in (("opens", spec.opens), (spec.closing_setting, spec.closes)):
        if time and (message := clock_change_problem(time, course.zone)):
            raise Problem(spec.fields[name].line, message)
    if spec.opens and spec.closes and instant(spec.closes, course.zone) <= instant(spec.opens, course.zone):
        ending = "assignment must be due" if spec.is_assignment else "exam must close"
        raise Problem(spec.fields[spec.closing_setting].line, f"The {ending} after it opens.")
    marks, solutions = spec.show_marks, spec.show_solutions
    if marks and solutions and solutions.lateness() < marks.lateness():  # a solution gives the mark away
        raise Problem(spec.fields["show_solutions"].line, "Solutions cannot be shown sooner than marks.")


def validate_sections(spec: Spec, course: Course) -> None:
    """Checks that the bank has every question and topic that is named, and can fill the paper."""
    bank = dict(Question.objects.of_course(course).values_list("slug", "topic"))
    topics = {wider for topic in bank.values() for wider in topic_and_wider(topic)}
    for section, field in zip(spec.sections, spec.section_fields, strict=True):
        _refuse_unavailable([slug for slug in section.questions if slug not in bank], course, field)
        _validate_names(section.questions, bank, "question", field)
        _validate_names(section.topics, topics, "topic", field)
    try:
        choose_questions(spec, course)
    except NotReady as reason:
        raise Problem(spec.section_fields[reason.section].line, str(reason)) from reason


def _refuse_unavailable(slugs: Collection[str], course: Course, section: Field) -> None:
    for question in retired_questions(course).filter(slug__in=slugs):
        message = f"An upgrade retired the question `{question.slug}`. Choose another."
        raise Problem(_line_of(question.slug, section), message)
    for question in questions_on_offer(course).filter(slug__in=slugs):
        message = f"`{question.slug}` is not in this course yet. Press “Add built-in” under Questions."
        raise Problem(_line_of(question.slug, section), message)


def _validate_names(names: Collection[str], known: Collection[str], what: str, section: Field) -> None:
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            advice = f" Did you mean `{close[0]}`?" if close else ""
            raise Problem(_line_of(name, section), f"The bank has no {what} `{name}`.{advice}")


def _line_of(name: str, section: Field) -> int:
    lists = (value for value in section.mapping("A section").values() if value.is_list)
    items = (item for value in lists for item in value.items("A list"))
    return next((item.line for item in items if item.text("A name") == name), section.line)
