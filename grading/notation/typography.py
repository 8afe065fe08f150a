"""Turns what keyboards, PDFs, LaTeX and Python produce into one plain notation."""

import re
import unicodedata

_GREEK_NAMES = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi
    chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
"""
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
ACCENTS = ("bar", "hat", "tilde")

_SAME_AS = {
    "-": "‐‑‒–—―−➖˗",
    "+": "➕",
    "*": "×∗✕✖⨯⋆",
    "·": "⋅∙•・",
    "⊙": "∘◦○⨀",
    "∩": "∧⋂",
    "∪": "∨⋃",
    "/": "÷∕⁄➗",
    "'": "’‘′ʹʼ",
    "|": "∣│",
    "‖": "∥",
    "≈": "≃≅∼",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "⟨": "〈",
    "⟩": "〉",
    "^": "ˆ",
    "\n": "\r\v\f\x85\u2028\u2029",
    "_bar": "\u0304\u0305",
    "_hat": "\u0302",
    "_tilde": "\u0303",
    "": "\ufe0e\ufe0f\u20d7",
    "α": "ɑ⍺",
    "β": "ßꞵ",
    "γ": "ɣ",
    "δ": "ẟ",
    "ε": "ɛєԑ",
    "σ": "ς",
    "φ": "ɸф",
    "Δ": "∆",
    "Σ": "∑",
    "Π": "∏",
    "T": "⊤⊺ΤТ",
    **dict(zip("ABEHIKMNOPXYZo", "ΑΒΕΗΙΚΜΝΟΡΧΥΖο", strict=True)),  # Greek
    **dict(zip("acepxy", "асерху", strict=True)),  # Cyrillic
}
_LOOK_ALIKES = {ord(char): plain for plain, chars in _SAME_AS.items() for char in chars}

_SYMBOLS = """
    div:/ pm:± mp:∓ approx:≈ sim:≈ infty:∞ in:∈ le:≤ leq:≤ ge:≥ geq:≥ lt:< gt:> prime:' ell:l
    lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ vert:| mid:| lbrace:{ rbrace:}
    leqslant:≤ geqslant:≥ simeq:≈ pounds:£ textsterling:£ euro:€ $:$
    cdot:· odot:⊙ circ:⊙ cap:∩ land:∩ wedge:∩ cup:∪ lor:∪ vee:∪ neg:¬ lnot:¬ complement:c
"""
_COMMANDS = {
    **GREEK,
    **{f"var{name}": GREEK[name] for name in ("epsilon", "theta", "phi", "rho", "sigma")},
    **dict.fromkeys(("times", "ast"), "*"),
    **dict.fromkeys(("ne", "neq"), "=\u0338"),
    **dict.fromkeys(("limits", "nolimits", "middle"), ""),
    **dict.fromkeys(("top", "intercal"), "T"),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), r"\frac"),
    **dict.fromkeys(("binom", "dbinom", "tbinom"), r"\binom"),
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "‖"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
    **dict.fromkeys(("!", "displaystyle", "textstyle", "left", "right", "boxed", "rm", "bf"), ""),
    **{f"{size}{side}": "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys(("\\", "cr"), ";"),
    "overline": r"\bar",
    "widehat": r"\hat",
    "widetilde": r"\tilde",
    "lvert": r"\modulus(",
    "rvert": ")",
    **{escaped: escaped for escaped in "{}%_"},
    **dict(pair.split(":") for pair in _SYMBOLS.split()),
}

_FONT = r"\\(?:math(?:rm|bf|it|sf|bb|cal)|text(?:rm|bf|it)?|boldsymbol|bm|vec)"
_LATEX_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\not\s*=", "=\u0338"),
        (r"\\operatorname\s*\{\s*(\w)\s*\}", r" \1"),
        (r"\\(?:math(?:bbm?|ds|bf)|boldsymbol|bm)\s*(?:\{\s*1\s*\}|1)(?=\s*[_\[({])", " 1"),
        (r"\\operatorname\s*\{\s*(\w+)\s*\}", r"\\\1"),
        (r"(?<=[\d}])~(?=\\(?:text|mathrm))", " "),
        (rf"(?<=[A-Za-z]){_FONT}\s*\{{([^{{}}]*)\}}", r" \1"),
        (rf"{_FONT}(?:\s*\{{([^{{}}]*)\}}|\s+(?=\w))", r"\1"),
        # As a command, it must be one name: the mean of xy is not x times the mean of y.
        (r"\\(bar|hat|tilde)\s*\{\s*([A-Za-z]{2,})\s*\}", r" \\\2_\1"),
        (r"\\(bar|hat|tilde)(?:\s*\{\s*(\w+)\s*\}|\s*([^\W\d_]))", r" \2\3_\1"),
        (r"\\begin\{(?:[bBp]?matrix|smallmatrix)\}|\\begin\{array\}\{[lcr ]*\}", "⟦"),
        (r"\\end\{(?:[bBp]?matrix|smallmatrix|array)\}", "⟧"),
        (r"\\(frac|binom)\s*(\d)\s*(\d)", r"\\\1{\2}{\3}"),
        (r"\\(frac|binom)\s*(\d)", r"\\\1{\2}"),
        (r"\{([^{}]+)\\choose([^{}]+)\}", r"\\binom{\1}{\2}"),
        (r"(?<=[^\W\d])\{\}", " "),
        (r"(?<=\d)\{,\}(?=\d)", ","),
        (r";\[[\d.]+(?:pt|mm|em|ex)\]", ";"),
    ]
]
_MODULE_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?:scipy\.)?(?:stats\.)?norm\.cdf", "Phi"),
        (r"(?<![A-Za-z])(?:np|numpy|math|sympy|sp|torch)\.[eE]\b", "(e)"),
        (r"(?<![A-Za-z])(?:np|numpy|math|sympy|sp|scipy|torch)\.(?:linalg\.|special\.)?(?=[A-Za-z])", r"\\"),
    ]
]
_SUBSCRIPT = r"_(?<!log_)[{(]\s*(\w+)\s*[})]"
_VECTOR_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"{_SUBSCRIPT}(?=\w)", r"_\1 "),  # x_{i}j is not x_{ij}
        (r"\^\{\s*(\(\s*\w\s*\))\s*(T|\d+)\s*\}", r"^{\1}^{\2}"),
        (r"(?<=[^\W\d_])(_[^\W_])(_(?:bar|hat|tilde))", r"\2\1"),  # an accent over an entry is its vector's
        (r"\.\*(?!\*)", "⊙"),
        (r"(?<![\d.])\./", "/"),
    ]
]
_PLAIN_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\*\*", "^"),
        (r",\s*dtype\s*=\s*\\?float\d*(?=\))", ""),
        (r"\+ ?/ ?-|-/\+", "±"),
        (r"\\sqrt\s*(?=\[)|(?:sqrt|√)(?=\[\w+\]\{)", r"\\root"),
        (r"\^\{(\d+)\}/_\{(\d+)\}", r"\\frac{\1}{\2}"),
        (_SUBSCRIPT, r"_\1"),
        (r"(sum|prod|[ΣΠ])_([^\W\d_])=(\w+)\^", r"\1_{\2=\3}^"),
        (r"(sum|prod|[ΣΠ])(\^(?:\{[^{}]*\}|\w))(_\{[^{}]*=[^{}]*\})", r"\1\3\2"),
        (r"[Aa]t least\b", "≥"),
        (r"[Aa]t most\b", "≤"),
        (r"(?<![\w.)])(\d+) ?(?:C|choose) ?(\d+)(?![\w.])", r"\\binom{\1}{\2}"),
    ]
]


def plain(text: str, *, vectors: bool = False) -> str:
    """With `vectors` among the variables, a raised dot is kept, since it may be an inner product."""
    if not text.isascii():
        text = re.sub(r"∑(?=_[{(]?[^\W\d]|[ᵢⱼₖₗₘₙₜ])", r"\\sum", text)  # even where Σ is a variable
        text = _plain_characters(text.replace("𝟙", " 1"))
    text = text.replace("\r", "\n")
    if "\\" in text or "{,}" in text:
        text = _plain_latex(text)
    if "." in text:
        text = _rewritten(text, _MODULE_RULES)
    text = _rewritten(text, _VECTOR_RULES) if vectors else text.replace("·", "*")
    return _rewritten(text, _PLAIN_RULES)


def _plain_latex(text: str) -> str:
    text = re.sub(r"\\(left|right)\.", "", text)
    text = re.sub(r"\\(left|right)\s*\|", lambda bar: r"\lvert " if bar[1] == "left" else r"\rvert ", text)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda command: _COMMANDS.get(command[1], command[0]), text)
    return _rewritten(text, _LATEX_RULES)


def _rewritten(text: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rules:
        if pattern.search(text):  # much quicker than a substitution that finds nothing
            text = pattern.sub(replacement, text)
    return text


def _plain_characters(text: str) -> str:
    # Unicode's own normal form would flatten x² to x2 and 2½ to 21/2, so these come first.
    styles = "".join(map(_style, text))
    pieces = []
    for run in re.finditer(r"\^+|_+|0*/|.", styles):
        piece = unicodedata.normalize("NFKD", text[run.start() : run.end()])
        if run[0][0] in "^_":
            piece = "".join(f"{run[0][0]}{{{part}}}" for part in re.split("(^T|(?<=[0-9])T)", piece) if part)
        elif run[0][-1] == "/":
            units = piece[: len(run[0]) - 1]
            top, _, bottom = piece[len(units) :].partition("⁄")
            piece = rf"({units}+\frac{{{top}}}{{{bottom}}})" if units else rf"\frac{{{top}}}{{{bottom}}}"
        pieces.append(piece)
    return "".join(map(_plain_character, "".join(pieces).translate(_LOOK_ALIKES)))


def _style(char: str) -> str:
    if char.isdecimal():
        return "0"
    tag = unicodedata.decomposition(char).partition(" ")[0]
    return {"<super>": "^", "<sub>": "_", "<fraction>": "/"}.get(tag, ".") if char not in "ºª™" else "."


def _plain_character(char: str) -> str:
    if char.isascii():
        return char
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    return " " if char.isspace() else "" if unicodedata.category(char) == "Cf" else char
