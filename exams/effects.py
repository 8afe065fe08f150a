"""What a change to an exam or its course would do to each student. See `courses.confirmation`.

More time and more attempts are no cause to ask, so they are not effects.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import cache

from django.db.models import QuerySet
from django.utils import timezone

from courses.confirmation import Effect
from courses.models import Course, Enrolment, Role
from exams.assignment_effects import AssignmentSnapshot, effects_of_assignment
from exams.definition.selection import can_be_dealt
from exams.definition.spec import Release
from exams.definition.terms import Terms, own_terms_at, terms_of
from exams.definition.times import in_words
from exams.grades.release_policy import feedback_by_exam, last_closing_times, policy_of
from exams.grades.scores import Scores, class_attempts
from exams.models import Exam
from exams.sitting.deadlines import NOTICE, being_sat
from questions.models import Question

SHORT_DELAY = timedelta(hours=3)  # the class may wait this much longer for marks, as after extra time


class Snapshot:
    """What an exam gives its students at one moment."""

    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self.can_be_dealt = exam.published and can_be_dealt(exam)
        built_in = Question.objects.built_into(exam.course).values_list("slug", "topic")
        self.built_in_pool = {slug for slug, topic in built_in if exam.spec.offers(slug, topic)}
        self.terms = terms_of(exam)
        self.own_terms = own_terms_at([exam])
        self.deadlines = dict(being_sat(exam).values_list("enrolment", "deadline"))
        self.shown = feedback_by_exam([exam])[exam.pk]
        self.last_closing_time = last_closing_times([exam]).get(exam.pk)

    def terms_for(self, student: Enrolment) -> Terms:
        return self.own_terms.get((self.exam.pk, student.pk), self.terms)


def watch_exam(instance: Exam, **_: object) -> Callable[[], list[Effect]]:
    return _watch(instance.course, Exam.objects.filter(pk=instance.pk))


def watch_course(instance: Course, **_: object) -> Callable[[], list[Effect]]:
    instance.lock()
    return _watch(instance, Exam.objects.filter(course=instance))


def _watch(course: Course, exams: QuerySet[Exam]) -> Callable[[], list[Effect]]:
    """The exams stay locked, so nobody starts one between the two looks."""
    exams = exams.order_by("pk")
    enrolled = course.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("name", "pk")
    enrolled_before = list(enrolled.all())
    locked = list(exams.select_for_update(no_key=True))
    snapshots = {exam.pk: Snapshot(exam) for exam in locked if not exam.spec.is_assignment}
    assignments = {exam.pk: AssignmentSnapshot(exam) for exam in locked if exam.spec.is_assignment}

    def compare() -> list[Effect]:
        enrolled_now = set(enrolled)
        students = [student for student in enrolled_before if student in enrolled_now]
        removed = [student for student in enrolled_before if student not in enrolled_now]
        effects = []
        for exam in exams.select_related("course"):
            if exam.spec.is_assignment:
                effects += effects_of_assignment(students, assignments.get(exam.pk), AssignmentSnapshot(exam))
                continue
            before, after = snapshots.get(exam.pk), Snapshot(exam)
            was_published = before is not None and before.exam.published
            if exam.published and not was_published and after.terms.is_over:
                effects.append(Effect(str(exam), after.terms.obstacle(attempts_used=0), []))
            if before:
                effects += _effects_on(students, before, after)
                if sitting := [student for student in removed if student.pk in before.deadlines]:
                    effects.append(
                        Effect(str(exam), "They are sitting it, and are shut out at once.", sitting)
                    )
        return effects

    return compare


def _effects_on(students: list[Enrolment], before: Snapshot, after: Snapshot) -> list[Effect]:
    exam = after.exam
    attempts = class_attempts().filter(exam=exam)
    used = Counter(attempts.values_list("enrolment", flat=True))
    handed_in = set(attempts.exclude(closed_at=None).values_list("enrolment", flat=True))
    rescored = _rescored(students, before.exam, exam)
    feedback, delay = list(_to_feedback(before, after)), list(_to_release_time(before, after))

    @cache  # most of a class has the same terms
    def to_next_attempt(old: Terms, new: Terms, attempts_used: int) -> list[str]:
        if not (before.exam.published and old.leaves_an_attempt(attempts_used)):
            return []
        if not exam.published:
            return ["They can no longer see it or start it."]
        if before.can_be_dealt and not after.can_be_dealt:
            return ["They can no longer start it, since it is short of a question."]
        texts = list(_to_terms(old, new, attempts_used))
        if used and exam.spec.sections != before.exam.spec.sections:
            texts.append("They get other questions or points than those who have started already.")
        if exam.spec.sections == before.exam.spec.sections and after.built_in_pool - before.built_in_pool:
            texts.append("Their paper may have some of the questions that you are adding.")
        return texts

    affected = defaultdict(list)
    for student in students:
        old, new = before.terms_for(student), after.terms_for(student)
        texts = [*_to_deadline(student, before, after), *to_next_attempt(old, new, used[student.pk])]
        if student.pk in handed_in:
            texts += feedback
        if used[student.pk] or (exam.published and new.leaves_an_attempt(0)):
            texts += delay
        if student in rescored:
            texts.append(f"Their {exam.spec.counted_attempt} attempt counts, which changes their score.")
        for text in texts:
            affected[text].append(student)
    return [Effect(str(exam), text, those) for text, those in affected.items()]


def _to_deadline(student: Enrolment, before: Snapshot, after: Snapshot) -> Iterator[str]:
    old, new = before.deadlines.get(student.pk), after.deadlines.get(student.pk)
    if new and (old is None or new < old):
        if new <= timezone.now() + NOTICE:
            yield "Their open attempt ends within five minutes."
        else:
            yield f"Their open attempt ends sooner, on {in_words(new)}."


def _to_terms(old: Terms, new: Terms, attempts_used: int) -> Iterator[str]:
    """For someone who could have started the exam, now or later."""
    if new.is_over:
        yield "It closes at once, so they cannot start it."
        return
    if not new.leaves_an_attempt(attempts_used):
        yield "They have no attempt left."
        return
    if new.opens and new.is_upcoming and new.opens != old.opens:
        yield f"They cannot start it until {in_words(new.opens)}."
    if old.is_upcoming and not new.is_upcoming:
        yield "It opens at once."
    if new.closes and (old.closes is None or new.closes < old.closes):
        yield f"It closes sooner, on {in_words(new.closes)}."
    if new.minutes and (old.minutes is None or new.minutes < old.minutes):
        yield f"An attempt that they start has less time: {new.minutes} min."
    if new.attempts and (old.attempts is None or new.attempts < old.attempts):
        yield f"They have fewer attempts: {new.attempts} in all."


def _to_feedback(before: Snapshot, after: Snapshot) -> Iterator[str]:
    """For someone who has handed in a paper."""
    old, new = before.shown, after.shown
    if released := _named(new.marks and not old.marks, new.solutions and not old.solutions):
        yield f"Their {released} are released at once."
    lose_marks, lose_solutions = old.marks and not new.marks, old.solutions and not new.solutions
    ends = {Release.NEVER: "you release them"}
    if after.last_closing_time:
        ends[Release.AFTER_CLOSING] = f"{in_words(after.last_closing_time)} at the latest"
    policy = policy_of(after.exam.spec)
    for release, end in ends.items():
        hidden = _named(
            lose_marks and policy.marks == release, lose_solutions and policy.solutions == release
        )
        if hidden:
            yield f"Their {hidden}, which they can see now, are hidden until {end}."


def _to_release_time(before: Snapshot, after: Snapshot) -> Iterator[str]:
    old, new = before.last_closing_time, after.last_closing_time
    policy = policy_of(after.exam.spec)
    waiting = _named(policy.marks == Release.AFTER_CLOSING, policy.solutions == Release.AFTER_CLOSING)
    if waiting and old and new and timezone.now() < old < new - SHORT_DELAY:
        yield f"They wait longer for their {waiting}: until {in_words(new)} at the latest."


def _named(marks: bool, solutions: bool) -> str:
    return " and ".join(name for name, is_meant in (("marks", marks), ("solutions", solutions)) if is_meant)


def _rescored(students: list[Enrolment], before: Exam, after: Exam) -> set[Enrolment]:
    """Those who get another score because another attempt counts."""
    if before.spec.counted_attempt == after.spec.counted_attempt:
        return set()
    scores, changed = Scores([after]), set()
    for student in students:
        score = scores.of(student, after)
        old, new = score.by(before.spec.counted_attempt).scored, score.scored
        if (old and old.percent) != (new and new.percent):
            changed.add(student)
    return changed
