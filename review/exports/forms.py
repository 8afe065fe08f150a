from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from courses.models import Upload
from courses.sheets.sheet import BadFile
from courses.uploads import content_of, sheet_field
from exams.definition.spec import ScoreRule
from exams.models import Exam
from review.exports.gradebook import MAX_POINTS, Column, Gradebook
from review.exports.tables import Format, Layout


def _one_of(choices: Any, label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=choices.choices,
        coerce=choices,
        initial=choices.values[0],
        label=label,
        widget=forms.RadioSelect,
    )


def _rule_field(exam: Exam) -> forms.TypedChoiceField:
    """The exam's own rule comes first, and applies unless another is chosen."""
    own = exam.spec.counted_attempt
    widget = forms.HiddenInput if exam.spec.is_assignment else forms.RadioSelect  # it has one result
    others = [(rule, rule.capitalize()) for rule in ScoreRule if rule != own]
    return forms.TypedChoiceField(
        label="The attempt to take",
        choices=[(own, f"{own.capitalize()}, which counts at this exam"), *others],
        coerce=ScoreRule,
        initial=own,
        required=False,
        empty_value=own,
        widget=widget,
    )


class TableForm(forms.Form):
    layout = _one_of(Layout, "A row for")
    format = _one_of(Format, "Format")

    def __init__(self, exam: Exam, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["policy"] = _rule_field(exam)
        self.order_fields(["layout", "policy"])


class GradebookForm(forms.Form):
    file = sheet_field("Gradebook", "Just as Canvas, Moodle, Blackboard or Brightspace exported it.")

    def clean_file(self) -> Upload:
        file = self.cleaned_data["file"]
        try:
            Gradebook(data := content_of(file))
        except BadFile as error:
            raise forms.ValidationError(error.problems) from None
        return Upload(name=file.name, data=data)


class ColumnForm(forms.Form):
    column = forms.TypedChoiceField(label="The column to fill", coerce=int)
    points = forms.DecimalField(
        label="Out of",
        required=False,
        min_value=Decimal("0.01"),
        max_value=MAX_POINTS,
        help_text="The column's maximum grade, where the file does not state it.",
    )
    provisional = forms.BooleanField(
        label="Also fill scores that await marks",
        required=False,
        help_text="Written answers that staff have not marked then count as 0.",
    )

    def __init__(self, exam: Exam, book: Gradebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["policy"] = _rule_field(exam)
        self.order_fields(["column", "points", "policy"])
        self.columns = {column.index: column for column in book.columns}
        prompt = [("", "Choose a column")] if len(book.columns) > 1 else []
        self.fields["column"].choices = [*prompt, *self.columns.items()]  # type: ignore[attr-defined]
        if all(column.points for column in book.columns):
            del self.fields["points"]

    def clean(self) -> None:
        if not self.errors and self.chosen.points is None:
            self.add_error("points", "The file does not say what this column is out of. Enter that here.")

    @property
    def chosen(self) -> Column:
        column = self.columns[self.cleaned_data["column"]]
        return replace(column, points=column.points or self.cleaned_data["points"])
