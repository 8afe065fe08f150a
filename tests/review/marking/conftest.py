import pytest
from django.urls import reverse


@pytest.fixture
def overview(ta, client_of):
    """The text of the Marking tab."""
    return lambda: client_of(ta).get(reverse("review:marking", args=[ta.course_id])).text


@pytest.fixture
def result_page(client_of):
    return lambda attempt: client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text
