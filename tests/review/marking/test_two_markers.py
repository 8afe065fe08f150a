"""Each marker has a thread and a connection of their own."""

import re

import pytest
from django.urls import reverse

from courses.models import Role
from exams.models import Adjustment, Attempt, Grade
from exams.sitting.attempts import start_attempt
from tests.support.bank import sit
from tests.support.database import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def both(ta, member, client_of):
    """Has each of two markers do something, given their client and their number."""
    clients = [client_of(ta), client_of(member("colleague", Role.TA))]
    return lambda work: at_once(lambda number: work(clients[number], number), 0, 1)


def adjusting(attempt, name):
    return reverse("review:adjust", args=[attempt.enrolment.course_id, attempt.pk, 1, name])


def test_they_share_a_pile_and_mark_each_answer_once(course, exam, member, both):
    for number in range(6):
        sit(start_attempt(member(f"student{number}"), exam), remedy="Add a penalty.")
    desk = reverse("review:written", args=[course.pk, "overfitting", "remedy"])

    def mark_all(client, number):
        marked = []
        while answer := re.search(rf'action="({desk}\d+/)"', client.get(desk).text):
            client.post(answer[1], {"met": [number]})
            marked.append(answer[1])
        return marked

    first, second = both(mark_all)
    assert len(first + second) == len({*first, *second}) == Grade.objects.filter(source="staff").count() == 6
    totals = Attempt.objects.order_by("earned").values_list("earned", "unconfirmed")
    assert list(totals) == [(2, 0)] * len(first) + [(4, 0)] * len(second)


def test_their_changes_to_two_parts_both_count(attempt, both):
    sit(attempt)
    urls = adjusting(attempt, "faulty"), adjusting(attempt, "from_a")
    both(lambda client, number: client.post(urls[number], {"points": number + 1, "reason": "Fair."}))
    assert Attempt.objects.get().earned == 3


def test_of_two_changes_to_one_part_the_second_is_refused(attempt, ta, client_of, both):
    url = adjusting(sit(attempt), "faulty")
    form = {"shown": client_of(ta).get(url).context["form"]["shown"].value(), "reason": "Fair."}
    statuses = both(lambda client, number: client.post(url, form | {"points": number + 1}).status_code)
    assert sorted(statuses) == [200, 302]
    assert (Attempt.objects.get().earned, Adjustment.objects.count()) == (statuses.index(302) + 1, 1)
