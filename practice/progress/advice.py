"""Chooses the most useful question to do next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from practice.progress.mastery import Mastery, Topical
from practice.progress.spacing import Review
from questions.topics import area_of

Q = TypeVar("Q", bound=Topical)


@dataclass(frozen=True)
class Advice(Generic[Q]):
    question: Q
    reason: str


def advise(
    questions: Sequence[Q],
    mastery: Mastery,
    reviews: Mapping[str, Review],
    recent: Sequence[str],
    now: datetime,
) -> Advice[Q] | None:
    """A review that is due; else the most to gain. `recent` ids, newest first, come last."""
    if not questions:
        return None
    estimates = dict(zip(questions, mastery.of_each(questions), strict=True))
    sizes = Counter(area_of(question.topic) for question in questions)  # a beginner starts in the largest

    def urgency(question: Q) -> tuple[float, ...]:
        review, estimate = reviews.get(question.slug), estimates[question]
        rest = recent.index(question.slug) if question.slug in recent else len(recent)
        # What is unknown is worth a look, as well as what is known to be weak.
        gain = round(1 - estimate.score + estimate.error, 6)
        if review and review.due <= now and question.slug not in recent:
            return 1, -review.due.timestamp()
        return 0, rest, review is None, gain, sizes[area_of(question.topic)]

    question = max(questions, key=urgency)
    return Advice(question, _reason(question, mastery, reviews.get(question.slug), now))


def _reason(question: Topical, mastery: Mastery, review: Review | None, now: datetime) -> str:
    if review and review.due <= now and review.passed:
        return "You got this right last time. Check that it has stuck."
    if review:
        return "You missed this one before. Here it is with new numbers."
    if not mastery.evidence:
        return "A first question, to see where you stand."
    if all(outcome.topic != question.topic for outcome in mastery.evidence):
        return "You have not tried this topic yet."
    return "This is where you have the most to gain."
