"""What the report says of one question."""

from dataclasses import dataclass, field
from textwrap import shorten

NOT_A_QUESTION = "It is only a text, and asks nothing."


class Unconvertible(Exception):
    """Its message says why the question is left out."""


@dataclass
class Remarks:
    home: str  # the system that the question comes from
    caveats: list[str] = field(default_factory=list)  # differences in marks or meaning, which make it a draft
    notes: list[str] = field(default_factory=list)  # lesser ones

    def caveat(self, text: str) -> None:
        if text not in self.caveats:
            self.caveats.append(text)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def one_line(text: str) -> str:
    """With nothing that a terminal or YAML would act on."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def quoted(text: str) -> str:
    text = one_line(text)
    words = shorten(text, 60, placeholder="…")
    return f"“{text[:59]}…”" if words == "…" else f"“{words}”"


def percent(share: float) -> str:
    return f"{abs(share) * 100:.3g}%"
