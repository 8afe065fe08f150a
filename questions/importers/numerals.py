"""Numbers as exports write them."""

import re
from decimal import Decimal

from questions.importers.remarks import Unconvertible, quoted

NUMERAL = re.compile(r"[-+]?(\d{1,30}\.?\d{0,60}|\.\d{1,60})([eE][-+]?0?\d{1,2})?", re.ASCII)
THOUSANDS = re.compile(r",(?=\d{3}(?:,\d{3}){0,9}\.)")
MOST_DIGITS = 99  # on either side of the point, as for a parameter


def number_in(text: str | None, default: int | None = None) -> Decimal:
    """Reads 1.5, 1,5, 1,500.0 and 1.5*10^3."""
    numeral = THOUSANDS.sub("", "".join((text or "").split()))
    numeral = numeral.replace(",", ".").replace("−", "-").replace("*10^", "e")
    if not numeral and default is not None:
        return Decimal(default)
    if not NUMERAL.fullmatch(numeral) or abs(Decimal(numeral).adjusted()) > MOST_DIGITS:
        raise Unconvertible(f"It has {quoted(text or '')} where a number should be.")
    return Decimal(numeral)


def written(number: Decimal) -> str:
    """As Python and the settings both read it."""
    number = number.normalize() if number else Decimal(0)
    return f"{number:f}" if -8 < number.adjusted() < 20 else f"{number:e}"
