from decimal import Decimal

from django import forms
from django.http import QueryDict

from courses.models import Course, Enrolment, Role
from courses.roster.matches import students_listed
from courses.roster.reader import read_roster
from courses.sheets.sheet import BadFile

MAX_MULTIPLIER = 5


class MultiplierForm(forms.Form):
    """For a pasted list, or for the one `student` whose button was pressed."""

    student = forms.ModelChoiceField(Enrolment.objects.none(), required=False, widget=forms.HiddenInput)
    people = forms.CharField(
        label="Students",
        required=False,
        strip=False,  # lines keep their numbers
        help_text="One a line: a name, an email, an ID, or any mix. Spreadsheet cells work too.",
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    multiplier = forms.DecimalField(
        min_value=1,
        max_value=MAX_MULTIPLIER,
        decimal_places=2,
        initial=Decimal("1.5"),
        help_text="1.5 is time and a half. 1 is the usual time.",
    )

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data)
        self.course = course
        students = course.enrolments.filter(role=Role.STUDENT, is_active=True)
        self.fields["student"].queryset = students  # type: ignore[attr-defined]

    def clean_people(self) -> list[Enrolment]:
        if student := self.cleaned_data.get("student"):
            return [student]
        if not self.cleaned_data["people"].strip():
            raise forms.ValidationError("Name at least one student who is in the course.")
        try:
            return students_listed(self.course, read_roster(self.cleaned_data["people"].encode()))
        except BadFile as error:
            raise forms.ValidationError(error.problems) from None
