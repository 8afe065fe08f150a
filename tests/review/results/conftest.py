import pytest
from django.urls import reverse

from courses.models import Enrolment
from exams.sitting.attempts import start_attempt
from review.results.refresh import refresh_analysis
from tests.support.bank import QUESTIONS, add_question, sit


@pytest.fixture
def sits(course):
    """A student, new unless given, hands in the texts that `answer` makes of the first question's variant."""

    def sit_once(exam, answer=lambda content: {}, student=None, **details):
        name = f"Student {course.enrolments.count()}"
        student = student or Enrolment.objects.create(course=course, **{"name": name} | details)
        attempt = start_attempt(student, exam)
        return sit(attempt, **answer(attempt.items.first().variant.content))

    return sit_once


@pytest.fixture
def bayes(course):
    """An exam of one question with two parts, `faulty` and `from_a`."""
    add_question("two-suppliers", QUESTIONS["two-suppliers"], variants=20)
    return course.exams.create(
        slug="bayes", source="title: Bayes\nsections: [{questions: two-suppliers, points: 10}]"
    )


@pytest.fixture
def class_with_a_slip(bayes, sits, django_capture_on_commit_callbacks):
    """Of 20 students, 12 divide by the wrong rate, 4 make the declared mistake and 4 are right."""

    def from_a(student, content):
        values = content.parameters
        if student < 12:
            return f"{values['share']} * {values['rate_a']} / {values['rate_b']}"
        return str(values["share"]) if student < 16 else content.keys["from_a"].reference

    for student in range(20):
        with django_capture_on_commit_callbacks(execute=True):  # deals are counted, so no variant repeats
            sits(bayes, lambda content, student=student: {"from_a": from_a(student, content)})
    refresh_analysis(bayes)
    return bayes


@pytest.fixture
def page(course, ta, client_of):
    """Opens a page of results as a TA."""
    client = client_of(ta)
    return lambda name, *args, **query: client.get(reverse(f"review:{name}", args=[course.pk, *args]), query)
