"""Searches and sorts the table of students."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from review.results.standings import Standing


@dataclass(frozen=True)
class Column:
    heading: str
    value: Callable[[Standing], Any]  # None goes last, whichever way the table is sorted
    is_figure: bool = True


def _plain(text: str) -> str:
    """Without case or accents, so that "zoe" finds Zoë."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def in_natural_order(text: str) -> str:
    """So that Lab 2 comes before Lab 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), _plain(text))


COLUMNS = {
    "name": Column("Student", lambda each: in_natural_order(each.student.name), is_figure=False),
    "first": Column("First", lambda each: (result := each.first) and result.percent),
    "best": Column("Best", lambda each: (result := each.best) and result.percent),
    "last": Column("Last", lambda each: (result := each.last) and result.percent),
    "attempts": Column("Attempts", lambda each: len(each.results)),
    "section": Column(
        "Section", lambda each: in_natural_order(each.student.section) or None, is_figure=False
    ),
}
STATUSES: dict[str, tuple[str, Callable[[Standing], bool]]] = {
    "": ("Everyone", lambda each: True),
    "graded": ("Has a score", lambda each: bool(each.graded)),
    "under-way": ("Started, no score yet", lambda each: bool(each.results) and not each.graded),
    "not-started": ("Not started", lambda each: not each.results),
}


class TableForm(forms.Form):
    q = forms.CharField(label="Name, email or ID", required=False, max_length=200, widget=forms.SearchInput)
    section = forms.ChoiceField(required=False)  # its choices are the class's
    status = forms.ChoiceField(
        label="Show", required=False, choices=[(name, label) for name, (label, _) in STATUSES.items()]
    )
    sort = forms.ChoiceField(
        required=False,
        choices=[(sign + name, name) for name in COLUMNS for sign in ("", "-")],
        widget=forms.HiddenInput,
    )

    def __init__(self, query: QueryDict, standings: Sequence[Standing]) -> None:
        super().__init__(query)
        self.standings = standings
        self.sections = sorted({each.student.section for each in standings} - {""}, key=in_natural_order)
        choices = [("", "All sections"), *((name, name) for name in self.sections)]
        self.fields["section"] = forms.ChoiceField(required=False, choices=choices)
        self.is_valid()  # a field with an error shows it, and narrows nothing
        self.order: str = self.cleaned_data.get("sort") or "name"

    def rows(self) -> list[Standing]:
        words, section = _plain(self.cleaned_data.get("q", "")).split(), self.cleaned_data.get("section")
        _, has_status = STATUSES[self.cleaned_data.get("status", "")]
        rows = [
            each
            for each in self.standings
            if has_status(each) and section in ("", None, each.student.section) and _matches(each, words)
        ]
        return _sorted(rows, COLUMNS[self.order.removeprefix("-")], descending=self.order.startswith("-"))

    def headings(self) -> list[tuple[Column, str, str]]:
        """Each column, how it is sorted now, and the order that a click on it asks for."""
        return [
            (
                column,
                {name: "ascending", f"-{name}": "descending"}.get(self.order, ""),
                f"-{name}" if self.order == name else name,
            )
            for name, column in COLUMNS.items()
        ]


def _matches(standing: Standing, words: Sequence[str]) -> bool:
    student = standing.student
    return all(
        word in _plain(f"{student.name} {student.email} {student.login} {student.student_id}")
        for word in words
    )


def _sorted(rows: Sequence[Standing], column: Column, *, descending: bool) -> list[Standing]:
    valued = [(column.value(row), row) for row in rows]
    known = sorted(
        (pair for pair in valued if pair[0] is not None), key=lambda pair: pair[0], reverse=descending
    )
    return [row for _, row in known] + [row for value, row in valued if value is None]
