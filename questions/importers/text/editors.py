"""Rewrites what editors and Word leave in HTML as the plain tags that mean the same."""

import html
import re

from bs4 import BeautifulSoup, Tag

HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]'
# A formula that is pasted from a page comes as it was drawn, and again for screen readers.
DRAWN_AGAIN = '.hidden-readable, .katex-html, [class^="MathJax"] [aria-hidden="true"]'
DRAWN_FROM_A_SCRIPT = '[class^="MathJax"]'
MAY_HIDE = re.compile("hidden|none|katex|MathJax")
SYNONYMS = {"tt": "code", "strike": "s", "del": "s"} | dict.fromkeys(
    ["address", "center", "dd", "details", "dl", "dt", "figure", "section", "summary"], "div"
)
STYLES = {
    "b": re.compile(r"font-weight:\s*(bold|[6-9]00)"),
    "i": re.compile(r"font-style:\s*italic|text-decoration[\w-]*:[^;]*underline"),
    "s": re.compile(r"text-decoration[\w-]*:[^;]*line-through"),
    "sub": re.compile(r"vertical-align:\s*sub"),
    "sup": re.compile(r"vertical-align:\s*super"),
    "overline": re.compile(r"text-decoration[\w-]*:[^;]*overline"),
}
SYMBOL_FONT = re.compile(r"""(^|font-family:\s*)["']?symbol\b""")
LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ£³¹±´¥Öå®»·¶òÎÇÈ"
GREEK = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ≤≥≠±×∞√∑→≈•∂∫∈∩∪"
IN_SYMBOL_FONT = str.maketrans(LATIN, GREEK)
# Word also writes that font's signs as characters of private use.
FROM_WORD = {
    0xF000 + code: html.escape(chr(code).translate(IN_SYMBOL_FONT))
    for code in [*range(32, 127), *IN_SYMBOL_FONT]
}


def simplify(soup: BeautifulSoup, source: str) -> None:
    """`source` is the text as the export had it."""
    if MAY_HIDE.search(source):
        selectors = [HIDDEN, DRAWN_AGAIN, *([DRAWN_FROM_A_SCRIPT] if "math/tex" in source else [])]
        for element in soup.select(", ".join(selectors)):
            element.extract()
    for element in soup.find_all():
        element.name = SYNONYMS.get(element.name, element.name)
        if element.name in ("span", "font"):
            _spell_out_style(element, soup)
        elif element.name == "code" and element.br and not element.find_parent("pre"):
            element.name = "pre"
        elif element.name == "table" and len(element.find_all(["td", "th"], limit=2)) == 1:
            for frame in [element, *element.find_all(["tr", "td", "th"])]:  # only a box round some text
                frame.name = "div"


def _spell_out_style(element: Tag, soup: BeautifulSoup) -> None:
    style = str(element.get("style", "")).lower()
    if SYMBOL_FONT.search(style) or SYMBOL_FONT.search(str(element.get("face", "")).lower()):
        for text in element.find_all(string=True):
            text.replace_with(text.translate(IN_SYMBOL_FONT))
    for name, pattern in STYLES.items():
        if pattern.search(style):
            element.wrap(soup.new_tag(name))
