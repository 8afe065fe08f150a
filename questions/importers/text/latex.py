"""Respells the LaTeX that MathJax takes and our converter does not."""

import re

from questions.importers.text.marks import MARKS

# After a number, or on the last line, a % was meant to be seen.
COMMENT = re.compile(rf"(?<![\\\d{MARKS}])(?<![\d{MARKS}] )%[^\n%]*+\n")
GROUP = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
SIZES = "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge"
RESPELLINGS = {
    re.compile(r"\\begin\{eqnarray\*?\}"): r"\\begin{array}{rcl}",
    re.compile(r"\\end\{eqnarray\*?\}"): r"\\end{array}",
    re.compile(r"\\(begin|end)\{(equation\*?|displaymath)\}|\\nonumber\b"): "",
    re.compile(r"\\(label|require|vspace\*?)\{[^{}]*\}|\\color\{#\w+\}"): "",
    re.compile(r"\\(begin|end)\{(align|gather)\}"): r"\\\1{\2*}",
    re.compile(r"\\(begin|end)\{split\}"): r"\\\1{aligned}",
    re.compile(r"\\(begin|end)\{smallmatrix\}"): r"\\\1{matrix}",
    re.compile(rf"\\(p?matrix|cases)\s*{GROUP}"): r"\\begin{\1}\2\\end{\1}",
    re.compile(rf"\\substack\s*{GROUP}"): r"{\\begin{matrix}\1\\end{matrix}}",
    re.compile(r"\\cr(?![A-Za-z])"): r"\\\\",
    re.compile(rf"\\({SIZES}|hfill?|strut|boldmath|ensuremath|smash)(?![A-Za-z])"): " ",
    re.compile(r"\\tag\{([^{}]*)\}"): r"\\qquad \\text{(\1)}",
    re.compile(r"\\dots[bcimo]\b"): r"\\dots",
    re.compile(r"\\(hbox|textnormal)\b"): r"\\text",
    re.compile(r"\\(nice|s)frac(?![A-Za-z])"): r"\\tfrac",
    re.compile(r"\\(sen|sgn|arccot)(?![A-Za-z])"): r"\\operatorname{\1}",
    re.compile(r"\\hspace\*"): r"\\hspace",
    re.compile(r"\\euro(?![A-Za-z])"): "€",
    re.compile(r"\\(left|right)\s*(<|\\lt\b)"): r"\\\1\\langle ",
    re.compile(r"\\(left|right)\s*(>|\\gt\b)"): r"\\\1\\rangle ",
    re.compile(r"(?<!\\)%"): r"\\%",
    re.compile(r"(?<!\\)\\\s*$"): "",
}
ARRAY = re.compile(rf"\\begin\{{array\}}\s*(?:\[[tbc]\]\s*)?{GROUP}")
REPEATED_COLUMN = re.compile(r"\*\{(\d\d?)\}\{([lcr|]{1,3})\}")  # as MathType writes every matrix
COLUMN_SPACE = re.compile(r"@\{[^{}]*\}")
WORDS = re.compile(r"\\(text|mbox)\s*\{([^{}]*)\}")
MATHS_AMONG_WORDS = re.compile(r"(?<!\\)\$([^$]+)\$")


def respelt(latex: str) -> str:
    """On one line."""
    latex = " ".join(COMMENT.sub(" ", latex).split())
    for spelling, ours in RESPELLINGS.items():
        latex = spelling.sub(ours, latex).strip()
    widest = max(row.count("&") for row in latex.split(r"\\")) + 1
    return WORDS.sub(_words, ARRAY.sub(lambda found: _array(found[1], widest), latex))


def _array(columns: str, widest: int) -> str:
    columns = COLUMN_SPACE.sub("", columns)
    columns = REPEATED_COLUMN.sub(lambda each: each[2] * min(int(each[1]), widest), columns)
    return rf"\begin{{array}}{{{columns.strip() or 'c'}}}"


def _words(found: re.Match[str]) -> str:
    pieces = MATHS_AMONG_WORDS.split(found[2])
    escaped = [re.sub(r"(?<!\\)[_&#]", r"\\\g<0>", words) for words in pieces[::2]]
    pieces[::2] = [rf"\{found[1]}{{{words}}}" if words or len(pieces) == 1 else "" for words in escaped]
    return "".join(pieces)
