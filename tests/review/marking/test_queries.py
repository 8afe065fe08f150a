import pytest
from django.urls import reverse

from courses.enrolment import remove, restore
from exams.models import Attempt
from exams.sitting.attempts import start_attempt
from review.marking.models import Query
from review.marking.queries import MAX_UNANSWERED
from tests.support.bank import answer, item_with, keys_of, sit
from tests.support.exams import set_terms


@pytest.fixture
def ask(client_of):
    def send(attempt, text="Is <this> right?", kind="mark"):
        url = reverse("review:ask", args=[attempt.pk, 1, "faulty"])
        return client_of(attempt.enrolment).post(url, {"kind": kind, "text": text})

    return send


@pytest.fixture
def reply(ta, client_of):
    def send(text="It <is>.", **more):
        url = reverse("review:query", args=[ta.course_id, Query.objects.first().pk])
        return client_of(ta).post(url, {"reply": text, **more})

    return send


@pytest.fixture
def own_queries(student, client_of):
    return lambda: client_of(student).get(reverse("review:own_queries", args=[student.course_id])).text


@pytest.mark.parametrize("terms", [{}, {"closes": 60}])
def test_every_part_of_a_paper_leads_to_its_own_form(attempt, exam, result_page, terms):
    set_terms(exam, **terms)
    page = result_page(sit(attempt))
    for item in attempt.items.all():
        for part in item.variant.content.parts:
            assert f'href="{reverse("review:ask", args=[attempt.pk, item.position, part.name])}"' in page


def test_the_form_shows_the_answer_but_not_its_mark(attempt, exam, client_of):
    set_terms(exam, closes=60)
    sit(attempt, faulty="9/11")
    page = client_of(attempt.enrolment).get(reverse("review:ask", args=[attempt.pk, 1, "faulty"])).text
    assert '<code class="typed">9/11</code>' in page
    assert "correct" not in page.lower()


def test_a_query_reaches_the_inbox_and_the_reply_reaches_the_paper(
    attempt, ask, reply, overview, result_page
):
    sit(attempt, faulty="0.9")
    ask(attempt)
    ask(attempt)
    assert overview().count("Is &lt;this&gt; right?") == 1
    assert "Waiting for a reply" in result_page(attempt)
    reply(points="2")
    assert "It &lt;is&gt;." in result_page(attempt)
    assert Attempt.objects.get().earned == 2
    assert "Nothing is waiting" in overview()


def test_a_second_reply_neither_overwrites_the_first_nor_is_lost(attempt, ask, reply):
    ask(sit(attempt))
    reply("First")
    page = reply("Second", points="6").text
    assert "was not sent" in page
    assert "Second" in page
    assert (Query.objects.get().reply, Attempt.objects.get().earned) == ("First", 0)


def test_one_reply_can_answer_every_report_of_a_part(member, exam, ask, reply):
    for name, kind in ("a", "question"), ("b", "question"), ("c", "mark"):
        ask(sit(start_attempt(member(name), exam)), kind=kind)
    reply("Fixed.", to_all="on")
    assert [query.reply for query in Query.objects.all()] == ["Fixed.", "Fixed.", ""]


def test_until_marks_are_shown_there_is_no_mark_to_query_and_no_reply(attempt, ask, reply, own_queries):
    assert "errorlist" in ask(attempt, kind="mark").text
    ask(attempt, kind="question")
    reply("The key is 0.07")
    assert "0.07" not in own_queries()
    sit(attempt)
    assert "The key is 0.07" in own_queries()


@pytest.mark.parametrize(
    ("policy", "is_shown"),
    [("show_marks: never", False), ("show_marks: at once\nshow_solutions: never", True)],
)
def test_replies_and_reasons_wait_with_the_marks(
    exam, attempt, ask, reply, result_page, own_queries, policy, is_shown
):
    exam.source += policy
    exam.save()
    ask(sit(attempt), kind="question")
    reply("Two points", points="2")
    paper = result_page(attempt)
    assert ["Two points" in paper, "Two points" in own_queries(), "Staff changed" in paper] == [is_shown] * 3


def test_a_question_can_be_reported_from_a_drill(attempt, ask, reply, own_queries):
    Attempt.objects.update(purpose="drill", exam=None)
    assert ask(attempt, kind="question").url == reverse("practice:drill", args=[attempt.pk])
    reply("Thank you.")
    assert "Thank you." in own_queries()


def test_a_student_comes_back_to_the_part(attempt, ask):
    assert ask(sit(attempt)).url == reverse("exams:result", args=[attempt.pk], fragment="q1-faulty")


def test_past_the_limit_the_text_is_handed_back(attempt, ask):
    item = attempt.items.first()
    Query.objects.bulk_create(Query(item=item, part="faulty", kind="mark") for _ in range(MAX_UNANSWERED))
    page = ask(attempt, "One more", "question").text
    assert "queries waiting" in page
    assert "One more" in page
    assert Query.objects.count() == MAX_UNANSWERED


def test_a_query_is_for_its_student_and_their_staff(attempt, ask, member, ta, outsider, client_of):
    ask(sit(attempt))
    classmate, query = client_of(member("classmate")), Query.objects.get()
    assert classmate.get(reverse("review:ask", args=[attempt.pk, 1, "faulty"])).status_code == 404
    assert "right?" not in classmate.get(reverse("review:own_queries", args=[ta.course_id])).text
    assert classmate.get(reverse("review:query", args=[ta.course_id, query.pk])).status_code == 403
    assert (
        client_of(outsider).get(reverse("review:query", args=[outsider.course_id, query.pk])).status_code
        == 404
    )


def test_a_reply_to_all_gives_its_points_to_all_and_lowers_nobody(member, exam, ask, reply):
    first, second, right, sitting = attempts = [start_attempt(member(name), exam) for name in "abcd"]
    second.items.filter(position=1).update(points=24)
    sit(first)
    sit(second)
    sit(right, faulty=keys_of(right)["faulty"])
    for attempt in attempts:
        ask(attempt, kind="question")
    reply("Half the points for you all.", points="3", to_all="on")
    earned = dict(Attempt.objects.values_list("pk", "earned"))
    assert [earned[attempt.pk] for attempt in attempts] == [3, 6, 6, None]
    assert Query.objects.get(replied_at=None).item.attempt == sitting


@pytest.mark.parametrize(("points", "left_at_desk"), [(1, 6), (6, 0)])
def test_a_reply_to_all_caps_no_answer_that_waits_for_the_desk(member, exam, reply, points, left_at_desk):
    _, other = attempts = [sit(start_attempt(member(name), exam), remedy="Add a penalty.") for name in "ab"]
    for attempt in attempts:
        item_with(attempt, "remedy").queries.create(part="remedy", kind="question", text="Unclear.")
    reply(points=points, to_all="on")
    assert Attempt.objects.get(pk=other.pk).unconfirmed == left_at_desk


def test_a_reply_with_points_is_not_sent_once_its_part_is_dropped(attempt, ask, reply):
    ask(sit(attempt))
    attempt.items.filter(position=1).update(waived={"faulty": "dropped"})
    assert "Have two points." in reply("Have two points.", points="2").text
    assert Query.objects.get().replied_at is None


def test_answered_queries_have_a_list(attempt, ask, reply, overview, ta, client_of):
    url = reverse("review:answered_queries", args=[ta.course_id])
    ask(sit(attempt))
    assert "No query has been answered" in client_of(ta).get(url).text
    reply()
    assert url in overview()
    assert "replied: It &lt;is&gt;." in client_of(ta).get(url).text


def test_a_removed_students_work_leaves_the_marking_tab_until_they_return(
    attempt, exam, student, ask, overview
):
    ask(sit(attempt, remedy="Words"))
    answer(attempt, faulty="1")
    Attempt.objects.filter(pk=sit(start_attempt(student, exam)).pk).update(state="failed")
    remove(student)
    assert "Nothing is waiting" in overview()
    restore(student)
    page = overview()
    assert all(each in page for each in ("Grading failed", "1 to mark", "right?", "Text that arrived late"))
