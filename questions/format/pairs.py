"""Reads a pair to match, such as `Ridge -> $w^2$`."""

import re

from questions.format.problem import Problem
from questions.format.template import Passage
from questions.spans import BLANK, CODE, PLACEHOLDER, maths_in

PLACEHOLDER_OR_CODE = re.compile(f"{PLACEHOLDER.pattern}|{CODE.pattern}")
ARROW = re.compile(r"\s+->\s+")


def sides_of(pair: Passage) -> tuple[Passage | None, Passage]:
    """The item and its match. Text with no arrow is an option alone."""
    text = PLACEHOLDER_OR_CODE.sub(lambda found: BLANK * len(found[0]), pair.text)
    formulas = list(maths_in(text))
    arrows = [
        arrow
        for arrow in ARROW.finditer(text)
        if not any(formula.start < arrow.start() < formula.end for formula in formulas)
    ]
    if len(arrows) > 1:
        raise Problem(pair.line, "A pair has one `->`. Write any other arrow as → or in maths.")
    if not arrows:
        return None, pair
    return pair.cut(0, arrows[0].start()), pair.cut(arrows[0].end())
