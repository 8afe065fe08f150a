"""A student's own judgement of a written answer, in an exam or a drill."""

from collections.abc import Collection

from django.db import transaction

from courses.models import User
from exams.grades.marking import CannotMark, mark_by_rubric
from exams.models import Attempt, Grade, Item, current_grades
from questions.families.written import WrittenPart


@transaction.atomic
def mark_own_answer(item: Item, part: WrittenPart, ticked: Collection[str], student: User) -> None:
    """`ticked` has the places of the rubric's lines, as a form sends them. Raises `CannotMark`.

    The mark is for the answer that was graded, since a drill's may be rewritten from the model answer.
    """
    attempt = Attempt.objects.locked(item.attempt_id)
    grade = current_grades([item]).get((item.pk, part.name))
    if not (grade and grade.is_open_to_self_marking):
        raise CannotMark("Your marking was not saved, because this answer is not yours to mark now.")
    met = [index for index in range(len(part.rubric)) if str(index) in ticked]
    is_personal = attempt.purpose == Attempt.Purpose.PERSONAL
    source = Grade.Source.PERSONAL if is_personal else Grade.Source.SELF
    mark_by_rubric(item, part, met, Grade(source=source, author=student, answer=grade.answer))
