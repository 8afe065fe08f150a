from django import forms

from courses.forms import time_zones
from questions.topics import AREAS, name_of


class NewCourseForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="As students know it, with the term.")
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Exams open and close by this clock.")
    areas = forms.MultipleChoiceField(
        label="Which areas does it teach?",
        choices=[(area, name_of(area)) for area in AREAS],
        initial=list(AREAS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="It gets the built-in questions on these. You can add others, or withdraw any, later.",
    )
