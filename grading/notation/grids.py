"""Vectors and matrices, whose entries may be set apart by nothing more than white space."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from grading.errors import Unreadable
from grading.notation.tokens import CLOSERS, OPERAND_STARTS, Token
from grading.tree import Apply, Node, apply, children, is_op, ungrouped

_OPERAND_ENDS = frozenset(
    {"number", "variable", "index", "constant", "identity", "!", "%", "'", *CLOSERS.values()}
)
_MATRICES = frozenset({"I", "eye", "diag", "group", "inv", "transpose"})


def grid(rows: list[list[Node]], bracket: str = "") -> Node:
    """What a pair of brackets holds: a group, a vector or a matrix. A plain list is a column."""
    cells = [cell for row in rows for cell in row]
    if len(cells) == 1 and not (bracket == "[" and is_op(cells[0], "vector")):
        return apply("group", cells[0])
    if any(is_op(cell, "vector") for cell in cells):
        return _matrix(
            [list(children(cell)) if is_op(cell, "vector") else [ungrouped(cell)] for cell in cells]
        )
    return Apply("vector", tuple(cells)) if len(rows) == 1 and bracket != "⟦" else _matrix(rows)


def _matrix(rows: list[list[Node]]) -> Node:
    for position, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Unreadable(
                f"The rows differ in length: row 1 has {len(rows[0])} and row {position} has {len(row)}. "
                "Give every row the same number of entries."
            )
    return Apply("matrix", tuple(Apply("row", tuple(row)) for row in rows))


@dataclass
class _Item:
    """A token, or a pair of brackets with everything between them."""

    tokens: list[Token]
    is_list: bool = False
    is_flat: bool = False  # a list of plain entries, which may be one row of a matrix


@dataclass
class _Level:
    opener: Token | None
    of_function: bool = False
    items: list[_Item] = field(default_factory=list)


def with_separators(tokens: list[Token]) -> list[Token]:
    """Put commas and semicolons where tabs, spaces and line breaks stand for them."""
    *body, end = tokens
    levels = [_Level(None)]
    for previous, token in pairwise([end, *body]):
        if token.kind in CLOSERS:
            levels.append(_Level(token, previous.kind == "function"))
        elif token.kind in CLOSERS.values() and (opener := levels[-1].opener):
            whole = opener is body[0] and all(
                later.kind == "'" for later in body if later.start > token.start
            )
            inside = _separated(levels.pop(), whole)
            levels[-1].items.append(replace(inside, tokens=[opener, *inside.tokens, token]))
        else:
            is_list = token.kind == "identity" or (token.kind != "variable" and token.value in _MATRICES)
            levels[-1].items.append(_Item([token], is_list))
    # With a bracket left open, the parser has the better message.
    return [*_separated(levels[0], whole=True).tokens, end] if len(levels) == 1 else tokens


def _separated(level: _Level, whole: bool) -> _Item:
    rows = _rows(level)
    bracket = level.opener.kind if level.opener else ""
    spaced = bracket != "⟦" and (
        whole or bracket == "[" or len(rows) > 1 or _has_adjacent_numbers(level.items)
    )
    tokens: list[Token] = []
    for row in rows:
        commas = any(item.tokens[0].kind == "," for item in row)
        if tokens and row:
            tokens.append(_before(row[0], ";"))
        for position, item in enumerate(row):
            if position and spaced and not commas and not level.of_function and _starts_entry(row, position):
                tokens.append(_before(item, ","))
            tokens += item.tokens
    separated = len(tokens) > sum(len(item.tokens) for row in rows for item in row)
    listed = separated or any(item.is_list or item.tokens[0].kind == "," for item in level.items)
    is_list = listed and not level.of_function
    return _Item(tokens, is_list, is_list and len(rows) == 1 and not any(item.is_list for item in rows[0]))


def _rows(level: _Level) -> list[list[_Item]]:
    rows: list[list[_Item]] = [[]]
    by_lines = not level.of_function and not (level.opener and level.opener.kind == "⟦")
    for item in level.items:
        first = item.tokens[0]
        last = rows[-1][-1].tokens[-1].kind if rows[-1] else ""
        if first.kind == ";":
            rows.append([])
            continue
        if by_lines and "\n" in first.gap and (last in _OPERAND_ENDS or last == ",") and first.kind != ",":
            if last == ",":
                rows[-1].pop()
            rows.append([])
        elif by_lines and "\t" in first.gap and last in _OPERAND_ENDS and first.kind != ",":
            rows[-1].append(_Item([_before(item, ",")]))
        rows[-1].append(item)
    return rows


def _has_adjacent_numbers(items: list[_Item]) -> bool:
    return any(left.tokens[-1].kind == right.tokens[0].kind == "number" for left, right in pairwise(items))


def _starts_entry(row: list[_Item], position: int) -> bool:
    left, right = row[position - 1], row[position]
    first = right.tokens[0]
    if left.is_flat and right.is_flat and left.tokens[-1].kind + first.kind in ("][", ")("):
        return not any(item.tokens[0].kind == "'" for item in row[position + 1 :][:1])  # or an outer product
    if not first.gap or left.tokens[-1].kind not in _OPERAND_ENDS:
        return False
    if any(item.is_list for item in row):
        return False  # a number is scaling a matrix
    if first.kind in ("-", "+"):  # "1 -2" is two entries, and "1 - 2" is one
        return position + 1 < len(row) and not row[position + 1].tokens[0].gap
    return first.kind in OPERAND_STARTS


def _before(item: _Item, separator: str) -> Token:
    return Token(separator, separator, item.tokens[0].start, item.tokens[0].start)
