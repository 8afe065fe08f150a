from typing import Any

from django import forms

from courses.models import Enrolment, Role, User


class ExistingCourseForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        led = user.enrolments.filter(role=Role.INSTRUCTOR, is_active=True, course__is_archived=False)
        self.places = {str(each.pk): each for each in led.select_related("course").order_by("-pk")}
        self.fields["place"] = forms.ChoiceField(
            label="Your courses",
            choices=[(pk, place.course.title) for pk, place in self.places.items()],
            widget=forms.RadioSelect,
        )

    def clean_place(self) -> Enrolment:
        return self.places[self.cleaned_data["place"]]
