"""A simulated student sits an exam."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from courses.models import Enrolment
from exams.definition.selection import choose_questions
from exams.grades.marking import grade_attempt
from exams.models import Answer, Attempt, Exam, Item, items_of
from exams.sitting.answers import new_answer
from exams.sitting.attempts import create_attempt
from mockterm.demo.answers import answers_to


def sit(student: Enrolment, exam: Exam, skill: float, started_at: datetime, random: Random) -> None:
    """Sits the exam and grades it here. In the queue it would stand in front of real students."""
    spec = exam.spec
    allowed = timedelta(minutes=spec.minutes or 60)
    taken = allowed * random.uniform(0.6, 0.98)
    paper = choose_questions(spec, student.course)
    with transaction.atomic():
        attempt = create_attempt(
            student, paper, title=spec.title, purpose=Attempt.Purpose.EXAM, deadline=None, exam=exam
        )
        saves = [save for item in items_of(attempt.pk) for save in _saves(item, skill, random)]
        for count, save in enumerate(saves, start=1):
            save.saved_at = started_at + taken * (count - random.random()) / len(saves)
        Answer.objects.bulk_create(saves)
        Attempt.objects.filter(pk=attempt.pk).update(
            started_at=started_at,
            deadline=started_at + allowed,
            closed_at=started_at + taken,
            state=Attempt.State.WAITING,  # so that the sweep grades it, should this process die now
            state_since=timezone.now(),
        )
    grade_attempt(attempt.pk)


def _saves(item: Item, skill: float, random: Random) -> Iterator[Answer]:
    """What the student saves for one question, now and then with an earlier answer that they replace."""
    final = answers_to(item.variant.content, skill, random)
    earlier = answers_to(item.variant.content, skill - 1, random) if random.random() < 0.25 else {}
    for part, text in final.items():
        first_thought = earlier.get(part)
        if first_thought and first_thought != text:
            texts = [first_thought, text]
        elif text:
            texts = [text]
        else:
            continue
        for revision, each in enumerate(texts, start=1):
            answer = new_answer(item, part, each)
            answer.revision = revision
            yield answer
