import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.models import Enrolment
from exams.grades.adjustments import adjust
from exams.grades.marking import mark_by_rubric
from exams.models import Attempt, Grade
from exams.sitting.attempts import start_attempt
from practice.progress.history import counted_grades
from review.results.refresh import refresh_analysis
from review.results.responses import responses_to
from tests.support.bank import answer, item_with, sit


def texts(response, selector):
    return [
        " ".join(each.get_text(" ").split())
        for each in BeautifulSoup(response.text, "html.parser").select(selector)
    ]


def right(*names):
    return lambda content: {name: content.keys[name].reference for name in names}


def test_the_commonest_mistake_leads_and_the_rest_are_ranked(class_with_a_slip, page):
    for shown in (page("list"), page("exam", "bayes")):
        (lesson,) = texts(shown, ".findings li")
        assert lesson.startswith("60% Which supplier made the faulty part? (b)")
        assert texts(shown, ".findings mfrac") == ["share ⋅ rate a rate b"]

    mined, declared = texts(page("question", "bayes", "two-suppliers"), "#part-from_a .findings li")
    assert "12 of 20 students (95% interval 39% to 78%)" in mined
    assert "Declare" not in mined  # a TA cannot edit questions
    assert declared.startswith("20% That is A’s share of all parts.")


def test_only_a_current_students_first_real_try_counts(bayes, sits, student, ta):
    sits(bayes, student=student)  # handed in empty
    counted = sits(bayes, lambda content: {"faulty": "0.5"}, student=student)
    sits(bayes, right("faulty"), student=student)
    sits(bayes, right("faulty"), student=ta)
    left = sits(bayes, right("faulty")).enrolment
    Enrolment.objects.filter(pk=left.pk).update(is_active=False)
    assert [(each.attempt, each.verdict) for each in responses_to(bayes)] == [
        (counted.pk, "incorrect"),
        (counted.pk, "blank"),
    ]


def test_a_written_answer_counts_once_staff_have_marked_it(exam, attempt):
    sit(attempt, remedy="It overfits.")
    item = item_with(attempt, "remedy")
    for source, counts in ((Grade.Source.SELF, False), (Grade.Source.STAFF, True)):
        mark_by_rubric(item, item.variant.content.part("remedy"), [0], Grade(source=source))
        assert ("remedy" in [each.part.name for each in responses_to(exam)]) is counts


@pytest.fixture
def small_class(course, bayes, sits):
    zoe = sits(bayes, name="Zoë <b>", section="Lab 10").enrolment
    sits(bayes, right("faulty", "from_a"), student=zoe)
    sits(bayes, right("faulty"), student=zoe)
    sits(bayes, right("faulty"), name="Half", section="Lab 2", student_id="0042")
    start_attempt(course.enrolments.create(name="Busy", section="Lab 2"), bayes)
    course.enrolments.create(name="Absent")


def test_scores_are_summed_up_and_their_plot_has_a_table(small_class, page):
    shown = page("exam", "bayes")
    assert texts(shown, ".turnout div") == [
        "Have a score 2 of 4",
        "Under way 1",
        "Not started 1",
        "Median first score 25%",
        "Median best score 75%",
    ]
    filled = [row for row in texts(shown, "details tbody tr") if not row.endswith(" 0 0")]
    assert filled == ["0% to under 10% 1 0", "50% to under 60% 1 1", "90% and over 0 1"]


def test_the_table_of_students_is_searched_and_sorted(small_class, page):
    def names(**query):
        return [cell.split()[0] for cell in texts(page("students", "bayes", **query), "tbody td:first-child")]

    assert texts(page("students", "bayes"), "tbody tr") == [
        "Absent Not started – – – 0",
        "Busy In progress – – – 1 Lab 2",
        "Half 0042 50% 50% 50% 1 Lab 2",
        "Zoë <b> 0% 100% 50% 3 Lab 10",
    ]
    assert names(sort="-best") == ["Zoë", "Half", "Busy", "Absent"]
    assert names(sort="first") == ["Zoë", "Half", "Busy", "Absent"]
    assert names(sort="section") == ["Half", "Busy", "Zoë", "Absent"]
    assert names(q="ZOE") == ["Zoë"]
    assert names(q="0042") == ["Half"]
    assert names(section="Lab 2", status="under-way") == ["Busy"]
    assert names(status="not-started") == ["Absent"]
    assert names(q="nobody") == []
    assert len(names(q="\0", sort="points", section="Lab 3", status="?", page="x")) == 4


def test_an_attempt_shows_each_save_and_each_earlier_mark(attempt, ta, page):
    answer(attempt, faulty="0.1", shape="1")
    answer(attempt, faulty="")
    sit(attempt, faulty="1/<3", remedy="It overfits.")
    answer(attempt, faulty="0.3")
    item = item_with(attempt, "remedy")
    for met in ([0], [0, 1]):
        mark_by_rubric(item, item.variant.content.part("remedy"), met, Grade(source="staff", author=ta.user))

    shown = page("attempt", attempt.pk)
    assert texts(shown, "#q1-faulty .history li > div") == ["0.1", "Cleared", "1/<3 Marked", "0.3 Late"]
    assert texts(shown, "#q2-shape .history li > div") == ["Chosen A maximum Marked"]
    assert texts(shown, "#q3-remedy .history li > span") == ["Partly correct, 33% ta."]


def test_the_number_of_queries_does_not_grow_with_the_class(bayes, sits, page):
    def queries():
        for _ in range(3):
            sits(bayes, right("faulty"))
        refresh_analysis(bayes)
        with CaptureQueriesContext(connection) as captured:
            for name, *args in (
                ["list"],
                ["exam", "bayes"],
                ["students", "bayes"],
                ["question", "bayes", "two-suppliers"],
            ):
                assert page(name, *args).status_code == 200
        return len(captured)

    assert queries() == queries()


def test_empty_pages_say_what_to_do(course, bayes, page):
    for shown in (page("list"), page("exam", "bayes"), page("students", "bayes")):
        assert course.join_code in texts(shown, ".empty")[0]
    assert page("question", "bayes", "two-suppliers").status_code == 404


def test_only_the_courses_staff_may_look(course, bayes, sits, student, outsider, client_of):
    attempt = sits(bayes, right("faulty"), student=student)
    refresh_analysis(bayes)
    pages = {"list": [], "attempt": [attempt.pk], "question": ["bayes", "two-suppliers"]}
    pages |= {name: ["bayes"] for name in ("exam", "students", "analysis_progress")}
    own, other = client_of(student), client_of(outsider)
    for name, args in pages.items():
        assert own.get(reverse(f"review:{name}", args=[course.pk, *args])).status_code == 403
        assert other.get(reverse(f"review:{name}", args=[course.pk, *args])).status_code == 404
        if args:
            assert other.get(reverse(f"review:{name}", args=[outsider.course_id, *args])).status_code == 404


def test_a_paper_whose_every_part_was_dropped_is_no_zero(bayes, sits, ta, client_of):
    sits(bayes, right("faulty", "from_a"))
    Attempt.objects.filter(pk=sits(bayes).pk).update(points=0)
    page = client_of(ta).get(reverse("review:exam", args=[ta.course_id, bayes.slug]))
    assert page.context["scores"].first == [100]


def test_a_faulty_part_is_left_out_even_where_staff_had_marked_it(exam, attempt):
    item = item_with(sit(attempt, gap="1"), "gap")
    adjust(item, item.variant.content.part("gap"), 3, "Why.", attempt.enrolment.user)
    for waived, counts in ({}, True), ({"gap": "dropped"}, False):
        attempt.items.filter(pk=item.pk).update(waived=waived)
        assert ("gap" in [each.part.name for each in responses_to(exam)]) is counts
        assert counted_grades(attempt.enrolment).filter(part="gap").exists() is counts


def test_a_second_attempt_does_not_stand_in_for_a_first_that_has_no_marks_yet(bayes, sits, student, page):
    first, second = sits(bayes, student=student), sits(bayes, right("faulty"), student=student)
    Attempt.objects.filter(pk=first.pk).update(state="failed")
    shown = page("students", "bayes", status="graded")
    assert texts(shown, "tbody tr") == ["student Grading failed – 50% 50% 2"]
    assert str(second.pk) in BeautifulSoup(shown.text, "html.parser").select_one(".counts a")["href"]
    assert texts(page("exam", "bayes"), ".turnout div")[0] == "Have a score 1 of 1"
    assert "Median first score" not in page("exam", "bayes").text
