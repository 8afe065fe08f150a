import csv
from decimal import Decimal
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.encodings import decode
from courses.sheets.sheet import BadFile
from courses.sheets.writer import csv_for_import
from review.exports.gradebook import Gradebook
from tests.support.rosters import GRADEBOOKS, load, ods, workbook


def rows_of(data, separator=","):
    return list(csv.reader(StringIO(decode(data)), delimiter=separator))


def offered(*rows):
    return [column.title for column in Gradebook("\n".join(rows).encode()).columns]


@pytest.fixture
def send(course, quiz, sat, ta, client_of):
    """Gives the report and the download for a gradebook's first column, where Ana has 10 of 20."""
    load(course, GRADEBOOKS["brightspace"])
    sat(course.enrolments.get(login="aexample"), 15)
    client, address = client_of(ta), reverse("review:export", args=[course.pk, quiz.slug])

    def fill(name, data):
        page = client.post(address, {"file": SimpleUploadedFile(name, data)}).url
        chosen = f"{page}?column={Gradebook(data).columns[0].index}&points=20"
        return client.get(chosen).text, client.post(chosen)

    return fill


@pytest.mark.parametrize("save_as", [workbook, ods])
@pytest.mark.parametrize("system", GRADEBOOKS)
def test_a_systems_workbook_comes_back_as_the_csv_that_it_imports(send, system, save_as):
    separator = "\t" if system == "blackboard" else ","
    _, from_text = send("Grades.csv", GRADEBOOKS[system])
    report, download = send(
        "Grades 2.1.xlsx", save_as([["A title"], *rows_of(GRADEBOOKS[system], separator)])
    )
    assert rows_of(download.getvalue()) == rows_of(from_text.getvalue(), separator)
    assert 'filename="Grades 2.1.csv"' in download["Content-Disposition"]
    assert f"Then import it into {system.title()}" in report


def test_moodles_colons_are_kept_and_named_in_the_steps(send):
    start = '"First name":"Last name":"Email address":"Quiz: Mock (Real)"\nAna:Example:aexample@example.edu:'
    report, download = send("Grades.csv", f"{start}-\n".encode())
    assert download.getvalue() == f"{start}10.00\n".encode()
    assert "separator to <b>colon</b> and the encoding to <b>UTF-8</b>" in report


def test_text_does_not_become_a_formula_on_its_way_to_csv():
    book = Gradebook(ods([["Name", "A (Real)", "B (Real)", "C (Real)"], ["=A1+B1", "-", "-1.5", "-"]]))
    assert rows_of(book.filled(book.columns[0], {2: Decimal(3)}))[1] == ["'=A1+B1", "3", "-1.5", "-"]


@pytest.mark.parametrize(
    "words",
    [
        *(f"{first} {second}" for first in ("Current", "Final") for second in ("Score", "Points", "Grade")),
        *("Override Score", "Override Grade"),
    ],
)
def test_a_title_that_canvas_ignores(words):
    book = Gradebook(f"Student,Mock {words}s (1),{words.lower()} (2)\nPoints Possible,5,5\nAna,,".encode())
    assert [column.ignored_for for column in book.columns] == [words, ""]


def test_the_report_warns_of_such_a_title(send):
    report, _ = send("a.csv", GRADEBOOKS["canvas"].replace(b"Practice midterm", b"Mock Final Grade"))
    assert "Canvas ignores a column with “Final Grade”" in report


@pytest.mark.parametrize(
    ("person", "item", "others"),
    [
        ("First name", "Total variation (Real)", "Mock (Letter),Mock (Feedback),Labs total (Real)"),
        ("Vorname", "Test: Probe (Punkte)", "Probe (Prozent),Übungen gesamt (Punkte),Kurs gesamt (Punkte)"),
        ("Prénom", "Devoir : Essai (Brut)", "Essai (Lettre),Total de TP (Brut),Total du cours (Brut)"),
        ("Nombre", "Tarea: Prueba (Real)", "Prueba (Porcentaje),Total Tareas (Real),Total del curso (Real)"),
        ("Voornaam", "Test: Proef (Cijfer)", "Proef (Letter),Taken totaal (Cijfer),Cursustotaal (Cijfer)"),
    ],
)
def test_moodles_totals_are_not_offered_in_any_language_that_we_read(person, item, others):
    assert offered(f"{person},Office,{item},{others},Exported", "Ana,,-,-,-,-,1798700000") == [item]


@pytest.mark.parametrize(
    "rows",
    [
        (
            "Student,Current Score,Labs (2026),Override Score",
            "Points Possible,(read only),(solo lectura),",
            "Ana",
        ),
        ("Username,Quiz Weighted Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator", "#ana,,#"),
        ("Username,Labs Subtotal Numerator,Calculated Final Grade Denominator,End-of-Line Indicator", "#ana"),
        ("Username,Sum Points Grade <Calculated>,Best Points Grade <Formula MaxPoints:10>", "#ana"),
        ("Username,Weighted Total [Total Pts: up to 0 Percentage] |1,Gesamt [Punkte: bis zu 50] |2", "ana"),
        ("First name,Institution,Quiz (Percentage),Last downloaded from this course", "Ana"),
        ("Name,Total,Weighted total", "Ana"),
    ],
)
def test_a_gradebook_of_totals_alone_has_no_column_to_offer(rows):
    with pytest.raises(BadFile, match="No column can take points"):
        offered(*rows)


def test_a_negative_grade_with_a_decimal_comma_stays_a_number():
    assert csv_for_import([["-1,50", "-1.50", "-1,A1"]]).decode("utf-8-sig") == '"-1,50",-1.50,"\'-1,A1"\r\n'
