from django.urls import reverse

from review.marking.models import Query
from review.marking.queries import ask, reply_to
from tests.support.bank import item_with, sit
from tests.support.exams import set_terms


def test_a_student_is_told_of_a_reply_from_when_it_may_be_read_until_it_is(attempt, student, ta, client_of):
    def is_told():
        return "Staff have replied to a query" in client.get(student.get_absolute_url()).text

    client, queries = client_of(student), reverse("review:own_queries", args=[student.course_id])
    ask(item_with(sit(attempt, gap="1"), "gap"), "gap", "question", "Is this a typo?")
    client.get(queries)
    assert not is_told()

    set_terms(attempt.exam, closes=60)
    reply_to(Query.objects.all(), "It is not.", ta.user)
    assert "New reply" not in client.get(queries).text
    assert not is_told()

    set_terms(attempt.exam)
    assert is_told()
    assert "New reply" in client.get(queries).text
    assert not is_told()
