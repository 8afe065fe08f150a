"""Writes HTML as Markdown in which no text can be taken for a heading, a choice, maths or code."""

import html
import re
from itertools import count
from typing import Any
from urllib.parse import quote

from bs4 import Tag
from markdownify import MarkdownConverter

from questions.importers.remarks import Unconvertible, quoted
from questions.importers.text.equations import latex_behind
from questions.importers.text.lists import label_of, lettered
from questions.importers.text.marks import MARKS, OPENS_A_PLACEHOLDER, Maths
from questions.importers.text.mathml import as_latex_text
from questions.importers.text.maths import MathsFinder
from questions.importers.text.pictures import FindFile, Pictures, path_of

JOINER = "\N{WORD JOINER}"  # invisible, for code, in which nothing can be escaped
ON_THE_WEB = ("https://", "http://")
MAX_CELLS = 4000
# In turn. `\[`, `\(` and `\word` mean maths here, so some signs need an entity instead of a backslash.
ESCAPES = {
    re.compile(r"\s+"): " ",
    re.compile(r"&(?=#?\w+;)"): "&amp;",
    re.compile(r"\\"): "&#92;",
    re.compile(r"[*`$]|(?<![^\W_])_|_(?![^\W_])"): r"\\\g<0>",
    re.compile(r"^(\s*)([#>]|[-+](?=[-\s]|$)|~(?=~~))"): r"\1\\\2",
    re.compile(r"^(\s*\d+)([.)](?=\s))"): lambda found: f"{found[1]}\\{found[2]}",
    re.compile(r"\](?=[(:\[])"): "&#93;",
}
OPENS_A_BOX = re.compile(r"^(\s*)\[")
RUN_OF_TICKS = re.compile("`(?=`)")
SUBSCRIPTS = dict(zip("0123456789+-−–()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾", strict=True))
INDENT = re.compile(r"\n?(\xa0[ \xa0]++)(?=\S)")
SCRIPTS = {"sub": "_", "sup": "^"}
WORD = re.compile(rf"[^\W\d_]{{2}}[^{MARKS}]*")
PARAGRAPH = re.compile(r"\S(?:.*\S)?")
BLOCKS = ["table", "ul", "ol", "pre", "blockquote"]


class Markdown(MarkdownConverter):
    """Each `convert_` method is given an element, the Markdown of what it holds, and the tags around it."""

    def __init__(self, maths: MathsFinder, pictures: Pictures, find: FindFile) -> None:
        super().__init__(bullets="-", wrap=True, wrap_width=None)
        self.maths, self.remarks, self.pictures, self.find = maths, maths.remarks, pictures, find
        self.cells: dict[int, str] = {}

    def escape(self, text: str, parent_tags: set[str]) -> str:
        for sign, escaped in ESCAPES.items():
            text = sign.sub(escaped, text)  # type: ignore[call-overload]
        return OPENS_A_BOX.sub(r"\1&#91;", text) if "li" in parent_tags else text

    def process_text(self, el: Any, parent_tags: set[str]) -> str:
        """Code that was typed as ordinary lines means something else without its indents."""
        text = str(super().process_text(el, parent_tags))  # type: ignore[misc]
        indent, before = INDENT.match(el), el.previous_sibling or el.parent
        if indent and before.name in ("br", "p") and not parent_tags & {"_noformat", "_inline"}:
            return "&nbsp;" * len(indent[1]) + text.lstrip()
        return text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return "\n"
        return " " if parent_tags & {"_inline", "_noformat", "a"} else "\n\n"

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if parent_tags & {"b", "strong"} else _emphasised(el, text, "**", parent_tags)

    def convert_i(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if parent_tags & {"i", "em", "u"} else _emphasised(el, text, "*", parent_tags)

    convert_strong = convert_b
    convert_em = convert_u = convert_i

    def convert_s(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if text.strip():
            self.remarks.caveat(f"The words {quoted(el.get_text())} were struck out, and here are not.")
        return text

    def convert_overline(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not text.strip() or "_noformat" in parent_tags:
            return text
        return _spaced_as(el, self.maths.marks.add(Maths(rf"\overline{{{_latex_in(el)}}}", displayed=False)))

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown cannot letter a list, and the text may speak of (b)."""
        if not (label := label_of(el)):
            return str(super().convert_li(el, text, parent_tags))  # type: ignore[misc]
        return f"\n\n{lettered(label, text.strip())}\n\n"

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:  # noqa: N802
        if "_inline" in parent_tags or not text.strip():
            return text
        return f"\n\n#### {' '.join(text.split())}\n\n"  # a larger one would start a part

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._script(el, "_", SUBSCRIPTS, parent_tags)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self._script(el, "^", SUPERSCRIPTS, parent_tags)

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_code(el, _inert(text), parent_tags))  # type: ignore[misc]

    convert_kbd = convert_samp = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = "\n".join(line.rstrip() for line in _inert(text).splitlines()).strip("\n")
        if "_inline" in parent_tags:
            return self.convert_code(el, " ".join(text.split()), parent_tags)
        return f"\n\n```\n{code}\n```\n\n" if code.strip() else ""

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", "#"))
        if address.startswith("#") or not text.strip() or "_noformat" in parent_tags:
            return text
        if not address.startswith((*ON_THE_WEB, "mailto:")):
            self.remarks.caveat(f"The link {quoted(el.get_text())} led to a file or a page that is not here.")
            return text
        link = _spaced_as(el, _link(" ".join(text.split()), address))
        return f" {link}" if _text_of(el.previous_sibling).endswith("!") else link  # or it would be an image

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        alt = " ".join(str(el.get("alt", "")).split())
        if (latex := latex_behind(el)) is not None:
            return self.escape(html.unescape(self.maths.formula(latex)), parent_tags)
        address = str(el.get("src", "")).strip()
        name = self.pictures.add(address, self.find)
        if name is None:
            return self._missing_image(address, parent_tags)
        if not alt:
            self.remarks.note("An image had no alt text. Describe it for students who cannot see it.")
        words = re.sub(r"[\[\]\\$`<>]", "", alt) or f"Figure {list(self.pictures.files).index(name) + 1}"
        return f"![{words}]({name})"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        self.cells[id(el)] = " ".join(text.split()).replace("|", r"\|")
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown has no merged cells, so the text goes in the first and the others stay empty."""
        grid: dict[tuple[int, int], str] = {}
        for y, row in enumerate(row for row in el.find_all("tr") if row.find_parent("table") is el):
            free = (x for x in count() if (y, x) not in grid)
            for cell, x in zip(row.find_all(["td", "th"], recursive=False), free, strict=False):
                down, across = _span(cell, "rowspan"), _span(cell, "colspan")
                grid |= {(y + dy, x + dx): "" for dy in range(down) for dx in range(across)}
                grid[y, x] = self.cells.get(id(cell), "")
                if len(grid) > MAX_CELLS:
                    raise Unconvertible(f"It has a table with more than the limit of {MAX_CELLS:,} cells.")
        if len(grid) < 2:
            return f"\n\n{text}{''.join(grid.values())}\n\n"
        if "_inline" in parent_tags:
            self.remarks.caveat("It had a table inside a table, which is now a line of text.")
            return " ".join(grid.values())
        height, width = (max(places) + 1 for places in zip(*grid, strict=True))
        rows = [[grid.get((y, x), "") for x in range(width)] for y in range(height)]
        rows.insert(1, ["---"] * width)
        return f"\n\n{text.strip()}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"

    def _missing_image(self, address: str, parent_tags: set[str]) -> str:
        """Says which, so that it can be fetched, and so that such choices still differ."""
        if address.startswith(ON_THE_WEB) and "a" not in parent_tags:
            return f"({_link('missing image', address)})"
        return f"(missing image: {self.escape(path_of(address).name[:100], parent_tags)})"

    def _script(self, el: Tag, sign: str, small: dict[str, str], parent_tags: set[str]) -> str:
        text = el.get_text().strip()
        if not text:
            return el.get_text()
        if all(character in small for character in text) and not el.find(list(SCRIPTS)):
            return _spaced_as(el, "".join(small[character] for character in text))
        if "_noformat" in parent_tags:
            return f"{sign}({text})"
        return _spaced_as(el, self.maths.marks.add(Maths(f"{{}}{sign}{{{_latex_in(el)}}}", displayed=False)))


def _link(words: str, address: str) -> str:
    return f"[{words}]({quote(address, safe=':/?#@&=+%,;')})"


def _latex_in(element: Tag) -> str:
    """Its text, with any scripts of its own."""
    pieces = []
    for child in element.children:
        if not isinstance(child, Tag):
            text = child.get_text().strip()
            latex = as_latex_text(re.sub(r"[\\^~]", " ", text)).replace("–", "-")
            pieces.append(rf"\text{{{latex}}}" if WORD.fullmatch(text) else latex)
        elif child.name in SCRIPTS:
            pieces.append(f"{{}}{SCRIPTS[child.name]}{{{_latex_in(child)}}}")
        else:
            pieces.append(_latex_in(child))
    return "".join(pieces)


def _spaced_as(element: Tag, markdown: str) -> str:
    """With the spaces that stood just inside its tags."""
    text = element.get_text()
    return " " * text[:1].isspace() + markdown + " " * text[-1:].isspace()


def _inert(code: str) -> str:
    """So that it can neither end its fence nor hold a placeholder."""
    return RUN_OF_TICKS.sub(f"`{JOINER}", OPENS_A_PLACEHOLDER.sub(f"<{JOINER}", code))


def _span(cell: Tag, attribute: str) -> int:
    span = str(cell.get(attribute, ""))
    return max(int(span), 1) if re.fullmatch("[0-9]{1,2}", span) else 1


def _emphasised(el: Tag, text: str, stars: str, parent_tags: set[str]) -> str:
    """Left plain where Markdown would show the stars, as it would in `**Note:**this`."""
    before, after = _text_of(el.previous_sibling)[-1:], _text_of(el.next_sibling)[:1]
    edges = (before, text[:1]), (after, text[-1:])
    is_crowded = any(outer.isalnum() and inner.strip() and not inner.isalnum() for outer, inner in edges)
    if is_crowded or "_noformat" in parent_tags or el.find(BLOCKS):
        return text
    return PARAGRAPH.sub(rf"{stars}\g<0>{stars}", text)


def _text_of(sibling: Any) -> str:
    return str(sibling.get_text()) if sibling else ""
