"""Sets formulas, placeholders and blanks aside while the text around them is converted.

Each is replaced by one character of private use, called a mark. Only a mark ever becomes a placeholder.
"""

import html
import re
from typing import NamedTuple

FIRST_MARK = 0xF0000
MARKS = "\U000f0000-\U0010ffff"
MARK = re.compile(f"[{MARKS}]")
UNWANTED = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000\ufeff{MARKS}]")
REFERENCE = re.compile(r"&#(?:\d+|[xX][0-9a-fA-F]+);?")
OPENS_A_PLACEHOLDER = re.compile(f"<(?=[<{MARKS}])")
CROWDS_A_DOLLAR = re.compile(rf"[\d${MARKS}]")


class Insert(NamedTuple):
    """What stands in a hole of the text, such as a wildcard or a blank."""

    in_prose: str
    in_maths: str


class Maths(NamedTuple):
    latex: str  # which may hold marks itself
    displayed: bool


class Marks:
    def __init__(self) -> None:
        self._pieces: list[Insert | Maths] = []

    def add(self, piece: Insert | Maths) -> str:
        self._pieces.append(piece)
        return chr(FIRST_MARK + len(self._pieces) - 1)

    def restored(self, markdown: str) -> str:
        return MARK.sub(self._in_prose, OPENS_A_PLACEHOLDER.sub("&lt;", markdown))

    def _in_prose(self, mark: re.Match[str]) -> str:
        piece = self._pieces[ord(mark[0]) - FIRST_MARK]
        if isinstance(piece, Insert):
            is_like_a_link = piece.in_prose.endswith("]") and _is_followed_as_a_link(mark)
            return f"{piece.in_prose} " if is_like_a_link else piece.in_prose
        latex = self._restored_latex(piece.latex)
        if piece.displayed:
            return f"$${latex}$$"
        neighbours = mark.string[max(mark.start() - 1, 0) : mark.end() + 1].replace(mark[0], "")
        if "$" in latex or CROWDS_A_DOLLAR.search(neighbours):
            return rf"\({latex}\)"
        return f"${latex}$"

    def _restored_latex(self, latex: str) -> str:
        return MARK.sub(self._in_maths, OPENS_A_PLACEHOLDER.sub("< ", latex))

    def _in_maths(self, mark: re.Match[str]) -> str:
        piece = self._pieces[ord(mark[0]) - FIRST_MARK]
        return piece.in_maths if isinstance(piece, Insert) else self._restored_latex(piece.latex)


def _is_followed_as_a_link(mark: re.Match[str]) -> bool:
    """Markdown would swallow the unit in `[blank 1](m)`, and a whole line that starts `[blank 1]:`."""
    before, after = mark.string[mark.start() - 1 : mark.start()], mark.string[mark.end() : mark.end() + 1]
    return after == "(" or (after == ":" and not before.strip())


def without_marks(text: str) -> str:
    """An export's text with no character that is, or spells, a mark or a control."""
    return REFERENCE.sub(_harmless, UNWANTED.sub("", text))


def _harmless(reference: re.Match[str]) -> str:
    character = html.unescape(reference[0]) if len(reference[0]) < 12 else ""
    return reference[0] if character and not UNWANTED.match(character) else " "
