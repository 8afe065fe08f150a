"""How many draws the rules of fair marking cost each part."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grading import has_default_tolerance
from questions.checking.flaws import ROUNDING, Flaw
from questions.sandbox.jobs import Checked


@dataclass(frozen=True)
class Cost:
    part: str
    draws: int
    hid_a_slip: int
    lost_to_rounding: int
    dealt_with_a_hidden_slip: int
    dealt_with_more_figures: int

    def __str__(self) -> str:
        text = (
            f"{self.part}: of {self.draws} draws, slips cost {self.hid_a_slip} "
            f"and rounding {self.lost_to_rounding}."
        )
        if self.dealt_with_a_hidden_slip:
            text += f" In {self.dealt_with_a_hidden_slip} that are dealt, three figures hide a slip."
        if self.dealt_with_more_figures:
            text += f" In {self.dealt_with_more_figures} that are dealt, it asks for more figures."
        return text


def costs_of(variants: Sequence[Checked]) -> Iterator[Cost]:
    dealt = {each.content.fingerprint: each.flaws for each in variants}
    accepted = {flaw for flaws in dealt.values() for flaw in flaws}
    left_out = {
        fingerprint: set(flaws) - accepted
        for each in variants
        for fingerprint, flaws in each.left_out.items()
        if fingerprint not in dealt
    }
    for name, key in variants[0].content.maths_keys.items():
        if has_default_tolerance(key.form):
            draws = len(dealt) + len(left_out)
            yield Cost(name, draws, *_counts(name, left_out.values()), *_counts(name, dealt.values()))


def _counts(part: str, draws: Iterable[Iterable[Flaw]]) -> tuple[int, int]:
    """In how many of the draws the part hides a slip, and in how many rounding can lose its mark."""
    causes = [{flaw.cause for flaw in flaws if flaw.part == part} for flaws in draws]
    return sum(bool(each - {ROUNDING}) for each in causes), sum(ROUNDING in each for each in causes)
