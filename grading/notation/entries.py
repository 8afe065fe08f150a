"""Lists whose entries have their own labels or chains, as in `w0 = 1/4 = 0.25, w1 = 2`."""

import re
from itertools import pairwise, product
from os.path import commonprefix

from grading.errors import Unreadable, quote
from grading.notation import commas
from grading.notation.relations import Relations, has_sign, split
from grading.notation.typography import GREEK
from grading.parts import Kind

_SEPARATOR = re.compile(r"(?:[,;]|\n(?!\s*[=≈])|\band\b|\bor\b)(?:\s|\band\b|\bor\b)*")
_BRACKETED = re.compile(r"[(\[{⟦⟨](.*)[)\]}⟧⟩]", re.DOTALL)
_LIST_INSIDE = re.compile(r"[\[⟦⟨]|(?<!\w)\([^()]*[,;]")
_ENDS = (["lower", "upper"], ["low", "high"], ["min", "max"])


def members(text: str, kind: Kind, of_list: Relations, of_entry: Relations) -> list[str]:
    """The list in plain notation, once for each member of its longest chain."""
    if _is_itemised(text):
        return _itemised(text, kind, of_entry)
    label, lists = of_list.chain(text)
    if kind is not Kind.SET:
        _refuse_shuffled(label)
    texts = []
    for member in lists:
        inside = _BRACKETED.fullmatch(member)
        if inside and has_sign(inside[1]):
            texts += _itemised(inside[1], kind, of_entry)
        else:
            texts.append(member)
    return texts


def _is_itemised(text: str) -> bool:
    """Not so in `x = 1, 2` or `a, b = 1, 2`, where one label serves the whole list."""
    items, _ = split(text, _SEPARATOR)
    signed = list(map(has_sign, items))
    only_the_last = len(items) > 1 and signed[-1] and not re.match(r"[^\W\d]", text)
    return sum(signed) > 1 or only_the_last


def _itemised(text: str, kind: Kind, relations: Relations) -> list[str]:
    commas.refuse_unclear(text, commas.IN_A_SET)
    items, separators = split(text.strip(), _SEPARATOR)
    chains = [relations.chain(item) for item in items]
    if kind is Kind.SET:
        joints = [", "] * len(separators)
    else:
        if any("or" in separator for separator in separators):
            raise Unreadable(f"Give one answer: “or” in {quote(text)} starts another.")
        if any(_LIST_INSIDE.search(member) for chain in chains for member in chain.members):
            raise Unreadable(f"The layout of {quote(text)} is unclear. Give one list, without names.")
        joints = _joints([chain.label for chain in chains], separators)
    texts = []
    for step in range(max(len(chain.members) for chain in chains)):
        values = [chain.members[min(step, len(chain.members) - 1)] for chain in chains]
        texts.append("".join(joint + value for joint, value in zip(["", *joints], values, strict=True)))
    return texts


def _joints(names: list[str], separators: list[str]) -> list[str]:
    """What goes between the entries: a comma, or a semicolon where a row ends."""
    if not any(names) or names in _ENDS or _counts_up(_indices(names)):
        return ["; " if separator[0] in ";\n" else ", " for separator in separators]
    indices = _indices(names)
    if _fills_a_matrix(indices):
        return [", " if left[0] == right[0] else "; " for left, right in pairwise(indices)]
    raise _unclear_order(names)


def _refuse_shuffled(label: str) -> None:
    """As in (w1, w0) = (3, 2)."""
    inside = _BRACKETED.match(label)
    names, _ = split(inside[1] if inside else label, _SEPARATOR)
    indices = _indices(names)
    if _counts_up(sorted(indices)) and not _counts_up(indices):
        raise _unclear_order(names)


def _indices(names: list[str]) -> list[str]:
    """What tells the names apart: 0 and 1 for w_0 and w_1, or X and Y for E[X] and E[Y]."""
    names = [re.sub(r"[\s_{}]", "", GREEK.get(name, name)) for name in names]
    start = len(commonprefix(names))  # noqa: RUF071 - these are not paths
    end = len(commonprefix([name[start:][::-1] for name in names]))  # noqa: RUF071
    return [name[start : len(name) - end] for name in names]


def _counts_up(indices: list[str]) -> bool:
    if all(index.isdecimal() for index in indices):
        places = list(map(int, indices))
    elif all(len(index) == 1 and index.isalpha() for index in indices):
        places = list(map(ord, indices))
    else:
        return False
    return all(after == before + 1 for before, after in pairwise(places))


def _fills_a_matrix(indices: list[str]) -> bool:
    """Whether they run by rows, as 11, 12, 21, 22 do."""
    if any(len(index) != 2 for index in indices):
        return False
    rows, columns = (sorted(set(places)) for places in zip(*indices, strict=True))
    return _counts_up(rows) and _counts_up(columns) and indices == list(map("".join, product(rows, columns)))


def _unclear_order(names: list[str]) -> Unreadable:
    return Unreadable(
        f"The order of {quote(', '.join(filter(None, names)))} is unclear. "
        "Give the values without names, in the order that the question asks."
    )
