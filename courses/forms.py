import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest

from courses.claims import unclaimed_rows
from courses.models import Course, Enrolment, Role, Upload, User
from courses.roster.reader import read_roster
from courses.search import plain
from courses.sheets.sheet import BadFile
from courses.uploads import content_of, sheet_field


class SignupForm(forms.Form):
    """allauth adds the email address and the password."""

    name = forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "name"}))
    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])


def plain_code(typed: str) -> str:
    return re.sub(r"\W", "", typed).upper()


def holder_of_code(typed: str) -> Course | Enrolment:
    """The course that has this join code, or the roster row that has this one-time code."""
    code = plain_code(typed)
    rows = Enrolment.objects.filter(claim_code=code, user=None).exclude(claim_code="")
    found = Course.objects.filter(join_code=code).first() or rows.first()
    if found is None:
        raise forms.ValidationError("No course has this code. Check it with your instructor.")
    return found


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        help_text="The course's code or your personal one, from your instructor.",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> Course | Enrolment:
        return holder_of_code(self.cleaned_data["code"])


@cache
def time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date", "min": "2000-01-01", "max": "2199-12-31"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 12, 31))]


class CourseSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(
        choices=time_zones, help_text="Exams open and close by this zone's clocks, and times are shown in it."
    )

    class Meta:
        model = Course
        fields = ["title", "time_zone", "exam_date"]
        labels = {"exam_date": "Date of the real exam"}
        help_texts = {"exam_date": "Optional. Practice speeds up as it nears."}
        field_classes = {"exam_date": Day}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # `changed_data` is then what was changed on the page, so a stale tab undoes no colleague's change.
        for field in self.fields.values():
            field.show_hidden_initial = True


class InvitationForm(forms.Form):
    name = forms.CharField(label="Who is it for?", max_length=150, help_text="Only instructors see this.")
    role = forms.ChoiceField(
        choices=[
            (Role.TA, "TA: sees results and marks"),
            (Role.INSTRUCTOR, "Instructor: can do all you can"),
        ],
        initial=Role.TA,
        widget=forms.RadioSelect,
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class RowForm(forms.Form):
    """Names the roster row that an account belongs to."""

    row = forms.CharField(label="Their ID, login, email or full name", max_length=254)

    def __init__(self, course: Course, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.course = course

    def clean_row(self) -> Enrolment:
        text = self.cleaned_data["row"]
        free = unclaimed_rows(self.course)
        rows = _known_as(text, free, str.casefold) or _known_as(text, free, plain)
        if not rows:
            raise forms.ValidationError("Nobody on the roster who has yet to join fits this.")
        if len(rows) > 1:
            raise forms.ValidationError("Several people on the roster fit this. Give an ID or an email.")
        return rows[0]


def _known_as(text: str, rows: Iterable[Enrolment], fold: Callable[[str], str]) -> list[Enrolment]:
    return [row for row in rows if fold(text) in map(fold, (row.student_id, row.login, row.email, row.name))]


class RosterForm(forms.Form):
    file = sheet_field(
        "A file",
        "CSV, xlsx or ods, or a gradebook exported from Canvas, Moodle, Blackboard or Brightspace.",
        required=False,
    )
    text = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,  # lines keep their numbers
        help_text="One student a line: a name, an email, an ID, or any mix. Spreadsheet cells work too.",
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError("Choose a file or paste a list, but not both.")
        if file:
            name, data = file.name, content_of(file)
        else:
            name, data = "your list", text.encode()
        try:
            read_roster(data)
        except BadFile as error:
            raise forms.ValidationError(error.problems) from None
        self.upload = Upload(name=name, data=data)
