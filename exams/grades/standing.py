"""Where someone stands with a course's exams: their terms, their attempts and the marks that they may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from courses.models import Enrolment
from exams.definition.arrangements import Arrangements
from exams.definition.terms import Terms, attempts_used, terms_for, terms_of
from exams.grades.release_policy import Feedback, ReleasePolicy, feedback_for_each, policy_of
from exams.grades.scores import Score, Scores
from exams.models import Attempt, Exam
from exams.sitting.attempts import close_if_expired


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
    score: Score

    @property
    def counted(self) -> Sitting | None:
        """The sitting that gives the score. None while marks are held back, which the choice would betray."""
        if result := self.score.scored:
            for sitting in self.sittings:
                if sitting.attempt.pk == result.attempt and sitting.feedback.marks:
                    return sitting
        return None

    @property
    def open_attempt(self) -> Attempt | None:
        return next((each.attempt for each in self.sittings if each.attempt.is_open), None)

    @property
    def attempts_used(self) -> int:
        return attempts_used(each.attempt for each in self.sittings)

    @property
    def obstacle(self) -> str:
        return self.terms.obstacle(self.attempts_used)

    @property
    def policy(self) -> ReleasePolicy:
        return policy_of(self.exam.spec)


def _sittings(attempts: Iterable[Attempt]) -> list[Sitting]:
    current = [close_if_expired(attempt) for attempt in attempts]
    return list(map(Sitting, current, feedback_for_each(current)))


def sittings_of(enrolment: Enrolment) -> list[Sitting]:
    attempts = enrolment.attempts.exclude(purpose=Attempt.Purpose.DRILL)
    return _sittings(attempts.order_by("-started_at"))


def standings(enrolment: Enrolment, exams: Sequence[Exam], sittings: Sequence[Sitting]) -> list[Standing]:
    own = Arrangements(exams, [enrolment])
    scores = Scores(exams, [enrolment])
    return [
        Standing(
            exam,
            terms_of(exam, own.of(enrolment, exam)),
            is_accommodated=any(own.of(enrolment, exam)),
            sittings=[each for each in sittings if each.attempt.exam_id == exam.pk],
            score=scores.of(enrolment, exam),
        )
        for exam in exams
    ]


def standing_at(enrolment: Enrolment, exam: Exam) -> Standing:
    attempts = _attempts_at(enrolment.pk, exam.pk)
    for attempt in attempts:
        attempt.exam = exam
    return standings(enrolment, [exam], _sittings(attempts))[0]


def terms_of_retry(enrolment: Enrolment, exam: Exam) -> Terms | None:
    """The terms on which they could start the exam again now, if they could."""
    if not (exam.published or enrolment.is_staff):
        return None
    terms = terms_for(enrolment, exam)
    earlier = _attempts_at(enrolment.pk, exam.pk) if terms.attempts else []
    return None if terms.obstacle(attempts_used(earlier)) else terms


def _attempts_at(enrolment_id: int, exam_id: int) -> list[Attempt]:
    return list(Attempt.objects.filter(enrolment=enrolment_id, exam=exam_id).order_by("-started_at"))
