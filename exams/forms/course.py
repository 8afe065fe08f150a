from functools import cache
from zoneinfo import available_timezones

from django import forms


@cache
def _zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


class NewCourseForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="As students know it, with the term.")
    time_zone = forms.ChoiceField(choices=_zones, help_text="Exams open and close by this clock.")
