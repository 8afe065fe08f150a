"""Markdown and LaTeX in, safe HTML and MathML out."""

from collections.abc import Sequence
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

FIGURE_PREFIX = "data:image/svg+xml,"

HTML_TAGS = "a blockquote br code div em h1 h2 h3 h4 hr img li ol p pre strong table tbody td th thead tr ul"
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

_latex = LatexToMathML(fancy_error=False)


def render_maths(latex: str, *, display: bool = False) -> str:
    """MathML for a formula. Raises `math_core.LatexError` for bad LaTeX."""
    return _latex.convert_with_local_state(latex, displaystyle=display)


def render_markdown(text: str) -> str:
    return _cleaner.clean(_markdown.render(text)).strip()


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.startswith(FIGURE_PREFIX) or super().validateLink(url)

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url if url.startswith(FIGURE_PREFIX) else super().normalizeLink(url)


def _maths_rule(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    return render_maths(token.content.strip(), display=token.type != "math_inline")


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
    attribute_filter=_filter_address,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties=set(STYLES.split()),
)
