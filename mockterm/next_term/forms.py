from datetime import timedelta

from django import forms
from django.http import QueryDict

from courses.forms import Day
from courses.models import Course
from courses.search import plain
from mockterm.next_term.copies import first_date

A_YEAR = timedelta(weeks=52)  # which keeps the days of the week


class CopyForm(forms.Form):
    title = forms.CharField(max_length=200)
    began = Day(label="This term began on", help_text="The course’s earliest date is filled in.")
    begins = Day(
        label="The next begins on", help_text="Every date moves by as much, and keeps its time of day."
    )
    with_staff = forms.BooleanField(label="Bring the other instructors and TAs", required=False, initial=True)

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data)
        self.fields["title"].help_text = f"With the new term. This one is “{course}”."
        if began := first_date(course):
            self.initial.update(began=began, begins=began + A_YEAR)
        else:
            del self.fields["began"], self.fields["begins"]

    @property
    def shift(self) -> timedelta:
        if "began" not in self.fields:
            return timedelta(0)
        return timedelta(days=(self.cleaned_data["begins"] - self.cleaned_data["began"]).days)


class DeleteForm(forms.Form):
    title = forms.CharField(
        label="To delete it, type its title", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data)
        self.course = course

    def clean_title(self) -> None:
        if plain(self.cleaned_data["title"]).split() != plain(self.course.title).split():
            raise forms.ValidationError(f"Nothing was deleted. This course is called “{self.course}”.")
