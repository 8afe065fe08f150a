"""How each kind of answer is laid out on the line."""

import re

from grading import framing
from grading.errors import Unreadable
from grading.grids import grid, with_separators
from grading.parser import Parser
from grading.parts import Kind
from grading.tokens import Token, tokenize
from grading.tree import Apply, Node, apply, children, is_op, rename, ungrouped, walk
from grading.typography import plain
from grading.vocabulary import Vocabulary

_BETWEEN = re.compile(r"([^<≤]+)(?:<=?|≤)\s*[^\W\d]\w*\s*(?:<=?|≤)([^<≤]+)")
_HALF_OPEN = re.compile(r"[\[\](]([^\[\]]*[,;][^\[\]]*)[\[\])]")


def parse(text: str, kind: Kind, vocabulary: Vocabulary) -> Node:
    """The tree as typed. That of a set or an interval is a vector of its members or ends."""
    text = plain(text)
    if vocabulary.matrices:
        text = text.replace("||", "‖")
    if kind is Kind.SET:
        return _set(framing.unframed(framing.without_member_labels(text)), vocabulary)
    if kind is Kind.INTERVAL:
        return _interval(text, vocabulary)
    text = framing.unframed(text)
    tree = _matrix(text, vocabulary) if kind in (Kind.MATRIX, Kind.DIRECTION) else _single(text, vocabulary)
    if _count(tree, "±"):
        raise Unreadable("± gives two answers where one is asked. Choose a sign.")
    return _finite(tree)


def _single(text: str, vocabulary: Vocabulary) -> Node:
    text = framing.lone_number(text)
    tokens = tokenize(text, vocabulary)
    return Parser(text, with_separators(tokens) if ";" in text else tokens).whole()


def _matrix(text: str, vocabulary: Vocabulary) -> Node:
    text = re.sub(r"<([^<>]*)>", r"[\1]", text)
    rows = Parser(text, with_separators(tokenize(text, vocabulary))).whole_rows()
    return ungrouped(grid(rows))


def _set(text: str, vocabulary: Vocabulary) -> Node:
    if re.fullmatch(r"\s*(∅|Ø|\{\s*\}|(?i:none|empty( set)?))\s*", text):
        return apply("vector")
    return Apply("vector", tuple(map(_finite, _members(text, vocabulary))))


def _interval(text: str, vocabulary: Vocabulary) -> Node:
    text = framing.unframed(
        _BETWEEN.sub(r"[\1, \2]", text.strip("$ .") if "<" in text or "≤" in text else text, 1)
    )
    text = re.sub(r"(?i)^\s*(from|between)\b", "", re.sub(r"\bto\b|(?<!\.)\.\.(?!\.)", ",", text)).strip()
    if (found := _HALF_OPEN.fullmatch(text)) and text[0] + text[-1] != "()":
        text = f"[{found[1]}]"
    ends = _members(text, vocabulary)
    if len(ends) != 2:
        raise Unreadable("An interval needs two ends. Write it as [low, high] or as centre ± width.")
    for end in ends:
        if not is_op(children(end)[0] if is_op(end, "neg") else end, "infinity"):
            _finite(end)
    return Apply("vector", tuple(ends))


def _members(text: str, vocabulary: Vocabulary) -> list[Node]:
    tokens: list[Token] = []
    for token in tokenize(text, vocabulary):
        after_value = bool(tokens) and tokens[-1].kind not in (",", "{", "[", "(")
        if token.kind in ("word", ";", ","):
            if after_value or token.kind != "word":
                tokens.append(token._replace(kind=","))
            continue
        if after_value and ("\n" in token.gap or "\t" in token.gap) and token.kind not in ("}", "]", ")"):
            tokens.append(token._replace(kind=",", end=token.start))
        tokens.append(token)
    (members,) = Parser(text, tokens).whole_rows()
    if len(members) == 1:
        inner = ungrouped(members[0])
        members = list(children(inner)) if is_op(inner, "vector") else [inner]
    return [value for member in members for value in _both_signs(member)]


def _both_signs(node: Node) -> list[Node]:
    signs = _count(node, "±")
    if signs > 1:
        raise Unreadable("Use ± once in each value, or list the values with commas.")
    return [rename(node, "±", "neg"), _without_sign(node)] if signs else [node]


def _without_sign(node: Node) -> Node:
    if not isinstance(node, Apply):
        return node
    return node.args[0] if node.op == "±" else Apply(node.op, tuple(map(_without_sign, node.args)))


def _finite(tree: Node) -> Node:
    if _count(tree, "infinity"):
        raise Unreadable("Infinity is not a real number. Give a finite value.")
    return tree


def _count(tree: Node, op: str) -> int:
    return sum(type(node) is Apply and node.op == op for node in walk(tree))
