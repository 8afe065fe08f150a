import pytest

from questions.models import Question
from questions.versions import publish
from tests.support.authoring import DOUBLING, own, url
from tests.support.bank import add_question
from tests.support.templates import template

EVERY = {"doubling", "two-suppliers", "parabola", "overfitting"}


@pytest.fixture
def found(course, exam, outsider, ta, client_of):
    publish(course, "doubling", DOUBLING, trusted=False)
    publish(outsider.course, "secret", DOUBLING, trusted=False)
    client = client_of(ta)
    return lambda **query: {each.slug for each in client.get(url("list", course), query).context["page"]}


def test_search_and_filters(found):
    assert found() == EVERY
    assert found(words="FACTORY bayes") == found(words="two-supp") == {"two-suppliers"}
    assert found(topic="probability") == found(topic="probability/bayes") == {"two-suppliers"}
    assert found(selection="own") == found(selection="unchecked") == {"doubling"}
    assert found(selection="built-in", words="parabola") == {"parabola"}
    assert (
        found(words="_%_") == found(words="zz\0") == found(topic="none") == found(selection="failed") == set()
    )


def test_a_question_can_be_kept_for_exams_in_one_course(found, author, course):
    author.post(url("reserve", course, "parabola"), {"exams_only": "yes"})
    assert found(selection="exams-only") == {"parabola"}
    assert [each.slug for each in course.reservations.all()] == ["parabola"]
    author.post(url("reserve", course, "parabola"))
    assert found(selection="exams-only") == set()


def test_withdrawing_brings_back_the_built_in_question_and_can_be_undone(author, course):
    built_in = add_question("doubling", DOUBLING).question
    add_question("doubling", DOUBLING, course)
    page = author.post(url("withdraw", course, "doubling"), {"withdrawn": "yes"}, follow=True)
    assert "students get the built-in one" in page.text
    assert Question.objects.of_course(course).get() == built_in
    author.post(url("withdraw", course, "doubling"))
    assert Question.objects.of_course(course).get() == own(course)


def test_a_larger_bank_takes_no_more_queries(found, course, django_assert_max_num_queries):
    for number in range(20):
        publish(course, f"q{number}", DOUBLING, trusted=False)
    with django_assert_max_num_queries(12):
        assert len(found()) == 24


def test_only_staff_browse(course, exam, ta, student, outsider, client_of):
    pages = [url("list", course), url("download_bank", course)]
    pages += [url(name, course, "parabola") for name in ("detail", "history", "download", "progress")]
    for person, status in (ta, 200), (student, 403), (outsider, 404):
        client = client_of(person)
        assert {client.get(page).status_code for page in pages} == {status}
    assert "/edit/" not in client_of(ta).get(url("detail", course, "parabola")).text


def test_a_fact_is_labelled_as_not_checked_by_machine(course, ta, client_of):
    client = client_of(ta)
    assert "Not checked by machine" not in client.get(url("list", course)).text
    add_question("dimension", template("answer = fact(integer(a + 1))"), course, variants=1)
    assert "Not checked by machine" in client.get(url("list", course)).text
    assert "<code>answer</code> is taken on" in client.get(url("detail", course, "dimension")).text
