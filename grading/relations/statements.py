"""Reads equations and inequalities, which may be chained, or joined by "and" and "or"."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from grading.answers import (
    LONGEST_ANSWER,
    LONGEST_KEY,
    ParsedAnswer,
    author_answer,
    refuse_if_longer,
    student_answer,
)
from grading.arithmetic.reals import ZERO
from grading.arithmetic.sizes import SCALAR
from grading.errors import Unreadable, quote
from grading.forms import Rules
from grading.notation.decorations import unframed
from grading.notation.latex import latex
from grading.notation.relations import split
from grading.notation.typography import plain
from grading.parts import Kind
from grading.tree import Node, apply, substitute

MOST_CLAIMS = 8

# For each sign, the signs of left - right for which it holds.
HOLDS_FOR = {"=": {0}, "≠": {-1, 1}, "<": {-1}, "≤": {-1, 0}, ">": {1}, "≥": {0, 1}}

_SPELLINGS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠", "=\u0338": "≠"}
_SIGN = re.compile(r"[<>!=]=|[=<>≤≥≈~]\u0338?")
_OR = re.compile(r"\bor\b|∪")
_AND = re.compile(r"\band\b|∩")
_INNER_PRODUCT = re.compile(r"<([^<>=,]*,[^<>=,]*)>")
_LATEX = {"≠": r"\neq", "≤": r"\le", "≥": r"\ge"}


@dataclass(frozen=True)
class Claim:
    """Two sides, and the sign between them."""

    left: Node
    sign: str
    right: Node
    gap: ParsedAnswer  # left - right

    @classmethod
    def of(cls, left: Node, sign: str, right: Node, rules: Rules) -> "Claim":
        gap = ParsedAnswer.of(apply("+", left, apply("neg", right)), rules)
        return cls(left, sign, right, gap)


@dataclass(frozen=True)
class Statement:
    """It holds where all the claims of any one of its cases do."""

    cases: tuple[tuple[Claim, ...], ...]

    @property
    def claims(self) -> list[Claim]:
        return [claim for case in self.cases for claim in case]

    @property
    def latex(self) -> str:
        return r" \;\text{ or }\; ".join("".join(_pieces_in_latex(case)) for case in self.cases)

    def with_values(self, values: Mapping[str, Node], rules: Rules) -> "Statement":
        def filled(claim: Claim) -> Claim:
            left, right = substitute(claim.left, values), substitute(claim.right, values)
            return Claim.of(left, claim.sign, right, rules)

        return Statement(tuple(tuple(map(filled, case)) for case in self.cases))


def student_statement(text: str, rules: Rules) -> Statement:
    return _statement(text, rules, student_answer, LONGEST_ANSWER)


def author_statement(text: str, rules: Rules) -> Statement:
    return _statement(text, rules, author_answer, LONGEST_KEY)


def rules_of_a_side(rules: Rules) -> Rules:
    return replace(rules, kind=Kind.EXPRESSION, tolerance=ZERO)


def _statement(
    text: str, rules: Rules, read: Callable[[str, Rules], ParsedAnswer], longest: int
) -> Statement:
    refuse_if_longer(text, longest)
    text = unframed(plain(text, vectors=bool(rules.shapes)))
    if rules.vocabulary.matrices:
        text = _INNER_PRODUCT.sub(_with_angle_brackets, text)
    cases = [signed for case in split(text, _OR)[0] for signed in _with_each_sign(case)]
    chains = [[_chain(piece) for piece in split(case, _AND)[0]] for case in cases]
    if sum(len(signs) for case in chains for _, signs in case) > MOST_CLAIMS:
        raise Unreadable(f"This has more than {MOST_CLAIMS} equations and inequalities. Simplify it.")

    def claims(sides: list[str], signs: list[str]) -> Iterator[Claim]:
        trees = [_number(read(side, rules_of_a_side(rules)), side) for side in sides]
        for (left, right), sign in zip(pairwise(trees), signs, strict=True):
            yield Claim.of(left, sign, right, rules)

    return Statement(tuple(tuple(claim for chain in case for claim in claims(*chain)) for case in chains))


def _with_angle_brackets(found: re.Match[str]) -> str:
    """<u, v> is an inner product, but a < max(1, 2) or b > 3 holds none."""
    is_a_pair = len(split(found[1], re.compile(","))[0]) == 2
    return f"⟨{found[1]}⟩" if is_a_pair else found[0]


def _with_each_sign(case: str) -> list[str]:
    """x = ±2 is two cases."""
    if "±" not in case:
        return [case]
    if case.count("±") > 1 or split(case, _SIGN)[1] != ["="]:
        raise Unreadable(f"The ± in {quote(case)} is unclear. Write out each case, with “or” between them.")
    return [case.replace("±", sign) for sign in "+-"]


def _chain(text: str) -> tuple[list[str], list[str]]:
    """Its sides, and the signs between them."""
    sides, spellings = split(text, _SIGN)
    signs = [_SPELLINGS.get(spelling, spelling) for spelling in spellings]
    if not signs:
        raise Unreadable("Give an equation or an inequality, with two sides and one of =, <, >, <= or >=.")
    for sign in signs:
        if sign not in HOLDS_FOR:
            raise Unreadable(f"{quote(sign)} is not read here. Use =, <, >, <= or >=.")
    if not all(side.strip() for side in sides):
        raise Unreadable(f"A side of {quote(text)} is missing. Put a value on both sides of each sign.")
    return sides, signs


def _number(side: ParsedAnswer, text: str) -> Node:
    if side.shaped.shape != SCALAR:
        raise Unreadable(f"Each side must be a number, but {quote(text)} is {side.shaped.shape}.")
    return side.typed


def _pieces_in_latex(case: tuple[Claim, ...]) -> Iterator[str]:
    yield latex(case[0].left)
    for before, claim in zip((None, *case), case, strict=False):
        if before and before.right is not claim.left:
            yield rf" \;\text{{ and }}\; {latex(claim.left)}"
        yield f" {_LATEX.get(claim.sign, claim.sign)} {latex(claim.right)}"
