"""Intervals that are written as inequalities: `1 < x ≤ 2`, or the half-line `t ≥ 3`."""

import re
from itertools import zip_longest

from grading.errors import Unreadable, quote
from grading.notation.decorations import lone_number, unframed
from grading.notation.relations import Relations, split
from grading.notation.units import without_units

_INEQUALITY = re.compile("(?:[<>]=?|[≤≥])(?!\u0338)")
_NAME = re.compile(r"[^\W\d]\w*|(?:P|E|Var)[(\[][^()\[\]]*[)\]]")


def as_intervals(text: str, ends: Relations) -> list[str]:
    """The inequality as [low, high], once for each member of a chain. Empty if it is not one."""
    if not split(text, _INEQUALITY)[1]:
        return []
    pieces, signs = split(without_units(text, ends.vocabulary), _INEQUALITY)
    rising = {sign[0] in "<≤" for sign in signs}
    bounds = _bounds(list(map(unframed, pieces)), ends)
    if not bounds or len(rising) > 1:
        raise Unreadable(f"{quote(text)} is not one interval. Write it as [low, high] or as x ≥ low.")
    low, high = bounds if True in rising else bounds[::-1]
    lows, highs = ends.chain(low or "-∞").members, ends.chain(high or "∞").members
    return [
        f"[{lone_number(low or lows[-1])}, {lone_number(high or highs[-1])}]"
        for low, high in zip_longest(lows, highs)
    ]


def _bounds(pieces: list[str], ends: Relations) -> tuple[str, str] | None:
    """What stands to the left and to the right of the unknown."""
    if len(pieces) == 3:
        left, name, right = pieces
        return (left, right) if left and right and _may_be_unknown(name, ends) else None
    if len(pieces) != 2 or not pieces[1]:
        return None
    left, right = pieces
    on_left, on_right = not left or _may_be_unknown(left, ends), _may_be_unknown(right, ends)
    if on_left and on_right:  # in x > pi, only one of the two has a value
        on_left, on_right = not ends.is_value(left), not ends.is_value(right)
    if on_left == on_right:
        return None
    return ("", right) if on_left else (left, "")


def _may_be_unknown(text: str, ends: Relations) -> bool:
    """Only a plain name may: |x| < 2 and x^2 < 4 say something else of x."""
    return bool(_NAME.fullmatch(text)) and (ends.is_name(text) or not ends.is_value(text))
