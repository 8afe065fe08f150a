from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from exams.definition.times import clock_change_problem, instant, read_time
from questions.format.files import normalise_newlines


class LocalTimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__({"min": "2000-01-01T00:00", "max": "2199-12-31T23:59"}, format="%Y-%m-%dT%H:%M")


class LocalTime(forms.DateTimeField):
    """In the course's zone, which is the current one on its pages."""

    widget = LocalTimeInput

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        time, zone = read_time(value), ZoneInfo(timezone.get_current_timezone_name())
        if time is None:
            raise forms.ValidationError("Enter a date and a time.")
        if problem := clock_change_problem(time, zone):
            raise forms.ValidationError(problem)
        return instant(time, zone)


class Text(forms.CharField):
    """A browser counts a line break as one character, and then sends it as two."""

    def to_python(self, value: Any) -> str:
        return normalise_newlines(super().to_python(value) or "")


class Count(forms.IntegerField):
    def __init__(self, most: int, blank_means: str = "", least: int = 1, **kwargs: Any) -> None:
        widget = forms.NumberInput({"placeholder": blank_means} if blank_means else {})
        super().__init__(min_value=least, max_value=most, required=not blank_means, widget=widget, **kwargs)


class WallClockTime(forms.CharField):
    """A time that is kept as text, for the exam file's reader to check against clock changes."""

    widget = LocalTimeInput

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("T", " ")
