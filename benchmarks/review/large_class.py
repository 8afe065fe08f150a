"""Makes a large class. Up to a thousand papers are really sat and graded, and the rest are copies."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from courses.models import Enrolment
from exams.models import Answer, Attempt, Exam, Grade, Item
from mockterm.demo.attempts import sit

MOST_ORIGINALS = 1000
COPIES_AT_ONCE = 250


def grow_class(exam: Exam, size: int, attempts: int) -> None:
    """Adds students, each with so many attempts, until there are `size`."""
    known = exam.course.enrolments.filter(is_simulated=True).count()
    students = Enrolment.objects.bulk_create(
        Enrolment(
            course=exam.course,
            name=f"Simulated student {n + 1}",
            section=f"Lab {n % 20 + 1}",
            is_simulated=True,
        )
        for n in range(known, size)
    )
    random, sitting = Random(size), students[: max(0, MOST_ORIGINALS - known)]
    for student in sitting:
        with transaction.atomic():
            sit(student, exam, random.gauss(), timezone.now() - timedelta(days=attempts + 1), random)

    originals = list(exam.attempts.values_list("pk", flat=True))
    copies = [(student, day) for day in range(attempts) for student in students[0 if day else len(sitting) :]]
    random.shuffle(copies)
    supply = cycle(originals)
    step = min(COPIES_AT_ONCE, len(originals))
    for start in range(0, len(copies), step):
        batch = copies[start : start + step]
        copy_attempts(list(Attempt.objects.filter(pk__in=list(islice(supply, len(batch))))), batch)


@transaction.atomic
def copy_attempts(attempts: Sequence[Attempt], owners: Sequence[tuple[Enrolment, int]]) -> None:
    items = Item.objects.filter(attempt__in=attempts).in_bulk()
    answers = {each.pk: each for each in Answer.objects.filter(item__attempt__in=attempts)}
    grades = list(Grade.objects.filter(item__attempt__in=attempts))
    new_ids = {attempt.pk: uuid4() for attempt in attempts}

    for attempt, (student, day) in zip(attempts, owners, strict=True):
        attempt.pk, attempt.enrolment = new_ids[attempt.pk], student
        attempt.started_at += timedelta(days=day)
        attempt.closed_at = attempt.closed_at and attempt.closed_at + timedelta(days=day)
    Attempt.objects.bulk_create(attempts)
    for item in items.values():
        item.pk, item.attempt_id = None, new_ids[item.attempt_id]
    Item.objects.bulk_create(items.values())
    for answer in answers.values():
        answer.pk, answer.item = None, items[answer.item_id]
    Answer.objects.bulk_create(answers.values())
    for grade in grades:
        grade.pk, grade.item, grade.answer = None, items[grade.item_id], answers.get(grade.answer_id)
    Grade.objects.bulk_create(grades)
