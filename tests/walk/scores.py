"""Every page and export that shows a score must show the one that the parts add up to."""

import csv
import re
from io import StringIO

import pytest

from tests.walk.marks import marks_of, totals
from tests.walk.visitor import words


def to_the_cent(expected):
    return pytest.approx(expected, abs=0.0051)


def figures(element):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", words(element))]


def check_paper(page, marks):
    earned, points, _ = totals(marks)
    assert figures(page.select_one(".summary .score")) == to_the_cent([earned, points])
    questions = page.select(".summary .listing .verdict")
    for position, line in enumerate(questions, start=1):
        own = {place: mark for place, mark in marks.items() if place.position == position}
        assert figures(line) == to_the_cent(totals(own)[:2])
    for place, mark in marks.items():
        part = page.find(id=f"q{place.position}-{place.part}")
        if not mark.is_at_desk:
            assert figures(part.select_one(".points")) == to_the_cent([mark.earned, float(mark.worth)]), place
        if mark.adjustment and mark.worth:
            assert mark.adjustment.reason in words(part)
        if mark.is_marked_at_desk and mark.worth:
            assert mark.judgement.message in words(part)


def check_score(student, staff, exam, attempts, marks):
    """Takes all of the student's attempts. The export says which counts, and the rest must agree."""
    [row] = _exported(staff, exam, student, "students")
    counted = attempts[int(row["Attempt"]) - 1]
    if not counted.is_graded:
        assert row["Score"] == ""
        return
    own = marks_of(counted, marks)
    earned, points, unmarked = totals(own)
    percent = 100 * round(earned, 2) / round(points, 2)
    if exam.spec.counted_attempt == "first":
        assert counted == attempts[0]
    if exam.spec.counted_attempt == "best":
        assert percent == pytest.approx(
            float(max(100 * a.earned / a.points for a in attempts if a.is_graded)), abs=0.05
        )

    exported = [float(row[title]) for title in ("Confirmed", "Out of", "Unmarked")]
    assert exported == to_the_cent([earned, points, unmarked])
    assert row["Score"] in ("", row["Confirmed"])
    assert not (unmarked and row["Score"])
    parts = {each["Part"]: float(each["Score"] or 0) for each in _exported(staff, exam, student, "parts")}
    assert parts == to_the_cent({place.part: float(mark.earned) for place, mark in own.items()})

    card = student.open(student.url("exams:list")).select_one(f".exam-card a[href*='{counted.pk}']")
    assert figures(card)[:2] == to_the_cent([earned, points])
    listed = student.open(exam.get_absolute_url()).select_one(
        f".listing li:has([href*='{counted.pk}']) > span"
    )
    assert figures(listed)[:2] == to_the_cent([earned, points])
    table = staff.open(staff.url("review:students", exam.slug))
    assert figures(table.select_one(f"td.counts [href*='{counted.pk}']")) == pytest.approx(
        [percent], abs=0.55
    )


def _exported(staff, exam, student, layout):
    address = staff.url("review:export_table", exam.slug)
    file = staff.client.get(address, {"layout": layout, "format": "csv"}).getvalue()
    rows = csv.DictReader(StringIO(file.decode("utf-8-sig")))
    return [row for row in rows if row["Name"] == student.enrolment.name]
