"""Each part's mark, read from the tables and added up without the site's own arithmetic."""

from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextField, Value
from django.db.models.functions import Coalesce

from exams.models import Adjustment, Grade, Item


class Place(NamedTuple):
    attempt: UUID
    position: int
    part: str


class Judgement(NamedTuple):
    source: str
    verdict: str
    score: float
    criteria: list
    message: str
    answer_id: int | None
    text: str  # of that answer


class Mark(NamedTuple):
    points: Fraction
    key: str | None  # of a part that the grader marks
    waiver: str | None
    judgement: Judgement | None
    adjustment: Adjustment | None

    @property
    def worth(self):
        return 0 if self.waiver == "dropped" else self.points

    @property
    def is_at_desk(self):
        """Whether it waits for a marker."""
        if self.adjustment or not self.judgement:
            return False
        return self.judgement.source == "self" or self.judgement.verdict == "unmarked"

    @property
    def is_marked_at_desk(self):
        return self.judgement is not None and self.judgement.source == "staff"

    @property
    def earned(self):
        if self.adjustment:
            return self.worth * self.adjustment.score
        return 0 if self.is_at_desk or not self.judgement else self.worth * self.judgement.score


def stored_marks():
    grades = Grade.objects.filter(is_current=True).select_related("adjustment")
    grades = grades.annotate(text=Coalesce("answer__text", Value(""), output_field=TextField()))
    current = {(grade.item_id, grade.part): grade for grade in grades}
    marks = {}
    for item in Item.objects.select_related("variant").order_by("pk"):
        content = item.variant.content
        for part in content.parts:
            points = Fraction(item.points * part.weight, sum(each.weight for each in content.parts))
            key = None if part.is_marked_by_hand else part.reference
            judgement = adjustment = None
            if grade := current.get((item.pk, part.name)):
                judgement = Judgement(*(getattr(grade, name) for name in Judgement._fields))
                adjustment = grade.adjustment
            mark = Mark(points, key, item.waived.get(part.name), judgement, adjustment)
            marks[Place(item.attempt_id, item.position, part.name)] = mark
    return marks


def marks_of(attempt, marks):
    return {place: mark for place, mark in marks.items() if place.attempt == attempt.pk}


def totals(marks):
    """What they earned, what they are out of, and what is still to be marked."""
    return (
        float(sum(mark.earned for mark in marks.values())),
        float(sum(mark.worth for mark in marks.values())),
        float(sum(mark.worth for mark in marks.values() if mark.is_at_desk)),
    )


def check_judgement(mark, text):
    """The grader's verdict must be that of this text, by the key that the paper now shows."""
    assert mark.judgement.text == text
    if mark.judgement.source != "automatic":
        assert text, "a person marked an answer that is not there"
    elif mark.waiver:
        assert mark.judgement.verdict == mark.waiver
    elif not text:
        assert mark.judgement.verdict == "blank"
    elif mark.key is None:
        assert mark.judgement.verdict == "unmarked"
    else:
        assert mark.judgement.score == (text == mark.key)
