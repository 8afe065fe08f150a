"""Mastery by area and topic, as it is shown to the student."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from practice.progress.mastery import Mastery
from questions.models import Question
from questions.topics import area_of, name_of, teaching_order

STRONG, FAIR = 0.8, 0.5
FEWEST_FOR_STRONG = 3


@dataclass(frozen=True)
class TopicMastery:
    topic: str  # an area, such as "probability", or a topic in it, such as "probability/bayes"
    questions: Sequence[Question]  # those that are open for practice
    answered: int
    mostly_answered: int  # questions of which more than half of the parts were tried
    score: float

    @property
    def name(self) -> str:
        return name_of(self.topic)

    @property
    def percent(self) -> int:
        return round(100 * self.score)

    @property
    def level(self) -> str:
        if not self.answered:
            return "Not tried"
        if self.score >= STRONG and self.mostly_answered >= FEWEST_FOR_STRONG:
            return "Strong"
        return "Getting there" if self.score >= FAIR else "Needs work"


def mastery_by_area(
    bank: Sequence[Question], open_questions: Sequence[Question], mastery: Mastery
) -> list[tuple[TopicMastery, list[TopicMastery]]]:
    """Each area with its topics, in teaching order."""
    scores = {question: each.score for question, each in zip(bank, mastery.of_each(bank), strict=True)}
    is_open = set(open_questions)

    def grouped(group_of: Callable[[str], str]) -> list[TopicMastery]:
        answered = Counter(group_of(first_try.topic) for first_try in mastery.evidence)
        mostly = Counter(group_of(each.topic) for each in mastery.evidence if each.share > 1 / 2)
        groups = defaultdict(list)
        for question in bank:
            groups[group_of(question.topic)].append(question)
        return [
            TopicMastery(
                topic=name,
                questions=[question for question in groups[name] if question in is_open],
                answered=answered[name],
                mostly_answered=mostly[name],
                score=fmean(scores[question] for question in groups[name]),
            )
            for name in sorted(groups, key=teaching_order)
        ]

    areas, topics = grouped(area_of), grouped(lambda topic: topic)
    return [(area, [each for each in topics if area_of(each.topic) == area.topic]) for area in areas]
