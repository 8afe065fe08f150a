"""Fits a value into the maths around it: no `+ -3`, no `1x`, and brackets where the meaning needs them."""

import re
from typing import Any

from questions.drawing.display import to_latex, with_approximation

GREEK = "alpha beta gamma delta epsilon varepsilon eta theta lambda mu nu pi rho sigma tau phi omega Sigma"
FUNCTIONS = "exp ln log sin cos sqrt sum hat bar mathbf mathbb boldsymbol operatorname lVert"
SPACE = r"(?:\s|\\[,;!])*"
FACTOR_FOLLOWS = re.compile(
    rf"{SPACE}(?=[A-Za-z(]|\\left\(|\\(?:{'|'.join((GREEK + ' ' + FUNCTIONS).split())})(?![A-Za-z]))"
)
ONE_TOKEN = re.compile(r"[\d.\\,]+|\\?[A-Za-z]+(_\{\w+\})?")
POWER_FOLLOWS = re.compile(r"\s*[\^!]")
PRODUCT_FOLLOWS = re.compile(r"\s*(\\cdot(?!s)|\\times|/)")
PRODUCT_PRECEDES = re.compile(r"(\\cdot|\\times|\\div|[/*)\d]|(?<![\\A-Za-z])[A-Za-z])\s*$")
SIGN_PRECEDES = re.compile(r"(?P<before>.*?)\s*(?P<sign>[-+])\s*", re.DOTALL)
EXPECTS_TERM = re.compile(r"(^|[=<>(\[{,&]|\\\\|\\(approx|leq?|geq?|neq?|to|quad|sim))\s*$")
NEW_STEP = re.compile(r"\s*(\\\\)?\s*&?\s*=\s*$")
STEP_STARTS = re.compile(r"[=&]|\\\\|\\approx|\\q?quad")


def join_maths(before: str, latex: str, after: str, *, is_sum: bool, simplify: bool) -> tuple[str, str]:
    """Returns `before` with the value added, and what remains of `after`.

    With `simplify`, subtracting a negative number becomes an addition. A worked solution keeps the step.
    """
    if before.rstrip().endswith(("^", "_")):
        return f"{before}{{{latex}}}", after
    negative = latex.startswith("-")
    factor = FACTOR_FOLLOWS.match(after)
    signed = SIGN_PRECEDES.fullmatch(before)
    subtracted = signed is not None and signed["sign"] == "-"
    multiplied = PRODUCT_PRECEDES.search(before)

    if POWER_FOLLOWS.match(after) and not ONE_TOKEN.fullmatch(latex):
        return before + (f"{{{latex}}}" if latex.startswith(r"\begin") else bracketed(latex)), after
    if is_sum and (subtracted or multiplied or factor or PRODUCT_FOLLOWS.match(after)):
        return before + bracketed(latex), after
    if negative and (multiplied or (subtracted and not simplify and not factor)):
        return before + bracketed(latex), after
    if before.rstrip().endswith("/") and not ONE_TOKEN.fullmatch(latex):
        return before + bracketed(latex), after

    if negative and signed:
        head, latex = signed["before"], latex[1:].lstrip()
        before = f"{head} - " if not subtracted else head if EXPECTS_TERM.search(head) else f"{head} + "
    if factor and latex in ("1", "-1") and not before.rstrip().endswith("/"):
        latex, after = latex[:-1], after[factor.end() :]
    if re.search(r"\d\s*$", before) and re.match(r"\d|\\frac", latex):
        before += r" \cdot "
    # A space keeps a command such as \le from running into a letter.
    gap = " " if re.search(r"[A-Za-z]$", before) else ""
    return before + gap + latex + (" " if re.match(r"[A-Za-z]", after) else ""), after


def end_calculation(before: str, value: Any) -> str:
    """Closes `... =` with the value, without repeating a last step that is the value already."""
    ending, working = with_approximation(value), NEW_STEP.sub("", before)
    exact = to_latex(value)
    if ending.startswith("=") and _as_typed(STEP_STARTS.split(working)[-1]) == _as_typed(exact):
        return working + ending.removeprefix(f"= {exact}")
    return before.rstrip().removesuffix("=") + ending


def _as_typed(latex: str) -> str:
    """The same for each way of setting a fraction."""
    flat = re.sub(r"\\[dt]?frac\s*(\d|\{[^{}]*\})\s*(\d|\{[^{}]*\})", r"\1/\2", latex)
    return re.sub(r"[\s{}]", "", flat)


def join_prose(before: str, number: str, after: str) -> tuple[str, str]:
    """The same care for a sum typed outside `$...$`, where most of what surrounds a value is words."""
    if number.startswith("-") and (sign := re.search(r"(?<=\S) ([-+]) $", before)):
        before, number = f"{before[: sign.start()]} {'-' if sign[1] == '+' else '+'} ", number[1:]
    if number in ("1", "-1") and re.match(r"[wxyzWXYZ]\b", after):
        number = number[:-1]
    return before + number.replace("-", "−"), after


def bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if "\\" in latex else f"({latex})"
