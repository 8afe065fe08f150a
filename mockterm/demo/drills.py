"""A simulated student practises: some weeks of drills, and the demo's assignment."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.definition.catalogue import core_questions
from exams.definition.selection import NotReady
from exams.definition.spec_writer import write_source
from exams.grades.marking import automatic_grades, record_grades
from exams.models import Answer, AssignedQuestion, Attempt, Exam
from exams.sitting.answers import new_answer
from exams.sitting.attempts import NotAllowed
from mockterm.demo.answers import answers_to
from practice.assignments.worksheets import start_worksheet
from practice.drills.new_drill import deal_drill
from practice.models import Check
from questions.models import Question

ASSIGNMENT = "weekly-practice"
DAYS = 42
MOST_SESSIONS = 8
MOST_TRIES = 3
LEARNT_IN_A_TRY = 0.35


def add_assignment(course: Course) -> None:
    settings = {
        "title": "Weekly practice",
        "kind": "assignment",
        "description": "Check each part, and take fresh numbers until every question is right.",
        "due": f"{timezone.localdate() + timedelta(days=7)} 17:00",
        "late_credit": 50,
        "sections": [{"questions": core_questions(), "points": 4}],
    }
    course.exams.create(slug=ASSIGNMENT, source=write_source(settings))


def skill_of(student: Enrolment) -> float:
    return Random(f"skill {student.pk}").gauss()


def practise(student: Enrolment, questions: Sequence[Question], assignment: Exam | None) -> None:
    """They go through the questions in order, and some give up partway through the term."""
    random, now = Random(f"practice {student.pk}"), timezone.now()
    gives_up = random.random() < 0.15
    last_day = DAYS * random.uniform(0.3, 0.75) if gives_up else DAYS - random.uniform(0.1, 4)
    sessions = random.randint(3, MOST_SESSIONS)
    for session in range(1, sessions + 1):
        day = last_day * session / sessions
        taught = questions[: max(2, round(len(questions) * day / DAYS))]
        skill = skill_of(student) - 0.2 + 1.5 * day / DAYS
        _keep_trying(student, random.choice(taught), skill, now - timedelta(days=DAYS - day), random)
    if assignment and not gives_up:
        with suppress(NotAllowed, NotReady):  # a visitor has edited it
            work_assignment(student, assignment, now - timedelta(days=DAYS - last_day), random)


def work_assignment(student: Enrolment, assignment: Exam, at: datetime, random: Random) -> None:
    worksheet = start_worksheet(student, assignment)
    worksheet.started_at = at
    worksheet.save(update_fields=["started_at"])
    for assigned in worksheet.questions.filter(question__current__problem=""):
        if random.random() < 0.8:
            _keep_trying(student, assigned.question, skill_of(student) + 1, at, random, assigned)


def _keep_trying(
    student: Enrolment,
    question: Question,
    skill: float,
    at: datetime,
    random: Random,
    assigned: AssignedQuestion | None = None,
) -> None:
    for tries in range(random.randint(1, MOST_TRIES)):
        when = at + timedelta(minutes=5 * tries)
        if drill_once(student, question, skill + LEARNT_IN_A_TRY * tries, when, random, assigned):
            return


def drill_once(
    student: Enrolment,
    question: Question,
    skill: float,
    at: datetime,
    random: Random,
    assigned: AssignedQuestion | None = None,
) -> bool:
    """Whether it was right. It is marked here: in the queue it would hold up real students."""
    drill = deal_drill(student, question, assigned, started_at=at)
    item = drill.item
    texts = answers_to(item.variant.content, skill, random)
    answers = {(item.pk, part): new_answer(item, part, text) for part, text in texts.items() if text}
    for answer in answers.values():
        answer.revision, answer.saved_at = 1, at
    Answer.objects.bulk_create(answers.values())
    grades = automatic_grades(item, answers, only=[part for _, part in answers])
    with transaction.atomic():
        attempt = Attempt.objects.locked(drill.pk)
        checks = Check.objects.bulk_create(
            Check(drill=drill, answer=answer, counts=True, asked_at=at) for answer in answers.values()
        )
        record_grades(attempt, [item], grades)
        graded = {grade.answer: grade for grade in grades}
        for check in checks:
            check.grade = graded[check.answer]
        Check.objects.bulk_update(checks, ["grade"])
    return len(grades) == len(texts) and all(grade.score == 1 for grade in grades)
