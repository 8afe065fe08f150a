import gzip
import stat

import pytest
from django.core.management import call_command

from courses.models import User
from exams.models import Answer, Attempt, Grade
from questions.models import Variant, Version
from tests.support.bank import QUESTIONS, add_question, sit
from tests.support.processes import mockterm, postgresql

pytestmark = pytest.mark.django_db(transaction=True)


def contents():
    models = (User, Version, Variant, Attempt, Answer, Grade)
    return [list(model.objects.order_by("pk").values()) for model in models]


def empty_the_site():
    call_command("flush", interactive=False)


@pytest.fixture
def backup(command, attempt, tmp_path):
    sit(attempt, faulty="θ\u2028'\"\n😀", from_a="0.25")
    assert command("backup", tmp_path / "backup").exit_code == 0
    return tmp_path / "backup"


def test_a_site_moves_to_postgresql_and_back_unchanged(backup, command, tmp_path):
    before = contents()
    with postgresql() as database:
        site = {"DATABASE_URL": database.url, "MOCKTERM_DATA": tmp_path}
        assert "Restored" in mockterm("restore", backup, **site).stdout
        assert mockterm("add-instructor", "new@example.edu", **site).returncode == 0  # with an unused id
        assert mockterm("backup", tmp_path / "back", **site).returncode == 0
    empty_the_site()
    add_question("parabola", QUESTIONS["parabola"])  # as a site has that was only started
    assert command("restore", tmp_path / "back").exit_code == 0
    User.objects.get(email="new@example.edu").delete()
    assert contents() == before


def test_nothing_is_overwritten_and_nobody_else_can_read_a_backup(backup, command):
    before = contents()
    assert "exists already" in command("backup", backup).output
    assert "Restore into an empty one" in command("restore", backup).output
    assert contents() == before
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_bad_file_restores_nothing(backup, command):
    whole = backup.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    empty_the_site()
    for data, reason in [
        (whole[:-200], "damaged"),
        (b"name,email\n", "damaged"),
        (b"".join(lines), "gzip it again"),
        (b"", "not made by"),
        (gzip.compress(b'{"mockterm": "0", "schema": {}, "rows": Infinity}'), "not made by"),
        (gzip.compress(b"".join(lines[:-1])), "rows"),
        (gzip.compress(b"".join([lines[0].replace(b'"000', b'"999'), *lines[1:]])), "another version"),
    ]:
        backup.write_bytes(data)
        assert reason in command("restore", backup).output
        assert not any(contents())
