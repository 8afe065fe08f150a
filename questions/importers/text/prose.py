"""Turns the texts of one question into Markdown."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import nh3
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from questions.importers.remarks import Remarks, Unconvertible
from questions.importers.text.editors import FROM_WORD, simplify
from questions.importers.text.lists import STARTS_A_BLOCK
from questions.importers.text.markdown import Markdown
from questions.importers.text.marks import Insert, Marks, without_marks
from questions.importers.text.maths import MathsFinder
from questions.importers.text.pictures import FindFile, Pictures

MAX_TEXT = 100_000  # characters, besides its images
MAX_NESTING = 100
MAX_LIST_ITEMS = 500  # each is numbered by counting those before it
EMBEDDED_IMAGE = re.compile(r"""data:image/[^"'>]*""")
MEDIA = re.compile(
    r"<(script|video|audio|iframe|object|embed|svg|canvas|applet|input|select|textarea)\b", re.IGNORECASE
)
# As in P(X<a) or i<n, where a browser would see the start of a tag and lose what follows.
LESS_THAN = re.compile(
    r"<(?=[a-z])(?![a-z][\w:-]++[\s/>]|[abipqsu](?:\s*/?>|\s+hidden|\s+[\w:-]+\s*=))", re.IGNORECASE
)
# Not those that need no closing tag.
NESTING_TAG = re.compile(r"<(/?)(?!(?:br|hr|img|col|p|li|t[dhr])\b)[a-z][^<>]*+(?<!/>)>", re.IGNORECASE)
RESUMED_EMPHASIS = re.compile(r"</(b|strong|i|em)><\1>")
BLANK_LINES = re.compile(r"\n\s*\n(?: (?=\S))?")
ATTRIBUTES = (
    "alt aria-hidden class colspan data-equation-content data-mathml face hidden href rowspan src start "
    "style title type"
)

_markdown = MarkdownIt("commonmark").enable("table")
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"address", "font", "section", "tfoot"},
    clean_content_tags={"script", "style", "svg", "iframe", "select", "textarea", "title"},
    attributes={"*": set(ATTRIBUTES.split())},
    url_schemes={"http", "https", "mailto", "data"},
)


class Holes(NamedTuple):
    """The places in a text where its home put something, such as a value or a box."""

    pattern: re.Pattern[str]
    fill: Callable[[re.Match[str]], Insert]


@dataclass
class Prose:
    remarks: Remarks
    pictures: Pictures

    def markdown(self, text: str, style: str, find: FindFile, holes: Holes | None = None) -> str:
        """The style is "html", "plain", "markdown", or "lines" for HTML whose line breaks count."""
        if not text.strip():
            return ""
        marks, source = Marks(), text
        text = without_marks(text)
        _check_size(text)
        if holes:
            text = holes.pattern.sub(lambda found: marks.add(holes.fill(found)), text)
        if style == "plain":
            text = html.escape(text, quote=False)
        elif style != "markdown":
            text = LESS_THAN.sub("&lt;", text)
        maths = MathsFinder(marks, self.remarks)
        text = _as_html(maths.set_aside(text, is_markdown=style == "markdown"), style)
        for tag in MEDIA.findall(text):
            self.remarks.caveat(f"It had a <{tag.lower()}> element, which is left out.")

        soup = BeautifulSoup(
            RESUMED_EMPHASIS.sub("", _cleaner.clean(text.translate(FROM_WORD))), "html.parser"
        )
        simplify(soup, source)
        markdown = Markdown(maths, self.pictures, find).convert_soup(soup)
        return marks.restored(_tidied(markdown))


def blank(number: int) -> Insert:
    return Insert(f"[blank {number}]", rf"\boxed{{\text{{blank {number}}}}}")


def labelled(label: str, markdown: str) -> str:
    """A table, a list or code cannot share its first line."""
    is_a_block = STARTS_A_BLOCK.match(markdown)
    return f"**{label}:**\n\n{markdown}" if is_a_block else f"**{label}:** {markdown}"


def plain(text: str) -> str:
    """An answer that students type."""
    return " ".join(without_marks(text).split())


def _check_size(text: str) -> None:
    text = EMBEDDED_IMAGE.sub("", text)
    if len(text) > MAX_TEXT:
        raise Unconvertible(f"It has a text of more than the limit of {MAX_TEXT:,} characters.")
    if text.lower().count("<li") > MAX_LIST_ITEMS:
        raise Unconvertible(f"It has a text with more than the limit of {MAX_LIST_ITEMS} list items.")
    depth = 0
    for closing in NESTING_TAG.findall(text):
        depth = max(depth - 1, 0) if closing else depth + 1
        if depth > MAX_NESTING:
            raise Unconvertible(f"Its HTML nests more than the limit of {MAX_NESTING} deep.")


def _as_html(text: str, style: str) -> str:
    if style == "markdown":
        return str(_markdown.render(text))
    return text if style == "html" else text.strip().replace("\n", "<br>")


def _tidied(markdown: str) -> str:
    """With single blank lines, and no stray indent at the start of a paragraph. Code stays as it is."""
    pieces = markdown.strip().split("```")
    pieces[::2] = [BLANK_LINES.sub("\n\n", re.sub(r" +\n", "\n", piece)) for piece in pieces[::2]]
    return "```".join(pieces)
