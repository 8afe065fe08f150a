"""How tightly the LaTeX of a value holds together."""

import re
from enum import IntEnum


class LatexShape(IntEnum):
    """From the tightest to the loosest. A minus sign in front does not count."""

    ATOM = 1  # 2.5, w_{0}, |x|, a matrix, or anything in brackets
    FRACTION = 2
    FACTOR = 3  # w^{2}, \sqrt{2}, \ln(2)
    PRODUCT = 4
    SUM = 5  # also a list, a relation or an integral


BRACED, FENCED = "▪", "□"
INNERMOST_BRACES = re.compile(r"(?<!\\)\{(?:\\.|[^{}\\])*\}")
OPENING = rf"\\begin{BRACED}|\\left(?:\\[A-Za-z]+|\\?.)|[(\[]"
CLOSING = rf"\\end{BRACED}|\\right(?:\\[A-Za-z]+|\\?.)|[)\]]"
INNERMOST_FENCES = re.compile(rf"(?:{OPENING})(?:(?!{OPENING}).)*?(?:{CLOSING})", re.DOTALL)

NUMBER = r"\d+(?:\\,\d{3})*(?:\.\d+)?"
NAME = rf"(?:[A-Za-z]+|\\(?:hat|bar|tilde|vec|mathbf|mathbb|boldsymbol){BRACED}|\\[A-Za-z]+)(?:_{BRACED})?"
ATOM = rf"{NUMBER}|{NAME}|{FENCED}"
CALL = rf"\\[A-Za-z]+{FENCED}?(?:[_^]?{BRACED})+{FENCED}?"
PATTERNS = {
    LatexShape.ATOM: re.compile(ATOM),
    LatexShape.FRACTION: re.compile(rf"\\frac{BRACED}{BRACED}"),
    LatexShape.FACTOR: re.compile(rf"(?:{ATOM})(?:\^{BRACED}|!)|{CALL}"),
}
LOOSE = re.compile(
    r"[-+=<>]|(?<!\\),|\\(?:sum|prod|int|lim|bmod|[lgn]eq|cup|cap|setminus|vee|wedge)(?![a-z])"
)
DERIVATIVE = re.compile(r"\\frac\{(d|\\partial)(\^\{\d+\})?\}\{(d|\\partial) ")


def shape_of(latex: str) -> LatexShape:
    outline = _outline(latex).removeprefix("-").strip()
    for shape, pattern in PATTERNS.items():
        if pattern.fullmatch(outline):
            return shape
    return LatexShape.SUM if LOOSE.search(outline) or DERIVATIVE.search(latex) else LatexShape.PRODUCT


def _outline(latex: str) -> str:
    """The formula with one mark in place of each outermost group."""
    for pattern, mark in ((INNERMOST_BRACES, BRACED), (INNERMOST_FENCES, FENCED)):
        found = 1
        while found:
            latex, found = pattern.subn(mark, latex)
    return latex


def bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if "\\" in latex else f"({latex})"
