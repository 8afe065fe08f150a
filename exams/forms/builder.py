"""The builder's forms. They only write a file, so that its rules are kept in one place: its reader."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from exams.definition.spec import (
    MAX_ATTEMPTS,
    MAX_LATE_DAYS,
    MAX_MINUTES,
    MAX_POINTS,
    MAX_QUESTIONS,
    MAX_TITLE,
    ExamKind,
    Release,
    ScoreRule,
)
from exams.definition.spec_writer import has_comments, settings_of, write_source
from exams.definition.terms import terms_of
from exams.forms.fields import Count, Text, WallClockTime
from exams.models import Exam
from questions.format.fields import read_yaml
from questions.format.problem import Problem

RELEASES = [
    ("", "Automatic"),
    (Release.AT_ONCE, "As soon as they are graded"),
    (Release.AFTER_CLOSING, "After the last student’s window"),
    (Release.NEVER, "Not until I change this"),
]
SCORE_RULES = [("", "The best"), (ScoreRule.LAST, "The last"), (ScoreRule.FIRST, "The first")]


class SettingsForm(forms.Form):
    title = Text(max_length=MAX_TITLE)
    description = Text(required=False, widget=forms.Textarea({"rows": 2}))


class AssignmentSettingsForm(SettingsForm):
    kind = forms.CharField(widget=forms.HiddenInput)
    opens = WallClockTime(required=False)
    due = WallClockTime(required=False)
    late_credit = Count(100, "None", least=0, label="Credit for late work, in percent")
    late_days = Count(MAX_LATE_DAYS, "No limit", label="Days for which late work earns it")


class ExamSettingsForm(SettingsForm):
    minutes = Count(MAX_MINUTES, "Untimed")
    opens = WallClockTime(required=False)
    closes = WallClockTime(required=False)
    attempts = Count(MAX_ATTEMPTS, "Unlimited")
    counted_attempt = forms.ChoiceField(
        label="The attempt that counts",
        choices=SCORE_RULES,
        required=False,
        help_text="A retry that is still open, or was handed in empty, never takes the place of a score.",
    )
    show_marks = forms.ChoiceField(choices=RELEASES, required=False)
    show_solutions = forms.ChoiceField(choices=RELEASES, required=False)
    standard_formulas = forms.ChoiceField(
        choices=[("yes", "Those of each paper’s topics"), ("", "None")],
        required=False,
        help_text="Definitions and named results, such as Bayes’ rule. Print a paper to see them.",
    )
    formula_sheet = Text(
        label="Your own formulas",
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text="Markdown, with LaTeX between dollar signs. Students open it from the exam page.",
    )


SETTINGS_FORMS: dict[str, type[SettingsForm]] = {
    ExamKind.EXAM: ExamSettingsForm,
    ExamKind.ASSIGNMENT: AssignmentSettingsForm,
}
STARTS_WITH: dict[str, dict[str, Any]] = {
    ExamKind.EXAM: {"minutes": 60, "standard_formulas": "yes"},
    ExamKind.ASSIGNMENT: {"kind": "assignment"},
}


class SectionForm(forms.Form):
    title = Text(label="Heading", max_length=MAX_TITLE, required=False)
    questions = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    topics = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    pick = Count(MAX_QUESTIONS, "All", label="Pick")
    points = Count(MAX_POINTS, label="Points each", initial=10)


class SectionFormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    """Django believes the count that a form sends, even if it is negative."""

    def total_form_count(self) -> int:
        return max(super().total_form_count(), 1)


Sections = forms.formset_factory(
    SectionForm,
    SectionFormSet,
    extra=0,
    min_num=1,
    max_num=MAX_QUESTIONS,
    absolute_max=2 * MAX_QUESTIONS,
    validate_max=True,
)


class Builder:
    """An exam's settings and its sections, as one form."""

    name = "form"

    def __init__(
        self, data: QueryDict | None, exam: Exam | None, kind: str, initial: dict[str, Any] | None = None
    ) -> None:
        """It starts from `initial`, or else from the exam."""
        self.exam = exam
        self.saved = settings_of(exam.spec) if exam else {}
        if initial is None:
            initial = self.saved | _wall_clock_times(exam) if exam else STARTS_WITH[kind]
        self.settings = SETTINGS_FORMS[kind](data, initial=initial)
        self.sections = Sections(
            data,
            initial=initial.get("sections"),
            prefix="sections",
            form_kwargs={"empty_permitted": False},
        )

    def is_valid(self) -> bool:
        return self.settings.is_valid() and self.sections.is_valid()

    @property
    def has_comments(self) -> bool:
        return self.exam is not None and has_comments(self.exam.source)

    @property
    def entered(self) -> dict[str, Any]:
        """The settings that were sent, whether or not they are valid."""
        return _entered(self.settings) | {"sections": [_entered(form) for form in self.sections]}

    @cached_property
    def source(self) -> str:
        """A form that was not changed leaves the file as its author wrote it."""
        settings = self.entered
        for name in settings.keys() & {"opens", "closes", "due"}:
            if name in self.saved and settings[name] == self.settings.initial.get(name):
                settings[name] = self.saved[name]  # with any offset, which the input cannot show
        source = write_source(settings)
        return self.exam.source if self.exam and source == write_source(self.saved) else source

    def as_written_here(self, exam: Exam) -> str:
        """Another version in the form's own layout, so that only real differences show."""
        return write_source(settings_of(exam.spec))

    def add_problem(self, problem: Problem) -> None:
        """Shows a fault in the file beside the input that wrote its line."""
        message = problem.message.replace("`", "")
        fields = read_yaml(self.source).mapping("An exam")
        name = [name for name, field in fields.items() if field.line <= problem.line][-1]
        if name.lower() == "sections":
            begun = [section for section in fields[name].items(name) if section.line <= problem.line]
            self.sections[max(len(begun) - 1, 0)].add_error(None, message)
        else:
            self.settings.add_error(name.lower(), message)


def _entered(form: forms.BaseForm) -> dict[str, Any]:
    return {field.name: field.data if field.errors else form.cleaned_data[field.name] for field in form}


def _wall_clock_times(exam: Exam) -> dict[str, str]:
    terms = terms_of(exam)
    times = {"opens": terms.opens, exam.spec.closing_setting: terms.closes}
    return {
        name: f"{time.astimezone(exam.course.zone):%Y-%m-%d %H:%M}" for name, time in times.items() if time
    }
