import re

from django import forms
from django.http import HttpRequest

from courses.models import Course, User


class SignupForm(forms.Form):
    """allauth adds the email address and the password."""

    name = forms.CharField(max_length=150, widget=forms.TextInput({"autocomplete": "name"}))
    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        help_text="Eight letters and digits, from your instructor.",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> Course:
        code = re.sub(r"\W", "", self.cleaned_data["code"]).upper()
        course = Course.objects.filter(join_code=code).first()
        if course is None:
            raise forms.ValidationError("No course has this code. Check it with your instructor.")
        return course
