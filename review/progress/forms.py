from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from django import forms
from django.http import QueryDict

from courses.search import Search
from review.exports.tables import Format
from review.progress.models import StudentProgress
from review.results.table import in_natural_order

NEVER = datetime.max.replace(tzinfo=UTC)
FILTERS: dict[str, tuple[str, Callable[[StudentProgress], bool]]] = {
    "": ("Stuck or stopped", lambda each: bool(each.stuck_on) or each.has_stopped),
    "stuck": ("Stuck", lambda each: bool(each.stuck_on)),
    "stopped": ("Stopped", lambda each: each.has_stopped),
    "never": ("Never practised", lambda each: not each.practised),
    "everyone": ("Everyone", lambda each: True),
}


class HelpSearchForm(forms.Form):
    q = forms.CharField(label="Name, email or ID", required=False, max_length=200, widget=forms.SearchInput)
    section = forms.ChoiceField(required=False)  # its choices are the class's
    show = forms.ChoiceField(required=False, choices=[(name, label) for name, (label, _) in FILTERS.items()])

    def __init__(self, query: QueryDict, everyone: Sequence[StudentProgress]) -> None:
        super().__init__(query)
        self.everyone = everyone
        self.sections = sorted({each.enrolment.section for each in everyone} - {""}, key=in_natural_order)
        choices = [("", "All sections"), *((name, name) for name in self.sections)]
        self.fields["section"] = forms.ChoiceField(required=False, choices=choices)
        self.is_valid()  # a field with an error shows it, and narrows nothing

    def counts(self) -> list[tuple[str, str, int]]:
        """The name, label and size of each group in the whole class."""
        return [
            (name, label, sum(map(test, self.everyone))) for name, (label, test) in FILTERS.items() if name
        ]

    def rows(self) -> list[StudentProgress]:
        """Those who are stuck on most come first, and then those who have been away longest."""
        typed, show = self.cleaned_data.get("q", ""), self.cleaned_data.get("show", "")
        _, is_wanted = FILTERS["everyone" if typed and not show else show]
        search, section = Search(typed), self.cleaned_data.get("section")
        rows = []
        for row in filter(is_wanted, self.everyone):
            student = row.enrolment
            is_found = search.finds(student.name, student.email, student.login, student.student_id)
            if is_found and section in (None, "", student.section):
                rows.append(row)
        return sorted(rows, key=_urgency)


def _urgency(row: StudentProgress) -> tuple[int, datetime, str]:
    return -len(row.stuck_on), row.last_practised or NEVER, in_natural_order(row.enrolment.name)


class ParticipationForm(forms.Form):
    first = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    format = forms.TypedChoiceField(choices=Format.choices, coerce=Format)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "The last day cannot come before the first.")
