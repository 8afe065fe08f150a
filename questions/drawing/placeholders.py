"""Fills the `<<expression>>` placeholders of a passage, and checks that its maths renders."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import sympy

from questions.drawing.code import blamed_on, compiled
from questions.drawing.display import is_tidy, to_latex
from questions.drawing.escapes import check_characters
from questions.drawing.figures import is_plot, plot_as_markdown
from questions.drawing.graphs.declaration import Graph
from questions.drawing.graphs.picture import graph_as_markdown
from questions.drawing.insertion import end_calculation, join_maths
from questions.drawing.prose import delimited, join_prose
from questions.drawing.sets import Delimited
from questions.drawing.shapes import LatexShape, bracketed, shape_of
from questions.drawing.typos import check_latex, check_prose
from questions.drawing.values import exact
from questions.drawing.vocabulary import PromptTable
from questions.format.template import Passage
from questions.sizes import LEAST_BYTES_IN_A_CELL, check_piece_size
from questions.spans import BLANK, CODE, PLACEHOLDER, MathsSpan, maths_in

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
        check_piece_size(len(text), passage.line)
        check_characters(passage)
        blanked = PLACEHOLDER.sub(lambda found: BLANK * len(found[0]), text)
        spans = list(maths_in(blanked))
        check_prose(replace(passage, text=_prose_only(blanked, spans)))

        done, position = "", 0
        for span in spans:
            done = self._fill_prose(done, passage.cut(position, span.start), then="$")
            formula = passage.cut(span.inside.start, span.inside.stop)
            latex = self._fill_maths(formula)
            check_latex(replace(formula, text=latex))
            latex = latex.strip()
            done += f"$${latex}$$" if span.displayed else delimited(done, latex, text[span.end :])
            position = span.end
        return self._fill_prose(done, passage.cut(position), then="")

    def _fill_prose(self, done: str, prose: Passage, *, then: str) -> str:
        """`done` with `prose` added. `then` is the character that will follow."""
        while found := PLACEHOLDER.search(prose.text):
            before, prose = prose.text[: found.start()], prose.cut(found.end())
            line, after = prose.line, prose.text + then
            value = self.evaluate(found["code"], line)
            with blamed_on(line):
                done = self._join_prose(done + before, value, found["style"] or "", after, line)
        return done + prose.text

    def _fill_maths(self, formula: Passage) -> str:
        texts, values = [""], []
        for piece in self._maths_pieces(formula):
            if isinstance(piece, str):
                texts[-1] += piece
            else:
                texts.append("")
                values.append(piece)
        done = texts[0]
        for (value, style, at), after, following in zip_longest(values, texts[1:], values[1:]):
            stand_in = _stand_in(following.value) if following else ""
            with blamed_on(at):
                done = self._join_maths(done, value, style, f"{after} {stand_in}", at) + after
        return done

    def _maths_pieces(self, formula: Passage) -> Iterator[str | Shown]:
        """LaTeX and values in turn. Text is spliced in first, so that a value sees its real neighbours."""
        text, position = formula.text, 0
        for found in PLACEHOLDER.finditer(text):
            yield text[position : found.start()]
            at = formula.line_at(found.start())
            value = self.evaluate(found["code"], at)
            if isinstance(value, str):
                check_characters(Passage(at, value))
                with blamed_on(at):
                    yield from self._maths_pieces(Passage(at, f" {value} "))
            else:
                yield Shown(value, found["style"] or "", at)
            position = found.end()
        yield text[position:]

    def _join_maths(self, before: str, value: Any, style: str, after: str, line: int) -> str:
        ends_calculation = before.rstrip().endswith("=") and CALCULATION_ENDS.match(after)
        if self.explaining and ends_calculation and not style and not _is_list(value):
            return end_calculation(before, _showable(value))
        return join_maths(before, self._latex(value, style, line), after, simplify=not self.explaining)

    def _latex(self, value: Any, style: str, line: int) -> str:
        if isinstance(value, str):
            check_characters(Passage(line, value))
            return f" {self._fill_maths(Passage(line, value))} "
        if _is_list(value):
            return ", ".join(self._latex(item, style, line) for item in value)
        value = _showable(value)
        unwieldy = self.explaining and style in ("", "()") and not is_tidy(value)
        latex = to_latex(value, "~" if unwieldy else style)
        if style == "()" and (latex.startswith("-") or shape_of(latex) is LatexShape.SUM):
            return bracketed(latex)
        return latex

    def _join_prose(self, before: str, value: Any, style: str, after: str, line: int) -> str:
        if isinstance(value, str):
            return before + self.fill(Passage(line, value))
        if is_plot(value):
            return before + plot_as_markdown(value)
        if isinstance(value, Graph):
            return before + graph_as_markdown(value, lambda label: self._cell(label, style, line))
        if isinstance(value, PromptTable):
            return before + self._table(value, style, line)
        if _is_list(value):
            return before + ", ".join(self._join_prose("", item, style, "", line) for item in value)
        latex = self._latex(value, style, line).strip()
        check_latex(Passage(line, latex))
        return join_prose(before, latex, after)

    def _cell(self, value: Any, style: str, line: int) -> str:
        """A value that stands alone, in a table or as a label."""
        return self._join_prose("", self.resolve(value), style, "", line)

    def _table(self, table: PromptTable, style: str, line: int) -> str:
        cells = [list(row) for row in table.rows]
        check_piece_size(LEAST_BYTES_IN_A_CELL * sum(map(len, cells)), line)
        rows = [[self._cell(cell, style, line).replace("|", r"\|") for cell in row] for row in cells]
        rows.insert(1, [":-:"] * len(rows[0]))
        return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _prose_only(text: str, spans: list[MathsSpan]) -> str:
    """The text with dots in place of its maths and code, line for line."""
    for start, end, *_ in spans:
        text = text[:start] + _dotted(text[start:end]) + text[end:]
    return CODE.sub(lambda code: _dotted(code[0]), text)


def _dotted(text: str) -> str:
    return re.sub(".", ".", text)


def _stand_in(value: Any) -> str:
    """What a value looks like to the one before it: a factor, or a number that needs a sign of product."""
    is_factor = isinstance(value, sympy.MatrixBase) or getattr(value, "free_symbols", None)
    return "x" if is_factor else r"\cdot"


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim == 1)


def _showable(value: Any) -> Any:
    if isinstance(value, Delimited):
        return replace(value, entries=tuple(map(_showable, value.entries)))
    if value is None or (callable(value) and not isinstance(value, sympy.Basic)):
        raise TypeError("this placeholder has no value to show")
    value = exact(value)
    if value.has(sympy.nan, sympy.zoo):
        raise ValueError("this placeholder is undefined; `require` can rule out such a draw")
    return value
