from datetime import timedelta
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from courses.enrolment import enrol
from exams.grades.adjustments import adjust
from exams.models import MAX_TRIES, Grade
from exams.sitting.answers import save_answer
from exams.sitting.attempts import start_attempt
from practice.drills.checks import request_check, resend_overdue_checks
from practice.drills.marking import mark_check
from practice.drills.new_drill import NothingToPractise, missed_questions, start_drill
from practice.drills.solutions import reveal_steps, steps_of
from practice.models import Check, Drill
from practice.progress.history import first_tries
from questions.markup import render_markdown
from questions.models import Variant
from tests.support.bank import QUESTIONS, QUIZ, add_question, answer, item_with, keys_of, sit

FORM = "application/x-www-form-urlencoded"


def scores(student):
    return [first_try.score for first_try in first_tries(student)]


def slug_of(drill):
    return drill.item.variant.version.question.slug


def test_a_check_shows_the_mark_and_the_slip(drill, check):
    key = keys_of(drill.attempt)["faulty"]
    wrong = check(drill, "faulty", f"1 - ({key})")
    assert "Incorrect" in wrong
    assert "opposite event" in wrong
    assert "Correct" in check(drill, "faulty", key)


def test_only_the_first_check_counts(drill, check, student):
    keys = keys_of(drill.attempt)
    check(drill, "faulty", "0.987")
    check(drill, "faulty", keys["faulty"])
    assert scores(student) == [0]
    check(drill, "from_a", keys["from_a"])
    check(drill, "from_a", "0.001")
    assert scores(student) == [0.5]


def test_an_unreadable_or_blank_answer_uses_up_no_try(drill, check, student):
    assert "Give an answer first" in check(drill, "faulty", " ")
    assert "cannot be read" in check(drill, "faulty", "1 +")
    check(drill, "faulty", keys_of(drill.attempt)["faulty"])
    assert scores(student) == [1]


def test_an_answer_after_the_solution_is_marked_but_is_no_evidence(drill, check, student):
    reveal_steps(drill, 1)
    for part, key in keys_of(drill.attempt).items():
        assert "Correct" in check(drill, part, key)
    assert scores(student) == [0]


def test_a_check_made_before_the_solution_counts_even_if_it_is_marked_after(drill, student):
    answer(drill.attempt, faulty=keys_of(drill.attempt)["faulty"])
    pending = request_check(drill, drill.item.answers.get())
    reveal_steps(drill, 1)
    answer(drill.attempt, faulty="0")
    mark_check(pending.pk)
    assert scores(student) == [0.5]


def test_a_double_click_and_a_task_delivered_twice_make_one_grade(drill):
    answer(drill.attempt, faulty="0.5")
    first, second = (request_check(drill, drill.item.answers.get()) for _ in range(2))
    mark_check(first.pk)
    mark_check(second.pk)
    assert (Check.objects.count(), Grade.objects.count()) == (1, 1)


def test_a_check_that_crashes_is_resent_a_few_times_and_is_never_a_zero(
    drill, student, django_capture_on_commit_callbacks
):
    answer(drill.attempt, faulty="0.5")
    pending = request_check(drill, drill.item.answers.get())
    Variant.objects.update(data="{}")
    for _ in range(MAX_TRIES):
        Check.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
        with django_capture_on_commit_callbacks() as sent:
            resend_overdue_checks()
        assert len(sent) == 1
        with pytest.raises(Exception, match="missing required field"):
            mark_check(pending.pk)
    mark_check(pending.pk)
    assert Check.objects.get().has_failed
    assert scores(student) == []


def test_the_page_holds_only_the_steps_that_were_asked_for(drill, student, client_of):
    client, content = client_of(student), drill.item.variant.content
    first, *_, last = steps_of(content.solution)
    assert first not in client.get(drill.get_absolute_url()).text
    client.post(reverse("practice:solution", args=[drill.pk]), {"steps": 1})
    page = client.get(drill.get_absolute_url()).text
    assert first in page
    assert last not in page
    assert "Answer (a)" not in page


@pytest.mark.parametrize("slug", QUESTIONS)
def test_the_last_step_brings_every_answer(student, exam, client_of, slug):
    drill = start_drill(student, [slug])
    content, url = drill.item.variant.content, reverse("practice:solution", args=[drill.pk])
    html = client_of(student).post(url, {"steps": len(steps_of(content.solution))}).json()["html"]
    for part in content.parts:
        shown = part.offered or [part.reference if part.is_marked_by_hand else part.answer]
        assert all(text in html for text in shown)


def test_each_part_can_be_reported(drill, student, client_of):
    page = client_of(student).get(drill.get_absolute_url()).text
    for part in ("faulty", "from_a"):
        assert reverse("review:ask", args=[drill.pk, 1, part]) in page


def test_a_step_keeps_its_equation_and_its_list():
    steps = steps_of(render_markdown("First,\n\n$$a = b$$\n\nThen:\n\n- one\n\n- two\n\nLast."))
    assert [("<math" in step, "<ul>" in step) for step in steps] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_a_written_answer_is_self_marked_as_it_was_first_compared(student, exam, check, client_of):
    drill = start_drill(student, ["overfitting"])
    assert "A model answer" in check(drill, "remedy", "It overfits.")
    url = reverse("practice:self_mark", args=[drill.pk, "remedy"])
    answer(drill.attempt, remedy="It overfits, and a penalty on the weights would help.")
    page = client_of(student).post(url, {"met": ["0"]}, follow=True).text
    assert "It overfits.</blockquote>" in page
    assert "Partly correct, self-marked" in page
    assert drill.item.grades.get(is_current=True).answer.text == "It overfits."
    assert scores(student) == [pytest.approx(1 / 3)]


def test_an_answer_written_after_the_solution_is_not_self_marked(student, exam, check, client_of):
    drill = start_drill(student, ["overfitting"])
    reveal_steps(drill, 1)
    assert "Save my marking" not in check(drill, "remedy", "It overfits.")
    url = reverse("practice:self_mark", args=[drill.pk, "remedy"])
    assert "was not saved" in client_of(student).post(url, {"met": ["0"]}, follow=True).text
    assert scores(student) == [0]


def test_a_first_try_knows_which_parts_were_left_unchecked(drill, check, student):
    check(drill, "faulty", keys_of(drill.attempt)["faulty"])
    [first_try] = first_tries(student)
    assert (first_try.scores, first_try.untried) == ({"faulty": 1}, {"from_a"})
    drill.attempt.items.update(waived={"from_a": "dropped"})
    assert first_tries(student)[0].share == 1


def test_a_check_is_refused_if_any_part_has_changed_unseen(drill, student, client_of):
    answer(drill.attempt, faulty="0.5", from_a="0.2")
    url = reverse("practice:check", args=[drill.pk, "from_a"])
    assert client_of(student).post(url, {"revisions": '{"1/from_a": 1}'}).json() == {"stale": True}
    assert client_of(student).post(url, {"revisions": "1"}).status_code == 400
    assert not Check.objects.exists()


@pytest.mark.parametrize("wrong", [{"gap": "99"}, {"gap": "99", "from_a": "2"}])
def test_the_end_of_a_set_of_missed_questions_is_said(attempt, student, client_of, wrong):
    def press(label, page):
        form = BeautifulSoup(page.text, "html.parser").find("button", string=label).find_parent("form")
        fields = [(each["name"], each["value"]) for each in form.select("input")]
        return client.post(form["action"], urlencode(fields), FORM, follow=True)

    sit(attempt, **keys_of(attempt) | wrong | {"remedy": "Overfitting."})
    client = client_of(student)
    page = client.post(reverse("practice:missed", args=[attempt.pk]), follow=True)
    for _ in range(len(wrong) - 1):
        page = press("Next question", page)
    page = press("Finish the set", press("Another like it", page))
    assert "That set is done" in page.text
    assert Drill.objects.count() == len(wrong) + 1


def test_another_like_it_has_new_numbers_until_the_pool_is_used_up(student, exam, check):
    drills = [start_drill(student, ["two-suppliers"]) for _ in range(5)]
    assert len({drill.item.variant_id for drill in drills[:4]}) == 4
    for drill in drills:
        check(drill, "faulty", keys_of(drill.attempt)["faulty"])
    assert [first_try.is_fresh for first_try in first_tries(student)] == [True] * 4 + [False]


def test_a_new_version_does_not_bring_back_numbers_that_were_seen(student, exam, course):
    seen = {start_drill(student, ["two-suppliers"]).item.variant.fingerprint for _ in range(3)}
    add_question("two-suppliers", QUESTIONS["two-suppliers"], course)
    for _ in range(10):
        with transaction.atomic():
            assert start_drill(student, ["two-suppliers"]).item.variant.fingerprint not in seen
            transaction.set_rollback(True)


def test_one_click_practises_exactly_what_was_missed(attempt, student, client_of):
    keys = keys_of(attempt)
    sit(attempt, **keys | {"from_a": "2", "gap": "99", "remedy": "Overfitting."})
    client = client_of(student)
    assert "Practise the 2 that I missed" in client.get(reverse("exams:result", args=[attempt.pk])).text
    client.post(reverse("practice:missed", args=[attempt.pk]))
    drill = Drill.objects.get()
    assert [slug_of(drill), *drill.upcoming] == ["two-suppliers", "overfitting"]
    assert not attempt.items.filter(variant=drill.item.variant).exists()


def test_a_faulty_part_is_not_missed_even_if_staff_had_marked_it(attempt):
    sit(attempt, **keys_of(attempt) | {"remedy": "Overfitting."})
    item = item_with(attempt, "faulty")
    adjust(item, item.variant.content.part("faulty"), 0, "Why.", attempt.enrolment.user)
    assert missed_questions(attempt) == ["two-suppliers"]
    attempt.items.filter(pk=item.pk).update(waived={"faulty": "dropped"})
    assert missed_questions(attempt) == []


@pytest.mark.parametrize("topic", ["optimisation", "optimisation/stationary-points"])
def test_a_topic_gives_one_of_its_questions(student, exam, topic):
    assert slug_of(start_drill(student, topic=topic)) == "parabola"


def test_a_question_kept_for_exams_is_never_drilled(student, exam, course, client_of):
    course.reservations.create(slug="parabola")
    for asked in ({"question": "parabola"}, {"topic": "optimisation"}):
        page = client_of(student).post(reverse("practice:start", args=[course.pk]), asked, follow=True)
        assert "not open for practice" in page.text
        assert "A parabola" not in page.text
    assert not Drill.objects.exists()


def test_a_drill_pauses_while_its_question_is_in_an_exam(drill, student, exam, client_of):
    attempt, client = start_attempt(student, exam), client_of(student)
    assert "paused" in client.get(drill.get_absolute_url()).text
    assert client.post(reverse("practice:solution", args=[drill.pk]), {"steps": 1}).json() == {"paused": True}
    assert client.post(reverse("practice:check", args=[drill.pk, "faulty"])).json() == {"paused": True}
    with pytest.raises(NothingToPractise):
        start_drill(student)
    sit(attempt)
    assert "Check (a)" in client.get(drill.get_absolute_url()).text


def test_an_exam_in_another_course_holds_back_the_built_in_questions(student, exam, outsider):
    elsewhere = outsider.course
    start_attempt(enrol(student.user, elsewhere), elsewhere.exams.create(slug="quiz", source=QUIZ))
    with pytest.raises(NothingToPractise):
        start_drill(student, ["parabola"])


def test_nobody_else_opens_a_drill(drill, member, ta, client_of):
    for other in (member("classmate"), ta):
        assert client_of(other).get(drill.get_absolute_url()).status_code == 404


def test_a_self_marking_sent_to_a_paused_drill_gets_a_page(student, exam, check, client_of):
    drill = start_drill(student, ["overfitting"])
    check(drill, "remedy", "It overfits.")
    start_attempt(student, exam)
    response = client_of(student).post(reverse("practice:self_mark", args=[drill.pk, "remedy"]), {"met": 0})
    assert "practice/paused.html" in [template.name for template in response.templates]


def test_a_nul_never_reaches_the_database(student, exam, client_of):
    data = {"question": ["a\0", "parabola"], "topic": "b\0"}
    client_of(student).post(reverse("practice:start", args=[student.course_id]), data)
    assert (slug_of(Drill.objects.get()), Drill.objects.get().topic) == ("parabola", "b")


def test_a_check_points_at_the_wrong_line_of_the_working_that_it_saw(drill, check, client_of):
    key = keys_of(drill.attempt)["faulty"]
    save_answer(drill.item, "faulty/working", f"{key}\n= 7", 0)
    assert "Line 1 is right. Line 2" in check(drill, "faulty", "7")
    save_answer(drill.item, "faulty/working", key, 1)
    assert "Line 2" not in client_of(drill.attempt.enrolment).get(drill.get_absolute_url()).text
    assert "Every line that could be checked is right" in check(drill, "faulty", key)
