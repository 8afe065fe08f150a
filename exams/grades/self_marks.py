"""A student's own judgement of a written answer, in an exam or a drill."""

from collections.abc import Collection

from courses.models import User
from exams.grades.marking import mark_by_rubric
from exams.models import Grade, Item
from questions.families.written import WrittenPart


def mark_own_answer(item: Item, part: WrittenPart, ticked: Collection[str], student: User) -> None:
    """`ticked` has the places of the rubric's lines, as a form sends them."""
    met = [index for index in range(len(part.rubric)) if str(index) in ticked]
    mark_by_rubric(item, part, met, Grade(source=Grade.Source.SELF, author=student))
