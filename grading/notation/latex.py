"""Prints a tree as LaTeX, so that a student sees how the answer was read.

Every typed bracket stays, except where a fraction bar, a root sign or a raised exponent encloses the
same thing.
"""

from collections.abc import Sequence
from itertools import pairwise

from grading.arithmetic.functions import TRIGONOMETRIC
from grading.notation.typography import GREEK
from grading.notation.vocabulary import name_parts
from grading.tree import NOTHING, SERIES, Apply, Node, Number, Variable, children, is_op, ungrouped

_CONSTANTS = {"pi": r"\pi", "e": r"\mathrm{e}", "infinity": r"\infty", "I": "I"}
_AROUND = {
    "group": (r"\left(", r"\right)"),
    "abs": (r"\left|", r"\right|"),
    "norm": (r"\left\|", r"\right\|"),
    "norm1": (r"\left\|", r"\right\|_{1}"),
    "norm2": (r"\left\|", r"\right\|_{2}"),
    "floor": (r"\left\lfloor ", r"\right\rfloor "),
    "ceil": (r"\left\lceil ", r"\right\rceil "),
    "vector": (r"\left[", r"\right]"),
    "sqrt": (r"\sqrt{", "}"),
    "cbrt": (r"\sqrt[3]{", "}"),
    "inner": (r"\left\langle ", r"\right\rangle "),
    "indicator": (r"\mathbb{1}\left[", r"\right]"),
    "E": (r"\mathbb{E}\left[", r"\right]"),
}
_MARKS = {"·": r"\cdot", "⊙": r"\odot"}
_RELATIONS = {"<": "<", "≤": r"\le", "=": "=", "≠": r"\ne", "≥": r"\ge", ">": ">"}
_JOINS = {"and": r" \cap ", "or": r" \cup "}
_NAMES = {"log": r"\ln", "log2": r"\log_{2}", "log10": r"\log_{10}", "gamma": r"\Gamma", "Phi": r"\Phi"}
_NAMES |= {name: f"\\{name}" for name in {*TRIGONOMETRIC, "exp", "min", "max", "det"} - {"sech", "csch"}}
_NAMES |= {f"a{name}": rf"\arc{name}" for name in ("sin", "cos", "tan")}
_NAMES |= {f"{name} of entries": rf"\operatorname{{{name}}}" for name in (*SERIES, "min", "max")}
_NAMES |= {"absolute": r"\operatorname{abs}"}


def latex(node: Node) -> str:
    if isinstance(node, Number):
        mantissa, _, exponent = node.digits.lower().partition("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa
    if isinstance(node, Variable):
        return _variable(node.name)
    match node.op, node.args:
        case "+", (first, *others):
            return " ".join(
                [latex(first), *(latex(t) if is_op(t, "neg") else f"+ {latex(t)}" for t in others)]
            )
        case "neg", (operand,):
            return f"-{_bracketed(operand) if is_op(operand, 'neg', '+') else latex(operand)}"
        case "*", factors:
            return _product(factors)
        case "frac", (top, bottom):
            return rf"\frac{{{_bare(top)}}}{{{_bare(bottom)}}}"
        case "binomial", (top, bottom):
            return rf"\binom{{{latex(top)}}}{{{latex(bottom)}}}"
        case "^", (base, power):
            return f"{_base(base)}^{{{_bare(power)}}}"
        case "transpose", (operand,):
            return rf"{_base(operand)}^{{\top}}"
        case "factorial" | "%", (operand,):
            return _base(operand) + ("!" if node.op == "factorial" else r"\%")
        case "root", (radicand, degree):
            return rf"\sqrt[{{{latex(degree)}}}]{{{latex(radicand)}}}"
        case "log", (argument, base):
            return rf"\log_{{{latex(base)}}}{_bracketed(argument)}"
        case "matrix", rows:
            body = r" \\ ".join(" & ".join(map(latex, children(row))) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
    return _of_data(node)


def _of_data(node: Apply) -> str:
    """Entries, sums, conditions and chances."""
    match node.op, node.args:
        case "entry", (base, *places):
            has_own_index = is_op(base, "entry") or (isinstance(base, Variable) and name_parts(base.name)[2])
            name = _bracketed(base) if has_own_index else _base(base)
            return f"{name}_{{{','.join(map(latex, places))}}}"
        case "sum" | "prod", _:
            return _series(node)
        case "P", events:
            return "P" + r" \mid ".join(map(latex, events)).join(_AROUND["group"])
        case "not", (event,):
            return rf"\neg {_condition(event)}"
        case op, members if op in _JOINS:
            return _JOINS[op].join(map(_condition, members))
        case op, (left, right) if op in _RELATIONS:
            return f"{latex(left)} {_RELATIONS[op]} {latex(right)}"
        case op, (factor,) if op in _MARKS:
            return f"{_MARKS[op]} {_factor(factor)}"
    return _call(node)


def _series(node: Apply) -> str:
    """Square brackets show how far the sign reaches."""
    term, index, low, high, condition = node.args
    below = latex(index) if low == NOTHING else f"{latex(index)}={latex(low)}"
    if low == NOTHING and is_op(condition, *_RELATIONS.keys() - {"="}) and children(condition)[0] == index:
        below = latex(condition)
    elif condition != NOTHING:
        below += f":{latex(condition)}"
    above = "" if high == NOTHING else f"^{{{latex(high)}}}"
    return rf"\{node.op}_{{{below}}}{above} \left[{_bare(term)}\right]"


def _condition(node: Node) -> str:
    return _bracketed(node) if is_op(node, *_JOINS, *_RELATIONS) else latex(node)


def listed(nodes: Sequence[Node]) -> str:
    return r",\; ".join(map(latex, nodes))


def _call(node: Apply) -> str:
    if node.op in _CONSTANTS:
        return _CONSTANTS[node.op]
    if node.op in _AROUND:
        return listed(node.args).join(_AROUND[node.op])
    name = _NAMES.get(node.op, rf"\operatorname{{{node.op}}}")
    return name + listed(node.args).join(_AROUND["group"])


def _variable(name: str) -> str:
    stem, accent, index = name_parts(name)
    text = rf"\{accent}{{{_letters(stem)}}}" if accent else _letters(stem)
    return f"{text}_{{{_letters(index)}}}" if index else text


def _letters(text: str) -> str:
    if text in GREEK:
        return f"\\{text}"
    escaped = text.replace("_", r"\_")
    return text if text.isdigit() or (len(text) == 1 and text != "_") else rf"\mathit{{{escaped}}}"


def _product(factors: Sequence[Node]) -> str:
    done: list[str] = []
    pending: list[Node] = []  # the factors since the last fraction, which the next one takes as its top
    for factor in factors:
        if not is_op(factor, "/"):
            pending.append(factor)
            continue
        mark = ""
        if pending and isinstance(first := pending[0], Apply) and first.op in _MARKS:
            mark, pending[0] = f"{_MARKS[first.op]} ", first.args[0]
        top = _bare(pending[0]) if len(pending) == 1 else _joined(_factors(pending))
        if not top:  # as in a/b/c
            mark, sign, fraction = done.pop().partition(r"\frac")
            top = sign + fraction
        done.append(rf"{mark}\frac{{{top}}}{{{_bare(children(factor)[0])}}}")
        pending = []
    return _joined([*done, *_factors(pending)])


def _factors(nodes: Sequence[Node]) -> list[str]:
    """A sum that is not the last goes in brackets, or it would seem to reach further."""
    texts = [_factor(node) for node in nodes]
    for position, node in enumerate(nodes[:-1]):
        if is_op(node, *SERIES):
            texts[position] = _bracketed(node)
    return texts


def _joined(factors: Sequence[str]) -> str:
    """Side by side, with a dot wherever two factors could be taken for one number."""
    joined = list(factors[:1])
    for before, text in pairwise(factors):
        like_an_exponent = text == _CONSTANTS["e"] and before[-1] in "0123456789."  # 2e - 1
        after_percent = before.endswith("%") and not text.startswith(tuple(_MARKS.values()))
        if like_an_exponent or after_percent or text.startswith((*"0123456789.", r"\frac")):
            joined.append(r"\cdot")
        joined.append(text)
    return " ".join(joined)


def _factor(node: Node) -> str:
    return _bracketed(node) if is_op(node, "neg", "+") else latex(node)


def _base(node: Node) -> str:
    compound = is_op(node, "+", "neg", "*", "frac", "^", "transpose", "factorial", "%", *SERIES)
    scientific = isinstance(node, Number) and "e" in node.digits.lower()
    return _bracketed(node) if compound or scientific else latex(node)


def _bracketed(node: Node) -> str:
    return latex(node).join(_AROUND["group"])


def _bare(node: Node) -> str:
    return latex(ungrouped(node))
