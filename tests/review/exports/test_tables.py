import csv
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from courses.enrolment import remove
from courses.sheets import writer
from exams.grades.marking import mark_by_rubric
from exams.models import Grade, Item
from questions.models import Variant
from review.exports import tables
from review.exports.tables import write_export
from tests.support.bank import item_with, keys_of, sit


def table(exam, layout="students", policy=None):
    write_export(file := BytesIO(), exam, layout, "csv", policy)
    return list(csv.DictReader(StringIO(file.getvalue().decode("utf-8-sig"))))


@pytest.mark.parametrize(("policy", "score", "number"), [("best", 24, 2), ("last", 0, 3), ("first", 10, 1)])
def test_the_attempt_that_counts(quiz, sat, student, policy, score, number):
    for earned in (10, 24, 0):
        sat(student, earned)
    sat(student, 30, purpose="preview")
    [row] = table(quiz, policy=policy)
    assert (row["Score"], row["Attempt"], row["Attempts"]) == (f"{score}.00", str(number), "3")


def test_the_best_is_the_best_share(quiz, sat, student):
    sat(student, 20)
    sat(student, 9, points=10)
    assert table(quiz)[0]["Percent"] == "90.00"


@pytest.mark.parametrize(
    ("attempts", "status", "score"),
    [
        ([], "Did not sit", ""),
        ([(None, {"state": "open"})], "In progress", ""),
        ([(5, {"state": "waiting"})], "Waiting to be graded", ""),
        ([(None, {"state": "failed"})], "Grading failed", ""),
        ([(20, {"unconfirmed": 6, "self_marked": 6})], "Written answers await marking", ""),
        ([(0, {"points": 0})], "Every part was dropped", ""),
        ([(20, {}), (None, {"state": "waiting"})], "Another attempt may do better", ""),
        ([(20, {}), (15, {"unconfirmed": 6})], "Another attempt may do better", ""),
        ([(20, {}), (14, {"unconfirmed": 6})], "Final", "20.00"),
        ([(20, {}), (None, {"state": "open"})], "Finished, with a retry in progress", "20.00"),
        ([(30, {}), (None, {"state": "open"})], "Final", "30.00"),
    ],
)
def test_only_a_final_score_is_a_score(quiz, sat, student, attempts, status, score):
    for earned, fields in attempts:
        sat(student, earned, **fields)
    [row] = table(quiz)
    assert (row["Status"], row["Score"], bool(row["Percent"])) == (status, score, bool(score))


def test_every_student_is_listed_once_but_no_staff_or_removed(quiz, member, ta, outsider, monkeypatch):
    monkeypatch.setattr(tables, "STUDENTS_AT_A_TIME", 2)
    remove([member(name) for name in "cBad"][-1])
    assert [row["Name"] for row in table(quiz)] == ["a", "B", "c"]


def test_parts_add_up_and_a_self_mark_is_no_score(attempt, exam, member):
    member("zero")
    sit(attempt, **keys_of(attempt) | {"gap": "-1"}, remedy="It overfits.")
    item = item_with(attempt, "remedy")
    mark_by_rubric(item, item.variant.content.part("remedy"), [0, 1], Grade(source="self"))
    *parts, absent = table(exam, "parts")
    by_name = {row["Part"]: row for row in parts}
    assert sum(Decimal(row["Score"] or 0) for row in parts) == attempt.earned == 24
    assert [by_name["gap"][title] for title in ("Question", "Answer", "Score")] == ["overfitting", "'-1", "0"]
    assert (by_name["remedy"]["Score"], by_name["remedy"]["Verdict"]) == ("", "Not marked yet")
    assert (absent["Status"], absent["Score"]) == ("Did not sit", "")


def test_choices_are_numbered_as_in_the_question_file(attempt, exam):
    sit(attempt, **keys_of(attempt))
    part = next(part for item in attempt.items.all() for part in item.variant.content.parts if part.offered)
    answer = next(row["Answer"] for row in table(exam, "parts") if row["Part"] == part.name)
    assert set(answer.split(", ")) == {f"option {option.id + 1}" for option in part.options if option.right}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_a_name_stays_text(quiz, sat, student, ta, course, client_of, name):
    course.enrolments.update(name=name, student_id="007", section="A\x07")
    sat(student, "12.5")
    assert table(quiz)[0]["Name"] == f"'{name}"
    address = reverse("review:export_table", args=[course.pk, quiz.slug])
    response = client_of(ta).get(address, {"layout": "students", "policy": "best", "format": "xlsx"})
    row = {title.value: cell for title, cell in load_workbook(BytesIO(response.getvalue())).active.columns}
    assert (row["Name"].value, row["Name"].data_type) == (name, "s")
    assert (row["Student ID"].value, row["Section"].value, row["Score"].value) == ("007", "A", 12.5)


def test_rows_past_excels_limit_go_on_another_sheet(monkeypatch):
    monkeypatch.setattr(writer, "ROWS_IN_A_WORKSHEET", 2)
    writer.write_xlsx(file := BytesIO(), ["n"], [[1], [2], [3]])
    assert [list(sheet.values) for sheet in load_workbook(file)] == [[("n",), (1,), (2,)], [("n",), (3,)]]


@pytest.mark.parametrize("name", ["export", "export_table"])
def test_students_and_outsiders_export_nothing(name, quiz, course, student, outsider, client_of):
    address = reverse(f"review:{name}", args=[course.pk, quiz.slug])
    assert [client_of(someone).get(address).status_code for someone in (student, outsider)] == [403, 404]


def test_over_a_thousand_variants_are_exported(exam, attempt):
    item = sit(attempt).items.earliest("position")
    rows = len(table(exam, "parts"))
    stored = Variant.objects.filter(pk=item.variant_id).values().get() | {"id": None, "in_pool": False}
    copies = Variant.objects.bulk_create(Variant(**stored) for _ in range(1001))
    Item.objects.bulk_create(
        Item(attempt=attempt, position=position, variant=variant, points=1)
        for position, variant in enumerate(copies, start=10)
    )
    assert len(table(exam, "parts")) == rows + 1001 * len(item.variant.content.parts)
