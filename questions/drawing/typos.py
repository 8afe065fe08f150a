"""Finds what a page would show broken: maths that is never closed, bad LaTeX and missing images."""

import re

from math_core import LatexError

from questions.format.images import HOW_TO_NAME_AN_IMAGE
from questions.format.problem import Problem
from questions.format.template import Passage
from questions.markup import FIGURE_PREFIX, LATEX_TOKEN, render_maths
from questions.spans import BLANK

UNCLOSED = re.compile(r"<<|(?<!\\)(\$\$|\\[(\[])")
COMMAND = re.compile(r"\\[A-Za-z]{2,}")
# A drawn figure, or a file's name with perhaps a title. The file is looked for outside the sandbox.
SHOWABLE = rf"""{re.escape(FIGURE_PREFIX)}| *(<[^<>:]+>|[^\s:]+)( +"[^"]*")? *\)"""
IMAGE = re.compile(rf"(?<!\\)!\[[^\]]*\](\((?!{SHOWABLE})|\[)")
DOLLAR = re.compile(r"(?<!\\)\$")
CLOSER_OF = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}

AMOUNT = rf"[\d{BLANK}]+(?:[.,][\d{BLANK}]+)*"
# What follows the $ of "$5", "$2.50 each" or "$3k", but not of "$2x", "$2 w^2" or "$1 + x".
PRICE_FOLLOWS = re.compile(
    rf" ?[-−]?\.?(?>{AMOUNT})(?:[kKmMB]|bn)?+"
    r"(?![A-Za-z^_(\\]| *[-+*=<>] *(?:[A-Za-z]\b|[(\\])| +[A-Za-z] ?[-+=^_(] ?(?![a-z]{2}))"
)
# What precedes the $ of "5$", "5 $", "US$", "in $" or "($)".
MONEY_PRECEDES = re.compile(rf"(?:(?:^|[\s(/–-]){AMOUNT} ?|\b[A-Z]{{2,3}}|[A-Za-z]{{2}},? |[(|] ?)$")
WORDS_FOLLOW = re.compile(r"$|[.,;:?!)/–-]|\s+(?:$|[A-Za-z]{2}|a |[^\w\s])")


def check_prose(passage: Passage) -> None:
    """Its maths, code and placeholders have been blanked out."""
    prose, faults = passage.text, []
    if found := UNCLOSED.search(prose):
        faults.append((found.start(), f"`{found[0]}` is never closed."))
    for found in DOLLAR.finditer(prose):
        if not _is_currency(prose[: found.start()], prose[found.end() :]):
            advice = r"Maths has a space inside both of its `$` or neither. For a dollar sign, write `\$`."
            faults.append((found.start(), f"`$` is never closed. {advice}"))
    if found := COMMAND.search(prose):
        faults.append((found.start(), f"`{found[0]}` is outside `$...$`."))
    if found := IMAGE.search(prose):
        faults.append((found.start(), f"This image is not there. {HOW_TO_NAME_AN_IMAGE}"))
    if faults:
        position, message = min(faults, key=lambda fault: fault[0])
        raise Problem(passage.line_at(position), message)


def check_latex(formula: Passage) -> None:
    latex = formula.text.rstrip()
    try:
        render_maths(latex)
    except LatexError as error:
        noticed, _, reason = str(error).partition(": ")
        position = _place_of_fault(latex, int(noticed) if noticed.isdecimal() else 0)
        row = latex.split("\n")[latex.count("\n", 0, position)]
        raise Problem(formula.line_at(position), f"Bad LaTeX in `{row.strip()[:80]}`: {reason}") from error


def _place_of_fault(latex: str, noticed: int) -> int:
    """A group that is never closed is noticed lines later than it is opened."""
    opened: list[re.Match[str]] = []
    for token in LATEX_TOKEN.finditer(latex):
        if token[0] in CLOSER_OF:
            opened.append(token)
        elif token[0] in CLOSER_OF.values():
            if not opened or token[0] not in [CLOSER_OF[each[0]] for each in opened]:
                return min(noticed, token.start())
            if token[0] != CLOSER_OF[opened[-1][0]]:
                break
            opened.pop()
    return min(noticed, opened[-1].start()) if opened else noticed


def _is_currency(before: str, after: str) -> bool:
    if PRICE_FOLLOWS.match(after):
        return True
    return bool(MONEY_PRECEDES.search(before) and WORDS_FOLLOW.match(after))
