"""Markdown and LaTeX in, safe HTML and MathML out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

FIGURE_PREFIX = "data:image/svg+xml,"

HTML_TAGS = (
    "a blockquote br code div em h1 h2 h3 h4 hr img li ol p pre span strong table tbody td th thead tr ul wbr"
)
MATHML_TAGS = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
MATHML_ATTRIBUTES = (
    "accent accentunder columnspan depth display displaystyle form height largeop linethickness lspace "
    "mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy style symmetric width"
)
STYLES = (
    "border-bottom border-left border-right border-top justify-items padding-left padding-right text-align"
)

DISPLAY = "\\displaystyle "
EQUATION = re.compile(r"(?:(?P<first>^\$\$.+?\$\$)|(?<!\\)\$\$.+?\$\$)(?P<more> *(?=\S))?", re.M | re.S)
LATEX_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
OPENING = {"{", "(", "[", r"\{", r"\left", r"\begin"}
CLOSING = {"}", ")", "]", r"\}", r"\right", r"\end"}
RELATIONS = {"=", r"\approx", r"\le", r"\ge", r"\leq", r"\geq", r"\implies"}
UNCUTTABLE = re.compile(r"\\(not|over|choose|color|displaystyle|newcommand|def)\b|[_^]\s*=")
TERM_ENDS = re.compile(r"([\d)\]}]|(?<![\\A-Za-z])[A-Za-z])\s*$")
SHORTEST_STEP, SHORTEST_TERMS = 14, 24

# A font's prime is already small and raised. As a superscript, it is a speck.
PRIMED = re.compile(r"<msup>(<mi[^>]*>[^<]*</mi>)<mo>([′″‴])</mo></msup>")
UNSHRUNK_PRIME = r'<mrow>\1<mo lspace="0.05em" rspace="0">\2</mo></mrow>'
# Browsers would start a line with the full stop that follows a formula.
PUNCTUATED = re.compile(r"\(?<math>(?:(?!</math>).)*</math>[.,;:?!)]+")

_latex = LatexToMathML(fancy_error=False)


def render_maths(latex: str) -> str:
    """MathML for a formula. Raises `math_core.LatexError` for bad LaTeX."""
    return PRIMED.sub(UNSHRUNK_PRIME, _latex.convert_with_local_state(latex, displaystyle=False))


def render_markdown(text: str) -> str:
    html = _markdown.render(EQUATION.sub(_end_line_after, text))
    return _cleaner.clean(PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)).strip()


def _end_line_after(equation: re.Match[str]) -> str:
    """The parser lets a `$$` that starts a line run on until another ends one, over any text between."""
    return f"{equation['first']}\n" if equation["first"] and equation["more"] is not None else equation[0]


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.startswith(FIGURE_PREFIX) or super().validateLink(url)

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url if url.startswith(FIGURE_PREFIX) else super().normalizeLink(url)


def _maths_rule(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    latex, inline = tokens[index].content.strip(), tokens[index].type == "math_inline"
    style = "" if inline and not latex.startswith(DISPLAY) else DISPLAY
    steps = "<wbr>".join(render_maths(style + step) for step in _steps(latex.removeprefix(DISPLAY)))
    return steps if inline else f'<span class="equation">{steps}</span>'


def _steps(latex: str) -> list[str]:
    """Browsers never wrap a formula, so a long one is cut at its outermost relations and signs."""
    render_maths(latex)  # so that an error speaks of the whole formula
    cuts, depth = [0], 0
    for token in LATEX_TOKEN.finditer(latex):
        depth += (token[0] in OPENING) - (token[0] in CLOSING)
        if depth == 0 and _may_cut_before(token[0], latex[cuts[-1] : token.start()]):
            cuts.append(token.start())
    steps = [latex[start:end] for start, end in pairwise([*cuts, len(latex)])]
    if UNCUTTABLE.search(latex) or depth:
        return [latex]
    # The empty group keeps the space that a relation has when something stands before it.
    return [steps[0], *("{}" + step for step in steps[1:])]


def _may_cut_before(token: str, step: str) -> bool:
    if token in RELATIONS:
        return len(step) > SHORTEST_STEP
    return token in "+-" and len(step) > SHORTEST_TERMS and bool(TERM_ENDS.search(step))


def _filter_address(tag: str, attribute: str, value: str) -> str | None:
    """An image is a drawn figure, so a page asks nothing of other hosts. SVG can run no script in <img>."""
    if attribute == "src":
        return value if value.startswith(FIGURE_PREFIX) else None
    if attribute == "href":
        return value if value.startswith(("https://", "http://", "mailto:")) else None
    return value


_markdown = _Markdown("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
_markdown.use(
    dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
)
for _rule in ("math_inline", "math_inline_double", "math_block"):
    _markdown.add_render_rule(_rule, _maths_rule)

_cleaner = nh3.Cleaner(
    tags={*HTML_TAGS.split(), *MATHML_TAGS.split()},
    attributes={
        "a": {"href"},
        "img": {"src", "alt"},
        "ol": {"start"},
        "td": {"style"},
        "th": {"style"},
        **{tag: set(MATHML_ATTRIBUTES.split()) for tag in MATHML_TAGS.split()},
    },
    allowed_classes={"span": {"equation", "unbroken"}},
    attribute_filter=_filter_address,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties=set(STYLES.split()),
)
