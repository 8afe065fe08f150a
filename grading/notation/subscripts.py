"""Moves a subscript that was typed after a power back to its name, so that σ^2_a is σ_a^2."""

import re

from grading.notation.vocabulary import AllowedNames

_POWER = r"\^(?P<power>\{[^{}]*\}|\([^()]*\)|-?\d+|[^\W\d_])"
_OF_A_NAME = re.compile(rf"{_POWER}(?=_)")
_OF_A_NORM_OR_LOG = re.compile(rf"(?:(?<=[‖|])|(?<=log)){_POWER}(?P<index>_(?:\d+|F))")
_FROBENIUS = re.compile(r"(?:(?<=‖)|(?<=\|\|))_F")  # which is what ‖A‖ means anyway
_LONGEST_STEM = 20


def with_subscripts_first(text: str, vocabulary: AllowedNames) -> str:
    text = _FROBENIUS.sub("", _OF_A_NORM_OR_LOG.sub(r"\g<index>^\g<power>", text))
    for found in reversed(list(_OF_A_NAME.finditer(text))):
        before, power, after = text[: found.start()], found["power"], text[found.end() :]
        if power.isalpha() and _index_after(power, after, vocabulary):
            continue  # in e^x_1, the subscript is that of x
        if index := _index_after(before, after, vocabulary):
            raised = power if power[0] in "{(" else f"{{{power}}}"
            text = f"{before}{index}^{raised}{after.removeprefix(index)}"
    return text


def _index_after(before: str, after: str, vocabulary: AllowedNames) -> str:
    """The start of `after` that makes a variable with the end of `before`, if any does."""
    for length in range(min(len(before), _LONGEST_STEM), 0, -1):
        known = vocabulary.longest_at(before[-length:] + after, 0)
        if known and known[0] == "variable" and known[2] > length + 1:
            return after[: known[2] - length]
    return ""
