"""Splits plain text into tokens."""

import re
from typing import NamedTuple

from grading.errors import Unreadable, quote
from grading.vocabulary import Vocabulary

CLOSERS = {"(": ")", "[": "]", "{": "}", "⟦": "⟧", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
OPERAND_STARTS = frozenset({"number", "variable", "constant", "function", "\\frac", "\\binom", *CLOSERS})


class Token(NamedTuple):
    kind: str  # "number", "variable", "constant", "function", "word", "end", or the symbol itself
    value: str
    start: int
    end: int
    gap: str = ""  # the white space before it


_TOKEN = re.compile(
    r"""(?P<gap>\s*)(?:
        (?P<number>(?:\d+(?:_\d{3})*(?:\.(?!\.)\d*(?:_\d+)*)?|\.\d+)(?:[eE][-+]?\d+)?)
      | (?P<symbol>\\frac|\\binom|[-+*/^!%,;|‖±∓_()\[\]{}⟦⟧⟨⟩⌊⌋⌈⌉&@])
      | (?P<other>\S)
    )""",
    re.VERBOSE | re.ASCII,
)
_SYNONYMS = {"&": ",", "@": "*"}
_TRANSPOSE = re.compile(r"'|\.T\b|\.transpose\(\)|\^\s*(?:\{\s*T\s*\}|\(T\)|\{'\}|T|')")
_INVERSE_TRANSPOSE = re.compile(r"\^\s*(?:\{\s*-\s*T\s*\}|\(-T\)|-T)")
_SIZED_IDENTITY = re.compile(r"_?\d+|_[^\W\d_]")
_CONJUNCTION = re.compile(r"(?:and|or)\b", re.IGNORECASE)
_TIMES_SIGN = re.compile(r"[xX](?=\s*[-\d.(])")
_WORD = re.compile(r"\\?[^\W\d]\w*(?:\{[^{}]*\})?(?<!_)|\\?[^\W\d]\w*")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_COMPLAINTS = {
    "=≈": "Give only the final answer, with no working or second value at {place}.",
    "<>≤≥": "Give the value alone, not an inequality, at {place}.",
    ".": "Check the decimal point at {place}. For a recurring decimal, give a fraction.",
    ":": "For a ratio write a fraction with /, at {place}.",
    "°": "Give angles in radians, at {place}.",
}


def tokenize(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    while found := _TOKEN.match(text, position):
        gap, start, kind = found["gap"], found.end("gap"), found.lastgroup
        if vocabulary.matrices and (transpose := _transpose_at(text, start)):
            token = Token(transpose[0], "", start, transpose[1], gap)
        elif kind == "number":
            token = Token("number", found["number"].replace("_", ""), start, found.end(), gap)
        elif kind == "symbol":
            token = Token(_SYNONYMS.get(found[kind], found[kind]), found[kind], start, found.end(), gap)
        else:
            token = _name(text, start, gap, vocabulary, tokens[-1] if tokens else None)
        tokens.append(token)
        position = token.end
    return [*tokens, Token("end", "", len(text), len(text))]


def _transpose_at(text: str, start: int) -> tuple[str, int] | None:
    if found := _TRANSPOSE.match(text, start):
        return "'", found.end()
    if found := _INVERSE_TRANSPOSE.match(text, start):
        return "^-T", found.end()
    return None


def _name(text: str, start: int, gap: str, vocabulary: Vocabulary, previous: Token | None) -> Token:
    if previous and not text[start - 1].isalpha() and (word := _CONJUNCTION.match(text, start)):
        if word[0].lower() not in vocabulary.variables and (gap or not vocabulary.variables):
            return Token("word", word[0], start, word.end(), gap)
    if vocabulary.matrices and text.startswith(".dot(", start):
        return Token(".dot", "", start, start + len(".dot"), gap)
    command = _COMMAND.match(text, start)
    known = vocabulary.longest_at(text, start + bool(command))
    if known is None or (command and known[2] < command.end()):
        if previous and previous.kind in ("number", ")") and _TIMES_SIGN.match(text, start):
            if not vocabulary.variables or re.match(r"\s*10\^", text[start + 1 :]):
                return Token("*", "x", start, start + 1, gap)
        raise Unreadable(_complaint(text, start, vocabulary))
    kind, meaning, end = known
    following = text[end : end + 1]
    if meaning == "I" and kind == "constant" and (size := _SIZED_IDENTITY.match(text, end)):
        return Token(kind, meaning, start, size.end(), gap)
    if kind != "function" and following.isdigit():
        name, digits = text[start:end], re.split(r"\D", text[end:])[0][:9]
        raise Unreadable(f"{quote(name + digits)} is unclear. Write {name}^{digits} or {digits}*{name}.")
    if (kind != "function" and following == "_") or (
        text[start:end] == "E" != meaning and following in ("[", "(")
    ):
        raise Unreadable(_complaint(text, start, vocabulary))
    return Token(kind, meaning, start, end, gap)


def _complaint(text: str, start: int, vocabulary: Vocabulary) -> str:
    if _WORD.match(text, start):
        while start and text[start] != "\\" and text[start - 1].isascii() and text[start - 1].isalpha():
            start -= 1
        word = _WORD.match(text, start)
        return vocabulary.unknown(word[0] if word else text[start])
    place = quote(text[max(0, start - 8) : start + 8])
    for characters, complaint in _COMPLAINTS.items():
        if text[start] in characters:
            return complaint.format(place=place)
    return f"{quote(text[start])} has no meaning at {place}. Remove it."
