"""In a list, commas set entries apart. These are the signs that a student meant one as part of a number."""

import re

from grading.errors import Unreadable, quote

IN_ANY_LIST = (r"\d,0\d",)  # 1,000 or 0,05
IN_A_SET = (
    *IN_ANY_LIST,
    r"\d,\d+\s*;|;\s*-?\d+,\d",  # 1,5; 2
    r"^\W*(\d+,\d+(, | and )-?)+\d+,\d+\W*$",  # 1,5 and 2,5
)
IN_A_MATRIX = (*IN_ANY_LIST, r"\d,\d+[ \t]+-?\d|\d[ \t]+-?\d+,\d")  # 0,5 -1


def refuse_unclear(text: str, signs: tuple[str, ...]) -> None:
    if any(re.search(sign, text) for sign in signs):
        raise Unreadable(f"The commas in {quote(text)} are unclear. Write numbers as 2.5 or 10000.")
