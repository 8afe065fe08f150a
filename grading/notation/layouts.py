"""How each kind of answer is laid out on the line."""

import re
from functools import partial

from grading.errors import Unreadable, quote
from grading.notation import commas, decorations, entries, lookahead
from grading.notation.ambiguity import Ambiguous
from grading.notation.grids import grid, with_separators
from grading.notation.inequalities import as_intervals
from grading.notation.parser import Parser
from grading.notation.relations import ANY_SIGN, Relations, refuse_signs
from grading.notation.subscripts import with_subscripts_first
from grading.notation.tokens import BACKSLASH, Token, tokenize
from grading.notation.typography import plain
from grading.notation.units import without_units
from grading.notation.vocabulary import AllowedNames
from grading.parts import Kind
from grading.tree import Apply, Node, apply, children, count_of, is_op, rename, ungrouped, walk

_GRIDS = (Kind.MATRIX, Kind.DIRECTION)
_LISTS = (*_GRIDS, Kind.SET, Kind.INTERVAL)
_LEFT_DIVISION = re.compile(r"[\w)\]}'] *+\\(?: ++[\w(\[]|(?:inv|eye|transpose)\()")
_LATEX_COMMAND = re.compile(r"\\[A-Za-z]")
_ANY_MULTIPLE = re.compile(r",? or any (?:non-?zero )?(?:scalar )?multiple\.?\s*$")
_AS_NUMPY_PRINTS = re.compile(r"\[\s*(?:-?[\d.]+(?:e[-+]\d+)?\s+)+-?[\d.]+(?:e[-+]\d+)?\s*\]")
_A_PROBABILITY = re.compile(r"\bPr?\s*[(\[][^()]*<")  # P(X < 1, Y > 2) is no inner product
_HALF_OPEN = re.compile(r"[\[\](]([^\[\]]*[,;][^\[\]]*)[\[\])]")


def parse(text: str, kind: Kind, vocabulary: AllowedNames) -> list[Node]:
    """The tree as typed, or one for each member of a chain such as 1/4 = 0.25.

    The tree of a set or an interval is a vector of its members or ends.
    """
    text = _in_plain_notation(text, kind, vocabulary)
    decorations.refuse_code(text)
    text = decorations.unframed(text)
    texts = _chain(text, kind, vocabulary) if ANY_SIGN.search(text) else [text]
    return [_value(kind, vocabulary, member) for member in texts]


def _in_plain_notation(text: str, kind: Kind, vocabulary: AllowedNames) -> str:
    # In LaTeX "A\ b" is a product with a space in it, and in MATLAB it solves a system.
    division = "\\" in text and _LEFT_DIVISION.search(text)
    if division and (vocabulary.matrices or not _LATEX_COMMAND.search(text)):
        raise Ambiguous(BACKSLASH.format(place=quote(division[0])))
    decorations.refuse_raised_point(text)
    if kind is Kind.NUMBER:
        text = decorations.with_fraction_joined(text)
    text = plain(text, vectors=bool(vocabulary.scope.shapes))
    scope = vocabulary.scope
    if "<" in text and scope.shapes and not (scope.laws and _A_PROBABILITY.search(text)):
        text = lookahead.with_angle_brackets(text)
    if vocabulary.matrices:
        text = text.replace("||", "‖")
    if "_" in text:
        text = with_subscripts_first(text, vocabulary)
    if kind in _GRIDS:
        text = re.sub(r"<([^<>,]*,[^<>]*)>", r"[\1]", text)
    if kind is Kind.DIRECTION:
        text = _ANY_MULTIPLE.sub("", text)
    return text


def _chain(text: str, kind: Kind, vocabulary: AllowedNames) -> list[str]:
    relations = Relations(partial(_value, kind, vocabulary), vocabulary)
    if kind not in _LISTS:
        return relations.chain(text, may_be_bound=True).members
    if kind is not Kind.INTERVAL:
        return entries.members(text, kind, relations, relations)
    ends = Relations(partial(_end, vocabulary), vocabulary)
    return as_intervals(text, ends) or entries.members(text, kind, relations, ends)


def _value(kind: Kind, vocabulary: AllowedNames, text: str) -> Node:
    refuse_signs(text)
    text = without_units(text, vocabulary)
    if kind is Kind.SET:
        return _set(text, vocabulary)
    if kind is Kind.INTERVAL:
        return _interval(text, vocabulary)
    tree = _matrix(text, vocabulary) if kind in _GRIDS else _single(text, vocabulary)
    if kind is Kind.DIRECTION and is_op(tree, "±"):
        (tree,) = children(tree)
    return _one_real(tree)


def _single(text: str, vocabulary: AllowedNames) -> Node:
    text = decorations.lone_number(text)
    if not vocabulary.matrices:
        commas.refuse_unclear(text, commas.IN_A_FORMULA)
    tokens = tokenize(text, vocabulary)
    return Parser(text, with_separators(tokens) if ";" in text else tokens, vocabulary).whole()


def _matrix(text: str, vocabulary: AllowedNames) -> Node:
    commas.refuse_unclear(text, commas.IN_A_MATRIX)
    rows = Parser(text, with_separators(tokenize(text, vocabulary)), vocabulary).whole_rows()
    return ungrouped(grid(rows))


def _set(text: str, vocabulary: AllowedNames) -> Node:
    if re.fullmatch(r"\s*(∅|Ø|\{\s*\}|(?i:none|empty( set)?))\s*", text):
        return apply("vector")
    commas.refuse_unclear(text, commas.IN_A_SET)
    return Apply("vector", tuple(map(_one_real, _members(text, vocabulary))))


def _interval(text: str, vocabulary: AllowedNames) -> Node:
    if re.search(r"\bor\b", text):
        raise Unreadable(f"Give one interval: “or” in {quote(text)} starts another.")
    if text.endswith("%") and text.count("%") == 1:
        raise Ambiguous(f"The % in {quote(text)} is unclear. Put one after each number, or use decimals.")
    text = re.sub(r"(?i)^\s*(from|between)\b", "", re.sub(r"\bto\b|(?<!\.)\.\.(?!\.)", ",", text)).strip()
    if (found := _HALF_OPEN.fullmatch(text)) and text[0] + text[-1] != "()":
        text = f"[{found[1]}]"
    commas.refuse_unclear(text, commas.IN_ANY_LIST)
    ends = _members(text, vocabulary)
    if len(ends) != 2:
        raise Unreadable("An interval needs two ends. Write it as [low, high] or as centre ± margin.")
    for end in ends:
        if not is_op(children(end)[0] if is_op(end, "neg") else end, "infinity"):
            _one_real(end)
    return Apply("vector", tuple(ends))


def _end(vocabulary: AllowedNames, text: str) -> list[Node]:
    return _members(decorations.lone_number(without_units(text, vocabulary)), vocabulary)


def _members(text: str, vocabulary: AllowedNames) -> list[Node]:
    text = text.replace("+-", "±").replace("$", " ")
    if _AS_NUMPY_PRINTS.fullmatch(text):
        text = ", ".join(text.strip("[]").split())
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
    (members,) = Parser(text, tokens, vocabulary).whole_rows()
    if len(members) == 1:
        inner = ungrouped(members[0])
        members = list(children(inner)) if is_op(inner, "vector") else [inner]
    return [value for member in members for value in _both_signs(member)]


def _both_signs(node: Node) -> list[Node]:
    signs = count_of(node, "±")
    if signs > 1:
        raise Unreadable("Use ± once in each value, or list the values with commas.")
    return [rename(node, "±", "neg"), _without_sign(node)] if signs else [node]


def _without_sign(node: Node) -> Node:
    if not isinstance(node, Apply):
        return node
    return node.args[0] if node.op == "±" else Apply(node.op, tuple(map(_without_sign, node.args)))


def _one_real(tree: Node) -> Node:
    for node in walk(tree):
        if type(node) is Apply and node.op == "±":
            raise Unreadable("± gives two answers where one is asked. Choose a sign.")
        if type(node) is Apply and node.op == "infinity":
            raise Unreadable("Infinity is not a real number. Give a finite value.")
    return tree
