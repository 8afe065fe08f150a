"""Every view of a student's score gives the same one."""

import csv
from decimal import Decimal
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from exams.grades.adjustments import adjust
from exams.grades.scores import Scores, ScoreStatus
from exams.models import Attempt
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt, start_attempt
from tests.support.bank import QUESTIONS, add_question, answer, item_with, keys_of, sit

PARTS = ["slope", "hessian", "shape", "facts"]  # of 2 points each


def set_exam(course, settings="", question="parabola"):
    add_question(question, QUESTIONS[question])
    source = f"title: Quiz\nsections: [{{questions: {question}, points: 8}}]\n{settings}"
    return course.exams.create(slug="quiz", source=source)


def make_attempt(student, exam, how):
    """`how` is the number of parts that are right, or a word."""
    attempt = start_attempt(student, exam)
    if how in ("open", "waiting", "wrong"):
        answer(attempt, slope="1234")
    if how == "cleared":
        answer(attempt, slope="w", hessian=" \n")
        answer(attempt, slope="")
    if how in ("waiting", "empty and waiting"):
        close_attempt(attempt.pk)
    elif how != "open":
        right = PARTS[:how] if isinstance(how, int) else []
        sit(attempt, **{name: keys_of(attempt)[name] for name in right})
    if how == "late":
        save_answer(item_with(attempt, "slope"), "slope", "w", replaces=0)
    return attempt


@pytest.fixture
def views(course, student, ta, client_of):
    class Views:
        def __init__(self):
            self.own, self.staff = client_of(student), client_of(ta)

        def texts(self, client, selector, name, *args, query=None):
            page = client.get(reverse(name, args=[course.pk, *args]), query).text
            found = BeautifulSoup(page, "html.parser").select(selector)
            return [" ".join(each.get_text(" ").split()) for each in found]

        def table(self, layout):
            address = reverse("review:export_table", args=[course.pk, "quiz"])
            file = self.staff.get(address, {"layout": layout, "format": "csv"}).getvalue()
            return list(csv.DictReader(StringIO(file.decode("utf-8-sig"))))

        def gradebook_cell(self):
            course.enrolments.filter(pk=student.pk).update(is_self_declared=False)
            data = f"Name,Email,Quiz\n{student.name},{student.email},\n".encode()
            upload = ta.uploads.create(name="book.csv", data=data)
            address = reverse("review:gradebook", args=[course.pk, "quiz", upload.pk])
            file = self.staff.post(f"{address}?column=2&points=100").getvalue()
            return file.decode().strip().rpartition(",")[2]

    return Views()


@pytest.mark.parametrize(
    ("rule", "history", "number", "earned", "status"),
    [
        (None, [1, 3, 2], 2, 6, ScoreStatus.FINAL),
        ("first", [1, 3, "open"], 1, 2, ScoreStatus.FINAL),
        ("first", [0, 3], 1, 0, ScoreStatus.FINAL),
        ("best", [3, "open"], 1, 6, ScoreStatus.RETRY_OPEN),
        ("best", [3, "empty and waiting"], 1, 6, ScoreStatus.FINAL),
        ("last", [3, 1, "open"], 2, 2, ScoreStatus.RETRY_OPEN),
        ("last", [3, 0, "cleared", "late"], 1, 6, ScoreStatus.FINAL),
        ("last", [3, "wrong"], 2, 0, ScoreStatus.FINAL),
    ],
)
def test_pages_and_exports_agree(course, student, views, rule, history, number, earned, status):
    exam = set_exam(course, f"counted_attempt: {rule}" if rule else "")
    attempts = [make_attempt(student, exam, how) for how in history]
    percent, fraction = 100 * earned // 8, f"{earned} / 8"
    assert Scores([exam]).of(student, exam).status == status

    assert views.texts(views.own, ".exam-card .row .row a:not(.button)", "exams:list") == [
        f"Your score: {fraction}"
    ]
    listed = views.texts(views.own, ".listing li > span", "exams:detail", "quiz")[::-1]
    assert [(n, text) for n, text in enumerate(listed, 1) if "Counts" in text] == [
        (number, f"Counts {fraction}")
    ]

    assert views.texts(views.staff, "td.counts", "review:students", "quiz") == [f"{percent}%"]
    median = f"Median {rule or 'best'} score {percent}%"
    assert median in views.texts(views.staff, ".turnout div", "review:exam", "quiz")
    assert median in views.texts(views.staff, ".turnout div", "review:list")
    siblings = views.texts(views.staff, ".siblings a", "review:attempt", attempts[0].pk)
    assert [text for text in siblings if "counts" in text] == [f"Attempt {number}: {fraction} (counts)"]

    [row] = views.table("students")
    exported = row["Attempt"], row["Score"], row["Percent"], row["Status"]
    assert exported == (str(number), f"{earned}.00", f"{percent}.00", status.label)
    assert sum(Decimal(row["Score"]) for row in views.table("parts")) == earned
    assert Decimal(views.gradebook_cell()) == percent


@pytest.mark.parametrize(
    ("rule", "status"), [("best", ScoreStatus.MAY_BE_BEATEN), ("last", ScoreStatus.MAY_BE_REPLACED)]
)
def test_exports_wait_for_a_retry_that_was_handed_in(course, student, views, rule, status):
    exam = set_exam(course, f"counted_attempt: {rule}")
    for how in (3, "waiting"):
        make_attempt(student, exam, how)
    [row] = views.table("students")
    assert (row["Status"], row["Score"], row["Confirmed"]) == (status.label, "", "6.00")
    assert views.gradebook_cell() == ""
    assert views.texts(views.staff, "td.counts", "review:students", "quiz") == ["75%"]


def test_a_blank_retry_counts_once_staff_give_it_points(course, student, ta):
    exam = set_exam(course, "counted_attempt: last")
    _, retry = make_attempt(student, exam, 3), make_attempt(student, exam, 0)
    item = item_with(retry, "slope")
    adjust(item, item.variant.content.part("slope"), Decimal(2), "Answered on paper.", ta.user)
    assert Scores([exam]).of(student, exam).counted.attempt == retry.pk


def test_an_unmarked_written_answer_counts_as_nothing_for_student_and_staff_alike(course, student, views):
    attempt = start_attempt(student, set_exam(course, question="overfitting"))
    sit(attempt, **keys_of(attempt), remedy="It overfits.")
    assert views.texts(views.staff, "td.counts", "review:students", "quiz") == ["50% *"]
    assert views.texts(views.own, "[aria-labelledby=scores] td.figure", "practice:home") == ["50% so far"]


def test_which_attempt_counts_is_held_back_with_the_marks(course, student, views):
    exam = set_exam(course, "show_marks: never")
    attempts = [make_attempt(student, exam, how) for how in (3, 1)]
    assert views.texts(views.own, ".listing li > span", "exams:detail", "quiz") == ["Submitted"] * 2
    card = views.own.get(reverse("exams:list", args=[course.pk])).text
    assert str(attempts[0].pk) not in card
    assert "6 / 8" not in card


def test_each_state_without_marks_is_a_status_of_the_same_name():
    for state in set(Attempt.State) - {Attempt.State.GRADED}:
        assert ScoreStatus(state.value).label == state.label
