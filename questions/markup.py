"""Markdown and LaTeX in, safe HTML and MathML out."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml, unescapeAll
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from math_core import LatexError
from mdit_py_plugins.dollarmath import dollarmath_plugin

from questions.latex import convert
from questions.nesting import TooComplex, check_nesting
from questions.spans import MathsSpan, maths_at, maths_in

FIGURE_PREFIX = "data:image/svg+xml,"
IMAGE_PREFIX = "/images/"

HTML_TAGS = (
    "a b blockquote br code div em h1 h2 h3 h4 hr i img li ol p pre s span strong "
    "table tbody td th thead tr u ul wbr"
)
MATHML_TAGS = (
    "math mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt "
    "mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
MATHML_ATTRIBUTES = (
    "accent accentunder columnspan depth display displaystyle form height largeop linethickness lspace "
    "mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy style symmetric width"
)
STYLES = (
    "border-bottom border-left border-right border-top color justify-items "
    "padding-left padding-right text-align"
)
CLASSES = {
    "span": {"equation", "unbroken", "math-core-sans-serif-font"},
    "mrow": {"box", "updiagonalstrike", "downdiagonalstrike"},
}

DISPLAY = "\\displaystyle "
# The start of a line that Markdown would take for a list, a heading or the rule under one.
BLOCK_START = re.compile(r"\n\s*(?=[-+*=#]|\d+[.)])")
BAR = re.compile(r"(?<!\\)\|")
LATEX_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.")
OPENING = {"{", "(", "[", r"\{", r"\left", r"\begin"}
CLOSING = {"}", ")", "]", r"\}", r"\right", r"\end"}
RELATIONS = {"=", r"\approx", r"\le", r"\ge", r"\leq", r"\geq", r"\implies"}
UNCUTTABLE = re.compile(r"\\(not|over|choose|color|displaystyle)\b|[_^]\s*=")
TERM_ENDS = re.compile(r"([\d)\]}]|(?<![\\A-Za-z])[A-Za-z])\s*$")
SHORTEST_STEP, SHORTEST_TERMS = 14, 24

# A font's prime is already small and raised. As a superscript, it is a speck.
PRIMED = re.compile(r"<msup>(<mi[^>]*>[^<]*</mi>)<mo>([′″‴])</mo></msup>")
UNSHRUNK_PRIME = r'<mrow>\1<mo lspace="0.05em" rspace="0">\2</mo></mrow>'
# Chromium draws no <menclose>, so paper.css draws boxes and strokes for every browser.
ENCLOSURE = re.compile(r'<menclose notation="([^"]*)">')
# Browsers would start a line with the full stop that follows a formula.
PUNCTUATED = re.compile(r"\(?<math>(?:(?!</math>).)*</math>[.,;:?!)]+")


def render_maths(latex: str) -> str:
    """MathML for a formula. Raises `math_core.LatexError` for bad LaTeX."""
    check_nesting(latex)
    mathml = convert(latex)
    mathml = ENCLOSURE.sub(r'<mrow class="\1">', mathml).replace("</menclose>", "</mrow>")
    return PRIMED.sub(UNSHRUNK_PRIME, mathml)


def render_markdown(
    text: str,
    locate: Callable[[str, str], str] = lambda name, alt: "",
    *,
    refusals: list[TooComplex] | None = None,
) -> str:
    """`locate` gives the address of an attached image.

    Bad LaTeX raises `LatexError`. But a formula that is too complex is added to `refusals`, if that is
    given, and shown as code.
    """
    html = _markdown.render(_with_plain_maths(text), {"locate": locate, "refusals": refusals})
    return _cleaner.clean(PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)).strip()


def _is_latex(latex: str) -> bool:
    try:
        render_maths(latex)
    except LatexError as error:
        return isinstance(error, TooComplex)
    return True


def _is_text(text: str, span: MathsSpan) -> bool:
    """Markdown also means `\\[` as a bracket, so what is no LaTeX there, or in `$ ... $`, stays text."""
    opening, latex = text[span.start : span.inside.start], text[span.inside]
    may_be_text = opening.startswith("\\") or (opening == "$" and latex[0].isspace())
    return may_be_text and not _is_latex(latex)


def _with_plain_maths(text: str) -> str:
    """Rewrites each formula so that the parser, which finds blocks first, leaves it whole."""
    done, position = "", 0
    for span in maths_in(text):
        if _is_text(text, span):
            continue
        done += text[position : span.start]
        position = span.end
        line_so_far = done.rpartition("\n")[2]
        formula = f"$${text[span.inside]}$$" if span.displayed else text[span.start : span.end]
        if line_so_far.startswith("|"):  # in a table, a bar would end the cell
            formula = BAR.sub(r"\\|", formula)
        done += BLOCK_START.sub(" ", formula)
        # The parser lets a `$$` that starts a line run on until another ends one.
        if span.displayed and not line_so_far and text[position:].partition("\n")[0].strip():
            done += "\n"
    return done + text[position:]


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.startswith(FIGURE_PREFIX) or super().validateLink(url)

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url if url.startswith(FIGURE_PREFIX) else super().normalizeLink(url)


def _read_maths(state: StateInline, silent: bool) -> bool:
    span = maths_at(state.src, state.pos)
    if span is None or span.end > state.posMax or _is_text(state.src, span):
        return False
    if not silent:
        token = state.push("math_inline_double" if span.displayed else "math_inline", "math", 0)
        token.content = state.src[span.inside]
    state.pos = span.end
    return True


def _image_rule(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Alt text is plain text, in which `\\[` is a bracket and starts no formula."""
    image = tokens[index]
    source, alt = str(image.attrs["src"]), unescapeAll(image.content)
    image.attrSet("alt", alt)
    if not source.startswith(FIGURE_PREFIX):
        image.attrSet("src", env["locate"](source, alt))
    return str(renderer.renderToken(tokens, index, options, env))


def _maths_rule(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    latex, inline = tokens[index].content.strip(), tokens[index].type == "math_inline"
    style = "" if inline and not latex.startswith(DISPLAY) else DISPLAY
    try:
        steps = "<wbr>".join(render_maths(style + step) for step in _steps(latex.removeprefix(DISPLAY)))
    except TooComplex as refusal:
        if env["refusals"] is None:
            raise
        env["refusals"].append(refusal)
        return f"<code>{escapeHtml(latex)}</code>"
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
    return token in "+-" and len(step) > SHORTEST_TERMS and bool(TERM_ENDS.search(step.rstrip()[-2:]))


def _filter_address(tag: str, attribute: str, value: str) -> str | None:
    """An image is drawn or attached, so a page asks nothing of other hosts. SVG runs no script in <img>."""
    if attribute == "src":
        return value if value.startswith((FIGURE_PREFIX, IMAGE_PREFIX)) else None
    if attribute == "href":
        return value if value.startswith(("https://", "http://", "mailto:")) else None
    return value


_markdown = _Markdown("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
_markdown.use(dollarmath_plugin, allow_labels=False)
_markdown.inline.ruler.at("math_inline", _read_maths)
_markdown.add_render_rule("image", _image_rule)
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
    allowed_classes=CLASSES,
    attribute_filter=_filter_address,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties=set(STYLES.split()),
)
