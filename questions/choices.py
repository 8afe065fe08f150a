"""The rows of a choice part as a page lists them, with "None of these" as one more."""

from dataclasses import dataclass

from questions.content import Part

NONE = "none"


@dataclass(frozen=True)
class Choice:
    value: str  # how an answer names it
    html: str
    reason: str
    is_right: bool
    is_picked: bool

    @property
    def is_none(self) -> bool:
        return self.value == NONE


def choices_of(part: Part, answer: str) -> list[Choice]:
    choices = [
        Choice(str(place), option.text, option.reason, option.right, is_picked)
        for place, (option, is_picked) in enumerate(part.choices_in(answer))
    ]
    if part.key and part.kind == "all_that_apply":
        choices.append(Choice(NONE, "None of these", "", part.key.reference == NONE, answer == NONE))
    return choices
