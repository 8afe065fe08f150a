"""Chooses the most useful question to do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from practice.progress.mastery import Mastery, Topical
from practice.progress.reviews import Review
from questions.topics import teaching_order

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
    """Chooses a review that is due, or else the question with the most to gain.

    Of the topics that have not been tried, only the first in teaching order is in the running.
    `recent` has the ids of the questions just opened, newest first. They are chosen last.
    """
    if not questions:
        return None
    estimates = dict(zip(questions, mastery.of_each(questions), strict=True))
    in_order = sorted(questions, key=lambda question: teaching_order(question.topic))
    reached = {first_try.topic for first_try in mastery.evidence}
    untried = [each.topic for each in in_order if each.topic not in reached and each.slug not in recent]
    reached.update(untried[:1])

    def urgency(question: Q) -> tuple[float, ...]:
        """The larger, the sooner. Each figure breaks the ties of those before it."""
        review, estimate = reviews.get(question.slug), estimates[question]
        if review and review.due <= now and question.slug not in recent:
            return 1, -review.due.timestamp()
        opened_since = recent.index(question.slug) if question.slug in recent else len(recent)
        # What is unknown is worth a look, as well as what is known to be weak.
        gain = round(1 - estimate.score + estimate.error, 6)
        return 0, opened_since, question.topic in reached, review is None, gain

    question = max(in_order, key=urgency)
    return Advice(question, _reason(question, mastery, reviews.get(question.slug), now))


def _reason(question: Topical, mastery: Mastery, review: Review | None, now: datetime) -> str:
    if review and review.due <= now and review.passed:
        return "You got this right last time. Check that it has stuck."
    if review:
        return "You missed this one before. Here it is with new numbers: check every part."
    if not mastery.evidence:
        return "A first question, to see where you stand."
    if all(first_try.topic != question.topic for first_try in mastery.evidence):
        return "You have not tried this topic yet."
    return "This is where you have the most to gain."
