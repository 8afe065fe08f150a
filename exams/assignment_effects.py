"""What a change to an assignment would do to each student. `exams.effects` does the same for an exam."""

from collections import defaultdict
from collections.abc import Iterator

from courses.confirmation import Effect
from courses.models import Enrolment
from exams.definition.selection import can_be_dealt
from exams.definition.terms import Terms, own_terms_at, terms_of
from exams.definition.times import in_words
from exams.grades.lateness import DueDate, due_date_of
from exams.grades.scores import class_worksheets
from exams.models import Exam


class AssignmentSnapshot:
    """What an assignment gives its students at one moment."""

    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self.can_be_dealt = exam.published and can_be_dealt(exam)
        self.terms, self._own_terms = terms_of(exam), own_terms_at([exam])

    def terms_for(self, student: Enrolment) -> Terms:
        return self._own_terms.get((self.exam.pk, student.pk), self.terms)

    def due_date_for(self, student: Enrolment) -> DueDate:
        return due_date_of(self.exam, self.terms_for(student))


def effects_of_assignment(
    students: list[Enrolment], before: AssignmentSnapshot | None, after: AssignmentSnapshot
) -> list[Effect]:
    exam, effects = after.exam, []
    was_published = before is not None and before.exam.published
    if exam.published and not was_published and after.terms.closes and after.terms.is_over:
        effects.append(Effect(str(exam), f"It was due on {in_words(after.terms.closes)}.", []))
    if before is None:
        return effects

    gains = dict(class_worksheets().filter(exam=exam).values_list("enrolment", "gains"))
    affected = defaultdict(list)
    for student in students:
        texts = list(_to_terms(student, before, after)) if was_published else []
        if student.pk in gains:
            old, new = (each.due_date_for(student).credit_for(gains[student.pk]) for each in (before, after))
            if new != old:
                texts.append(
                    f"Their score {'rises' if new > old else 'falls'}, for work that they have done."
                )
        elif exam.published and before.can_be_dealt and not after.can_be_dealt:
            texts.append("They can no longer start it, since it is short of a question.")
        elif exam.published and gains and exam.spec.sections != before.exam.spec.sections:
            texts.append("They get other questions or points than those who have started already.")
        for text in texts:
            affected[text].append(student)
    return effects + [Effect(str(exam), text, those) for text, those in affected.items()]


def _to_terms(student: Enrolment, before: AssignmentSnapshot, after: AssignmentSnapshot) -> Iterator[str]:
    if not after.exam.published:
        yield "They can no longer see it or work on it."
        return
    old_terms, new_terms = before.terms_for(student), after.terms_for(student)
    if new_terms.opens and new_terms.is_upcoming and new_terms.opens != old_terms.opens:
        yield f"They cannot work on it until {in_words(new_terms.opens)}."
    if old_terms.is_upcoming and not new_terms.is_upcoming:
        yield "It opens at once."
    old, new = before.due_date_for(student), after.due_date_for(student)
    if not old.percent_now:
        return
    if new.due and (old.due is None or new.due < old.due):
        yield f"It is due sooner, on {in_words(new.due)}."
    elif new.late_until and old.late_credit and (old.late_until is None or new.late_until < old.late_until):
        yield f"Late work earns nothing after {in_words(new.late_until)}."
    if new.due and new.late_credit < old.late_credit:
        yield f"Late work earns less: {new.late_credit}% of its points."
