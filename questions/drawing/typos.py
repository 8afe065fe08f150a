"""Finds what a page would show broken: maths that is never closed, bad LaTeX and missing images."""

import re

from math_core import LatexError

from questions.format.problem import Problem
from questions.markup import FIGURE_PREFIX, render_maths
from questions.spans import BLANK

UNCLOSED = re.compile(r"<<|(?<!\\)(\$\$|\\[(\[])")
COMMAND = re.compile(r"\\[A-Za-z]{2,}")
IMAGE = re.compile(rf"(?<!\\)!\[[^\]]*\](\((?!{re.escape(FIGURE_PREFIX)})|\[)")
DOLLAR = re.compile(r"(?<!\\)\$")

AMOUNT = rf"[\d{BLANK}]+(?:[.,][\d{BLANK}]+)*"
# What follows the $ of "$5", "$2.50 each" or "$3k", but not of "$2x", "$2 w^2" or "$1 + x".
PRICE_FOLLOWS = re.compile(
    rf" ?[-−]?\.?(?>{AMOUNT})(?:[kKmMB]|bn)?+"
    r"(?![A-Za-z^_(\\]| *[-+*=<>] *(?:[A-Za-z]\b|[(\\])| +[A-Za-z] ?[-+=^_(] ?(?![a-z]{2}))"
)
# What precedes the $ of "5$", "5 $", "US$", "in $" or "($)".
MONEY_PRECEDES = re.compile(rf"(?:(?:^|[\s(/–-]){AMOUNT} ?|\b[A-Z]{{2,3}}|[A-Za-z]{{2}},? |[(|] ?)$")
WORDS_FOLLOW = re.compile(r"$|[.,;:?!)/–-]|\s+(?:$|[A-Za-z]{2}|a |[^\w\s])")


def check_prose(prose: str, line: int) -> None:
    """`prose` is a passage with its maths, code and placeholders blanked out."""
    faults = []
    if found := UNCLOSED.search(prose):
        faults.append((found.start(), f"`{found[0]}` is never closed."))
    for found in DOLLAR.finditer(prose):
        if not _is_currency(prose[: found.start()], prose[found.end() :]):
            advice = r"Maths has a space inside both of its `$` or neither. For a dollar sign, write `\$`."
            faults.append((found.start(), f"`$` is never closed. {advice}"))
    if found := COMMAND.search(prose):
        faults.append((found.start(), f"`{found[0]}` is outside `$...$`."))
    if found := IMAGE.search(prose):
        advice = "A question cannot load a file or an address: draw it with `plot`."
        faults.append((found.start(), f"This image is not there. {advice}"))
    if faults:
        position, message = min(faults, key=lambda fault: fault[0])
        raise Problem(line + prose.count("\n", 0, position), message)


def check_latex(latex: str, line: int) -> None:
    try:
        render_maths(latex)
    except LatexError as error:
        reason = str(error).split(": ", 1)[-1]
        raise Problem(line, f"Bad LaTeX in `{latex.strip()[:80]}`: {reason}") from error


def _is_currency(before: str, after: str) -> bool:
    if PRICE_FOLLOWS.match(after):
        return True
    return bool(MONEY_PRECEDES.search(before) and WORDS_FOLLOW.match(after))
