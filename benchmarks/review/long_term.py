"""Gives a class a term of practice. A few students really drill, and the rest get copies of their work."""

from datetime import timedelta
from itertools import cycle
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from benchmarks.review.large_class import copy_attempts
from courses.models import Course, Enrolment
from exams.definition.catalogue import core_questions
from exams.definition.spec_writer import write_source
from exams.models import AssignedQuestion, Attempt
from mockterm.demo.drills import drill_once, skill_of, work_assignment
from questions.models import Question
from review.results.students import students_of

WEEKS = 14
ASSIGNMENTS = 10
ORIGINALS = 5


def begin_term(course: Course, drills: int) -> None:
    """Sets weekly assignments. The first few students work them, and drill until they have `drills`."""
    start = timezone.now() - timedelta(weeks=WEEKS)
    assignments = []
    for week in range(1, ASSIGNMENTS + 1):
        settings = {
            "title": f"Week {week}",
            "kind": "assignment",
            "due": f"{start + timedelta(weeks=week):%Y-%m-%d %H:%M}",
            "late_credit": 50,
            "sections": [{"questions": core_questions(), "points": 4}],
        }
        assignments.append(course.exams.create(slug=f"week-{week}", source=write_source(settings)))
    questions = list(Question.objects.of_course(course).dealable())
    for student in students_of(course)[:ORIGINALS]:
        random = Random(student.pk)
        with transaction.atomic():
            for week, assignment in enumerate(assignments):
                work_assignment(student, assignment, start + timedelta(weeks=week, days=5), random)
            for _ in range(drills - student.attempts.filter(purpose=Attempt.Purpose.DRILL).count()):
                at = start + timedelta(weeks=random.uniform(0, WEEKS))
                drill_once(student, random.choice(questions), skill_of(student), at, random)


def share_practice(course: Course, size: int) -> None:
    """Until the first `size` students have all practised."""
    students = students_of(course)
    for original, student in zip(cycle(students[:ORIGINALS]), students[ORIGINALS:size], strict=False):
        if not student.worksheets.exists():
            _copy_practice(original, student)


@transaction.atomic
def _copy_practice(original: Enrolment, student: Enrolment) -> None:
    worksheets = original.worksheets.in_bulk()
    assigned = AssignedQuestion.objects.filter(worksheet__enrolment=original).in_bulk()
    for worksheet in worksheets.values():
        worksheet.pk, worksheet.enrolment = uuid4(), student
    student.worksheets.bulk_create(worksheets.values())
    for question in assigned.values():
        question.pk, question.worksheet = None, worksheets[question.worksheet_id]
    AssignedQuestion.objects.bulk_create(assigned.values())
    drills = list(original.attempts.filter(purpose=Attempt.Purpose.DRILL))
    for drill in drills:
        drill.assigned = assigned.get(drill.assigned_id)
    copy_attempts(drills, [(student, 0)] * len(drills))
