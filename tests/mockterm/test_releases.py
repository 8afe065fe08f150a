"""What a release stored opens whole with today's code.

Each folder of releases/ has one site as an SQLite database, a PostgreSQL database and a backup, and in
shown.json what that release showed of it. Never edit them. When the models change, change `marks_of`.
"""

import json
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.db import connection
from django.test import Client

from courses.models import Course, User
from exams.definition.offers import Offers
from exams.grades.marking import grade_attempt
from exams.models import Adjustment, Answer, Attempt, Grade
from exams.sitting.attempts import start_attempt
from exams.sitting.paper import entries_of, lay_out
from mockterm.settings import PASSWORD_HASHERS
from mockterm.startup import migrate, prepare_database
from practice.syllabus.openings import syllabus_of
from questions.format.files import BUILT_IN_BANK, question_files
from questions.models import Question, Variant
from review.regrades.models import Correction
from tests.support.bank import keys_of, sit
from tests.support.releases import RELEASES, load_database, shown_by


def mark_of(grade):
    by = "staff" if grade.is_by_staff else grade.source
    return {"by": by, "verdict": grade.final_verdict, "share": grade.final_score}


def marks_of(attempt):
    parts = {}
    for item in attempt.items.all():
        for part in item.variant.content.parts:
            grade = item.grades.filter(part=part.name, is_current=True).first()
            saves = item.answers.filter(part=part.name).order_by("revision")
            key = item.variant.content.keys.get(part.name)
            parts[f"{item.position} {part.name}"] = {
                "key": key and key.reference,
                "saves": [{"text": each.text, "late": each.late} for each in saves],
                "mark": grade and mark_of(grade),
            }
    totals = {name: getattr(attempt, name) for name in ("points", "earned", "unconfirmed", "self_marked")}
    totals = {name: None if value is None else float(value) for name, value in totals.items()}
    return {"student": attempt.enrolment.name, "state": attempt.state, **totals, "parts": parts}


def missing_from(reader, address, texts):
    client = Client()
    client.force_login(User.objects.get(email=reader))
    response = client.get(address, follow=True)
    assert response.status_code == 200, address
    page = BeautifulSoup(response.text, "html.parser")
    words = " ".join([page.get_text(), *(box.get("value", "") for box in page.select("input[type=text]"))])
    return [(address, text) for text in texts if text not in " ".join(words.split())]


def assert_todays_bank_is_only_offered():
    course = Course.objects.get()
    questions, exams = Question.objects.of_course(course), course.exams.values_list("source", "published")
    before = set(questions.all()), set(exams.all())
    prepare_database()
    assert (set(questions.all()), set(exams.all())) == before
    assert {topic.is_open for topic in syllabus_of(course)} == {True}
    assert questions.get(slug="bayes-tpr-fpr").latest.number == 2  # its corrections are on their way
    assert questions.get(slug="overfitting").minutes == 4
    assert Offers(course).new_question_count == len(question_files(BUILT_IN_BANK)) - 1
    assert course.answered_offers.count() == 5


@pytest.mark.parametrize("stored_as", ["database", "backup"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_site_shows_every_answer_mark_and_page_and_carries_on(
    release, stored_as, blank, command, settings
):
    if stored_as == "database":
        load_database(release)
        migrate()
    else:
        assert "Restored" in command("restore", release / "backup.jsonl.gz").output

    assert_todays_bank_is_only_offered()
    shown = shown_by(release)
    assert {str(each.pk): marks_of(each) for each in Attempt.objects.all()} == shown["attempts"]
    assert [missing for page in shown["pages"] for missing in missing_from(**page)] == []
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert authenticate(email="ines@example.edu", password="correct horse")

    # Each has one right answer, to one of three parts that are worth 10 points together.
    unfinished = Attempt.objects.get(state="open", purpose="exam")
    waiting = Attempt.objects.get(state="waiting")
    grade_attempt(waiting.pk)
    waiting.refresh_from_db()
    assert str(sit(unfinished).earned) == str(waiting.earned) == "3.33"

    retry = start_attempt(unfinished.enrolment, unfinished.enrolment.course.exams.get(slug="quiz"))
    assert (retry.deadline - retry.started_at).seconds == 35 * 60
    assert sit(retry, **keys_of(retry)).earned == 34  # all but the written answer


def test_the_readings_of_the_first_releases_grades_move_to_their_answers(blank):
    load_database(RELEASES[0])
    with connection.cursor() as cursor:
        # So that a reading made afresh could not pass for the one that was stored.
        cursor.execute("UPDATE exams_grade SET reading = reading || id WHERE reading <> ''")
        cursor.execute("SELECT id, answer_id, reading FROM exams_grade WHERE reading <> '' ORDER BY id")
        rows = cursor.fetchall()
    migrate()
    kept = dict(Answer.objects.exclude(reading="").values_list("pk", "reading"))
    assert kept.keys() == {answer for _, answer, _ in rows}

    by_grade = {grade: reading for grade, _, reading in rows}
    entries = [entry for attempt in Attempt.objects.all() for entry in entries_of(lay_out(attempt))]
    graded = [entry for entry in entries if entry.grade and entry.grade.pk in by_grade]
    assert len(graded) > 5
    for entry in graded:
        assert kept[entry.grade.answer_id] == by_grade[entry.grade.pk]
    assert any(entry.reading == by_grade[entry.grade.pk] for entry in graded)
    assert any(entry.reading and entry.answer.pk not in kept for entry in entries)  # never graded


def test_the_first_releases_staff_marks_become_adjustments_on_what_they_hid(blank):
    load_database(RELEASES[0])
    with connection.cursor() as cursor:
        # Grade 33 is from the desk. Staff raise it before the attempt is graded again.
        cursor.execute("DELETE FROM exams_grade WHERE item_id = 12 AND part = 'remedy' AND id > 33")
        cursor.execute("UPDATE exams_grade SET is_current = FALSE WHERE id = 33")
        cursor.execute(
            "INSERT INTO exams_grade (id, item_id, part, answer_id, variant_id, source, created_at,"
            " is_current, verdict, score, reading, message, mistake, slip, carried, criteria)"
            " SELECT 9000, item_id, part, answer_id, variant_id, source, created_at,"
            " TRUE, 'correct', 1, '', 'Raised.', '', '', FALSE, '[]' FROM exams_grade WHERE id = 33"
        )
    migrate()
    adjusted = Grade.objects.filter(is_current=True).exclude(adjustment=None)
    assert set(adjusted.values_list("adjustment__reason", "adjustment__score", "source", "verdict")) == {
        ("The method was sound.", 0.25, "automatic", "incorrect"),
        ("Raised.", 1, "staff", "partial"),
    }
    assert Adjustment.objects.get(reason="Meant for someone else.").author.email == "tom@example.edu"


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "0.1.0"


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_first_releases_parts_are_tagged_and_lose_nothing(blank, monkeypatch):
    def stored_parts():
        with connection.cursor() as cursor:
            cursor.execute("SELECT CAST(data AS TEXT) FROM questions_variant ORDER BY id")
            variants = cursor.fetchall()
            cursor.execute(
                "SELECT CAST(data AS TEXT) FROM review_correction WHERE data IS NOT NULL ORDER BY id"
            )
            corrections = cursor.fetchall()
        assert len(variants) > 2
        assert corrections
        return [part for (data,) in variants + corrections for part in json.loads(data)["parts"]]

    for app, number in ("questions", "0005"), ("review", "0003"):
        monkeypatch.setattr(
            import_module(f"{app}.migrations.{number}_tag_parts_with_their_family"), "BATCH", 2
        )
    load_database(RELEASES[0])
    before = stored_parts()
    migrate()
    after = stored_parts()

    assert {part.pop("family") for part in after} == {"maths", "choice", "written"}
    assert after == [{name: value for name, value in part.items() if value} for part in before]
    assert all(variant.content.parts for variant in Variant.objects.all())
    assert all(each.replayed.parts for each in Correction.objects.exclude(data__isnull=True))
