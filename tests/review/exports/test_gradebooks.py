import csv
from dataclasses import replace
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from courses.claims import link
from courses.sheets.text import TextFile, TextSheet
from review.exports.fill_plan import plan_fill
from review.exports.gradebook import Gradebook
from tests.support.rosters import GRADEBOOKS, load, workbook

TITLES = "Name,ID,Email,Quiz\n"


@pytest.fixture
def ana(course):
    load(course, GRADEBOOKS["brightspace"])
    return course.enrolments.get(login="aexample")


@pytest.fixture
def fill(quiz):
    def plan(data, column=0, **options):
        book = Gradebook(data if isinstance(data, bytes) else data.encode())
        chosen = book.columns[column]
        return plan_fill(quiz, book, replace(chosen, points=chosen.points or Decimal(20)), **options)

    return plan


@pytest.mark.parametrize(
    ("system", "encoding", "before", "after"),
    [
        ("canvas", "utf-8", "A1,,9.50", "A1,16.67,9.50"),
        ("moodle", "utf-8", "aexample@example.edu,-", "aexample@example.edu,16.67"),
        ("blackboard", "utf-16-le", '09:14:11"\t"Yes"\t""', '09:14:11"\t"Yes"\t"16.67"'),
        ("brightspace", "utf-8", "aexample@example.edu,,", "aexample@example.edu,16.67,"),
    ],
)
def test_one_cell_changes_and_no_other_byte(ana, sat, fill, system, encoding, before, after):
    sat(ana, 25)
    plan = fill(GRADEBOOKS[system])
    assert plan.file() == GRADEBOOKS[system].replace(before.encode(encoding), after.encode(encoding))
    assert (len(plan.certain), len(plan.did_not_sit), plan.unmatched_rows) == (1, 2, [])


def test_only_columns_that_take_points_are_offered():
    assert {system: list(map(str, Gradebook(data).columns)) for system, data in GRADEBOOKS.items()} == {
        "canvas": ["Practice midterm (4101), out of 20", "Homework 1 (4102), out of 10"],
        "moodle": ["Assignment: Practice midterm (Real)"],
        "blackboard": ["Practice midterm, out of 20"],
        "brightspace": ["Practice midterm, out of 20"],
    }


@pytest.mark.parametrize(
    ("stated", "points"), [("7,5", 7.5), ("1,000.00", 1000), ("1.000,00", 1000), ("1,000", None), ("0", None)]
)
def test_points_are_read_or_asked_for_but_never_guessed(stated, points):
    assert Gradebook(f"Student;Quiz (1)\nPoints Possible;{stated}\nAna;".encode()).columns[0].points == points


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("Student;SIS User ID;Quiz (1)\rPoints Possible;;10,00\rAna Éxample;0010001;", "5,00"),
        ('Student,SIS User ID,Quiz (1)\nPoints Possible,,"10,00"\nAna Éxample,0010001,', '"5,00"'),
        ('Grades\r\n\r\nName, ID, Note, Quiz (1)\n"Ana ""A""\nÉxample", 0010001', ",,10.00"),
    ],
)
def test_the_files_own_dialect_is_kept(ana, sat, fill, start, end):
    sat(ana, 15)
    assert fill(start.encode("cp1252"), column=-1).file() == (start + end).encode("cp1252")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(st.text(',";\n\r é', max_size=4), max_size=4), max_size=4), st.integers(0, 4))
def test_filling_any_csv_changes_only_its_column(rows, column):
    csv.writer(text := StringIO()).writerows(rows)
    sheet = TextSheet(TextFile(text.getvalue().replace(" ", "x ").encode()), ",")
    filled = sheet.filled(column, {row.line: Decimal("1.5") for row in sheet.rows()}, ",")
    expected = [["1,5" if i == column else row.cell(i) for i in range(5)] for row in sheet.rows()]
    assert [[row.cell(i) for i in range(5)] for row in TextSheet(TextFile(filled), ",").rows()] == expected


def test_a_workbook_of_ones_own_keeps_its_formulas(ana, sat, fill):
    sat(ana, 15)
    filled = fill(workbook([["ID number", "Quiz", "Twice"], ["0010001", "-", "=2*B2"]])).file()
    assert list(load_workbook(BytesIO(filled)).active.values)[1] == ("0010001", 10, "=2*B2")


def test_an_excused_student_stays_excused_and_a_replaced_mark_is_listed(ana, course, sat, fill):
    sat(ana, 0)
    sat(course.enrolments.get(login="zsample"), 30)
    plan = fill(GRADEBOOKS["canvas"], column=1)
    assert plan.file() == GRADEBOOKS["canvas"].replace(b"9.50", b"0.00")
    assert ([cell.old for cell in plan.replacing], [cell.old for cell in plan.kept]) == (
        ["9.50"],
        ["EX"],
    )


def test_a_number_with_an_exponent_is_no_word(ana, sat, fill):
    sat(ana, 15)
    assert fill("ID,Quiz <Max Points: 8>\n0010001,1.25E+01").file().endswith(b"0010001,4.00")


def test_a_score_that_is_not_final_is_filled_only_on_request(ana, sat, fill):
    sat(ana, 15, unconfirmed=6, self_marked=6)
    book = TITLES + "Ana Example,0010001,,"
    assert (fill(book).file(), len(fill(book).unfinished)) == (book.encode(), 1)
    plan = fill(book, provisional=True)
    assert (plan.file(), len(plan.provisional)) == (f"{book}10.00".encode(), 1)


def test_a_self_declared_address_fills_nothing_until_it_is_confirmed(ana, member, sat, fill):
    sat(member("aexample"), 30)
    plan = fill(GRADEBOOKS["moodle"])
    assert plan.file() == GRADEBOOKS["moodle"]
    assert b"aexample@example.edu,20.00" in plan.file({plan.doubtful[0].key})


def test_a_self_declared_address_never_displaces_the_roster_student(ana, member, sat, fill):
    sat(impostor := member("aexample"), 30)
    sat(ana, 3)
    plan = fill(GRADEBOOKS["moodle"])
    assert b"aexample@example.edu,2.00" in plan.file()
    assert (plan.doubtful, plan.unmatched_students) == ([], [impostor])


def test_nor_is_it_offered_for_a_row_that_its_owner_has_claimed(ana, member, student, sat, fill):
    link(student, ana)
    sat(impostor := member("aexample"), 30)
    plan = fill(GRADEBOOKS["moodle"])
    assert (plan.doubtful, plan.unmatched_students) == ([], [impostor])


@pytest.mark.parametrize(
    ("rows", "doubtful"),
    [
        ("Ana Example,10001,,", 1),
        ("Ana Example,7,aexample@example.edu,", 1),
        ("Someone Else,0010001,,", 1),
        ("Ana Example,,,", 1),
        ("Ana Example,7,,", 0),
        ("Ana Example,0010001,,\nAna Other,,aexample@example.edu,", 0),
    ],
)
def test_an_uncertain_match_fills_nothing(ana, sat, fill, rows, doubtful):
    sat(ana, 30)
    plan = fill(TITLES + rows)
    assert plan.file() == (TITLES + rows).encode()
    assert (len(plan.doubtful), len(plan.unmatched_students)) == (doubtful, 1 - doubtful)


def test_a_ta_fills_a_moodle_gradebook_and_must_give_its_points(ana, sat, quiz, ta, student, client_of):
    sat(ana, 15)
    sat(student, 30)
    browse, address = client_of(ta), reverse("review:export", args=[quiz.course_id, quiz.slug])
    assert "No row has titles" in browse.post(address, {"file": SimpleUploadedFile("a.csv", b"1,2")}).text
    page = browse.post(address, {"file": SimpleUploadedFile("Grades.csv", GRADEBOOKS["moodle"])}).url
    assert "does not say what this column is out of" in browse.get(f"{page}?column=6&policy=best").text
    chosen = f"{page}?column=6&policy=best&points=50"
    assert student.email in browse.get(chosen).text.partition("Could not be matched")[2]
    response = browse.post(chosen)
    assert b"aexample@example.edu,25.00" in response.getvalue()
    assert 'filename="Grades.csv"' in response["Content-Disposition"]
    assert client_of(student).post(chosen).status_code == 403
