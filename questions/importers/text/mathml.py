"""Turns the MathML of equation editors into LaTeX."""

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
ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd", "semantics"}
UNSEEN = {"annotation", "annotation-xml", "mphantom"}
ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "overline", "‾": "overline", "~": "tilde", "˜": "tilde", "→": "vec"}
FONTS = {"bold": "mathbf", "bold-italic": "boldsymbol", "double-struck": "mathbb", "script": "mathcal"}
SPECIAL = re.compile(r"[#$%&_{}]")
INVISIBLE = re.compile("[\u2061-\u2064]")


def latex_of(mathml: str) -> str:
    soup = BeautifulSoup(mathml, "html.parser")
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
        opening, closing = str(element.get("open", "(")), str(element.get("close", ")"))
        return (
            rf"\left{as_latex_text(opening) or '.'} {', '.join(inside)} \right{as_latex_text(closing) or '.'}"
        )
    if name == "mover" and len(inside) == 2 and inside[1] in ACCENTS:
        return rf"\{ACCENTS[inside[1]]}{{{inside[0]}}}"
    if name == "mfrac" and len(inside) == 2 and re.fullmatch(r"0[a-z]*", str(element.get("linethickness"))):
        return r"\begin{matrix}" + r" \\ ".join(inside) + r"\end{matrix}"
    if name in LAYOUTS and len(inside) == len(re.findall(r"\{\d?\}", LAYOUTS[name])):
        if name.startswith(("msub", "msup")) and len(inside[0]) != 1:
            inside[0] = f"{{{inside[0]}}}"
        return LAYOUTS[name].format(*inside)
    raise Unconvertible(f"It has MathML with <{name[:20]}>, which cannot be turned into LaTeX.")


def _token(element: Tag) -> str:
    text = as_latex_text(element.get_text())
    if element.name == "mtext":
        return rf"\text{{{text}}}"
    text = text.strip()
    if font := FONTS.get(str(element.get("mathvariant"))):
        return rf"\{font}{{{text}}}"
    return rf"\operatorname{{{text}}}" if len(text) > 1 and text.isalpha() else text
