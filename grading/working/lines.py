"""Reads working, line by line. Nothing here is given the key."""

import re
from dataclasses import dataclass

from grading.answers import ParsedAnswer
from grading.errors import Unreadable
from grading.notation.decorations import unframed
from grading.notation.latex import latex
from grading.notation.relations import LONGEST_CHAIN, split
from grading.notation.typography import plain
from grading.tree import Node
from grading.working.rules import WorkingRules

MOST_LINES = 20

_EQUALS = re.compile(r"(?<![<>!])(?:==?|≈|~=?)(?![>\u0338])")
_ALIGNMENT = re.compile(r"&(?=\s*(?:[=≈]|\\approx))|\\\\\s*$")
# "2. ", "2) ", "(2) " or "Step 2: " would otherwise be read as a factor. Not so in "2. * 3" or "(2) (3)".
_NUMBERING = re.compile(r"^(?:(?:step\s*)?\d\d?[.):]\s+|\(\d\d?\)\s+(?!\())(?![-+*/^×·]\s)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int  # from 1, remarks and blanks included
    text: str
    members: tuple[ParsedAnswer, ...] = ()  # none if it cannot be read
    typed: tuple[Node, ...] = ()  # each member as it was typed
    signs: tuple[str, ...] = ()  # before each member; empty before one that opens the line
    label: str = ""
    problem: str = ""  # why it cannot be read
    is_left_open: bool = False  # it ends with a sign, so the next line continues it

    @property
    def continues(self) -> bool:
        return bool(self.signs and self.signs[0]) and not self.label

    @property
    def is_chain(self) -> bool:
        return len(self.members) + bool(self.label) > 1

    @property
    def latex(self) -> str:
        """Without its label."""
        signs = ({"": "", "=": "{} ="}.get(sign, r"{} \approx") for sign in self.signs)
        return " ".join(f"{sign} {latex(tree)}" for sign, tree in zip(signs, self.typed, strict=True))


def numbered(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    return [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def read_line(number: int, text: str, rules: WorkingRules) -> Line:
    if number > MOST_LINES:
        return Line(number, text, problem=f"Only the first {MOST_LINES} lines are checked.")
    try:
        return _line(number, text, rules)
    except Unreadable as error:
        return Line(number, text, problem=str(error))


def _line(number: int, text: str, rules: WorkingRules) -> Line:
    unnumbered = _NUMBERING.sub("", text)
    bare = unframed(plain(_ALIGNMENT.sub("", unnumbered), vectors=bool(rules.wider.shapes)))
    pieces, signs = split(bare, _EQUALS)
    if len(signs) > LONGEST_CHAIN:
        raise Unreadable(f"Put at most {LONGEST_CHAIN} steps on a line.")
    is_left_open = bool(signs) and not pieces[-1].strip()
    (_, first), *steps = zip(["", *signs], pieces[:-1] if is_left_open else pieces, strict=False)

    found, label = [], ""
    if first.strip() or not steps:
        try:
            found.append(("", *rules.read(first)))
        except Unreadable:
            if not steps:
                raise
            label = first.strip()
    found += [(sign[0], *rules.read(piece)) for sign, piece in steps]
    before, typed, members = zip(*found, strict=True)
    return Line(number, text, members, typed, before, label, is_left_open=is_left_open)
