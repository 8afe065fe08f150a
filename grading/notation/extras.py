"""What an answer may hold only under an option of its form: infinity, "+ C", or brackets that count."""

import re

from grading.errors import Unreadable
from grading.notation.decorations import unframed
from grading.notation.relations import split
from grading.notation.typography import plain
from grading.notation.vocabulary import AllowedNames
from grading.tree import Node, apply, children, count_of

_INEQUALITY = re.compile("[<>]=?|[≤≥]")
_IS = re.compile("[=≈∈]")
_BRACKETED = re.compile(r"([(\[\]])(.*)([)\]\[])[A-Za-z ]*", re.DOTALL)
_COMMA = re.compile("[,;]")
_INFINITY = re.compile(r"(?P<sign>[-+]?)\s*(?:∞|\\?(?i:inf(?:ty|inity|inite)?)|oo)")
_CONSTANT = re.compile(r"\+\s*(?P<name>[Cc]|(?i:const(?:ant)?))\s*$")


def infinity_in(text: str) -> Node | None:
    """Infinity with its sign, if that is all that the text says, apart from a label."""
    *label, value = split(unframed(plain(text)), _IS)[0]
    found = _INFINITY.fullmatch(unframed(value))
    if not found or len(label) > 1 or not all(re.match(r"\s*(?:$|[^\W\d]|\\)", each) for each in label):
        return None
    return apply("neg", apply("infinity")) if found["sign"] == "-" else apply("infinity")


def without_constant(text: str, vocabulary: AllowedNames) -> str:
    """Without a closing "+ C" or "+ const"."""
    bare = unframed(plain(text, vectors=vocabulary.matrices))
    found = _CONSTANT.search(bare)
    return bare[: found.start()] if found and found["name"] not in vocabulary.variables else text


def refuse_either_sign(text: str) -> None:
    if re.search("[±∓]|multiple", plain(text)):
        raise Unreadable("Give one vector. Its sign counts here.")


def open_ends(text: str, ends: Node) -> tuple[bool, bool]:
    """Whether an interval leaves out its low end, and its high one. It never includes an infinite one."""
    low, high = (bool(count_of(end, "infinity")) for end in children(ends))
    typed = _typed_open(unframed(plain(text)))
    return typed[0] or low, typed[1] or high


def _typed_open(text: str) -> tuple[bool, bool]:
    if signs := split(text, _INEQUALITY)[1]:
        strict = [sign in ("<", ">") for sign in signs]
        return (strict[0], strict[-1]) if signs[0][0] in "<≤" else (strict[-1], strict[0])
    found = set()
    for member in split(text, _IS)[0]:
        bracketed = _BRACKETED.fullmatch(unframed(member))
        if bracketed and len(split(bracketed[2], _COMMA)[0]) == 2:
            found.add((bracketed[1] != "[", bracketed[3] != "]"))
    if len(found) != 1:
        raise Unreadable("Show which ends belong: [1, 2) includes 1 and not 2. So does 1 <= x < 2.")
    return found.pop()
