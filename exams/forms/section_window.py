from django import forms
from django.http import QueryDict

from courses.models import Role
from exams.forms.fields import LocalTime
from exams.models import Exam


class SectionWindowForm(forms.Form):
    """With neither time, the section has the exam's own again."""

    prefix = "window"

    section = forms.ChoiceField()
    opens = LocalTime(required=False)
    closes = LocalTime(required=False)

    def __init__(self, data: QueryDict | None, exam: Exam) -> None:
        super().__init__(data)
        if exam.spec.is_assignment:
            self.fields["closes"].label = "Due"
        students = exam.course.enrolments.filter(role=Role.STUDENT, is_active=True).only("section", "course")
        on_roster = {section for student in students for section in student.sections}
        self.sections = sorted(on_roster.union(exam.section_windows.values_list("section", flat=True)))
        choices = [("", "Choose a section"), *((each, each) for each in self.sections)]
        self.fields["section"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        opens, closes = self.cleaned_data["opens"], self.cleaned_data["closes"]
        if bool(opens) != bool(closes):
            self.add_error("closes" if opens else "opens", "A window needs both times.")
        elif opens and closes <= opens:
            self.add_error("closes", "It must close after it opens.")
