from typing import Any

from django import forms
from django.utils.text import slugify

from courses.models import Course
from questions.bank_search import SELECTIONS, find_question, topics_of
from questions.format.files import decode_source, normalise_newlines
from questions.format.problem import Problem
from questions.format.template import MAX_TITLE
from questions.ids import MAX_ID_LENGTH, is_valid_id
from questions.starters import STARTERS


class SearchForm(forms.Form):
    words = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)
    topic = forms.ChoiceField(required=False)
    selection = forms.ChoiceField(
        label="Show", required=False, choices=[(name, label) for name, (label, _) in SELECTIONS.items()]
    )

    def __init__(self, course: Course, data: Any) -> None:
        super().__init__(data)
        topics = [
            (topic, topic.replace("-", " ").replace("/", " › ").capitalize()) for topic in topics_of(course)
        ]
        self.fields["topic"] = forms.ChoiceField(required=False, choices=[("", "All topics"), *topics])


class CopyForm(forms.Form):
    title = forms.CharField(
        max_length=MAX_TITLE, help_text="Students see it, so it should not give the answer away."
    )
    slug = forms.CharField(
        label="Id (optional)",
        required=False,
        max_length=MAX_ID_LENGTH,
        help_text="Its file's name, by which exams list it. It is made from the title if you leave it empty.",
    )
    exams_only = forms.BooleanField(label="Keep it for exams, out of students' practice", required=False)

    def __init__(self, course: Course, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.course = course

    def clean_slug(self) -> str:
        if "title" not in self.cleaned_data:
            return ""
        typed: str = self.cleaned_data["slug"].removesuffix(".md")
        slug = typed or slugify(self.cleaned_data["title"], allow_unicode=True)[:MAX_ID_LENGTH]
        if not is_valid_id(slug):
            raise forms.ValidationError("Choose an id of letters, digits and hyphens, such as batch-errors.")
        if find_question(self.course, slug) or self.course.question_drafts.filter(slug=slug).exists():
            raise forms.ValidationError(f"A question or a draft already has the id {slug}. Choose another.")
        return slug


class NewQuestionForm(CopyForm):
    starter = forms.ChoiceField(choices=[(name, name) for name in STARTERS], initial="number")


class SourceField(forms.CharField):
    """A question's text, held to the same rules as its file."""

    def __init__(self) -> None:
        super().__init__(required=False, strip=False)

    def to_python(self, value: Any) -> str:
        try:
            return decode_source(normalise_newlines(value).encode()) if value else ""
        except Problem as problem:
            raise forms.ValidationError(problem.message) from problem


class VersionNumberField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=10**9, **options)


class EditForm(forms.Form):
    source = SourceField()
    base = VersionNumberField()
    replaces = forms.CharField(required=False)
    over = VersionNumberField(required=False)  # a colleague's version, which the author has been shown
    restore = VersionNumberField(required=False)  # likewise, of a question that is withdrawn
    exams_only = forms.BooleanField(required=False)  # of a new question


class RevertForm(forms.Form):
    base = VersionNumberField()
    restore = forms.BooleanField(required=False)


class PreviewForm(forms.Form):
    source = SourceField()
    seed = forms.IntegerField(required=False, min_value=0, max_value=10**12)
    show = forms.IntegerField(required=False, min_value=0, max_value=10**12)  # a row of the table
    another = forms.BooleanField(required=False)
    table = forms.BooleanField(required=False)


def first_error(form: forms.BaseForm) -> str:
    field, errors = next(iter(form.errors.items()))
    return str(errors[0]) if field == "source" else f"{form[field].label}: {errors[0]}"
