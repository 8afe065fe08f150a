"""Fits a value into the maths around it: no `+ -3`, no `1x`, and brackets unless they are needless."""

import re
from typing import Any

from questions.drawing.display import to_latex, with_approximation
from questions.drawing.neighbours import Left, Place, Right
from questions.drawing.shapes import LatexShape, bracketed, shape_of

# The shapes that need no brackets after each neighbour.
UP_TO_PRODUCT = set(LatexShape) - {LatexShape.SUM}
BARE_AFTER = {
    Left.NOTHING: set(LatexShape),
    Left.PLUS: set(LatexShape),
    Left.MINUS: UP_TO_PRODUCT,
    Left.TIMES: UP_TO_PRODUCT,
    Left.FACTOR: UP_TO_PRODUCT,
    Left.DIVIDE: {LatexShape.ATOM, LatexShape.FACTOR},
    Left.UNKNOWN: {LatexShape.ATOM, LatexShape.FRACTION},
}
TAKES_COEFFICIENT = (Right.NAME, Right.BRACKET)

STARTS_AS_NUMBER = re.compile(r"\d|\\frac")
ENDS_WITH_BRACKET = re.compile(r"\)\s*$")
ENDS_WITH_SIGN = re.compile(r"\s*[-+−]\s*$")
MORE_ZEROS = re.compile(r"(\\,)?0+(?![\d.])")  # as in <<n>>\,000
NEW_STEP = re.compile(r"\s*(\\\\)?\s*&?\s*=\s*$")
STEP_STARTS = re.compile(r"[=&]|\\\\|\\approx|\\q?quad")


def join_maths(before: str, latex: str, after: str, *, simplify: bool) -> str:
    """`before` with the value added, ready for `after` to follow.

    With `simplify`, subtracting a negative number becomes an addition. A worked solution keeps the step.
    """
    place = Place.after(before)
    if place.left is Left.TEXT or not latex:
        return before + latex
    if place.left is Left.ARGUMENT:
        return f"{before}{{{latex}}}"
    if place.in_index and latex.isdigit():  # the digits of a_{12} are no product
        return before + latex

    right = place.right(after)
    if needs_brackets(place.left, latex, right):
        return before + bracketed(latex)
    if latex.startswith("-") and place.left is not Left.NOTHING:
        merges = place.left is Left.PLUS or simplify or right in TAKES_COEFFICIENT
        if not merges or not ENDS_WITH_SIGN.search(before):
            return before + bracketed(latex)
        before, latex = _with_opposite_sign(before, place), latex[1:].lstrip()

    if latex in ("1", "-1") and _can_drop_one(place.left, right):
        return before + _gap_after_name(before) + latex.removesuffix("1")
    if right is Right.SCRIPT and latex.startswith(r"\begin"):
        latex = f"{{{latex}}}"
    if place.left is Left.FACTOR and STARTS_AS_NUMBER.match(latex) and not ENDS_WITH_BRACKET.search(before):
        if before.rstrip().endswith("{"):  # a dot cannot start a group
            return before + bracketed(latex)
        before += r" \cdot "
    return before + _gap_after_name(before) + latex + _gap_before_next(latex, right, after)


def needs_brackets(left: Left, latex: str, right: Right) -> bool:
    """A negative value after + or - is left to the caller, which may merge the two signs."""
    shape, negative = shape_of(latex), latex.startswith("-")
    if shape not in BARE_AFTER[left]:
        return True
    if negative and left not in (Left.NOTHING, Left.PLUS, Left.MINUS):
        return True
    if right is Right.SCRIPT:
        return negative or shape is not LatexShape.ATOM
    return shape is LatexShape.SUM and right is not Right.NOTHING


def _with_opposite_sign(before: str, place: Place) -> str:
    head = ENDS_WITH_SIGN.sub("", before)
    if place.left is Left.PLUS:
        return f"{head} - "
    if place.before_sign is Left.NOTHING:
        return head
    return f"{head} + "


def _can_drop_one(left: Left, right: Right) -> bool:
    if left is Left.FACTOR:
        return right is Right.NAME  # a bracket would turn the factor into a function
    return left in (Left.NOTHING, Left.PLUS, Left.MINUS, Left.TIMES) and right in TAKES_COEFFICIENT


def _gap_after_name(before: str) -> str:
    """Keeps a command such as \\le from running into a letter, and \\log_2 from running into 8."""
    return " " if before[-1:].isalnum() else ""


def _gap_before_next(latex: str, right: Right, after: str) -> str:
    if right is Right.DIGIT and not (latex[-1].isdigit() and MORE_ZEROS.match(after)):
        return r" \cdot "
    if right is Right.FRACTION and latex[-1].isdigit():  # it would read as a mixed number
        return r" \cdot "
    return " " if after[:1].isalpha() else ""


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
