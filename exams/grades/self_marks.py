"""A student's own judgement of a written answer, in an exam or a drill."""

from collections.abc import Collection

from courses.models import User
from exams.grades.marking import mark_by_rubric
from exams.models import Attempt, Grade, Item, current_grades
from questions.families.written import WrittenPart


def mark_own_answer(item: Item, part: WrittenPart, ticked: Collection[str], student: User) -> None:
    """`ticked` has the places of the rubric's lines, as a form sends them.

    The mark is for the answer that was graded, since a drill's may be rewritten from the model answer.
    """
    graded = current_grades([item])[item.pk, part.name].answer
    met = [index for index in range(len(part.rubric)) if str(index) in ticked]
    is_personal = item.attempt.purpose == Attempt.Purpose.PERSONAL
    source = Grade.Source.PERSONAL if is_personal else Grade.Source.SELF
    mark_by_rubric(item, part, met, Grade(source=source, author=student, answer=graded))
