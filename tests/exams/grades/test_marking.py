from decimal import Decimal

import pytest
from django.urls import reverse

from exams import tasks
from exams.grades.marking import grade_attempt, mark_by_rubric
from exams.models import MAX_TRIES, Attempt, Grade, Item
from exams.sitting.attempts import close_attempt, close_expired_attempts, start_attempt
from grading.notation import layouts
from tests.support.bank import answer, item_with, keys_of, set_deadline, sit, spoil_first_key


def current(part):
    return Grade.objects.get(part=part, is_current=True)


def result_page(client_of, attempt):
    return client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text


def crash_on(poison, parse):
    return lambda text, *rest: 1 / 0 if text == poison else parse(text, *rest)


def test_the_keys_earn_every_automatic_point(attempt):
    sit(attempt, **keys_of(attempt))
    assert (attempt.state, attempt.earned, attempt.unconfirmed) == ("graded", 30, 0)
    assert current("faulty").answer.text == keys_of(attempt)["faulty"]


def test_a_blank_paper_has_a_grade_for_every_part(attempt):
    assert sit(attempt).earned == 0
    assert list(Grade.objects.values_list("verdict", flat=True)) == ["blank"] * 8


def test_carrying_a_wrong_answer_on_earns_the_later_part(attempt, client_of):
    values = item_with(attempt, "faulty").variant.content.parameters
    sit(attempt, faulty="0.77", from_a=f"{values['share']} * {values['rate_a']} / 0.77")
    assert (attempt.earned, current("faulty").verdict, current("from_a").carried) == (6, "incorrect", True)
    assert "by follow-through" in result_page(client_of, attempt)


def test_a_known_mistake_gets_the_authors_explanation(attempt, client_of):
    sit(attempt, from_a=str(item_with(attempt, "from_a").variant.content.parameters["share"]))
    assert "You also know that this part is faulty" in result_page(client_of, attempt)


def test_typed_markup_stays_text(attempt, client_of):
    sit(attempt, faulty="<script>alert(1)</script>", remedy="</blockquote><script>alert(2)</script>")
    assert "<script>alert" not in result_page(client_of, attempt)


def test_a_task_delivered_twice_grades_once(attempt):
    sit(attempt)
    grade_attempt(attempt.pk)
    assert Grade.objects.count() == 8


def test_a_class_with_one_deadline_is_graded_and_a_crash_holds_up_nobody(member, exam):
    attempts = [start_attempt(member(f"student{n}"), exam) for n in range(3)]
    variant = attempts[0].items.first().variant
    spoil_first_key(variant)
    Item.objects.filter(attempt__in=attempts[1:], variant=variant).delete()
    for attempt in attempts:
        set_deadline(attempt, -60)
    close_expired_attempts()
    tasks.grade(*(attempt.pk for attempt in attempts))
    states = [Attempt.objects.get(pk=attempt.pk).state for attempt in attempts]
    assert states == ["waiting", "graded", "graded"]
    assert all(attempt.ran_out_of_time for attempt in Attempt.objects.all())


def test_an_open_attempt_is_not_graded(attempt):
    grade_attempt(attempt.pk)
    assert not Grade.objects.exists()


def test_our_failure_is_retried_then_shown_to_staff_and_is_never_a_zero(attempt, ta, client_of):
    spoil_first_key(attempt.items.first().variant)
    answer(attempt, faulty="0.5")
    close_attempt(attempt.pk)
    for _ in range(MAX_TRIES):
        assert Attempt.objects.get().state == "waiting"
        grade_attempt(attempt.pk)
    attempt.refresh_from_db()
    assert (attempt.state, attempt.earned, Grade.objects.count()) == ("failed", None, 0)
    assert "cost you no marks" in result_page(client_of, attempt)
    assert "BadKey" in client_of(ta).get(reverse("review:attempt", args=[ta.course_id, attempt.pk])).text


def test_an_answer_that_crashes_the_reader_is_saved_and_shown_to_staff(
    attempt, student, ta, client_of, monkeypatch
):
    monkeypatch.setattr("grading.answers.layouts.parse", crash_on("1/7", layouts.parse))
    url, client = reverse("exams:save", args=[attempt.pk, 1, "faulty"]), client_of(student)
    assert client.post(url, {"text": "1/7", "replaces": 0}).json()["revision"] == 1
    assert "A fault of ours" in client.get(attempt.get_absolute_url()).text

    close_attempt(attempt.pk)
    for _ in range(MAX_TRIES):
        grade_attempt(attempt.pk)
    page = client_of(ta).get(reverse("review:attempt", args=[ta.course_id, attempt.pk])).text
    assert "Grading failed" in page
    assert '<code class="typed">1/7</code>' in page


class TestWrittenAnswers:
    @pytest.fixture
    def self_mark(self, attempt, client_of):
        url = reverse("exams:self_mark", args=[attempt.pk, 3, "remedy"])
        return lambda *met: client_of(attempt.enrolment).post(url, {"met": met}, follow=True)

    def totals(self):
        return Attempt.objects.values_list("earned", "self_marked", "unconfirmed").get()

    def test_self_marked_points_stay_apart_until_staff_confirm_them(self, attempt, self_mark):
        sit(attempt, remedy="It overfits.")
        assert self.totals() == (0, 0, 6)
        self_mark(0, 1, 1, 99)
        assert self.totals() == (0, 6, 6)

        item = item_with(attempt, "remedy")
        mark_by_rubric(item, item.variant.content.part("remedy"), [1], Grade(source="staff"))
        assert self.totals() == (Decimal(4), 0, 0)
        assert "Your marking was not saved" in self_mark(0, 1).text
        assert Grade.objects.filter(part="remedy").count() == 3

    def test_the_summary_leads_to_them_and_does_not_call_them_wrong(self, attempt, client_of):
        sit(attempt, remedy="It overfits.")
        page = result_page(client_of, attempt)
        assert '<a href="#q3-remedy">3(b)</a>' in page
        assert "Not marked yet:</span> 0 / 12" in page

    def test_neither_an_open_nor_a_blank_answer_can_be_self_marked(self, attempt, self_mark):
        assert self_mark(0).status_code == 403
        sit(attempt)
        assert "Your marking was not saved" in self_mark(0).text
