"""Tells when two choices say the same thing, however their numbers are written."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from grading import BadKey, Form, Kind, evaluate
from questions.spans import maths_in

DECIMAL = r"(?:\d{1,3}(?:(?:,|\\,|\{,\})\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
NUMERAL = re.compile(
    rf"(?:\\[dt]?frac\s*(?:\{{(?P<top>{DECIMAL})\}}\s*\{{(?P<bottom>{DECIMAL})\}}"
    r"|(?P<top_digit>\d)(?P<bottom_digit>\d))"
    rf"|(?P<number>{DECIMAL})(?: ?[/⁄] ?(?P<divisor>{DECIMAL}))?)"
    r"(?P<percent>\s*(?:\\?%|per ?cent\b))?"
)
VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
LAST_SIDE = re.compile(r"[^=<>]*$")
# The reader would take a letter for a label or a unit, and a comma for a decimal point.
MORE_THAN_A_NUMBER = re.compile(
    r"(?<!\\),|(?<![\\A-Za-z])(?!e\b)[A-Za-z]|\\(?:text|math|[lgn]eq?\b|approx|pm|in\b|sim)"
)
LAYOUT = re.compile(r"\s|\\[,;! ]|\\(?:left|right|displaystyle)\b|\.$")


def meaning_of(choice: str) -> str:
    """The same for "about 0.5", "about $\\frac{1}{2}$" and "about 50%"."""
    text, position = "", 0
    for span in maths_in(choice):
        text += choice[position : span.start] + _worked_out(choice[span.inside])
        position = span.end
    text += choice[position:]
    text = VULGAR_FRACTION.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    return LAYOUT.sub("", NUMERAL.sub(_value_of, text.replace("−", "-")))


def _worked_out(latex: str) -> str:
    """A calculation, alone or after a name as in `p = 1 - 2^{-1}`, replaced by its value."""
    calculation = LAST_SIDE.findall(latex)[0]
    label = latex.removesuffix(calculation)
    if MORE_THAN_A_NUMBER.search(calculation) or (label and not MORE_THAN_A_NUMBER.search(label)):
        return latex
    with suppress(BadKey):
        value = evaluate(calculation, Form(Kind.NUMBER))
        if isinstance(value, float):
            return f"{label}{Decimal(value):f}"
    return latex


def _value_of(numeral: re.Match[str]) -> str:
    top = numeral["top"] or numeral["top_digit"] or numeral["number"]
    bottom = numeral["bottom"] or numeral["bottom_digit"] or numeral["divisor"] or "1"
    above, below = (Decimal(re.sub(r"[^\d.]", "", number)) for number in (top, bottom))
    if not below:
        return numeral[0]
    if numeral["percent"]:
        below *= 100
    return f"⟨{above / below:.13e}⟩" if above else "⟨0⟩"
