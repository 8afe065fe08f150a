"""Removes what surrounds an answer: dollar signs, a full stop, the commas in a long number."""

import re

from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous, ambiguous

_DELIMITED = re.compile(r"\$\$?([^$]*)\$\$?|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
_CODE = re.compile(r"__|`|\"|</?[A-Za-z!][\w =\'/-]*>(?![=\d])|\b(?:import|eval|exec|print)\b")
_MULTIPLES = {"thousand": "e3", "million": "e6", "billion": "e9", "trillion": "e12"}
_LONE_NUMBER = re.compile(
    r"(?P<sign>[-+]?\s*)(?P<digits>\d(?:[\d,. ]*\d)?)"
    r"(?:(?P<scale>\s*%|[eE][-+]?\d+|\s*[*xX]\s*10\^[-+{(\d)}]+)"
    rf"|\s*(?P<multiple>(?ai:{'|'.join(_MULTIPLES)})))?"
)
_SPACED_FRACTION = re.compile(r"([^\d(]*\d+)\s+([¼-¾⅐-⅞]\W*)")
_RAISED_POINT = re.compile(r"\s*([-+−]?\d+)·(\d+)\s*")
_RESTATED = re.compile(r"[\d.]+ *(?:\([\d.]+ *%\)|% *\([\d./]+\))")  # 0.5 (50%)
_MIXED_NUMBER = re.compile(r"([-+]?)(\d{1,9}) +(\d{1,9})/(\d{1,9})")


def refuse_code(text: str) -> None:
    if found := _CODE.search(text):
        raise Unreadable(f"This looks like code or markup, at {quote(found[0])}. Type only the mathematics.")


def refuse_raised_point(text: str) -> None:
    if found := _RAISED_POINT.fullmatch(text):
        raise ambiguous(text, f"{found[1]}.{found[2]}", f"{found[1]}*{found[2]}")


def unframed(text: str) -> str:
    """The text without the delimiters of maths or a final full stop."""
    text = _without_full_stop(text.strip())
    if found := _DELIMITED.fullmatch(text):
        return _without_full_stop(found[found.lastindex or 0].strip())
    return text


def _without_full_stop(text: str) -> str:
    return text.removesuffix(".").rstrip() if not text.endswith("..") else text


def with_fraction_joined(text: str) -> str:
    """A lone "2 ½" is 2½, though in a matrix it would be two entries."""
    found = _SPACED_FRACTION.fullmatch(text)
    return found[1] + found[2] if found else text


def lone_number(text: str) -> str:
    """Rewrite a number that stands alone, where commas and spaces cannot be separating anything."""
    text = text.strip()
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        return mixed.expand(r"\1(\2+\3/\4)")
    if _RESTATED.fullmatch(text):
        raise Ambiguous(f"{quote(text)} could be a product, or one value given twice. Give it once.")
    found = _LONE_NUMBER.fullmatch(text)
    if not found:
        return text
    digits = found["digits"]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"([1-9]\d{0,2}( \d{3})+|\d+)([.,](\d+|(\d{3} )+\d{1,3}))?", digits):
        digits = digits.replace(" ", "").replace(",", ".")
    if found["multiple"]:
        return found["sign"] + digits + _MULTIPLES[found["multiple"].lower()]
    return found["sign"] + digits + (found["scale"] or "")
