from django import forms

from courses.forms import time_zones


class NewCourseForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="As students know it, with the term.")
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Exams open and close by this clock.")
