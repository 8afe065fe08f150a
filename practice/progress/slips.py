"""The slips that a student keeps repeating."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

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


def repeated_slips(enrolment: Enrolment) -> list[Habit]:
    """Those made in two questions or more, lately. The most frequent comes first."""
    grades = counted_grades(enrolment).filter(item__attempt__started_at__gt=timezone.now() - REMEMBERED)
    rows = grades.exclude(slip="", mistake="").order_by("-item")
    made: dict[tuple[str, ...], dict[int, str]] = defaultdict(dict)
    for item, slug, part, mistake, slip in rows.values_list(
        "item", f"item__{QUESTION}__slug", "part", "mistake", "slip"
    ):
        made[(slug, part, mistake) if mistake else (slip,)][item] = slug
    frequent = sorted(made, key=lambda kind: -len(made[kind]))[:MOST_SHOWN]
    return [_habit(kind, made[kind]) for kind in frequent if len(made[kind]) > 1]


def _habit(kind: tuple[str, ...], slugs_by_item: dict[int, str]) -> Habit:
    times, slugs = len(slugs_by_item), list(dict.fromkeys(slugs_by_item.values()))
    item = Item.objects.select_related("variant").get(pk=next(iter(slugs_by_item)))
    if len(kind) == 1:
        return Habit(SLIPS[kind[0]], f"<p>Most recently in “{escape(item.title)}”.</p>", times, slugs)
    _, part, mistake = kind
    key = item.variant.content.keys.get(part)
    advice = next((each.explanation for each in (key.mistakes if key else ()) if each.name == mistake), "")
    return Habit(item.title, advice, times, slugs)
