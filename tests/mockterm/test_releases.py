"""What a release stored opens whole with today's code.

Each folder of releases/ has one site as an SQLite database, a PostgreSQL database and a backup, and in
shown.json what that release showed of it. Never edit them. When the models change, change `marks_of`.
"""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client

from courses.models import User
from exams.attempts import start_attempt
from exams.marking import grade_attempt
from exams.models import Attempt
from mockterm.settings import PASSWORD_HASHERS
from mockterm.startup import migrate
from tests.support.bank import keys_of, sit
from tests.support.releases import RELEASES, load_database, shown_by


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
                "mark": grade and {"by": grade.source, "verdict": grade.verdict, "share": grade.score},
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


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "0.1.0"


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
