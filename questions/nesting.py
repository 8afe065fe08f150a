"""Refuses LaTeX that would crash or hang the converter, which has no limits of its own.

It recurses for each open group, and may for any command but a plain symbol, until its stack overflows. Its
time doubles with each bracket that is never closed. And a command defined in the formula can hide either.
"""

import re
import unicodedata
from dataclasses import dataclass

from math_core import LatexError

from questions.latex import count_arguments, symbol_of

MAX_DEPTH = 600  # a web thread's stack overflows at about 1,400
MAX_UNCLOSED = 10

TOKEN = re.compile(
    r"%.*|(?P<size>\\(?:left|right|middle|[Bb]igg?[lrm])(?![A-Za-z]))\s*(?:\\[A-Za-z]+|\\?.)"
    r"|\\sqrt\s*\[|\\[A-Za-z]+|\\?\S"
)
DEFINITION = re.compile(r"\\(?:(?:new|renew|provide)command|g?def|let)")
CLOSER_OF = {"{": "}", r"\left": r"\right", r"\begin": r"\end", r"\begingroup": r"\endgroup", r"\sqrt[": "]"}
CELL_ENDS = {"&", r"\\"}
# Besides those that Unicode calls brackets.
OPENING_BRACKET = re.compile(r"\\(?:l[vV]ert|[Bb]igg?l|[ul]lcorner|lmoustache)|[⌜⌞⎰]")
CLOSING_BRACKET = re.compile(r"\\(?:r[vV]ert|[Bb]igg?r|[ul]rcorner|rmoustache)|[⌝⌟⎱]")


class TooComplex(LatexError):
    def __init__(self, position: int, reason: str) -> None:
        super().__init__(f"{position}: {reason}")  # as the converter words its own
        self.reason = reason


@dataclass
class _Group:
    """What has been read so far of one group, or of one cell of a matrix."""

    closer: str
    outer_depth: int
    commands: int = 0
    unclosed: int = 0
    arguments_due: int = 0

    @property
    def depth(self) -> int:
        return self.outer_depth + self.commands

    def add(self, token: str) -> None:
        is_argument = self.arguments_due > 0
        self.arguments_due -= is_argument
        symbol = symbol_of(token) if token.startswith("\\") else token
        if OPENING_BRACKET.fullmatch(token) or (symbol and unicodedata.category(symbol) == "Ps"):
            self.unclosed += 1
        elif CLOSING_BRACKET.fullmatch(token) or (symbol and symbol in ")]}⟩⌋⌉⟧"):
            if self.unclosed and not is_argument:
                self.unclosed -= 1
        elif token in ("^", "_"):
            self.arguments_due += 1
        elif not symbol:
            self.commands += 1
            self.arguments_due += count_arguments(token)

    def open(self, token: str) -> "_Group":
        if self.arguments_due:
            self.arguments_due -= 1
        if token == r"\sqrt[":
            self.commands += 1
            self.arguments_due += 1
        return _Group(CLOSER_OF[token], self.depth + 1)


def check_nesting(latex: str) -> None:
    """Raises `TooComplex`. Where the converter might read a formula in two ways, this assumes the worse."""
    groups = [_Group(closer="", outer_depth=0)]
    for found in TOKEN.finditer(latex):
        token, group = found["size"] or "".join(found[0].split()), groups[-1]
        if token.startswith("%"):
            continue
        if DEFINITION.fullmatch(token):
            raise TooComplex(found.start(), "A formula cannot define commands. Write them out in full.")
        if token in CLOSER_OF:
            groups.append(group.open(token))
        elif token == group.closer:
            _check_brackets(groups.pop(), found.start())
            if token == "}":  # the converter reads `{(}` as `(`
                groups[-1].unclosed += group.unclosed
        elif token in CELL_ENDS and group.closer == r"\end":
            _check_brackets(group, found.start())
            groups[-1] = _Group(group.closer, group.outer_depth)
        else:
            group.add(token)
        if groups[-1].depth > MAX_DEPTH:
            raise TooComplex(found.start(), f"It nests or chains more than {MAX_DEPTH} groups and commands.")
    for group in groups:
        _check_brackets(group, len(latex))


def _check_brackets(group: _Group, position: int) -> None:
    if group.unclosed > MAX_UNCLOSED:
        raise TooComplex(position, f"More than {MAX_UNCLOSED} brackets are never closed.")
