"""Finds the formulas in HTML, in each way that MathJax or an editor writes them."""

import html
import re
from dataclasses import dataclass

from math_core import LatexError

from questions.importers.remarks import Remarks, quoted
from questions.importers.text.latex import respelt
from questions.importers.text.marks import MARK, MARKS, Marks, Maths
from questions.importers.text.mathml import latex_of
from questions.markup import render_maths
from questions.spans import BLANK, CODE, maths_at

ENVIRONMENTS = r"(?:equation|align|aligned|eqnarray|gather|multline|array|cases|[pbvBV]?matrix)\*?"
# A lone dollar after a name, as in data$age, opens nothing.
# Each formula stops at another opening of its own sort, so that a text of many is not read once for each.
PIECE = re.compile(
    rf"""
    (?P<mathml>[<«](?:\w+:)?math\b.*?(?:[<«]/(?:\w+:)?math[>»]|\Z))
    | <!--.*?(?:-->|\Z)
    | <script\ type="math/tex(?P<mode>[^"<>]*)">(?P<script>.*?)(?:</script>|\Z)
    | <(?P<verbatim>pre|code|script|style)\b.*?(?:</(?P=verbatim)>|\Z)
    | <span\ class="hidden-readable">.*?(?:</span>|\Z)
    | </?[a-z](?:"[^"]*+"|[^<>"])*+> | \\\$
    | \\\((?P<inline>(?:\\[^()]|[^\\])*+)\\\)
    | \\\[(?P<brackets>(?:\\[^\[\]]|[^\\])*+)\\\]
    | \$\$(?P<dollars>(?:[^$]|\$(?!\$))++)\$\$
    | \[tex\](?P<tex>(?:(?!\[/?tex\]).)*+)\[/tex\]
    | (?P<bare>\\begin\{{(?P<name>{ENVIRONMENTS})\}}
        (?:(?!\\(?:begin|end)\{{(?P=name)\}}).)*+\\end\{{(?P=name)\}})
    | (?<![\w)\]])(?P<dollar>\$) | (?P<ticks>`+)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# An editor may leave these inside a formula. Any other < is a sign.
STRAY_TAG = re.compile(r"</?(?:br|p|div|span|strong|em|font|b|i|u)(?:\s+[\w-]+=[^<>]*|\s*/?)>", re.IGNORECASE)
ANY_TAG = re.compile(r"</[a-zA-Z]|<br|<img")
# Before MathJax, Moodle had only $$ for maths, and set it within the line.
LONGEST_IN_A_SENTENCE = 40
WORDS_BEFORE = re.compile(r"[^\s>](?: |&nbsp;)*\Z")
WORDS_AFTER = re.compile(r"(?:[ .,;:]|&nbsp;)*+[^\s<]")
TOUCHES_A_DIGIT = re.compile(rf"(?<![\^_])\d\.?[{MARKS}]|[{MARKS}]\.?\d|[{MARKS}]\.[{MARKS}]")


@dataclass(frozen=True)
class MathsFinder:
    marks: Marks
    remarks: Remarks

    def set_aside(self, text: str, *, is_markdown: bool) -> str:
        """The HTML with a mark in place of each formula."""
        done, position = [], 0
        blanked = MARK.sub(BLANK, text)
        while found := PIECE.search(text, position):
            end, replacement = found.end(), self._replacement(found)
            span = maths_at(blanked, found.start()) if found["dollar"] else None
            if span and not span.displayed and not ANY_TAG.search(text[span.inside]):
                end, replacement = span.end, self.formula(html.unescape(text[span.inside]))
            elif is_markdown and found["ticks"] and (code := CODE.match(text, found.start())):
                end, replacement = code.end(), code[0]
            done += [text[position : found.start()], replacement]
            position = end
        return "".join([*done, text[position:]])

    def formula(self, latex: str, *, displayed: bool = False) -> str:
        """Its mark or, if it cannot be set, the LaTeX as it stands."""
        latex = respelt(latex)
        if not latex:
            return ""
        try:
            render_maths(MARK.sub("{1}", latex))
        except LatexError:
            self.remarks.caveat(f"The formula {quoted(latex)} cannot be typeset here, so it shows as LaTeX.")
            return html.escape(latex)
        if TOUCHES_A_DIGIT.search(latex):
            self.remarks.caveat("In a formula, a value stands next to a digit. Here that reads as a product.")
        return self.marks.add(Maths(latex, displayed))

    def _replacement(self, found: re.Match[str]) -> str:
        if mathml := found["mathml"]:
            return self.formula(latex_of(mathml), displayed='display="block"' in mathml)
        if found["script"] is not None:
            return self.formula(found["script"], displayed="display" in found["mode"])
        for way in "inline", "tex", "brackets", "dollars", "bare":
            if found[way] is not None:
                latex = html.unescape(STRAY_TAG.sub(" ", found[way]))
                is_inline = way in ("inline", "tex") or (way == "dollars" and _is_in_a_sentence(found))
                return self.formula(latex, displayed=not is_inline)
        return "$" if found[0] == r"\$" else found[0]


def _is_in_a_sentence(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    has_neighbours = WORDS_BEFORE.search(text[max(start - 20, 0) : start]) or WORDS_AFTER.match(text, end)
    return bool(has_neighbours) and len(found["dollars"]) <= LONGEST_IN_A_SENTENCE
