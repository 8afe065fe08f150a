"""Splits plain text into tokens."""

import re
from typing import NamedTuple

from flint import fmpq, fmpz

from grading.arithmetic.effort import spend_on_parsing
from grading.errors import Unreadable, quote
from grading.notation import lookahead
from grading.notation.ambiguity import Ambiguous, ambiguous
from grading.notation.vocabulary import AllowedNames
from grading.tree import Number

LARGEST_EXPONENT = 1000
BACKSLASH = "The backslash at {place} is not read. Divide with /, or solve with an inverse: A^-1 b."
CLOSERS = {"(": ")", "[": "]", "{": "}", "⟦": "⟧", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
ENCLOSING = {"⌊": "floor", "⌈": "ceil", "|": "abs", "‖": "norm"}
OPERAND_STARTS = frozenset(
    {
        "number",
        "variable",
        "index",
        "constant",
        "identity",
        "indicator",
        "function",
        "\\frac",
        "\\binom",
        *CLOSERS,
    }
)


class Token(NamedTuple):
    kind: str  # one of OPERAND_STARTS, "word", "complement", "end", or a symbol
    value: str
    start: int
    end: int
    gap: str = ""  # the white space before it


_TOKEN = re.compile(
    r"""(?P<gap>\s*)(?:
        (?P<number>(?:\d+(?:_\d{3})*(?:\.(?!\.)(?:\d{3}_(?=\d))*\d*)?|\.\d+)(?:[eE][-+]?\d+)?)
      | (?P<symbol>\\frac|\\binom|[<>!=]=|=\u0338|[-+*/^!%,;|‖±∓_()\[\]{}⟦⟧⟨⟩⌊⌋⌈⌉&@·⊙<>=≤≥])
      | (?P<other>\S)
    )""",
    re.VERBOSE | re.ASCII,
)
_SYNONYMS = {"&": ",", "@": "*", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "=\u0338": "≠"}
_LOGIC = {"∩": "and", "∪": "or", "¬": "not", "~": "not"}
_NOT = re.compile(r"not\b", re.IGNORECASE)
_COMPLEMENT = re.compile(r"\^\s*(?:\{\s*[cC]\s*\}|\([cC]\)|[cC])|'|_bar")
_TRANSPOSE = re.compile(r"'|\.T\b|\.transpose\(\)|\^\s*(?:\{\s*T\s*\}|\(T\)|\{'\}|T|')")
_INVERSE_TRANSPOSE = re.compile(r"\^\s*(?:\{\s*-\s*T\s*\}|\(-T\)|-T)")
_SMALL_TRANSPOSE = re.compile(r"\^\s*(?:\{\s*(?:-\s*)?t\s*\}|\(-?t\)|-?t)")
_SIZE_OF_IDENTITY = re.compile(r"_?(\d{1,9})|_[^\W\d_]")
_EXPONENT = re.compile(r"[ \t]*+(?P<sign>[-+]?) *(?P<digits>\d+)|[({](?P<bracketed>[-+]?\d+)[)}]")
_SUM = re.compile(r" +[-+] +\d")
_CONJUNCTION = re.compile(r"(?:and|or)\b", re.IGNORECASE)
_TIMES = re.compile(r"(?<!^0)[xX]\s*[-\d.(]")  # but 0x10 is hexadecimal
_TIMES_A_POWER = re.compile(r"[xX]\s*10\^")
_DIGITS = re.compile(r"[0-9]{1,9}")
_WORD = re.compile(r"\\?[^\W\d]\w*(?:\{[^{}]*\})?")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_COMPLAINTS = {
    ".": "Check the point at {place}. For a recurring decimal, give a fraction; to multiply, use * alone.",
    "\\": BACKSLASH,
    ":": "For a ratio write a fraction with /, at {place}.",
    "°": "Give angles in radians, at {place}.",
}


def tokenize(text: str, vocabulary: AllowedNames) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    scope = vocabulary.scope
    has_indices = bool(scope.shapes or lookahead.SUM_SIGN.search(text))
    letters = lookahead.index_letters(text) if has_indices else set()
    while found := _TOKEN.match(text, position):
        gap, start, kind = found["gap"], found.end("gap"), found.lastgroup
        if scope.laws and (of_events := _of_events(text, start, gap, vocabulary, tokens)):
            token = of_events
        elif has_indices and (subscript := _subscript(text, start, gap, vocabulary, tokens)):
            token = subscript
        elif text[start] in "1I" and (end := lookahead.end_of_indicator_sign(text, start)):
            token = Token("indicator", "", start, end, gap)
        elif vocabulary.matrices and (transpose := _transpose_at(text, start, vocabulary, tokens)):
            token = Token(transpose[0], "", start, transpose[1], gap)
        elif kind == "number":
            token = Token("number", found["number"].replace("_", ""), start, found.end(), gap)
        elif kind == "symbol":
            token = Token(_SYNONYMS.get(found[kind], found[kind]), found[kind], start, found.end(), gap)
        else:
            token = _name(text, start, gap, vocabulary, tokens[-1] if tokens else None, letters)
        tokens.append(token)
        position = token.end
    spend_on_parsing(len(tokens))
    return [*tokens, Token("end", "", len(text), len(text))]


def exact_number(digits: str) -> Number:
    mantissa, _, exponent = digits.lower().partition("e")
    units, _, decimals = mantissa.partition(".")
    shift = int(exponent or 0)
    if abs(shift) > LARGEST_EXPONENT:
        raise Unreadable(f"{quote(digits)} is too {'large' if shift > 0 else 'small'} to judge.")
    return Number(fmpq(fmpz(units + decimals)) * fmpq(10) ** (shift - len(decimals)), digits)


def _of_events(
    text: str, start: int, gap: str, vocabulary: AllowedNames, before: list[Token]
) -> Token | None:
    if word := _NOT.match(text, start):
        return None if word[0] in vocabulary.variables else Token("word", "not", start, word.end(), gap)
    if found := _COMPLEMENT.match(text, start):
        last = next((token for token in reversed(before) if token.kind not in (")", "}", "complement")), None)
        if last and last.kind == "variable" and vocabulary.scope.is_event(last.value):
            return Token("complement", "", start, found.end(), gap)
    return None


def _subscript(
    text: str, start: int, gap: str, vocabulary: AllowedNames, before: list[Token]
) -> Token | None:
    """After the _ of an entry or a sum comes one name or letter, or digits: x_iy_i is x_i times y_i."""
    if len(before) < 2 or before[-1].kind != "_" or before[-2].value in ("log", "|", "‖"):
        return None
    if digits := _DIGITS.match(text, start):
        return Token("number", digits[0], start, digits.end(), gap)
    known = vocabulary.longest_at(text, start)
    if known and known[0] == "variable":
        return Token("variable", known[1], start, known[2], gap)
    if text[start] in vocabulary.variables:  # which began a function's name, as in x_nlog
        return Token("variable", text[start], start, start + 1, gap)
    return Token("index", text[start], start, start + 1, gap) if text[start].isalpha() else None


def _transpose_at(
    text: str, start: int, vocabulary: AllowedNames, before: list[Token]
) -> tuple[str, int] | None:
    if text[start] not in "'.^":
        return None
    if found := _TRANSPOSE.match(text, start):
        return "'", found.end()
    if found := _INVERSE_TRANSPOSE.match(text, start):
        return "^-T", found.end()
    found = _SMALL_TRANSPOSE.match(text, start)
    if not found or not before or before[-1].kind in ("number", "constant") or lookahead.has_sum_over_t(text):
        return None
    if vocabulary.longest_at(text, text.index("t", start)) is None:  # else t is a variable, or starts a name
        return "^-T" if "-" in found[0] else "'", found.end()
    return None


def _name(
    text: str, start: int, gap: str, vocabulary: AllowedNames, previous: Token | None, letters: set[str]
) -> Token:
    char = text[start]
    if char in _LOGIC:
        return Token("word", _LOGIC[char], start, start + 1, gap)
    if char == ":" and letters:
        return Token(":", ":", start, start + 1, gap)
    word = _CONJUNCTION.match(text, start) if previous else None
    if word and (gap or not vocabulary.variables) and word[0] not in vocabulary.variables:
        return Token("word", word[0], start, word.end(), gap)
    if vocabulary.matrices and text.startswith(".dot(", start):
        return Token(".dot", "", start, start + len(".dot"), gap)
    command = _COMMAND.match(text, start)
    if command and len(command[0]) == len("\\b"):  # no command has one letter: this is MATLAB's A\b
        raise Ambiguous(BACKSLASH.format(place=_place(text, start)))
    known = vocabulary.longest_at(text, start + bool(command))
    if known is None or (command and known[2] < command.end()):
        times = _TIMES_A_POWER if vocabulary.variables else _TIMES
        if previous and previous.kind in ("number", ")") and times.match(text, start):
            return Token("*", "x", start, start + 1, gap)
        if char in letters:
            return Token("index", char, start, start + 1, gap)
        raise Unreadable(_complaint(text, start, vocabulary))
    kind, meaning, end = known
    if command and kind == "variable" and vocabulary.matrices and "_" not in text[start:end]:
        raise Ambiguous(BACKSLASH.format(place=_place(text, start)))
    if (kind, meaning) == ("constant", "e") and previous and previous.kind == "number":
        _refuse_spaced_exponent(text, previous, end)
    if (kind, meaning) == ("constant", "I") and (size := _SIZE_OF_IDENTITY.match(text, end)):
        end = size.end()
        if size[1] and not vocabulary.variables:  # a formula holds for matrices of any size
            return Token("identity", size[1], start, end, gap)
    elif kind != "function":
        _refuse_unclear_ending(text, start, end, meaning, vocabulary)
    return Token(kind, meaning, start, end, gap)


def _refuse_unclear_ending(text: str, start: int, end: int, meaning: str, vocabulary: AllowedNames) -> None:
    """A digit after a name, or a subscript after one that can have none."""
    name, has_entries = text[start:end], bool(vocabulary.scope.sides_of(meaning))
    if (found := _DIGITS.match(text, end)) and not lookahead.end_of_indicator_sign(text, end):
        digits = found[0]
        entry = f"{name}_{digits}, " if has_entries else ""
        raise Unreadable(
            f"{quote(name + digits)} is unclear. Write {entry}{name}^{digits} or {digits}*{name}."
        )
    if has_entries and text.startswith("_bar", end):
        raise Unreadable(
            f"{quote(name + '_bar')} is not a name in this question. For a mean, write mean({name})."
        )
    if text.startswith("_", end) and not (has_entries or vocabulary.scope.is_event(meaning)):
        raise Unreadable(_complaint(text, start, vocabulary))


def _refuse_spaced_exponent(text: str, mantissa: Token, end: int) -> None:
    """In 2.5 E 6, the letter that ends at `end` may not be Euler's number."""
    found = _EXPONENT.match(text, end)
    letter = text[mantissa.end : end].lstrip(" \t")
    if not found or letter not in ("e", "E") or "e" in mantissa.value.lower():
        return
    if letter == "e" and mantissa.value.isdecimal() and _SUM.match(text, end):
        return  # 2e - 1
    exponent = found["bracketed"] or found["sign"] + found["digits"]
    with_euler = f"{mantissa.value}*e{exponent}" if found["sign"] else f"{mantissa.value}*e*{exponent}"
    raise ambiguous(text[mantissa.start : found.end()], f"{mantissa.value}e{exponent}", with_euler)


def _place(text: str, start: int) -> str:
    return quote(text[max(0, start - 8) : start + 8])


def _complaint(text: str, start: int, vocabulary: AllowedNames) -> str:
    if _WORD.match(text, start):
        while start and text[start] != "\\" and text[start - 1].isascii() and text[start - 1].isalpha():
            start -= 1
        word = _WORD.match(text, start)
        return vocabulary.unknown(word[0] if word else text[start])
    place = _place(text, start)
    if text[start] in _COMPLAINTS:
        return _COMPLAINTS[text[start]].format(place=place)
    return f"{quote(text[start])} has no meaning at {place}. Remove it."
