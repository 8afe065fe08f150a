"""Finds the maths in Markdown. Drawing and rendering both ask here, so they cannot disagree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PLACEHOLDER = re.compile(r"<<(?P<code>.+?)(?::(?P<style>%|~|frac|\(\)|\.\d\d?f))?>>")
# Stands in for each character of a placeholder, whose value is not known yet.
BLANK = "\ue000"

CODE = re.compile(r"(?<![`\\])(?P<ticks>`+)(?!`).*?(?<!`)(?P=ticks)(?!`)", re.DOTALL)
# These stop at another opening of their own sort, or a text of many would be read to its end for each.
ALT_TEXT = r"!\[(?:\\.|(?!!\[)[^\]\\])*\]\("
OPENING = re.compile(rf"{CODE.pattern}|{ALT_TEXT}|\\.|\$", re.DOTALL)

DISPLAYED = (
    re.compile(r"\$\$(.+?)\$\$", re.DOTALL),
    re.compile(r"\\\[((?:\\[^\[]|[^\\])+?)\\\]", re.DOTALL),
)
BRACKETED = re.compile(r"\\\(((?:\\[^(]|[^\\])+?)\\\)", re.DOTALL)
DOLLARS = re.compile(r"(?<!\d)\$((?:\\.|[^\\$])+)\$", re.DOTALL)

AMOUNT = re.compile(rf"[\d{BLANK}]")
PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
WORD = re.compile(r"\s([a-z]{3,}|or|to)[\s,.;]")
SIGN_OF_MATHS = re.compile(r"[\\=^_]")
LOOSE_OPERATOR = re.compile(r"^\s*[+*/×,–]|[-+*/×,–]\s*$")


class MathsSpan(NamedTuple):
    """A formula, from its opening delimiter to the end of its closing one."""

    start: int
    end: int
    inside: slice
    displayed: bool


def maths_in(text: str) -> Iterator[MathsSpan]:
    """Each formula that stands outside code and alt text."""
    position = 0
    while opening := OPENING.search(text, position):
        position = opening.end()
        if span := maths_at(text, opening.start()):
            position = span.end
            yield span


def maths_at(text: str, start: int) -> MathsSpan | None:
    """The formula that opens at `start`, with `$`, `$$`, `\\(` or `\\[`."""
    for pattern in DISPLAYED:
        if found := pattern.match(text, start):
            return _span(found, displayed=True)
    found = BRACKETED.match(text, start) or DOLLARS.match(text, start)
    if not found or PARAGRAPH_BREAK.search(found[1]):
        return None
    if found.re is DOLLARS and _is_between_prices(found):
        return None
    return _span(found, displayed=False)


def _span(found: re.Match[str], *, displayed: bool) -> MathsSpan:
    return MathsSpan(found.start(), found.end(), slice(*found.span(1)), displayed)


def _is_between_prices(dollars: re.Match[str]) -> bool:
    """True of "$5 and $10", "$5-$10" and "5 $ or 10 $", but not of "$x$" or "$ x $"."""
    inside = dollars[1]
    if inside[0].isspace() != inside[-1].isspace() or inside.isspace():
        return True
    if not inside[0].isspace():
        return bool(AMOUNT.match(inside) and AMOUNT.match(dollars.string, dollars.end()))
    if SIGN_OF_MATHS.search(inside):
        return False
    if LOOSE_OPERATOR.search(inside):
        return True
    return bool(WORD.search(inside)) and "+" not in inside
