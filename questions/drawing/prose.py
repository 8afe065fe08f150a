"""Fits a value into a sentence, where only what is plainly arithmetic counts as its neighbour."""

import re

from questions.drawing.insertion import needs_brackets
from questions.drawing.neighbours import Left, Right
from questions.drawing.shapes import bracketed
from questions.spans import maths_in

PLAIN_DECIMAL = re.compile(r"-?\d+(\\,\d{3})*(\.\d+)?(\\%)?")

OPERAND = r"(?:[\d)$%²³]|\b[A-Za-z])"
# A dash may be a bullet, and a star may be emphasis, so both need something before them.
LEFT_NEIGHBOURS = {
    Left.PLUS: re.compile(r"[^\s>] ?\+ ?$"),
    Left.MINUS: re.compile(r"([^\s>] - |(^|[^-])-|− ?)$"),
    Left.TIMES: re.compile(rf"([×·±] ?|[^\s>] \* |{OPERAND}\*|\d x )$"),
    Left.DIVIDE: re.compile(r"[/÷] ?$"),
    Left.UNKNOWN: re.compile(r"(\^|√|\b(ln|log|log2|log10|exp|sin|cos|tan|sqrt) )$"),
    Left.FACTOR: re.compile(r"(\d|\b[A-Za-z]|\)|\S\$)$"),
}
RIGHT_NEIGHBOURS = {
    Right.SCRIPT: re.compile(r" ?\^|\*\*\d|[²³⁻ᵀ′]|! ?[=/×·]"),
    Right.UNKNOWN: re.compile(r" ?[×·/÷%]| \* | x \d|\*[\d(<]|[\d($]|[^\W\d_]\b|<<"),
}
SPACED_SIGN = re.compile(r" [-+−] $")
SUBTRACTION = re.compile(rf"{OPERAND} [-−] $")
# A coefficient of 1 goes only from what is plainly algebra, and stays in "1x faster" and "1x5".
VARIABLE = re.compile(r"[wxyzWXYZ]\b(?!<<)(?P<then_operator>[²³^]| [-+−=] )?")
AFTER_OPERATOR = re.compile(r" [-+−=] $")
NEIGHBOURHOOD = 12  # characters, which hold any of the neighbours above


def join_prose(before: str, latex: str, after: str) -> str:
    """`before` with the value added: as text if it is a plain number, and otherwise as maths."""
    near = before[-NEIGHBOURHOOD:]
    left = next((kind for kind, sign in LEFT_NEIGHBOURS.items() if sign.search(near)), Left.NOTHING)
    right = next((kind for kind, sign in RIGHT_NEIGHBOURS.items() if sign.match(after)), Right.NOTHING)

    in_brackets = needs_brackets(left, latex, right)
    if not in_brackets and latex.startswith("-") and left is not Left.NOTHING:
        # After a word, " - " may be a dash.
        if SPACED_SIGN.search(near) and (left is Left.PLUS or SUBTRACTION.search(near)):
            before = before[:-2] + ("- " if left is Left.PLUS else "+ ")
            latex = latex[1:].lstrip()
        else:
            in_brackets = True

    if not PLAIN_DECIMAL.fullmatch(latex):
        if in_brackets:
            latex = bracketed(latex)
        elif left is Left.FACTOR and re.match(r"\d|\\frac", latex):
            latex = rf"{{}} \cdot {latex}"
        return before + delimited(before, latex, after)

    number = latex.replace(r"\,", ",").replace(r"\%", "%").replace("-", "−")
    if in_brackets:
        return f"{before}({number})"
    if number in ("1", "−1") and _is_coefficient(near, left, after):
        return before + number.removesuffix("1")
    return before + number


def _is_coefficient(near: str, left: Left, after: str) -> bool:
    variable = VARIABLE.match(after)
    if not variable:
        return False
    return bool(AFTER_OPERATOR.search(near) or (left is Left.NOTHING and variable["then_operator"]))


def delimited(before: str, latex: str, after: str) -> str:
    """The formula between dollars, unless a price or a digit beside it would have them misread."""
    in_dollars = f"${latex}$"
    starts = [span.start for span in maths_in(before + in_dollars)]
    like_two_prices = latex[:1].isdigit() and re.match(r"\d|<<", after)
    if len(before) in starts and not before.endswith("$") and not like_two_prices:
        return in_dollars
    return rf"\({latex}\)"
