"""Turns the MathML of equation editors into LaTeX."""

import html
import re

from bs4 import BeautifulSoup, Tag

from questions.importers.remarks import Unconvertible

LAYOUTS = {
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msub": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
}
ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd", "semantics", "none", "mprescripts"}
UNSEEN = {"annotation", "annotation-xml", "mphantom"}
ACCENT_SIGNS = {
    "hat": "^ˆ\u0302",
    "overline": "¯‾―_\u0304\u0305",
    "tilde": "~˜\u0303",
    "vec": "→\u20d7",
    "dot": "˙",
}
ACCENTS = {sign: command for command, signs in ACCENT_SIGNS.items() for sign in signs}
ENCLOSURES = {"box": "boxed", "top": "overline", "bottom": "underline", "updiagonalstrike": "cancel"}
SIGNS = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "||": r"\|"}
FONTS = {"bold": "mathbf", "bold-italic": "boldsymbol", "double-struck": "mathbb", "script": "mathcal"}
FROM_WIRIS = str.maketrans("«»¨§`", "<>\"&'")  # an editor that hides its tags from Moodle
PREFIX = re.compile(r"(</?)\w+:")
SPECIAL = re.compile(r"[#$%&_{}]")
INVISIBLE = re.compile("[\u2061-\u2064]")


def latex_of(mathml: str) -> str:
    if mathml.startswith("«"):
        mathml = html.unescape(mathml).translate(FROM_WIRIS)
    soup = BeautifulSoup(PREFIX.sub(r"\1", mathml), "html.parser")
    if source := soup.find("annotation", encoding=re.compile("tex", re.IGNORECASE)):
        return source.get_text()
    return " ".join(map(_latex, _children(soup)))


def as_latex_text(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", INVISIBLE.sub("", text)).replace("\N{NO-BREAK SPACE}", " ")


def _children(element: Tag) -> list[Tag]:
    return [child for child in element.children if isinstance(child, Tag) and child.name not in UNSEEN]


def _latex(element: Tag) -> str:
    name, inside = element.name, [_latex(child) for child in _children(element)]
    if name in ("mi", "mn", "mo", "mtext"):
        return _token(element)
    if name == "mspace":
        return r"\;"
    if name in ROWS:
        return " ".join(inside)
    if name == "msqrt":
        return rf"\sqrt{{{' '.join(inside)}}}"
    if name == "mtr":
        return " & ".join(inside)
    if name == "mtable":
        return r"\begin{matrix}" + r" \\ ".join(inside) + r"\end{matrix}"
    if name == "mfenced":
        opening, closing = (_signs(str(element.get(*end))) or "." for end in (("open", "("), ("close", ")")))
        separator = _signs(str(element.get("separators", ",")).strip()[:1])
        return rf"\left{opening} {f'{separator} '.join(inside)} \right{closing}"
    if name == "menclose" and (command := ENCLOSURES.get(str(element.get("notation")))):
        return rf"\{command}{{{' '.join(inside)}}}"
    if name == "mmultiscripts" and inside:
        return _with_scripts(inside, [child.name for child in _children(element)])
    if name == "mover" and len(inside) == 2 and (sign := _children(element)[1].get_text().strip()) in ACCENTS:
        return rf"\{ACCENTS[sign]}{{{inside[0]}}}"
    if name == "mfrac" and len(inside) == 2 and re.fullmatch(r"0[a-z]*", str(element.get("linethickness"))):
        return r"\begin{matrix}" + r" \\ ".join(inside) + r"\end{matrix}"
    if name in LAYOUTS and len(inside) == len(re.findall(r"\{\d?\}", LAYOUTS[name])):
        if name.startswith(("msub", "msup")) and len(inside[0]) != 1:
            inside[0] = f"{{{inside[0]}}}"
        return LAYOUTS[name].format(*inside)
    raise Unconvertible(f"It has MathML with <{name[:20]}>, which cannot be turned into LaTeX.")


def _with_scripts(inside: list[str], names: list[str]) -> str:
    """A base, its pairs of scripts, and after <mprescripts> the pairs that go before it."""
    middle = names.index("mprescripts") if "mprescripts" in names else len(names)
    before, after = (
        "".join(f"{{}}_{{{low}}}^{{{high}}}" for low, high in zip(each[::2], each[1::2], strict=False))
        for each in (inside[middle + 1 :], inside[1:middle])
    )
    return f"{before}{inside[0]}{after}".replace("_{}", "").replace("^{}", "")


def _signs(text: str) -> str:
    return SIGNS.get(text, as_latex_text(text))


def _token(element: Tag) -> str:
    if element.name == "mtext":
        return rf"\text{{{as_latex_text(element.get_text())}}}"
    text = _signs(element.get_text().strip())
    if font := FONTS.get(str(element.get("mathvariant"))):
        return rf"\{font}{{{text}}}"
    return rf"\operatorname{{{text}}}" if len(text) > 1 and text.isalpha() else text
