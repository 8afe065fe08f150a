import gzip
import json
import shutil
import stat
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

import exams.migrations
from courses.models import User
from exams.models import Adjustment, Answer, Exam, Grade, Item
from exams.sitting.printouts import draw_printout
from mockterm.backups import LEFT_OUT, backed_up_models
from mockterm.startup import is_unmigrated, migrate
from questions.format.images import ImageFile
from questions.images import attach
from questions.models import Question
from review.regrades.models import Effect, Snapshot
from review.regrades.undo import states_of
from tests.support.bank import QUESTIONS, add_question
from tests.support.launches import link_to_a_campus
from tests.support.processes import mockterm, postgresql
from tests.support.progress import refresh_progress
from tests.support.releases import RELEASES, load_database, reconnect, shown_by
from tests.support.rosters import load

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("blank")]

RELEASE = RELEASES[0]
BACKUP = RELEASE / "backup.jsonl.gz"
LINES = gzip.decompress(BACKUP.read_bytes()).splitlines(keepends=True)

# The first changes rows and cannot be undone. The second alters the table that the first wrote to.
LATER_MIGRATIONS = {
    "9001_shout": """
def shout(apps, schema_editor):
    Answer = apps.get_model("exams", "Answer")
    Answer.objects.update(text=Concat("text", models.Value("!")))
    for answer in Answer.objects.order_by("pk")[:1]:
        Answer.objects.create(item=answer.item, part="added", revision=1, text="!")

class Migration(migrations.Migration):
    dependencies = [{latest}]
    operations = [migrations.RunPython(shout)]
""",
    "9002_rename": """
class Migration(migrations.Migration):
    dependencies = [("exams", "9001_shout")]
    operations = [
        migrations.RenameField("answer", "text", "words"),
        migrations.AddField("answer", "language", models.TextField(default="en")),
    ]
""",
}


def contents():
    models = backed_up_models()
    return {model._meta.label_lower: list(model._base_manager.order_by("pk").values()) for model in models}


def changed(lines, old, new):
    text = b"".join(lines)
    assert old in text
    return gzip.compress(text.replace(old, new, 1))


@pytest.fixture
def site():
    load_database(RELEASE)
    migrate()
    quiz = Exam.objects.get(slug="quiz")
    draw_printout(quiz)
    quiz.course.exclusions.create(question=Question.objects.get(course=None))
    quiz.section_windows.create(section="Evening", opens="2027-03-01T18:00Z", closes="2027-03-01T19:00Z")
    quiz.course.syllabus.create(topic="probability/bayes", opens="2027-03-01")
    student = quiz.attempts.earliest("started_at").enrolment
    student.user.socialaccount_set.create(
        provider="https://login.example.edu", uid="1", extra_data={"name": "Zoë"}
    )
    worksheet = student.worksheets.create(exam=quiz, points=4, gains=[[1798779600.25, 4 / 3]])
    worksheet.questions.create(position=1, question=Question.objects.get(course=None), points=4)
    refresh_progress(quiz.course)
    link_to_a_campus(quiz.attempts.earliest("started_at"))
    load(quiz.course, "Ana Example")
    attach(quiz.course, "parabola", "curve.png", ImageFile(bytes(range(256)), "image/png"))
    effect = Effect.objects.earliest("pk")
    state = states_of(Item.objects.filter(pk=effect.item_id))[effect.item_id]
    Snapshot.objects.create(effect=effect, before=state, after=state)


@pytest.fixture
def later_release(settings, tmp_path, monkeypatch):
    """Adds two migrations to `exams`."""
    package = tmp_path / tmp_path.name
    shutil.copytree(Path(exams.migrations.__file__).parent, package)
    [latest] = MigrationLoader(None).graph.leaf_nodes("exams")
    imports = "from django.db import migrations, models\nfrom django.db.models.functions import Concat\n"
    for name, source in LATER_MIGRATIONS.items():
        (package / f"{name}.py").write_text(imports + source.format(latest=latest))
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"exams": package.name}


def test_every_table_moves_to_postgresql_and_back_unchanged(site, command, tmp_path):
    Item.objects.first().answers.create(part="any/working", revision=1, text="Var(X)\n= σ²")
    before = contents()
    everything = {model._meta.label_lower for model in apps.get_models(include_auto_created=True)}
    assert everything - before.keys() == LEFT_OUT
    empty = {name for name, rows in before.items() if not rows}
    unused = {"auth.group", "auth.group_permissions", "socialaccount.socialapp", "socialaccount.socialtoken"}
    assert empty == unused, "Give each new table a row in `site`"

    assert command("backup", tmp_path / "backup").exit_code == 0
    with postgresql("--fsync=off") as database:
        other = {"DATABASE_URL": database.url, "MOCKTERM_DATA": tmp_path}
        assert "Restored" in mockterm("restore", tmp_path / "backup", **other).stdout
        assert mockterm("add-instructor", "new@example.edu", **other).returncode == 0  # with an unused id
        assert mockterm("backup", tmp_path / "back", **other).returncode == 0
    call_command("flush", interactive=False)
    add_question("parabola", QUESTIONS["parabola"])  # as a site has that was only started
    assert command("restore", tmp_path / "back").exit_code == 0
    User.objects.get(email="new@example.edu").delete()
    assert contents() == before


def test_nothing_is_overwritten_and_nobody_else_can_read_a_backup(site, command, tmp_path):
    before, backup = contents(), tmp_path / "backup"
    assert command("backup", backup).exit_code == 0
    assert "exists already" in command("backup", backup).output
    assert "Restore into an empty one" in command("restore", backup).output
    assert contents() == before
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_goes_through_the_migrations_added_since(later_release, command):
    migrate()  # the site was started, so it has them already
    assert "Restored" in command("restore", BACKUP).output
    assert not is_unmigrated()

    parts = [part for attempt in shown_by(RELEASE)["attempts"].values() for part in attempt["parts"].values()]
    texts = [save["text"] for part in parts for save in part["saves"]]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT words, language FROM {Answer._meta.db_table}")
        assert sorted(cursor.fetchall()) == sorted((f"{text}!", "en") for text in [*texts, ""])


def test_a_migration_that_fails_on_the_backups_rows_restores_nothing(later_release, command, tmp_path):
    migrate()
    first = next(row for row in map(json.loads, LINES[1:]) if row["model"] == "exams.answer")
    old = json.dumps(first["fields"]["part"]).encode() + b',"revision": 1'
    (tmp_path / "clash").write_bytes(changed(LINES, old, b'"added","revision": 1'))
    assert "unique constraint" in command("restore", tmp_path / "clash").output.lower()
    reconnect()
    assert not User.objects.exists()
    assert not is_unmigrated()


def test_rows_are_read_with_the_models_of_their_time(command, tmp_path):
    header, *rows = map(json.loads, LINES)
    header["schema"]["exams"] = "0001_initial"  # before grades had this column
    grades = [row for row in rows if row["model"] == "exams.grade"]
    for grade in grades:
        del grade["fields"]["reading"]
    (tmp_path / "old").write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *rows])).encode()))
    assert "Restored" in command("restore", tmp_path / "old").output
    assert Grade.objects.count() + Adjustment.objects.count() == len(grades)


def test_a_bad_file_restores_nothing(command, tmp_path):
    migrate()
    add_question("parabola", QUESTIONS["parabola"])
    before = contents()
    for data, reason in [
        (BACKUP.read_bytes()[:-200], "damaged"),
        (b"name,email\n", "damaged"),
        (b"".join(LINES), "gzip it again"),
        (b"", "not made by"),
        (gzip.compress(b'{"mockterm": "0", "schema": {}, "rows": Infinity}'), "not made by"),
        (gzip.compress(b'{"mockterm": "0", "schema": {}, "rows": 0}'), "not made by"),
        (gzip.compress(b"".join(LINES[:-1])), "rows"),
        (changed(LINES, b'"title":', b'"name":'), "damaged"),
        (changed(LINES, b'"course": 1', b'"course": 2'), "The database refused"),
        (changed(LINES, b"0002_grade_reading", b"9000_later"), "newer release of Mockterm (0.1.0)"),
    ]:
        (tmp_path / "backup").write_bytes(data)
        assert reason in command("restore", tmp_path / "backup").output
        assert contents() == before
