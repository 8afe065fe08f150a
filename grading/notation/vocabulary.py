"""The names that an answer may use, under every spelling."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import product

from grading.arithmetic.functions import SPELLINGS
from grading.arithmetic.scope import NUMBERS_ONLY, Scope
from grading.errors import BadKey, quote
from grading.notation.typography import ACCENTS, GREEK

_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
_NICKNAMES = {"epsilon": ["eps"], "lambda": ["lam", "lamda", "lmbda", "lambda_"]}
_NAME = re.compile(
    rf"(?P<stem>[^\W\d_]+?)(?:_?(?P<accent>{'|'.join(ACCENTS)}))?(?:_(?P<index>\w+)|(?P<digits>\d+))?"
)
_CONSTANTS = {"pi": "pi", "Pi": "pi", "PI": "pi", "π": "pi", "e": "e", "E": "e", "∞": "infinity"}
_CONSTANTS |= dict.fromkeys(("inf", "Inf", "infty", "infinity", "Infinity", "oo"), "infinity")
_CASED_FUNCTIONS = {"Phi": "Phi", "Φ": "Phi", "Γ": "gamma", "C": "binomial", "nCr": "binomial"}
_CASED_FUNCTIONS |= {"Σ": "sum", "Π": "prod"}
# These are functions only before a bracket, and those of chance only in a form with random variables.
_OPERATORS = {"σ": "sigmoid", "sigma": "sigmoid"}
_OF_CHANCE = {"E": "E", "P": "P", "Pr": "P", "V": "Var"}
_OF_CHANCE |= {spelling: op for op in ("Var", "Cov") for spelling in (op, op.lower(), op.upper())}
_BRACKET_FOLLOWS = r"(?=\s*(?:\^\{?\d\}?)?\s*[(\[{])"
# An answer that spells one of these with its variables means their product.
_COMMON_WORDS = frozenset({"sum", "prod", "mean", "relu", "logit"})
_ANY_CASE_FUNCTIONS = {name: op for name, op in SPELLINGS.items() if name not in _CASED_FUNCTIONS}
_FUNCTION = re.compile("|".join(sorted(_ANY_CASE_FUNCTIONS, key=len, reverse=True)), re.IGNORECASE | re.ASCII)
# C(n, k) is a function and E^x a power, but a lone C, or E[X], is a name that we do not know.
_ONLY_BEFORE = {
    "C": re.compile(r"\s*[(\[]"),
    "c": re.compile(r"\([^()]*,"),
    "E": re.compile(r"(?! *[(\[{])"),
}
_ARGUMENT_FOLLOWS = re.compile(r"\s*[(\[{|^]|\s+[\w\\√]")
_NOTHING_FOLLOWS = re.compile(r"\s*($|[+*/)\]},]|- )")


def name_parts(name: str) -> tuple[str, str, str]:
    """The stem, accent and index of a variable: theta_hat_0 is ("theta", "hat", "0")."""
    found = _NAME.fullmatch(name)
    if not found:
        return name, "", ""
    return (
        _GREEK_NAMES.get(found["stem"], found["stem"]),
        found["accent"] or "",
        found["index"] or found["digits"] or "",
    )


def _spellings(name: str) -> Iterator[str]:
    stem, accent, index = name_parts(name)
    stems = [stem, GREEK.get(stem, stem), *_NICKNAMES.get(stem, [])]
    accents = [accent, f"_{accent}"] if accent else [""]
    indices = [f"_{index}", index, f"_{GREEK.get(index, index)}"] if index else [""]
    return map("".join, product(stems, accents, indices))


class AllowedNames:
    def __init__(self, variables: tuple[str, ...], matrices: bool, scope: Scope) -> None:
        for name in variables:
            if not name.isidentifier():
                raise BadKey(f"{quote(name)} cannot be the name of a variable.")
        self.variables = variables
        self.matrices = matrices  # whether ', ^T and I mean anything
        self.scope = scope
        self._operators = _OPERATORS | (_OF_CHANCE if scope.laws else {})
        self._operator = re.compile(f"(?:{'|'.join(self._operators)}){_BRACKET_FOLLOWS}")
        self._names = {name: ("constant", op) for name, op in _CONSTANTS.items()}
        self._names |= {name: ("function", op) for name, op in _CASED_FUNCTIONS.items()}
        if "e" in variables:
            del self._names["E"]
        self._names |= {"I": ("constant", "I")} if matrices else {"c": ("function", "binomial")}
        for name in variables:
            # `wt` stands for w_t, unless it could as well be w times t.
            aliases = (alias for alias in _spellings(name) if not set(alias) <= set(variables))
            if scope.sides_of(name):  # in lambda_i, the underscore is not that of Python's lambda_
                aliases = (alias for alias in aliases if not alias.endswith("_"))
            self._names |= dict.fromkeys(aliases, ("variable", name))
        self._names |= {name: ("variable", name) for name in variables}
        self._lengths = sorted(set(map(len, self._names)), reverse=True)

    def longest_at(self, text: str, start: int) -> tuple[str, str, int] | None:
        """The kind, meaning and end of the longest name here. A variable wins a tie."""
        name, function = self._name_at(text, start), _FUNCTION.match(text, start)
        if function and len(function[0]) > len(name):
            spelling, end = function[0].lower(), function.end()
            if spelling in ("log2", "log10") and not _ARGUMENT_FOLLOWS.match(text, end):
                return "function", "log", start + len("log")  # log2 alone, or log20
            if not self._is_product(function[0], text, end):
                return "function", _ANY_CASE_FUNCTIONS[spelling], end
        if operator := self._operator.match(text, start):
            is_declared = len(name) >= len(operator[0]) and self._names[name][0] == "variable"
            if not is_declared:
                return "function", self._operators[operator[0]], operator.end()
        return (*self._names[name], start + len(name)) if name else None

    def _name_at(self, text: str, start: int) -> str:
        for length in self._lengths:
            name = text[start : start + length]
            if name in self._names:
                condition = None if name in self.variables else _ONLY_BEFORE.get(name)
                return "" if condition and not condition.match(text, start + len(name)) else name
        return ""

    def _is_product(self, letters: str, text: str, end: int) -> bool:
        """Whether variables happen to spell a function that makes no sense here."""
        if letters in _COMMON_WORDS and set(letters) <= {*self.variables, "e"}:
            return True
        pointless = (letters.lower() == "tr" and not self.matrices) or bool(_NOTHING_FOLLOWS.match(text, end))
        return pointless and set(letters) <= set(self.variables)

    def unknown(self, word: str) -> str:
        """What to tell a student who has typed `word`."""
        known = {
            name.lower(): name for name in (*_ANY_CASE_FUNCTIONS, "Phi", *self.variables) if name.isascii()
        }
        spelled = _GREEK_NAMES.get(word, word).lstrip("\\").lower()
        close = get_close_matches(spelled[:30], known, n=1, cutoff=0.82)
        guess = f" Did you mean {known[close[0]]}?" if close else ""
        if self.variables:
            return f"{quote(word)} is not a name in this question.{guess} Use {', '.join(self.variables)}."
        return f"{quote(word)} is not a known name.{guess} Give the value alone, without words or variables."


@lru_cache(maxsize=256)
def vocabulary_of(variables: tuple[str, ...], matrices: bool, scope: Scope = NUMBERS_ONLY) -> AllowedNames:
    return AllowedNames(variables, matrices, scope)
