from fractions import Fraction
from typing import Any

from django import forms
from django.db import transaction

from courses.models import User
from exams.forms.fields import Text
from exams.grades.adjustments import adjust, can_be_adjusted
from exams.grades.marking import CannotMark
from exams.grades.stamps import part_stamp
from exams.grades.tally import total
from exams.models import Attempt, Item, current_grades
from questions.content import Part
from questions.families.written import WrittenPart
from review.marking.models import Query
from review.marking.queries import MAX_LENGTH, kinds_open_to

SUBJECTS = {
    Query.Kind.MARK: "My mark: I think that my answer deserves more",
    Query.Kind.QUESTION: "The question: it is unclear or has a mistake",
}


def _text(label: str, **options: Any) -> forms.CharField:
    return Text(label=label, max_length=MAX_LENGTH, widget=forms.Textarea({"rows": 4}), **options)


class AskForm(forms.Form):
    kind = forms.ChoiceField(label="What is this about?", widget=forms.RadioSelect)
    text = _text("What should staff know?")

    def __init__(self, data: Any, attempt: Attempt) -> None:
        kinds = kinds_open_to(attempt)
        super().__init__(data, initial={"kind": kinds[0]})
        self.fields["kind"].choices = [(kind, SUBJECTS[kind]) for kind in kinds]  # type: ignore[attr-defined]


class PointsForm(forms.Form):
    """Changes a part's points, unless its mark has changed since the form was shown."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, item: Item, part: Part) -> None:
        self.item, self.part = item, part
        super().__init__(data, initial={"shown": part_stamp(item, part.name)})

    def points_field(self, label: str, **options: Any) -> forms.DecimalField:
        most = total([self.item.points_for(self.part)])
        return forms.DecimalField(
            label=f"{label}, out of {most:f}", min_value=0, max_value=most, decimal_places=2, **options
        )

    @transaction.atomic
    def save_points(self, reason: str, author: User) -> Fraction:
        """Returns their share of the part. After a `CannotMark`, the form may be sent again as it is."""
        Attempt.objects.locked(self.item.attempt_id)
        before = part_stamp(self.item, self.part.name)
        adjust(self.item, self.part, self.cleaned_data["points"], reason, author)
        is_repeat = part_stamp(self.item, self.part.name) == before
        if self.cleaned_data["shown"] not in ("", before) and not is_repeat:
            self.data = {**dict(self.data.items()), "shown": before}
            raise CannotMark(
                "The mark has changed since you opened this page, so nothing was saved. "
                "Look at it below, and send this again if you still want to."
            )
        return current_grades([self.item])[self.item.pk, self.part.name].share


class AdjustmentForm(PointsForm):
    reason = _text("Reason", help_text="The student sees this with the mark.")

    def __init__(self, data: Any, item: Item, part: Part) -> None:
        super().__init__(data, item, part)
        self.fields["points"] = self.points_field("Points")
        self.order_fields(["points"])


class ReplyForm(PointsForm):
    reply = _text("Your reply")

    def __init__(self, data: Any, item: Item, part: Part, alike: int) -> None:
        super().__init__(data, item, part)
        # Points that were typed before a regrade dropped the part are refused, and not ignored.
        if can_be_adjusted(item, part) or self.data.get("points"):
            self.fields["points"] = self.points_field(
                "New points", required=False, help_text="Leave this empty to keep the mark."
            )
        if alike:
            label = f"Send the reply to the other reports of this part too ({alike})"
            self.fields["to_all"] = forms.BooleanField(label=label, required=False)
            if "points" in self.fields:
                self.fields["to_all"].help_text = (
                    "New points go to those students too, as the same share of the part. "
                    "Any who have more keep it."
                )


class RubricForm(forms.Form):
    met = forms.TypedMultipleChoiceField(coerce=int, required=False)
    comment = _text("Comment for the student", required=False)

    def __init__(self, data: Any, part: WrittenPart) -> None:
        super().__init__(data)
        self.fields["met"].choices = [(line, line) for line in range(len(part.rubric))]  # type: ignore[attr-defined]
