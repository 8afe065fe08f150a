import pytest
from django.urls import reverse

from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.models import Check
from tests.support.bank import answer


@pytest.fixture
def drill(student, exam):
    return start_drill(student, ["two-suppliers"])


@pytest.fixture
def check(client_of):
    """Types an answer, checks it, does the worker's part, and returns what the page then shows."""

    def run(drill, part, text):
        answer(drill.attempt, **{part: text})
        client, url = client_of(drill.attempt.enrolment), reverse("practice:check", args=[drill.pk, part])
        reply = client.post(url).json()
        for check_id in Check.objects.filter(grade=None).values_list("pk", flat=True):
            mark_check(check_id)
        return client.get(url).json()["html"] if reply.get("pending") else reply["html"]

    return run
