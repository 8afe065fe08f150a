"""Made the files beside it. It runs only with the code of its release, so never bring it up to date.

In a checkout of commit 434a704, with PostgreSQL installed: `PYTHONPATH=. .venv/bin/python PATH/TO/make.py`.
Whatever is still open closes in 2199, so that the site looks the same on any date.
"""

import gzip
import json
import re
import subprocess
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from bs4 import BeautifulSoup
from django.apps import apps
from django.db import connection
from django.urls import reverse

from benchmarks.site import add_built_in_questions, client_of, scratch_site

HERE = Path(__file__).parent
FAR_OFF = datetime(2199, 1, 1, tzinfo=UTC)
QUIZ = """\
title: Quiz
minutes: 10
attempts: 2
sections:
  - {title: Built in, questions: [bayes-tpr-fpr], points: 4}
  - {title: Ours, questions: [two-suppliers, parabola, overfitting], points: 12}
formula_sheet: $P(A, B) = P(A) P(B \\mid A)$
"""
SQUARES = "title: Squares\nsections: [{questions: square, points: 10}]\n"
FINAL = "title: Final\ncloses: 2199-01-01 09:00\nsections: [{questions: two-suppliers, points: 6}]\n"


def add_people():
    ines = User.objects.create_user("ines@example.edu", "correct horse", name="Ines", may_create_courses=True)
    course = Course.objects.create(title="Machine Learning", time_zone="Europe/London")
    people = {"ines": enrol(ines, course, Role.INSTRUCTOR)}
    for name, role in [("Tom", Role.TA), ("Ada", Role.STUDENT), ("Bo", Role.STUDENT), ("Cy", Role.STUDENT)]:
        people[name.lower()] = enrol(User.objects.create_user(f"{name}@example.edu", name=name), course, role)
    EmailAddress.objects.create(user=ines, email=ines.email, primary=True)
    EmailConfirmation.create(EmailAddress.objects.get())
    course.enrolments.create(
        name="Zoë Ångström", student_id="007", section="Lab 2", login="zoe", claim_code=new_claim_code()
    )
    course.invitations.create(role=Role.TA, name="A new TA", expires_at=FAR_OFF)
    people["ines"].uploads.create(name="roster.csv", data="Name,ID\nZoë,007\n".encode("utf-16"))
    return course, people


def add_questions(course, ines):
    add_built_in_questions(["bayes-tpr-fpr"], variants=1)
    for slug, source in {**QUESTIONS, "square": FAULTY}.items():
        add_question(slug, source, course, variants=1)
    add_question("gap", QUESTIONS["overfitting"], course, variants=1)
    course.reservations.create(slug="parabola")
    draft = QUESTIONS["parabola"].replace("Which statements are true?", "Which of these hold?")
    course.question_drafts.create(slug="parabola", author=ines.user, source=draft, base=1)


def sit_the_quiz(course, tom, ada, bo, cy, **_):
    quiz = course.exams.create(slug="quiz", source=QUIZ)
    quiz.accommodations.create(enrolment=bo, extra_minutes=25, extra_attempts=1, closes=FAR_OFF)

    first = start_attempt(ada, quiz)
    answer(first, faulty="0.5")
    texts = {
        "from_a": "θ\u2028'\"😀",
        "slope": "2*(",
        "gap": "99",
        "remedy": "It overfits.\nUse <b>less</b>.",
    }
    sit(first, **keys_of(first) | texts)
    item = item_with(first, "remedy")
    gap, remedy = item.variant.content.parts
    mark_own_answer(item, remedy, ["0"], ada.user)
    ask(item, "gap", "mark", "Why is this wrong?")
    reply_to(queries_of(course), "Subtract the two errors.", tom.user)
    override(item, gap, Decimal("1.5"), "The method was sound.", tom.user)
    ask(item_with(first, "slope"), "slope", "question", "Is w a scalar?")
    save_answer(item_with(first, "slope"), "slope", "17w", replaces=1)

    second = start_attempt(ada, quiz)
    sit(second, faulty=keys_of(second)["faulty"])

    marked = start_attempt(bo, quiz)
    sit(marked, **keys_of(marked) | {"remedy": "Add a penalty.", "gap": "0"})
    item = item_with(marked, "remedy")
    pile = Pile(course, "overfitting", "remedy", tom.user)
    pile.mark(item.answers.get(part="remedy"), [1], "Name the problem too.")
    accept(save_answer(item, "gap", keys_of(marked)["gap"], replaces=1), course)
    grade_attempt(marked.pk)
    decline(save_answer(item_with(marked, "faulty"), "faulty", "1/3", replaces=1), tom.user)

    unmarked = sit(start_attempt(cy, quiz), remedy="Get more data.", faulty="2")
    item = item_with(unmarked, "faulty")
    override(item, item.variant.content.part("faulty"), Decimal(6), "Meant for someone else.", tom.user)
    withdraw(item.grades.get(source="staff"))
    pile.take_next()
    sit(start_attempt(tom, quiz), gap="3")
    refresh_analysis(quiz)


def regrade_the_squares(course, ines, ada, bo, cy, **_):
    squares = course.exams.create(slug="squares", source=SQUARES)
    sit_right(start_attempt(ada, squares), length="4")
    sit_wrong(start_attempt(bo, squares))
    add_question("square", REWORDED, course, variants=1)
    regrade = start_regrade(course, "square", ines.user)
    run_until_idle(regrade)
    decide(regrade, {"length": "dropped"})
    run_until_idle(regrade)
    approve(regrade)
    run_until_idle(regrade)
    assert regrade.state == "done"
    refresh_analysis(squares)

    retry = start_attempt(bo, squares)  # left open
    answer(retry, area="1")
    answer(retry, area=keys_of(retry)["area"], length="12 +")
    retry.items.update(flagged=True)

    waiting = start_attempt(cy, squares)  # submitted while the worker was down
    answer(waiting, length=keys_of(waiting)["length"])
    close_attempt(waiting.pk)


def sit_the_final(course, ada, **_):
    final = course.exams.create(slug="final", source=FINAL)
    attempt = start_attempt(ada, final)
    sit(attempt, **keys_of(attempt))
    course.exams.create(slug="next-year", source=SQUARES.replace("Squares", "Next year"), published=False)


def practise(cy):
    drill = start_drill(cy, ["gap", "bayes-tpr-fpr"])
    for text in ("1", keys_of(drill.attempt)["gap"]):
        answer(drill.attempt, gap=text)
        mark_check(request_check(drill, drill.item.answers.latest("pk")).pk)
    reveal_steps(drill, 1)
    midterm = make_midterm(cy, 15)
    sit(midterm, **keys_of(midterm))


def marks_of(attempt):
    """What the release held of an attempt, in terms that any later one has too."""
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


def pages_of(course, ines, tom, ada, bo, cy):
    """Yields who opens which address, and what they read there."""

    def at(name, *more):
        return reverse(name, args=[course.pk, *more])

    for attempt in Attempt.objects.order_by("started_at"):
        owner = attempt.enrolment
        answers = latest_answers(attempt.items.all()).values()
        typed = [each.text for each in answers if each.part in ("remedy", "faulty", "gap", "area", "length")]
        if attempt.purpose == "drill":
            yield owner, reverse("practice:drill", args=[attempt.pk]), [attempt.title, *typed]
        elif attempt.is_open:
            yield owner, attempt.get_absolute_url(), [attempt.title, *typed]
        elif attempt.is_graded:
            score = f"{points(attempt.earned)} of {points(attempt.points)} points"
            shown = [] if attempt.title == "Final" else [score]
            yield owner, reverse("exams:result", args=[attempt.pk]), [attempt.title, *shown, *typed]
            if attempt.purpose == "exam":
                yield tom, at("review:attempt", attempt.pk), [owner.name, score, *typed]

    def first_quiz(student):
        return reverse("exams:result", args=[student.attempts.earliest("started_at").pk])

    yield ada, first_quiz(ada), ["The method was sound.", "Subtract the two errors.", "17w", "😀"]
    yield bo, first_quiz(bo), ["Name the problem too."]
    yield ada, at("review:own_queries"), ["Why is this wrong?", "Subtract the two errors.", "Is w a scalar?"]
    yield bo, at("exams:detail", "quiz"), ["35 minutes"]
    for student in (ada, bo, cy):
        yield student, at("practice:home"), ["Machine Learning"]
        yield student, at("exams:list"), ["Quiz", "Squares", "Final"]
    yield cy, at("practice:topics"), ["A gap between errors"]
    yield ines, at("exams:list"), ["Next year"]
    yield ines, at("exams:file", "quiz"), ["attempts: 2"]
    yield ines, at("exams:edit", "quiz"), ["Built in", "Ours"]
    yield ines, at("exams:print", "quiz"), ["What is the Hessian"]
    yield ines, at("exams:accommodations", "quiz"), ["Bo", "25"]
    yield ines, at("courses:people"), ["Zoë Ångström", "Tom", "Ada"]
    yield ines, at("courses:invite"), ["A new TA"]
    yield ines, at("questions:list"), ["A parabola", "A square"]
    yield ines, at("questions:edit", "parabola"), ["Which of these hold?"]
    yield ines, at("questions:detail", "bayes-tpr-fpr"), [Question.objects.get(course=None).title]
    yield ines, at("questions:history", "square"), ["A square"]
    yield ines, Regrade.objects.get().get_absolute_url(), ["Ada", "Bo"]
    yield tom, at("review:marking"), ["A gap between errors", "Is w a scalar?"]
    yield tom, at("review:list"), ["Quiz", "Squares", "Final"]
    yield tom, at("review:exam", "quiz"), ["A parabola"]
    yield tom, at("review:question", "quiz", "parabola"), ["A parabola"]
    yield tom, at("review:students", "quiz"), ["Ada", "Zoë Ångström"]
    yield tom, at("review:export", "quiz"), ["Quiz"]


def checked(person, address, texts):
    response = client_of(person).get(address, follow=True)
    assert response.status_code == 200, (address, response.status_code)
    page = BeautifulSoup(response.text, "html.parser")
    words = " ".join([page.get_text(), *(box.get("value", "") for box in page.select("input[type=text]"))])
    texts = [" ".join(text.split()) for text in texts]
    missing = [text for text in texts if text not in " ".join(words.split())]
    assert not missing, (address, missing)
    return {"reader": person.user.email, "address": address, "texts": texts}


def dump_from_postgresql(backup, folder):
    with postgresql() as database:
        assert mockterm("restore", backup, DATABASE_URL=database.url, MOCKTERM_DATA=folder).returncode == 0
        command = [need("postgresql", "pg_dump"), "--inserts", "--no-owner", database.url]
        dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump)  # which only psql understands


def write_gzipped(name, text):
    (HERE / name).write_bytes(gzip.compress(text.encode()))


with scratch_site() as folder:
    from allauth.account.models import EmailAddress, EmailConfirmation
    from exams.answers import latest_answers, save_answer
    from exams.attempts import close_attempt, start_attempt
    from exams.marking import grade_attempt
    from exams.self_marking import mark_own_answer
    from practice.drills.starting import start_drill
    from review.marking.overrides import override, withdraw
    from review.regrades.running import run_until_idle
    from review.regrades.steering import approve, decide, start_regrade
    from review.results.refreshing import refresh_analysis

    from courses.enrolment import enrol
    from courses.models import Course, Role, User, new_claim_code
    from exams.models import Attempt
    from mockterm.models import Heartbeat
    from mockterm.templatetags.mockterm import points
    from practice.drills.checks import request_check
    from practice.drills.marking import mark_check
    from practice.drills.solutions import reveal_steps
    from practice.midterms import make_midterm
    from questions.models import Question
    from review.marking.late import accept, decline
    from review.marking.queries import ask, queries_of, reply_to
    from review.marking.queue import Pile
    from review.regrades.models import Regrade
    from tests.support.bank import QUESTIONS, add_question, answer, item_with, keys_of, sit
    from tests.support.left_out import need
    from tests.support.processes import mockterm, postgresql
    from tests.support.regrades import FAULTY, REWORDED, sit_right, sit_wrong

    course, people = add_people()
    add_questions(course, people["ines"])
    sit_the_quiz(course, **people)
    regrade_the_squares(course, **people)
    practise(people["cy"])
    sit_the_final(course, **people)
    Heartbeat.objects.create(service="marks", host="example", heard_at=datetime.now(UTC))
    shown = {
        "attempts": {str(each.pk): marks_of(each) for each in Attempt.objects.order_by("started_at")},
        "pages": [checked(*page) for page in pages_of(course, **people)],
    }
    empty = [model._meta.label for model in apps.get_models() if not model._base_manager.exists()]
    assert empty == ["auth.Group"], empty  # which Mockterm does not use

    backup = HERE / "backup.jsonl.gz"
    backup.unlink(missing_ok=True)
    assert mockterm("backup", backup, MOCKTERM_DATA=folder).returncode == 0
    write_gzipped("sqlite.sql.gz", "\n".join(connection.connection.iterdump()))
    write_gzipped("postgresql.sql.gz", dump_from_postgresql(backup, folder))
    (HERE / "shown.json").write_text(json.dumps(shown, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
