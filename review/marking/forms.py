from decimal import Decimal
from typing import Any

from django import forms

from exams.grades.tally import total
from exams.models import Attempt, Item
from questions.content import Part
from questions.families.written import WrittenPart
from review.marking.models import Query
from review.marking.queries import MAX_LENGTH, kinds_open_to

SUBJECTS = {
    Query.Kind.MARK: "My mark: I think that my answer deserves more",
    Query.Kind.QUESTION: "The question: it is unclear or has a mistake",
}


def _text(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_LENGTH, widget=forms.Textarea({"rows": 4}), **options)


def _points(label: str, item: Item, part: Part, **options: Any) -> forms.DecimalField:
    most = total([item.points_for(part)])
    return forms.DecimalField(
        label=f"{label}, out of {most:f}", min_value=Decimal(0), max_value=most, decimal_places=2, **options
    )


def can_be_overridden(item: Item, part: Part) -> bool:
    return not item.attempt.is_open and item.points_for(part) > 0


class AskForm(forms.Form):
    kind = forms.ChoiceField(label="What is this about?", widget=forms.RadioSelect)
    text = _text("What should staff know?")

    def __init__(self, data: Any, attempt: Attempt) -> None:
        kinds = kinds_open_to(attempt)
        super().__init__(data, initial={"kind": kinds[0]})
        self.fields["kind"].choices = [(kind, SUBJECTS[kind]) for kind in kinds]  # type: ignore[attr-defined]


class OverrideForm(forms.Form):
    reason = _text("Reason", help_text="The student sees this with the mark, which no regrade will change.")

    def __init__(self, data: Any, item: Item, part: Part) -> None:
        super().__init__(data)
        self.fields["points"] = _points("Points", item, part)
        self.order_fields(["points"])


class ReplyForm(forms.Form):
    reply = _text("Your reply")

    def __init__(self, data: Any, item: Item, part: Part, alike: int) -> None:
        super().__init__(data)
        if can_be_overridden(item, part):
            self.fields["points"] = _points(
                "New points", item, part, required=False, help_text="Leave this empty to keep the mark."
            )
        if alike:
            label = f"Send the reply to the other reports of this part too ({alike})"
            self.fields["to_all"] = forms.BooleanField(label=label, required=False)


class RubricForm(forms.Form):
    met = forms.TypedMultipleChoiceField(coerce=int, required=False)
    comment = _text("Comment for the student", required=False)

    def __init__(self, data: Any, part: WrittenPart) -> None:
        super().__init__(data)
        self.fields["met"].choices = [(line, line) for line in range(len(part.rubric))]  # type: ignore[attr-defined]
