"""Fills the `<<expression>>` placeholders of a passage, and checks that its maths renders."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import sympy
from math_core import LatexError

from questions.drawing.code import blamed_on, compiled
from questions.drawing.display import PLAIN_DECIMAL, is_tidy, to_latex
from questions.drawing.figures import is_plot, plot_as_markdown
from questions.drawing.joining import bracketed, end_calculation, join_maths, join_prose
from questions.drawing.values import exact
from questions.drawing.vocabulary import Table
from questions.format.problem import Problem
from questions.format.template import Passage
from questions.markup import render_maths

PLACEHOLDER = re.compile(r"<<(?P<code>.+?)(?::(?P<style>%|~|frac|\(\)|\.\d\d?f))?>>")
# The same spans that the Markdown renderer takes for maths, so that "$5 and $10" is not one.
MATHS = re.compile(r"(?<!\\)\$\$.+?\$\$|(?<![\\\d])\$(?!\s)[^$]+?(?<![\s\\])\$(?!\d)", re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
STRAY = re.compile(r"\\[A-Za-z]{2,}|<<|\$\$")
CALCULATION_ENDS = re.compile(r"\s*([.,;]?\s*$|[.,;]?\s*(\\\\|\\end|\\q?quad))")


class Shown(NamedTuple):
    value: Any
    style: str
    line: int


@dataclass(frozen=True)
class Filler:
    names: dict[str, Any]
    resolve: Callable[[Any], Any]  # replaces parts by their keys
    explaining: bool  # a solution may round an unwieldy value; a prompt never does

    def evaluate(self, code: str, line: int) -> Any:
        with blamed_on(line):
            return self.resolve(eval(compiled(code.strip(), line, "eval"), self.names))

    def fill(self, passage: Passage) -> str:
        text = passage.text
        masked = CODE.sub(_mask, PLACEHOLDER.sub(_mask, text))
        pieces, position = [], 0

        def line_at(index: int) -> int:
            return passage.line + text.count("\n", 0, index)

        if stray := STRAY.search(MATHS.sub(_mask, masked)):
            advice = (
                "is never closed"
                if stray[0] in ("<<", "$$")
                else "is outside `$...$`, or a `$` has a space inside"
            )
            raise Problem(line_at(stray.start()), f"`{stray[0]}` {advice}.")
        for maths in MATHS.finditer(masked):
            pieces.append(self._fill_prose(text[position : maths.start()], line_at(position)))
            fence = "$$" if maths[0].startswith("$$") else "$"
            inside = text[maths.start() + len(fence) : maths.end() - len(fence)]
            latex = self._fill_maths(inside, line_at(maths.start()))
            _check_latex(latex, line_at(maths.start()))
            pieces.append(fence + latex.strip() + fence)
            position = maths.end()
        return "".join(pieces) + self._fill_prose(text[position:], line_at(position))

    def _fill_prose(self, text: str, line: int) -> str:
        done = ""
        while found := PLACEHOLDER.search(text):
            before, after = text[: found.start()], text[found.end() :]
            line += before.count("\n")
            value = self.evaluate(found["code"], line)
            with blamed_on(line):
                done, text = self._join_prose(done + before, value, found["style"] or "", after, line)
        return done + text

    def _fill_maths(self, text: str, line: int) -> str:
        texts, values = [""], []
        for piece in self._maths_pieces(text, line):
            if isinstance(piece, str):
                texts[-1] += piece
            else:
                texts.append("")
                values.append(piece)
        done = texts[0]
        for (value, style, at), after, following in zip_longest(values, texts[1:], values[1:]):
            stand_in = _stand_in(following.value) if following else ""
            with blamed_on(at):
                done, rest = self._join_maths(done, value, style, f"{after} {stand_in}", at)
            done += rest.removesuffix(stand_in).removesuffix(" ")
        return done

    def _maths_pieces(self, text: str, line: int) -> Iterator[str | Shown]:
        """LaTeX and values in turn. Text is spliced in first, so that a value sees its real neighbours."""
        position = 0
        for found in PLACEHOLDER.finditer(text):
            yield text[position : found.start()]
            at = line + text.count("\n", 0, found.start())
            value = self.evaluate(found["code"], at)
            if isinstance(value, str):
                with blamed_on(at):
                    yield from self._maths_pieces(f" {value} ", at)
            else:
                yield Shown(value, found["style"] or "", at)
            position = found.end()
        yield text[position:]

    def _join_maths(self, before: str, value: Any, style: str, after: str, line: int) -> tuple[str, str]:
        if isinstance(value, str):
            return f"{before} {self._fill_maths(value, line)} ", after
        if _is_list(value):
            return before + ", ".join(self._join_maths("", item, style, "", line)[0] for item in value), after
        value = _showable(value)
        if self.explaining and not style and before.rstrip().endswith("=") and CALCULATION_ENDS.match(after):
            return end_calculation(before, value), after
        rounded = style == "~" or (self.explaining and style in ("", "()") and not is_tidy(value))
        latex = to_latex(value, "~" if rounded else style)
        is_sum = isinstance(value, sympy.Add) and not (value.is_number and (rounded or style.startswith(".")))
        if style == "()" and (is_sum or latex.startswith("-")):
            return before + bracketed(latex), after
        return join_maths(before, latex, after, is_sum=is_sum, simplify=not self.explaining)

    def _join_prose(self, before: str, value: Any, style: str, after: str, line: int) -> tuple[str, str]:
        if isinstance(value, str):
            return before + self.fill(Passage(line, value)), after
        if is_plot(value):
            return before + plot_as_markdown(value), after
        if isinstance(value, Table):
            return before + self._table(value, style, line), after
        if _is_list(value):
            return before + ", ".join(self._join_prose("", item, style, "", line)[0] for item in value), after
        latex, _ = self._join_maths("", value, style, "", line)
        if PLAIN_DECIMAL.fullmatch(latex):
            return join_prose(before, latex.replace(r"\,", ",").replace(r"\%", "%"), after)
        _check_latex(latex, line)
        return f"{before}${latex.strip()}$", after

    def _table(self, table: Table, style: str, line: int) -> str:
        rows = [
            [self._join_prose("", self.resolve(cell), style, "", line)[0].replace("|", r"\|") for cell in row]
            for row in table.rows
        ]
        rows.insert(1, [":-:"] * len(rows[0]))
        return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _mask(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _stand_in(value: Any) -> str:
    """What a value looks like to the one before it: a factor, or a number that needs a sign of product."""
    is_factor = isinstance(value, sympy.MatrixBase) or getattr(value, "free_symbols", None)
    return "x" if is_factor else r"\cdot"


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim == 1)


def _showable(value: Any) -> Any:
    if value is None or (callable(value) and not isinstance(value, sympy.Basic)):
        raise TypeError("this placeholder has no value to show")
    value = exact(value)
    if value.has(sympy.nan, sympy.zoo):
        raise ValueError("this placeholder is undefined; `require` can rule out such a draw")
    return value


def _check_latex(latex: str, line: int) -> None:
    try:
        render_maths(latex)
    except LatexError as error:
        raise Problem(
            line, f"Bad LaTeX in `{latex.strip()[:80]}`: {str(error).split(': ', 1)[-1]}"
        ) from error
