"""Which choices were picked, whatever order each student saw them in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exams.models import Grade
from grading import Kind
from questions.families.choice import ChoicePart
from questions.families.options import Option
from review.results.analysis.findings import finding
from review.results.analysis.uncertainty import share
from review.results.analysis.wordings import Wordings
from review.results.report import FEWEST_ANSWERS, Cause, Choice, Finding
from review.results.responses import Response


@dataclass(frozen=True)
class Offer:
    """One choice, as it was put to one student."""

    response: Response
    option: Option
    picked: bool

    @property
    def error(self) -> Cause | None:
        if self.response.verdict not in (Grade.Verdict.INCORRECT, Grade.Verdict.PARTIAL):
            return None
        if self.picked:
            return None if self.option.right else "picked"
        if self.option.right and self.response.part.kind == Kind.ALL_THAT_APPLY:
            return "missed"
        return None


def choices_picked(responses: Sequence[Response]) -> Iterator[Choice]:
    for offers in _offers(responses):
        shown, picked = len(offers), sum(offer.picked for offer in offers)
        right_in = sum(offer.option.right for offer in offers)
        yield Choice(
            offers[0].option.text,
            shown,
            picked,
            right_in,
            share(picked, shown) if shown >= FEWEST_ANSWERS else None,
        )


def wrong_choices(responses: Sequence[Response]) -> Iterator[Finding]:
    causes: tuple[Cause, ...] = ("picked", "missed")
    for offers in _offers(responses):
        for cause in causes:
            if erring := [offer for offer in offers if offer.error == cause]:
                option, made_by = erring[0].option, [each.response for each in erring]
                yield replace(finding(cause, option.text, made_by, len(responses)), note=option.reason)


def _offers(responses: Sequence[Response]) -> list[list[Offer]]:
    """For each choice, in the order of the question's file, everyone who was shown it."""
    wordings = Wordings()
    offers = defaultdict(list)
    for response in responses:
        if not isinstance(response.part, ChoicePart):  # in another version
            continue
        ticked = [piece.strip() for piece in response.text.split(",")]
        for place, option in enumerate(response.part.options):
            identity = option.id, wordings.of(response, option.id, option.text)
            offers[identity].append(Offer(response, option, str(place) in ticked))
    return [offers[identity] for identity in sorted(offers)]
