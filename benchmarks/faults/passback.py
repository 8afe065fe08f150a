"""A class's scores go back to a platform that fails, while marks change. Import it once Django is loaded."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import combinations, cycle, islice
from statistics import median

from django.utils import timezone

from benchmarks.faults.figures import Figure
from benchmarks.faults.flaky_platform import Failures
from benchmarks.faults.neighbour import CI_TIMES, MARK_SECONDS, STUDENTS
from benchmarks.faults.students import Ledger, sitting
from benchmarks.review.large_class import copy_attempts
from benchmarks.stack import Stack
from campus.models import CourseLink, Delivery, Member, Platform
from campus.platforms.registration import connect
from courses.models import Course, Enrolment, Role
from exams.grades.adjustments import adjust
from exams.models import Attempt, Item
from exams.sitting.attempts import start_attempt
from tests.support.bank import QUESTIONS, add_question, keys_of, sit
from tests.support.processes import eventually
from tests.support.stand_in_lms import Request, StandInLms
from tests.support.visitor import Visitor

SCORES, PATIENCE = 1000, 240
POINTS = 400  # for four parts, so that one can be raised a point at a time
QUIZ = f"title: Quiz\nsections:\n  - questions: [parabola]\n    points: {POINTS}\n"
SECONDS_WITH_NO_PLATFORM, MOST_PERCENT_OF_USUAL = 30, 125


class Marks:
    """What each student has, by their subject. Marks only rise, so a score that falls is an older one."""

    def __init__(self, course: Course) -> None:
        self.instructor = course.enrolments.get(role=Role.INSTRUCTOR).user
        papers = Attempt.objects.filter(exam__course=course, exam__slug="quiz")
        self.first = {str(student): earned for student, earned in papers.values_list("enrolment", "earned")}
        self.raised: Counter[str] = Counter()

    def of(self, subject: str) -> float:
        return float(self.first[subject]) + self.raised[subject]

    def raise_by_a_point(self, subject: str) -> None:
        item = Item.objects.get(attempt__enrolment=subject)
        self.raised[subject] += 1
        part = item.variant.content.part("slope")
        adjust(item, part, Decimal(self.raised[subject]), "On a second look", self.instructor)


def scores_to_a_failing_platform(stack: Stack, short: bool) -> list[Figure]:
    _sit_the_quiz(stack.course)
    marks, site = Marks(stack.course), Visitor(stack.port, {})
    with StandInLms(lambda: site.ask("/lti/keys/").json()) as lms:
        lms.trouble = failures = Failures(lms)
        started = time.monotonic()
        _link(stack.course, lms)
        beside = _grading_seconds(stack, short, meanwhile=partial(_change_marks_in_flight, lms, marks))
        between_changes = (time.monotonic() - started) / max(1, marks.raised.total())
        _overtake_a_held_score(stack, failures, marks, short)
        unsent = Delivery.objects.exclude(state=Delivery.State.SENT)
        with suppress(AssertionError):  # the figures then show the miss
            eventually(lambda: not _wrong(lms, marks) and not unsent.exists(), PATIENCE, pause=0.5)
    figures: list[Figure] = [
        ("Scores owed to the platform", len(marks.first), None),
        ("Marks changed while they were sent", marks.raised.total(), None),
        (f"Requests that it failed, of {len(lms.requests):,}", failures.failed, None),
        ("Scores that did not end at their right value", _wrong(lms, marks), 0),
        ("Scores not recorded as sent", unsent.count(), 0),
        ("Older scores taken over newer ones", _falls(lms), 0),
        ("Until all had arrived, s", time.monotonic() - started, None),
        ("Slowest mark meanwhile, s", max(beside), (CI_TIMES if short else 1) * MARK_SECONDS),
    ]
    if short:  # the other site's nuisances come and go, so a ratio would mean nothing
        return figures
    Platform.objects.all().delete()
    usual = median(_grading_seconds(stack, short, meanwhile=partial(_change_marks, marks, between_changes)))
    name = f"Median of {len(beside)} gradings meanwhile, % of the {1000 * usual:.0f} ms with no platform"
    return [*figures, (name, 100 * median(beside) / usual, MOST_PERCENT_OF_USUAL)]


def _sit_the_quiz(course: Course) -> None:
    """Eight papers are really sat, each with its first part blank, and the rest are copies."""
    add_question("parabola", QUESTIONS["parabola"], course)
    exam = course.exams.create(slug="quiz", source=QUIZ)
    students = Enrolment.objects.bulk_create(
        Enrolment(course=course, name=f"Student {n}") for n in range(SCORES)
    )
    answered = [parts for size in range(4) for parts in combinations(["hessian", "shape", "facts"], size)]
    for student, parts in zip(students, answered, strict=False):
        attempt = start_attempt(student, exam)
        sit(attempt, **{part: keys_of(attempt)[part] for part in parts})
    while waiting := students[exam.attempts.count() :]:
        originals = list(exam.attempts.all()[: len(waiting)])
        copy_attempts(originals, [(student, 0) for student in waiting[: len(originals)]])


def _link(course: Course, lms: StandInLms) -> None:
    """Those who are sitting the other exam are members too, so their grading does all that it would."""
    link = connect(**lms.registration).links.create(deployment="1", context="2", course=course, title="Drill")
    students = course.enrolments.filter(role=Role.STUDENT)
    Member.objects.bulk_create(
        Member(link=link, subject=str(each.pk), enrolment=each, role=Role.STUDENT) for each in students
    )
    link.columns.create(url=lms.column_url("1"), exam=course.exams.get(slug="quiz"), title="Quiz")
    CourseLink.objects.update(compare_at=timezone.now())


def _grading_seconds(stack: Stack, short: bool, meanwhile: Callable[[], object]) -> list[float]:
    """From each submission to its marks, of the students who sit the other exam."""
    ledger = Ledger()
    with sitting(stack, ledger, STUDENTS if short else 2 * STUDENTS):
        meanwhile()
        eventually(lambda: ledger.submitted)
    papers = Attempt.objects.filter(pk__in=ledger.submitted)
    eventually(lambda: not papers.exclude(state=Attempt.State.GRADED).exists())
    return [(paper.state_since - paper.closed_at).total_seconds() for paper in papers]


def _change_marks(marks: Marks, pause: float) -> None:
    """At the pace at which they changed while scores were sent, which also takes the processor."""
    started = time.monotonic()
    for number, subject in enumerate(islice(cycle(marks.first), int(SECONDS_WITH_NO_PLATFORM / pause))):
        time.sleep(max(0, started + number * pause - time.monotonic()))
        marks.raise_by_a_point(subject)


def _change_marks_in_flight(lms: StandInLms, marks: Marks) -> None:
    """Until most scores have arrived. Each change is to the score that was last on its way."""
    give_up, seen = time.monotonic() + PATIENCE, len(lms.requests)
    while len(lms.grades) < 0.8 * SCORES and time.monotonic() < give_up:
        time.sleep(0.1)
        news, seen = lms.requests[seen:], len(lms.requests)
        if scores := [request for request in news if request.service == "scores"]:
            marks.raise_by_a_point(_subject_of(scores[-1]))


def _overtake_a_held_score(stack: Stack, failures: Failures, marks: Marks, short: bool) -> None:
    """The worker is killed while it waits for an answer, and that score turns up after a newer one."""
    lms, worker, next_score = failures.lms, stack.services["worker"], failures.hold_up_a_score()
    marks.raise_by_a_point(min(marks.first))  # so that there is one to come
    held = next_score.result(PATIENCE)
    worker.kill()
    subject = _subject_of(held)
    marks.raise_by_a_point(subject)
    worker.start()
    if short:  # which cannot wait a minute for the dead worker's lease to run out
        Platform.objects.update(next_turn_at=timezone.now())
    eventually(lambda: _is_right(lms, marks, subject), PATIENCE)
    lms.usual_answer(held)


def _subject_of(request: Request) -> str:
    return json.loads(request.body)["userId"]


def _is_right(lms: StandInLms, marks: Marks, subject: str) -> bool:
    return lms.share_of(subject) == marks.of(subject) / POINTS


def _wrong(lms: StandInLms, marks: Marks) -> int:
    return sum(not _is_right(lms, marks, subject) for subject in marks.first)


def _falls(lms: StandInLms) -> int:
    highest, falls = defaultdict(float), 0
    for score in lms.taken:
        falls += score["scoreGiven"] < highest[score["userId"]]
        highest[score["userId"]] = max(highest[score["userId"]], score["scoreGiven"])
    return falls
