"""Commas set values apart. These are the signs that a student meant one as part of a number."""

import re
from collections.abc import Sequence

from grading.arithmetic.functions import argument_counts
from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous
from grading.notation.tokens import CLOSERS, Token

_DECIMAL = r"(?<![\d.])(?<!\d,)\d++,\d++(?![.,]\d)"  # 1,5 but neither 1,5,7 nor 1,5.7
_ADVICE = "Write numbers as 2.5 or 10000, and put a space after a comma between two values."
_CALL = r"(?<=[A-Za-z])\([^()]*\)"

IN_ANY_LIST = (r"\d,0\d",)  # 1,000 or 0,05
IN_A_SET = (
    *IN_ANY_LIST,
    r"\d,\d+\s*;|;\s*-?\d+,\d",  # 1,5; 2
    r"^\W*+[1-9]\d{0,2},\d{3}\W*$",  # 1,500
    rf"(?s)\A(?=.*{_DECIMAL})(?=.*(?:,\s|\s±|[\n\t&]|\band\b|\bor\b))",  # 1,5 and 4
)
IN_A_MATRIX = (
    *IN_ANY_LIST,
    r"\d,\d+[ \t]+-?\d|\d[ \t]+-?\d+,\d",  # 0,5 -1
    rf"{_DECIMAL}, +-?\d|\d, +-?{_DECIMAL}",  # 1,500, 2
)
IN_A_FORMULA = (rf"(?<![\w}}])(?<![A-Za-z] )\(-?{_DECIMAL}\)",)  # (0,5)x


def refuse_unclear(text: str, signs: tuple[str, ...]) -> None:
    if "," not in text:
        return
    outside_calls = re.sub(_CALL, "()", text)  # the parser looks inside those
    if any(re.search(sign, outside_calls) for sign in signs):
        raise Unreadable(f"The commas in {quote(text)} are unclear. {_ADVICE}")


def refuse_unclear_arguments(op: str, tokens: Sequence[Token], call: str) -> None:
    """`tokens` are those of the function's brackets and of what they hold."""
    commas = _between_arguments(tokens)
    is_spaced = any(after.gap for _, _, after in commas)
    for before, comma, after in commas:
        if comma.gap or after.gap or not (before.value.isdecimal() and after.value[:1].isdecimal()):
            continue
        units, digits = before.value, after.value
        if re.match(r"0\d", digits):
            unclear = True
        elif op == "log":
            unclear = digits.isdecimal() and (digits not in ("2", "10") or units in ("0", "1"))
        elif op in ("abs", "norm"):  # between bars, where a list would have a length
            unclear = len(commas) == 1 and digits.isdecimal()
        elif len(argument_counts(op)) == 1:
            unclear = False  # as one number, C(200,100) would lack a value
        else:
            in_thousands = re.fullmatch(r"[1-9]\d{0,2},\d{3}(\.\d+)?", f"{units},{digits}")
            unclear = bool(in_thousands) or (is_spaced and digits.isdecimal())
        if unclear:
            raise Ambiguous(f"The comma in {quote(call)} is unclear. {_ADVICE}")


def _between_arguments(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    """Each comma that is in no inner bracket, with its two neighbours."""
    found: list[Sequence[Token]] = []
    depth = 0
    for position, token in enumerate(tokens[1:-1], 1):
        depth += (token.kind in CLOSERS) - (token.kind in CLOSERS.values())
        if token.kind == "," and depth == 0:
            found.append(tokens[position - 1 : position + 2])
    return found
