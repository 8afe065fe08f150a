"""Bars inside bars, where one sign both opens and closes."""

import re

from grading.notation.ambiguity import ambiguous

_INNER = re.compile(r"\|(?P<inside>[\w(\\](?:[^|]*[\w)}])?)\|\s*(?:\||(?P<rest>[-+][^|]*)\|)")


def opens_inner_bars(text: str, position: int) -> bool:
    """Whether the bar here, which could close a pair, opens another instead, as in |1 - 2|x||."""
    inner = _INNER.match(text, position)
    if inner and inner["rest"]:
        first, inside, rest = text[:position].rpartition("|")[2], inner["inside"], inner["rest"]
        raise ambiguous(
            f"|{first}{inner[0]}", f"abs({first}*abs({inside}){rest})", f"abs({first})*{inside}*abs({rest})"
        )
    return bool(inner)
