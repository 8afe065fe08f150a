"""One course with something of everything in it, and an address in it for each of the site's URLs."""

from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.urls import URLResolver, get_resolver, reverse

from courses.models import Role, User
from exams.grades.adjustments import adjust
from exams.models import Attempt, current_grades
from exams.sitting.answers import save_answer
from exams.sitting.attempts import start_attempt
from practice.assignments.worksheets import start_try, start_worksheet
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.drills.solutions import reveal_steps
from review.marking.queries import ask, queries_of
from review.marking.queue import Pile
from review.regrades.actions import start_regrade
from review.regrades.batches import run_until_idle
from review.results.refresh import refresh_analysis
from tests.support.bank import QUESTIONS, add_question, answer, item_with, keys_of, sit
from tests.support.launches import link_to_a_campus
from tests.support.progress import refresh_progress
from tests.support.regrades import FAULTY, FIXED, sit_right
from tests.support.rosters import load

GRADEBOOK = Path(__file__).parents[2] / "support" / "gradebooks" / "canvas.csv"


def named_patterns(resolver=None, namespace="", parameters=()):
    """Each URL's full name, with the names of its parameters."""
    for entry in (resolver or get_resolver()).url_patterns:
        names = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from named_patterns(
                entry, namespace + (f"{entry.namespace}:" if entry.namespace else ""), names
            )
        else:
            yield f"{namespace}{entry.name}", names


@pytest.fixture
def site(course, exam, student, ta, instructor, member):
    User.objects.filter(pk=instructor.user_id).update(may_create_courses=True)
    add_question("square", FAULTY, course)
    squares = course.exams.create(
        slug="squares", source="{title: Squares, sections: [{questions: square, points: 3}]}"
    )
    sit_right(start_attempt(student, squares))
    add_question("square", FIXED, course)
    regrade = start_regrade(course, "square")
    run_until_idle(regrade)

    graded = start_attempt(student, exam)
    keys = keys_of(graded)
    sit(graded, **keys | {"faulty": f"-({keys['faulty']})", "slope": "2*(", "remedy": "It overfits."})
    written = item_with(graded, "remedy")
    late = save_answer(written, "gap", "7", replaces=1)
    ask(written, "gap", "mark", "Why is this wrong?")
    adjust(written, written.variant.content.part("gap"), Decimal(1), "Half right.", ta.user)
    marked = item_with(sit(start_attempt(member("marked"), exam), remedy="Add a penalty."), "remedy")
    remedy = marked.variant.content.part("remedy")
    Pile(course, "overfitting", "remedy", ta.user).mark(
        marked.answers.get(), remedy, [1], "Name the problem too."
    )
    failed = sit(start_attempt(member("unlucky"), exam))
    Attempt.objects.filter(pk=failed.pk).update(state=Attempt.State.FAILED, error="The grader crashed.")
    refresh_analysis(exam)

    add_question("again", QUESTIONS["overfitting"], course)
    drill = start_drill(student, ["again"])
    answer(drill.attempt, gap="1", remedy="It overfits.")
    for given in drill.item.answers.all():
        mark_check(request_check(drill, given).pk)
    reveal_steps(drill, 1)
    assignment = course.exams.create(
        slug="week-1", source="{title: Week 1, kind: assignment, sections: [{questions: square, points: 3}]}"
    )
    worksheet = start_worksheet(student, assignment)
    start_try(student, worksheet.questions.get())
    sitting = start_attempt(student, exam)
    answer(sitting, faulty="1/2", from_a="2*(")

    refresh_progress(course)
    load(course, "Name,Email\nOn the roster,student@example.edu")
    invitation = course.invitations.create(role=Role.TA, name="A new TA")
    uploads = [
        each.uploads.create(name="canvas.csv", data=GRADEBOOK.read_bytes()) for each in (instructor, ta)
    ]
    delivery = link_to_a_campus(graded)
    usual = {
        "link_id": delivery.column.link_id,
        "column_id": delivery.column_id,
        "nonce": "spent",
        "course_id": course.pk,
        "attempt_id": graded.pk,
        "position": written.position,
        "name": "remedy",
        "slug": exam.slug,
        "question": "two-suppliers",
        "part": "faulty",
        "number": 1,
        "page": "typing-answers",
        "token": invitation.token,
        "invitation_id": invitation.pk,
        "enrolment_id": student.pk,
        "upload_id": uploads[0].pk,
        "import_id": course.roster_imports.get().pk,
        "query_id": queries_of(course).get().pk,
        "answer_id": written.answers.get(part="remedy").pk,
        "grade_id": current_grades([marked])[marked.pk, "remedy"].pk,
        "adjustment_id": written.adjustments.get().pk,
        "worksheet_id": worksheet.pk,
        "regrade_id": regrade.pk,
        "uidb36": "1",
        "key": "expired",
        "digest": "0" * 64,
    }
    special = {  # by how a URL's name starts
        ("exams:save_working",): {"position": item_with(graded, "faulty").position, "name": "faulty"},
        ("questions:", "review:regrade"): {"slug": "square"},
        ("review:written", "review:mark_written", "review:undo_written"): {"slug": "overfitting"},
        ("exams:attempt", "review:close_attempt"): {"attempt_id": sitting.pk},
        ("practice:drill", "practice:solution", "practice:check", "practice:self_mark"): {
            "attempt_id": drill.pk
        },
        ("practice:assignment", "practice:start_assignment", "practice:new_try"): {
            "slug": assignment.slug,
            "position": 1,
        },
        ("review:retry",): {"attempt_id": failed.pk},
        ("review:late_text",): {"answer_id": late.pk},
        ("review:gradebook",): {"upload_id": uploads[1].pk},
    }

    def address(url_name, **changes):
        values = usual | {
            k: v for starts, more in special.items() if url_name.startswith(starts) for k, v in more.items()
        }
        return reverse(url_name, kwargs={key: (values | changes)[key] for key in parameters[url_name]})

    parameters = dict(named_patterns())
    return SimpleNamespace(address=address, parameters=parameters)
