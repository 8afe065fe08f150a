"""The letters and Roman numerals of a list's items."""

import re
from string import ascii_lowercase

from bs4 import Tag

UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = ["x" * (number // 10) + UNITS[number % 10] for number in range(1, 40)]
LIST_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)")
STARTS_A_BLOCK = re.compile(r"[|#>]|```|- |\d+\. ")


def lettered(label: str, markdown: str) -> str:
    gap = "\n\n" if STARTS_A_BLOCK.match(markdown) else " "
    return f"({label}){gap}{markdown}"


def label_of(item: Tag) -> str:
    """Empty if it has a bullet or a number."""
    holder = item.parent
    if holder is None or holder.name != "ol":
        return ""
    first = str(holder.get("type", ""))
    if style := LIST_STYLE.search(str(holder.get("style", ""))):
        first = "i" if style[2] == "roman" else "a"
        first = first.upper() if style[1] == "upper" else first
    if first not in ("a", "A", "i", "I"):
        return ""
    labels = ROMAN if first in "iI" else list(ascii_lowercase)
    start = str(holder.get("start", ""))
    place = len(item.find_previous_siblings("li")) + (
        int(start) - 1 if re.fullmatch("[1-9][0-9]?", start) else 0
    )
    label = labels[place] if place < len(labels) else str(place + 1)
    return label.upper() if first.isupper() else label
