"""The slips that a student keeps repeating."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.html import escape

from courses.models import Enrolment
from exams.models import Item
from grading import SLIPS
from practice.progress.history import QUESTION, counted_grades

REMEMBERED = timedelta(days=30)
MOST_SHOWN = 4


@dataclass(frozen=True)
class Habit:
    label: str
    advice: str  # HTML
    times: int
    questions: list[str]  # ids of those in which it was made, the latest first


class DeclaredMistake(NamedTuple):
    question: str
    part: str
    name: str


MistakeOrSlip = DeclaredMistake | str  # or the name of one of the grader's own slips


def repeated_slips(enrolment: Enrolment) -> list[Habit]:
    """Those made in two questions or more, lately. The most frequent comes first."""
    grades = counted_grades(enrolment).filter(item__attempt__started_at__gt=timezone.now() - REMEMBERED)
    rows = grades.exclude(slip="", mistake="").order_by("-item")
    made: dict[MistakeOrSlip, dict[int, str]] = defaultdict(dict)
    for item, slug, part, mistake, slip in rows.values_list(
        "item", f"item__{QUESTION}__slug", "part", "mistake", "slip"
    ):
        cause = DeclaredMistake(slug, part, mistake) if mistake else slip
        made[cause][item] = slug
    frequent = sorted(made, key=lambda cause: -len(made[cause]))[:MOST_SHOWN]
    return [habit_of(cause, made[cause]) for cause in frequent if len(made[cause]) > 1]


def habit_of(cause: MistakeOrSlip, slugs_by_item: dict[int, str]) -> Habit:
    times = len(slugs_by_item)
    slugs = list(dict.fromkeys(slugs_by_item.values()))
    latest = Item.objects.select_related("variant").get(pk=max(slugs_by_item))
    if isinstance(cause, str):
        return Habit(SLIPS[cause], f"<p>Most recently in “{escape(latest.title)}”.</p>", times, slugs)
    key = latest.variant.content.keys.get(cause.part)
    mistakes = key.mistakes if key else ()
    advice = next((each.explanation for each in mistakes if each.name == cause.name), "")
    return Habit(latest.title, advice, times, slugs)
