from typing import Any

from django import forms
from django.http import QueryDict

from courses.models import Enrolment, Role
from exams.definition.arrangements import Arrangement, Arrangements
from exams.definition.spec import MAX_ATTEMPTS, MAX_MINUTES
from exams.definition.terms import terms_of
from exams.definition.times import in_words
from exams.forms.fields import Count, LocalTime
from exams.models import Exam

CHANGES = Arrangement._fields
ZERO_MINUTES = (
    "0 does not cancel this student’s multiplier. Leave this empty to keep it, "
    "or change it under “Extra time for the whole course”."
)


class StudentField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        detail = obj.email or obj.student_id or obj.login  # for two students may share a name
        label = f"{obj.name} ({detail})" if detail else str(obj.name)
        return f"{label}, yet to join" if obj.is_yet_to_join else label


class AccommodationForm(forms.Form):
    student = StudentField(Enrolment.objects.none(), empty_label="Choose a student")
    extra_minutes = Count(
        MAX_MINUTES,
        "None",
        least=0,
        help_text="In place of any multiplier. Their closing time moves by as much.",
    )
    extra_attempts = Count(MAX_ATTEMPTS, "None", least=0)
    opens = LocalTime(label="Opens for them", required=False)
    closes = LocalTime(label="Closes for them", required=False)

    def __init__(self, data: QueryDict | None, exam: Exam, chosen: str) -> None:
        """`chosen` is the id of the student whose terms are being changed, or empty."""
        super().__init__(data)
        self.exam = exam
        if exam.spec.is_assignment:
            del self.fields["extra_minutes"], self.fields["extra_attempts"]
            self.fields["closes"].label = "Due for them"
        students = exam.course.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("name")
        self.fields["student"].queryset = students  # type: ignore[attr-defined]
        self.chosen = next((each for each in students if str(each.pk) == chosen), None) if chosen else None
        if self.chosen:
            theirs = exam.accommodations.filter(enrolment=self.chosen).values(*CHANGES).first() or {}
            self.initial = {name: value for name, value in theirs.items() if value} | {"student": self.chosen}
            self.fields["student"].disabled = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in CHANGES if self.cleaned_data.get(name)}

    def clean(self) -> None:
        terms = terms_of(self.exam, Arrangement(**self.changes))
        if terms.opens and terms.closes and terms.closes <= terms.opens:
            times = f"open on {in_words(terms.opens)} and close on {in_words(terms.closes)}"
            self.add_error("closes", f"For this student the exam would {times}. Set both times.")
        if "extra_minutes" in self.changes and not (terms.minutes or terms.closes):
            self.add_error("extra_minutes", "This exam has no time limit to add to.")
        if "extra_attempts" in self.changes and not terms.attempts:
            self.add_error("extra_attempts", "This exam already allows any number of attempts.")
        student, due = self.cleaned_data.get("student"), self.cleaned_data.get("closes")
        is_multiplied = student and student.extra_minutes_on(self.exam.spec.minutes or 0)
        if is_multiplied and self.cleaned_data.get("extra_minutes") == 0:
            self.add_error("extra_minutes", ZERO_MINUTES)
        if self.exam.spec.is_assignment and student and due:
            arrangements = Arrangements([self.exam], [student])
            if not arrangements.is_extension(due, student, self.exam):
                self.add_error("closes", "That is no extension: their work is on time until then anyway.")
        if not self.chosen and self.exam.accommodations.filter(enrolment=student).exists():
            self.add_error("student", "This student has terms of their own already. Change them in the list.")
