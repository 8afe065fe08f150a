"""Searches and sorts the table of students."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from courses.models import Enrolment
from courses.search import Search, plain
from exams.definition.spec import ScoreRule
from exams.models import Exam
from review.results.students import StudentScore


@dataclass(frozen=True)
class SortColumn:
    heading: str
    value: Callable[[StudentScore], Any]  # None goes last, whichever way the table is sorted
    is_figure: bool = True
    rule: ScoreRule | None = None  # of a column of scores


def in_natural_order(text: str) -> str:
    """So that Lab 2 comes before Lab 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), plain(text))


def _score_column(rule: ScoreRule) -> SortColumn:
    def percent(row: StudentScore) -> Decimal | None:
        result = row.result_by(rule)
        return result.percent if result else None

    return SortColumn(rule.capitalize(), percent, rule=rule)


COLUMNS = {
    "name": SortColumn("Student", lambda each: in_natural_order(each.student.name), is_figure=False),
    **{rule.value: _score_column(rule) for rule in ScoreRule},
    "attempts": SortColumn("Attempts", lambda each: len(each.score.results)),
    "section": SortColumn(
        "Section", lambda each: in_natural_order(each.student.section) or None, is_figure=False
    ),
}
ASSIGNMENT_COLUMNS = {
    "name": COLUMNS["name"],
    "best": SortColumn("Score", COLUMNS["best"].value),
    "section": COLUMNS["section"],
}
FILTERS: dict[str, tuple[str, Callable[[StudentScore], bool]]] = {
    "": ("Everyone", lambda each: True),
    "graded": ("Has a score", lambda each: each.has_score),
    "under-way": ("Started, no score yet", lambda each: each.has_started and not each.has_score),
    "not-started": ("Not started", lambda each: not each.has_started),
}


class StudentSearchForm(forms.Form):
    q = forms.CharField(label="Name, email or ID", required=False, max_length=200, widget=forms.SearchInput)
    section = forms.ChoiceField(required=False)  # its choices are the class's
    status = forms.ChoiceField(
        label="Show", required=False, choices=[(name, label) for name, (label, _) in FILTERS.items()]
    )
    sort = forms.ChoiceField(
        required=False,
        choices=[(sign + name, name) for name in COLUMNS for sign in ("", "-")],
        widget=forms.HiddenInput,
    )

    def __init__(self, query: QueryDict, exam: Exam, everyone: Sequence[StudentScore]) -> None:
        super().__init__(query)
        self.everyone = everyone
        self.columns = ASSIGNMENT_COLUMNS if exam.spec.is_assignment else COLUMNS
        self.sections = sorted({each.student.section for each in everyone} - {""}, key=in_natural_order)
        choices = [("", "All sections"), *((name, name) for name in self.sections)]
        self.fields["section"] = forms.ChoiceField(required=False, choices=choices)
        self.is_valid()  # a field with an error shows it, and narrows nothing
        self.order: str = self.cleaned_data.get("sort") or "name"

    def rows(self) -> list[StudentScore]:
        _, is_wanted = FILTERS[self.cleaned_data.get("status", "")]
        search = Search(self.cleaned_data.get("q", ""))
        rows = [row for row in self.everyone if is_wanted(row) and _matches(row.student, search)]
        if section := self.cleaned_data.get("section"):
            rows = [row for row in rows if row.student.section == section]
        return _sorted(rows, COLUMNS[self.order.removeprefix("-")], descending=self.order.startswith("-"))

    def headings(self) -> Iterator[tuple[SortColumn, str, str]]:
        """Each column, how it is sorted now, and the order that a click on it asks for."""
        for name, column in self.columns.items():
            if self.order == name:
                yield column, "ascending", f"-{name}"
            elif self.order == f"-{name}":
                yield column, "descending", name
            else:
                yield column, "", name


def _matches(student: Enrolment, search: Search) -> bool:
    return search.finds(student.name, student.email, student.login, student.student_id)


def _sorted(rows: Sequence[StudentScore], column: SortColumn, *, descending: bool) -> list[StudentScore]:
    known = [row for row in rows if column.value(row) is not None]
    unknown = [row for row in rows if column.value(row) is None]
    return sorted(known, key=column.value, reverse=descending) + unknown
