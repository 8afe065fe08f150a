"""A value for each of several names: in order, or as `w1 = 1, w2 = 1, b = -1.5`."""

import re
from collections.abc import Sequence

from grading.errors import Unreadable, quote
from grading.notation import commas
from grading.notation.decorations import refuse_code, unframed
from grading.notation.relations import split
from grading.notation.tokens import tokenize
from grading.notation.typography import plain
from grading.notation.vocabulary import AllowedNames

_SEPARATOR = re.compile(r"(?:[,;\n]|\band\b)(?:\s|\band\b)*")
_EQUALS = re.compile("(?<![<>!])=(?!\u0338)")
_BRACKETED = re.compile(r"[(\[{⟦⟨](.*)[)\]}⟧⟩](?:'|\^T|\^\{T\})?", re.DOTALL)


def assignments(text: str, names: Sequence[str], vocabulary: AllowedNames) -> dict[str, str]:
    """The text of each name's value, in the order of `names`."""
    text = unframed(plain(text))
    refuse_code(text)
    commas.refuse_unclear(text, commas.IN_A_SET)
    pairs = _pairs(text, vocabulary)
    if not any(name for name, _ in pairs):
        if len(pairs) != len(names):
            wanted = "one value" if len(names) == 1 else f"{len(names)} values, with commas between them"
            raise Unreadable(f"Give {wanted}: {', '.join(names)}.")
        return {name: value for name, (_, value) in zip(names, pairs, strict=True)}

    given = [name for name, _ in pairs]
    if not all(given):
        raise Unreadable(f"Name every value, as in {names[0]} = 1, or name none.")
    for name in names:
        if given.count(name) != 1:
            raise Unreadable(f"{name} is given twice." if name in given else f"Give a value for {name} too.")
    return {name: dict(pairs)[name] for name in names}


def _pairs(text: str, vocabulary: AllowedNames) -> list[tuple[str, str]]:
    """Each value with its name, which is empty if it has none."""
    sides, _ = split(text, _EQUALS)
    if len(sides) == 2 and len(labels := _items(sides[0])) > 1 and all(_name(x, vocabulary) for x in labels):
        values = _items(sides[1])  # (w1, w2) = (1, 2)
        if len(values) != len(labels):
            raise Unreadable(f"{quote(text)} has {len(labels)} names, and should have as many values.")
        return [(_name(label, vocabulary), value) for label, value in zip(labels, values, strict=True)]
    return [pair for item in _items(text) for pair in _named(item, vocabulary)]


def _items(text: str) -> list[str]:
    text = text.strip()
    items, _ = split(text, _SEPARATOR)
    if len(items) == 1 and (inside := _BRACKETED.fullmatch(text)):
        listed, _ = split(inside[1].replace("&", ","), _SEPARATOR)
        if len(listed) > 1 or split(inside[1], _EQUALS)[1]:
            items = listed
    return [unframed(item) for item in items]


def _named(item: str, vocabulary: AllowedNames) -> list[tuple[str, str]]:
    """In `a = b = 1/2 = 0.5`, two names share a value that is a chain."""
    pieces, _ = split(item, _EQUALS)
    if len(pieces) == 2 and (entries := _entries(pieces[0], pieces[1], vocabulary)):
        return entries
    names = []
    while len(pieces) > 1 and (name := _name(pieces[0], vocabulary)):
        names.append(name)
        pieces = pieces[1:]
    if len(pieces) > 1 and re.fullmatch(r"\s*[^\W\d]\w*\s*", pieces[0]):
        raise Unreadable(vocabulary.unknown(pieces[0].strip()))
    return [(name, "=".join(pieces)) for name in names or [""]]


def _entries(label: str, vector: str, vocabulary: AllowedNames) -> list[tuple[str, str]]:
    """`w = (1, 2)` gives w1 and w2, if those are all the names that number w."""
    numbered = re.compile(rf"{re.escape(label.strip())}_?\d")
    names, values = sorted(filter(numbered.fullmatch, vocabulary.variables)), _items(vector)
    if len(names) != len(values) or _name(label, vocabulary):
        return []
    return list(zip(names, values, strict=True))


def _name(text: str, vocabulary: AllowedNames) -> str:
    try:
        first, *rest = tokenize(text, vocabulary)
    except Unreadable:
        return ""
    return first.value if first.kind == "variable" and len(rest) == 1 else ""
