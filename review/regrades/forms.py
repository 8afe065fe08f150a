from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms

from review.regrades.models import Decision
from review.regrades.summary import Doubt


class DecisionForm(forms.Form):
    """One choice for each doubtful part. None is made in advance."""

    def __init__(self, data: Any, doubts: Sequence[Doubt], decided: Mapping[str, str]) -> None:
        super().__init__(data, initial=dict(decided), prefix="part")
        self.doubts = doubts
        for doubt in doubts:
            offered = [(how, how.label) for how in Decision if doubt.can_regrade or how != Decision.REGRADE]
            self.fields[doubt.name] = forms.ChoiceField(
                label="What should become of this part?", choices=offered, widget=forms.RadioSelect
            )

    def rows(self) -> Iterator[tuple[Doubt, forms.BoundField]]:
        return ((doubt, self[doubt.name]) for doubt in self.doubts)
