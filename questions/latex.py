"""The converter from LaTeX to MathML, and what it makes of single commands.

Only `questions.markup` gives it whole formulas, since they must first pass `questions.nesting`.
"""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

# Commands of common LaTeX packages that the converter lacks.
MACROS = {
    "mathbbm": r"\mathbb{#1}",
    "mathds": r"\mathbb{#1}",
    "pmb": r"\boldsymbol{#1}",
    "mbox": r"\text{#1}",
    "widetilde": r"\tilde{#1}",
    "cancelto": r"\cancel{#2}^{#1}",
}
LONE_SYMBOL = re.compile(r"<math>(?:<mrow>)?<(m[io])\b[^>]*>(.)</\1>(?:</mrow>)?</math>")

_converter = LatexToMathML(fancy_error=False, macros=MACROS)


def convert(latex: str) -> str:
    return _converter.convert_with_local_state(latex, displaystyle=False)


def is_command(command: str) -> bool:
    """Whether the converter knows a command such as `\\nu`."""
    return "Unknown command" not in _fault_in(command)


@lru_cache(maxsize=4096)
def count_arguments(command: str) -> int:
    """2 for `\\frac`, 1 for `\\sqrt` and 0 for `\\eta`."""
    for count in range(3):
        if not _fault_in(command + "{red}" * count):  # "red" will do as a colour, a text or a formula
            return count
    return 0


@lru_cache(maxsize=4096)
def symbol_of(command: str) -> str:
    """The one character that a command such as `\\eta` stands for. Empty for any other sort of command."""
    found = None if _fault_in(command) else LONE_SYMBOL.fullmatch(convert(command))
    return found[2] if found else ""


def _fault_in(latex: str) -> str:
    try:
        convert(latex)
    except LatexError as error:
        return str(error)
    return ""
