"""Where someone stands with a course's exams: their terms, their attempts and the marks that they may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from courses.models import Enrolment
from exams.attempts import close_if_expired
from exams.feedback import Feedback, Policy, feedback_for_each, policy_of
from exams.models import Attempt, Exam
from exams.terms import Terms, terms_of


@dataclass(frozen=True)
class Sitting:
    attempt: Attempt
    feedback: Feedback


@dataclass(frozen=True)
class Standing:
    exam: Exam
    terms: Terms
    is_accommodated: bool
    sittings: list[Sitting]  # the latest first

    @property
    def open_attempt(self) -> Attempt | None:
        return next((each.attempt for each in self.sittings if each.attempt.is_open), None)

    @property
    def attempts_used(self) -> int:
        return sum(each.attempt.purpose == Attempt.Purpose.EXAM for each in self.sittings)

    @property
    def obstacle(self) -> str:
        return self.terms.obstacle(self.attempts_used)

    @property
    def policy(self) -> Policy:
        return policy_of(self.exam.spec)


def sittings_of(attempts: QuerySet[Attempt]) -> list[Sitting]:
    latest_first = attempts.exclude(purpose=Attempt.Purpose.DRILL).order_by("-started_at")
    current = [close_if_expired(attempt) for attempt in latest_first]
    return list(map(Sitting, current, feedback_for_each(current)))


def standings(enrolment: Enrolment, exams: Sequence[Exam], sittings: Sequence[Sitting]) -> list[Standing]:
    own = {each.exam_id: each for each in enrolment.accommodations.all()}
    return [
        Standing(
            exam,
            terms_of(exam, own.get(exam.pk)),
            is_accommodated=exam.pk in own,
            sittings=[each for each in sittings if each.attempt.exam_id == exam.pk],
        )
        for exam in exams
    ]


def standing_at(enrolment: Enrolment, exam: Exam) -> Standing:
    return standings(enrolment, [exam], sittings_of(enrolment.attempts.filter(exam=exam)))[0]
