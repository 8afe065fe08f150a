"""Sets a label as outlines in the maths font, since an image can load no font."""

import re
from dataclasses import dataclass
from functools import cache
from html import escape
from xml.etree import ElementTree

from questions.markup import render_maths
from questions.spans import maths_in


@dataclass(frozen=True)
class Lettering:
    svg: str  # centred on the origin
    size: complex
    glyphs: dict[str, str]  # the outlines that `svg` uses, by id


def load_ziamath() -> None:
    """Slow, and it looks for the home folder, so the server does it before a child is confined."""
    lettering("$x$", font_size=10)


@cache
def lettering(text: str, font_size: int) -> Lettering:
    """`text` is words, with any maths between dollars."""
    from ziamath.config import config
    from ziamath.zmath import Math

    if not text.strip():
        return Lettering("", 0j, {})
    config.precision = 1
    label = Math(f"<math>{_as_mathml(text)}</math>", size=font_size)
    drawn = label.drawon(ElementTree.Element("svg"), halign="center", valign="center")
    glyphs = {}
    for symbol in drawn.findall("symbol"):
        for path in symbol:  # with no spaces, each of which would take three bytes in an address
            path.set("d", re.sub(" ?([A-Z-]) ?", r"\1", path.attrib["d"]).strip().replace(" ", ","))
        glyphs[symbol.attrib["id"]] = ElementTree.tostring(symbol, encoding="unicode")
        drawn.remove(symbol)
    if any(name.endswith("_0") for name in glyphs):  # glyph 0 is the blank that stands for any missing one
        raise ValueError(f"the maths font lacks a character of the label {text!r}")
    svg = "".join(ElementTree.tostring(element, encoding="unicode") for element in drawn)
    return Lettering(svg, complex(*label.getsize()), glyphs)


def _as_mathml(text: str) -> str:
    mathml, position = "", 0
    for span in maths_in(text):
        formula = re.sub("</?math>", "", render_maths(text[span.inside]))
        mathml += f"{_words(text[position : span.start])}<mrow>{formula}</mrow>"
        position = span.end
    return mathml + _words(text[position:])


def _words(text: str) -> str:
    plain = text.replace(r"\$", "$").replace(" ", "\N{NO-BREAK SPACE}")
    return f"<mtext>{escape(plain, quote=False)}</mtext>" if text else ""
