"""Takes an answer apart at its signs of equality and inequality.

In `n ≥ 1/4 = 0.25`, `n` is a label, `≥` a bound, and `1/4` and `0.25` are the members of a chain.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from grading.errors import Unreadable, quote
from grading.notation.ambiguity import Ambiguous
from grading.notation.decorations import unframed
from grading.notation.lookahead import SUM_SIGN
from grading.notation.tokens import tokenize
from grading.notation.vocabulary import AllowedNames

LONGEST_CHAIN = 8
ANY_SIGN = re.compile("[=≈~∈<>≤≥]")

_SIGN = re.compile("[<>!~]=|[=≈~∈<>≤≥]\u0338?")
_EQUALITIES = ("=", "≈", "~", "~=")
_BOUNDS = ("<=", ">=", "≤", "≥")
_BRACKET = re.compile(r"([(\[{⟦⟨])|[)\]}⟧⟩]")
_INNERMOST_BRACKETS = re.compile(r"[(\[{⟦][^()\[\]{}⟦⟧]*[)\]}⟧]")
_NOT_A_LABEL = re.compile(r"^[-+.\d](?!\d%)|[<>!;]|\b(?:or|and)\b|^[^_]*(?<!\^)[-+]|\b\d+ ?,")
_ARGUMENT_KINDS = frozenset({"variable", "number", ",", ";", "|"})
_HOLDS_SIGNS = re.compile(rf"{SUM_SIGN.pattern}|(?:[1IP]|Pr)\s*_?[\[({{]")
# Functions that are as often the name of what is asked, as in Var(X) = 3.
_NAMING_FUNCTIONS = frozenset({"E", "Var", "Cov", "P", "sum", "mean", "relu", "softplus", "softmax", "logit"})


class Chain(NamedTuple):
    label: str
    members: list[str]


class Relations:
    def __init__(self, read: Callable[[str], object], vocabulary: AllowedNames) -> None:
        self.read = read  # of one member: raises Unreadable if it is no value
        self.vocabulary = vocabulary

    def chain(self, text: str, *, may_be_bound: bool = False) -> Chain:
        pieces, signs = split(text, _SIGN)
        pieces = list(map(unframed, pieces))
        if len(signs) > LONGEST_CHAIN:
            raise _working(text)
        bounds = [sign for sign in signs if sign not in (*_EQUALITIES, "∈")]
        if bounds and not (may_be_bound and len(bounds) == 1 and bounds[0] in _BOUNDS):
            raise _inequality(text)
        if bounds and signs[-1] in _BOUNDS and self._ends_with_its_label(pieces):
            pieces, signs = pieces[::-1], signs[::-1]

        label = ""
        while signs and (not pieces[0] or self._is_label(pieces[0], is_first=not label)):
            label = pieces[0] or label
            pieces, signs = pieces[1:], signs[1:]
        if any(sign not in _EQUALITIES for sign in signs):
            raise _inequality(text)
        working = [piece for piece in pieces[:-1] if piece]
        if not all(map(self.is_value, working)):
            raise _working(text)
        return Chain(label, [*working, pieces[-1]])

    def is_value(self, text: str) -> bool:
        try:
            self.read(text)
        except Ambiguous:
            raise
        except Unreadable:
            return False
        return True

    def is_name(self, text: str) -> bool:
        """Whether the text is one variable or constant, perhaps with arguments, as in p(x | y)."""
        try:
            name, *rest = tokenize(text, self.vocabulary)
        except Unreadable:
            return False
        kinds = [token.kind for token in rest[:-1]]
        if name.kind == "function":
            is_sigma = text[name.start : name.end] in ("σ", "sigma")
            if not kinds or not (is_sigma or name.value in _NAMING_FUNCTIONS):
                return False
        elif name.kind not in ("variable", "constant"):
            return False
        elif kinds in ([], ["'"]) or (
            kinds[0] == "_" and _ARGUMENT_KINDS.issuperset(kinds[1:]) and len(kinds) < 4
        ):
            return True
        return kinds[0] + kinds[-1] in ("()", "[]") and _ARGUMENT_KINDS.issuperset(kinds[1:-1])

    def _ends_with_its_label(self, pieces: list[str]) -> bool:
        """As in 185 ≤ n."""
        first, last = pieces[0], pieces[-1]
        return bool(first) and self._is_label(last) and not self._is_label(first)

    def _is_label(self, text: str, *, is_first: bool = True) -> bool:
        """A name for the answer, such as Var(X + Y), rather than working or one side of an equation."""
        if is_first and self.is_name(text):
            return True
        outline, replaced = text, 1
        while replaced:
            outline, replaced = _INNERMOST_BRACKETS.subn("", outline)
        return any(map(str.isalpha, text)) and not _NOT_A_LABEL.search(outline) and not self.is_value(text)


def split(text: str, separator: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The pieces between the separators that are outside all brackets, and those separators."""
    pieces, separators = [], []
    start = counted = depth = 0
    for found in separator.finditer(text):
        depth += sum(1 if opener else -1 for opener in _BRACKET.findall(text, counted, found.start()))
        counted = found.start()
        if depth == 0:
            pieces.append(text[start : found.start()])
            separators.append(found[0])
            start = found.end()
    return [*pieces, text[start:]], separators


def has_sign(text: str) -> bool:
    """Whether there is a sign of equality or inequality outside all brackets."""
    return bool(split(text, _SIGN)[1])


def refuse_signs(text: str) -> None:
    """For one value, in which no such sign should be left, unless in an indicator, a sum or P."""
    if not ANY_SIGN.search(text) or (_HOLDS_SIGNS.search(text) and not has_sign(text)):
        return
    if re.search("[<>≤≥\u0338]|!=", text):
        raise _inequality(text)
    raise _working(text)


def _inequality(text: str) -> Unreadable:
    return Unreadable(f"{quote(text)} is an inequality. Give the value alone.")


def _working(text: str) -> Unreadable:
    return Unreadable(f"Give only the final answer, with no working or second value in {quote(text)}.")
