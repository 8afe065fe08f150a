"""Removes what surrounds an answer: dollar signs, labels, a full stop, the commas in a long number."""

import re

from grading.errors import Unreadable, quote
from grading.notation.cursor import ambiguous

_DELIMITED = re.compile(r"\$\$?([^$]*)\$\$?|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
_CODE = re.compile(r"__|`|\"|</?[A-Za-z!][\w =\'/-]*>(?![=\d])|\b(?:import|eval|exec|print)\b")
_NOT_A_LABEL = re.compile(r"^[-+.\d](?!\d%)|[<>!;]|\b(?:or|and)\b|^[^_]*(?<!\^)[-+]")
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_INEQUALITY = re.compile(r"[<>≤≥]|!=|\u0338")
_MEMBER_LABEL = re.compile(r"(^|[,;{\n]|\band\b|\bor\b)\s*(?:[^\W\d]\w*\s*)?[=≈~]")
_LONE_NUMBER = re.compile(
    r"(?P<sign>[-+]?\s*)(?P<digits>\d[\d,. ]*\d)(?P<scale>\s*%|[eE][-+]?\d+|\s*[*xX]\s*10\^[-+{(\d)}]+)?"
)
_SPACED_FRACTION = re.compile(r"([^\d(]*\d+)\s+([¼-¾⅐-⅞]\W*)")
_MIXED_NUMBER = re.compile(r"([-+]?)(\d{1,9}) +(\d{1,9})/(\d{1,9})")


def unframed(text: str) -> str:
    """The text without the delimiters of maths, a label or a final full stop."""
    if found := _CODE.search(text):
        raise Unreadable(f"This looks like code or markup, at {quote(found[0])}. Type only the mathematics.")
    text = _undelimited(_unlabelled(_undelimited(text)))
    if found := _INEQUALITY.search(text):
        raise Unreadable(f"{_around(found)} is an inequality. Give the value alone.")
    if found := re.search("[=≈]", text):
        raise Unreadable(f"Give only the final answer, with no working or second value at {_around(found)}.")
    return text


def _around(found: re.Match[str]) -> str:
    return quote(found.string[max(0, found.start() - 10) : found.end() + 10])


def _undelimited(text: str) -> str:
    text = _without_full_stop(text.strip())
    if found := _DELIMITED.fullmatch(text):
        return _without_full_stop(found[found.lastindex or 0].strip())
    return text


def _without_full_stop(text: str) -> str:
    return text.removesuffix(".").rstrip() if not text.endswith("..") else text


def _unlabelled(text: str) -> str:
    if not re.search("[=≈~∈]", text):
        return text
    depth = 0
    for mark in re.finditer(r"~=|=(?!\u0338)|[≈~∈(\[{)\]}]", text):
        if mark[0] in ("=", "≈", "~", "~=", "∈") and depth == 0:
            if _is_label(text[: mark.start()].strip()):
                text = text[mark.end() :].lstrip()
            break
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
    return text.lstrip("~≈")


def _is_label(text: str) -> bool:
    """A name for the answer, such as Var(X + Y), rather than working or one side of an equation."""
    outline, replaced = text, 1
    while replaced:
        outline, replaced = _INNERMOST_BRACKETS.subn("", outline)
    return not text or (any(map(str.isalpha, text)) and not _NOT_A_LABEL.search(outline))


def without_member_labels(text: str) -> str:
    """For sets, where "x = 1 or x = 5" names each member."""
    return _MEMBER_LABEL.sub(r"\1 ", text)


def with_fraction_joined(text: str) -> str:
    """A lone "2 ½" is 2½, though in a matrix it would be two entries."""
    found = _SPACED_FRACTION.fullmatch(text)
    return found[1] + found[2] if found else text


def lone_number(text: str) -> str:
    """Rewrite a number that stands alone, where commas and spaces cannot be separating anything."""
    text = text.strip()
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        return mixed.expand(r"\1(\2+\3/\4)")
    if spaced := re.fullmatch(r"([-+]?[\d.]+) +([eE][-+]\d+)", text):
        raise ambiguous(text, spaced[1] + spaced[2], f"{spaced[1]}*{spaced[2]}")
    found = _LONE_NUMBER.fullmatch(text)
    if not found:
        return text
    digits = found["digits"]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"([1-9]\d{0,2}( \d{3})+|\d+)([.,](\d+|(\d{3} )+\d{1,3}))?", digits):
        digits = digits.replace(" ", "").replace(",", ".")
    return found["sign"] + digits + (found["scale"] or "")
