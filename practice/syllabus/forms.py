"""Three ways to change a syllabus. Each form gives the `openings` that it would set."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from courses.forms import Day
from practice.syllabus.openings import Opening, Topic, spread
from practice.syllabus.pasted import read_schedule


class SyllabusForm(forms.Form):
    """Is bound only if it is the one that was sent, which its hidden `form` says."""

    def __init__(self, data: QueryDict, topics: Sequence[Topic]) -> None:
        super().__init__(data if data.get("form") == self.prefix else None)
        self.topics = topics

    def openings(self) -> dict[str, Opening]:
        raise NotImplementedError


class TopicsForm(SyllabusForm):
    prefix = "topics"

    def __init__(self, data: QueryDict, topics: Sequence[Topic]) -> None:
        super().__init__(data, topics)
        for topic in topics:
            opens = Day(required=False, initial=topic.opens, show_hidden_initial=True)
            opens.widget.attrs["aria-label"] = f"{topic.name} opens on"
            closed = forms.BooleanField(
                required=False, initial=topic.opening == "closed", show_hidden_initial=True
            )
            closed.widget.attrs["aria-label"] = f"{topic.name} is closed"
            self.fields |= {f"opens-{topic.path}": opens, f"closed-{topic.path}": closed}

    @property
    def rows(self) -> list[tuple[Topic, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"opens-{each.path}"], self[f"closed-{each.path}"]) for each in self.topics]

    def openings(self) -> dict[str, Opening]:
        """Only what was changed on the page, so that a stale tab undoes no colleague's change."""
        changed: dict[str, Opening] = {}
        for topic, opens, closed in self.rows:
            day, is_closed = self.cleaned_data[opens.name], self.cleaned_data[closed.name]
            if closed.name in self.changed_data and is_closed:
                changed[topic.path] = "closed"
            elif closed.name in self.changed_data or opens.name in self.changed_data:
                changed[topic.path] = day or "open"
        return changed


class SpreadForm(SyllabusForm):
    prefix = "spread"

    first = Day(label="First week of teaching")
    last = Day(label="Last week of teaching")

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["last"] < self.cleaned_data["first"]:
            self.add_error("last", "The last week cannot come before the first.")

    def openings(self) -> dict[str, Opening]:
        taught = [topic.path for topic in self.topics if topic.opening != "closed"]
        return spread(taught, **self.cleaned_data)


class PasteForm(SyllabusForm):
    prefix = "paste"

    schedule = forms.CharField(
        max_length=50_000,
        strip=False,  # lines keep their numbers
        help_text="On each line a topic or a whole area, and a date, “open” or “closed”.",
        widget=forms.Textarea(
            {"rows": 6, "spellcheck": "false", "placeholder": "Probability, open\nEstimation, 20 Sep 2027"}
        ),
    )

    def clean_schedule(self) -> dict[str, Opening]:
        return read_schedule(self.cleaned_data["schedule"], [topic.path for topic in self.topics])

    def openings(self) -> dict[str, Opening]:
        return dict(self.cleaned_data["schedule"])
