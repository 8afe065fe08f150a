import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.urls import reverse

from exams.models import Attempt
from tests.support.bank import sit
from tests.support.processes import environment, mockterm

SAMPLE = Path(__file__).parent / "sample" / "site.sql"


def test_a_stored_site_comes_through_the_migrations_and_can_be_used(tmp_path, settings, command, client_of):
    with closing(sqlite3.connect(tmp_path / "mockterm.sqlite3")) as database:
        database.executescript(SAMPLE.read_text(encoding="utf-8"))
    migrate = [sys.executable, settings.BASE_DIR / "manage.py", "migrate"]
    subprocess.run(migrate, env=environment(MOCKTERM_DATA=tmp_path), check=True)
    assert mockterm("backup", tmp_path / "backup", MOCKTERM_DATA=tmp_path).returncode == 0
    assert command("restore", tmp_path / "backup").exit_code == 0

    graded, unfinished = Attempt.objects.order_by("started_at")
    page = client_of(graded.enrolment).get(reverse("exams:result", args=[graded.pk]))
    assert "θ" in page.text
    assert sit(unfinished).earned == graded.earned > 0


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
