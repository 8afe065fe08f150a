"""Every paper with typed maths says once how many figures to keep."""

from pathlib import Path

import pytest
from django.urls import reverse

import questions
from exams.sitting.attempts import start_attempt
from tests.support.authoring import DOUBLING
from tests.support.bank import add_question
from tests.support.exams import url_of

NOTE = "Keep four significant figures while you work, and give three."
ESSAY = (Path(questions.__file__).parent / "starters" / "written.md").read_text()


@pytest.mark.parametrize(("slug", "times"), [("two-suppliers", 1), ("essay", 0)])
def test_it_is_said_once_where_maths_is_typed(exam, course, student, instructor, client_of, slug, times):
    add_question("essay", ESSAY, variants=1)
    exam.source = f"title: Quiz\nsections: [{{questions: [{slug}], points: 2}}]"
    exam.save()
    learner, staff = client_of(student), client_of(instructor)
    pages = {
        "drill": learner.post(reverse("practice:start", args=[course.pk]), {"question": slug}, follow=True),
        "exam": learner.get(start_attempt(student, exam).get_absolute_url()),
        "preview": staff.post(reverse("questions:preview", args=[course.pk, slug])),
        "printout": staff.get(url_of("print", exam), follow=True),
    }
    for name, page in pages.items():
        assert 'class="part"' in page.text, name
        assert page.text.count(NOTE) == times, name


def test_a_printed_part_says_if_it_needs_another_precision(exam, instructor, client_of):
    add_question("exact", DOUBLING.replace("integer(twice + 1)", "number(twice + 1, exact=True)"), variants=1)
    exam.source = "title: Quiz\nsections: [{questions: [exact], points: 2}]"
    exam.save()
    page = client_of(instructor).get(url_of("print", exam), follow=True).text
    assert page.count("Be exact: round only if asked to.") == 1
