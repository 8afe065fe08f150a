"""Removes what surrounds an answer: dollar signs, labels, a full stop, the commas in a long number."""

import re

from grading.errors import Unreadable

_DELIMITED = re.compile(r"\$\$?([^$]*)\$\$?|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
_CODE = re.compile(
    r"__|`|\"|</?[A-Za-z!][^<>]*>|&#?\w+;(?<!\d;)(?<=[a-z]{2};)|\b(?:import|eval|exec|print)\b"
)
_NOT_A_LABEL = re.compile(r"^[-+.\d]|[<>!]$|;|\b(?:or|and)\b")
_MEMBER_LABEL = re.compile(r"(^|[,;{\n]|\band\b|\bor\b)\s*[^\W\d]\w*\s*[=≈]")
_LONE_NUMBER = re.compile(
    r"(?P<sign>[-+]?\s*)(?P<digits>\d[\d,. ]*\d)(?P<scale>\s*%|[eE][-+]?\d+|\s*[*xX]\s*10\^[-+{(\d)}]+)?"
)
_MIXED_NUMBER = re.compile(r"([-+]?)(\d{1,9}) +(\d{1,9})/(\d{1,9})")


def unframed(text: str) -> str:
    """The text without the delimiters of maths, a label or a final full stop."""
    if found := _CODE.search(text):
        raise Unreadable(f"This looks like code or markup, at “{found[0][:20]}”. Type only the mathematics.")
    return _undelimited(_unlabelled(_undelimited(text)))


def _undelimited(text: str) -> str:
    text = _without_full_stop(text.strip())
    if found := _DELIMITED.fullmatch(text):
        return _without_full_stop(found[found.lastindex or 0].strip())
    return text


def _without_full_stop(text: str) -> str:
    return text.removesuffix(".").rstrip() if not text.endswith("..") else text


def _unlabelled(text: str) -> str:
    depth = 0
    for mark in re.finditer(r"[=≈∈(\[{)\]}]", text):
        if mark[0] in "=≈∈" and depth == 0:
            label = text[: mark.start()].strip().removesuffix("~")
            if not label or (any(map(str.isalpha, label)) and not _NOT_A_LABEL.search(label)):
                text = text[mark.end() :].lstrip()
            break
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
    return text.removeprefix("~").removeprefix("≈")


def without_member_labels(text: str) -> str:
    """For sets, where "x = 1 or x = 5" names each member."""
    return _MEMBER_LABEL.sub(r"\1 ", text)


def lone_number(text: str) -> str:
    """Rewrite a number that stands alone, where commas and spaces cannot be separating anything."""
    text = text.strip()
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        return mixed.expand(r"\1(\2+\3/\4)")
    found = _LONE_NUMBER.fullmatch(text)
    if not found:
        return text
    digits = found["digits"]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"([1-9]\d{0,2}( \d{3})+|\d+)([.,](\d+|(\d{3} )+\d{1,3}))?", digits):
        digits = digits.replace(" ", "").replace(",", ".")
    return found["sign"] + digits + (found["scale"] or "")
