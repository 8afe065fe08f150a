"""What the functions and signs of each system mean."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial, reduce

from questions.importers.formulas.tree import Formula, call

Meaning = Callable[..., Formula]  # its signature says how many arguments the function takes
ZERO, HALF, ONE, TEN, HALF_TURN = map(Decimal, ("0", "0.5", "1", "10", "180"))
PI = call("pi")


@dataclass(frozen=True)
class Dialect:
    variable: re.Pattern[str]  # its first group is the name
    constants: Mapping[str, Formula]
    functions: Mapping[str, Meaning]
    signs: tuple[Mapping[str, Meaning], ...]  # loosest first. Each works from the left.
    is_php: bool = False  # with `**`, `!` and `? :`


def _of_one(names: str) -> dict[str, Meaning]:
    return {name: partial(_one, name) for name in names.split()}


def _one(operation: str, x: Formula) -> Formula:
    return call(operation, x)


def _several(operation: str, first: Formula, *others: Formula) -> Formula:
    return call(operation, first, *others)


def _signs(signs: str) -> dict[str, Meaning]:
    return {sign: partial(call, sign) for sign in signs.split()}


def _sum(first: Formula, *others: Formula) -> Formula:
    return reduce(partial(call, "+"), others, first)


def _truth(x: Formula) -> Formula:
    return call("!=", x, ZERO)


def _radians(degrees: Formula) -> Formula:
    return call("/", call("*", degrees, PI), HALF_TURN)


def _degrees(radians: Formula) -> Formula:
    return call("/", call("*", radians, HALF_TURN), PI)


COMMON: dict[str, Meaning] = {
    **_of_one("abs sqrt floor ceil sin cos tan asin acos atan"),
    "pi": lambda: PI,
    "max": partial(_several, "max"),
    "min": partial(_several, "min"),
}

MOODLE = Dialect(
    variable=re.compile(r"\{([^{}]+)\}"),
    constants={},
    functions={
        **COMMON,
        **_of_one("exp sinh cosh tanh asinh acosh atanh"),
        "atan2": lambda y, x: call("atan2", y, x),
        "deg2rad": _radians,
        "rad2deg": _degrees,
        "expm1": lambda x: call("-", call("exp", x), ONE),
        "fmod": lambda x, divisor: call("fmod", x, divisor),
        "log": lambda x, base=None: call("log", x) if base is None else call("log", x, base),
        "log10": lambda x: call("log", x, TEN),
        "log1p": lambda x: call("log", call("+", ONE, x)),
        "pow": lambda x, exponent: call("**", x, exponent),
        "round": lambda x, places=None: call("round", x) if places is None else call("round", x, places),
    },
    signs=(
        {"||": lambda a, b: call("if", a, ONE, _truth(b))},
        {"&&": lambda a, b: call("if", a, _truth(b), ZERO)},
        {**_signs("== !="), "<>": partial(call, "!=")},
        _signs("< <= > >="),
        _signs("+ -"),
        {**_signs("* /"), "%": lambda a, b: call("fmod", call("truncate", a), call("truncate", b))},
    ),
    is_php=True,
)

# Its minus binds tighter than its power, so -2^2 is 4. And 2^3^2 is 64.
CANVAS = Dialect(
    variable=re.compile(r"([A-Za-z][\w.]*+)(?!\s*\()"),
    constants={"pi": PI, "e": call("exp", ONE)},
    functions={
        **COMMON,
        "comb": lambda n, k: call("binomial", n, k),
        "cosec": lambda x: call("/", ONE, call("sin", x)),
        "cotan": lambda x: call("/", ONE, call("tan", x)),
        "sec": lambda x: call("/", ONE, call("cos", x)),
        "deg_to_rad": _radians,
        "rad_to_deg": _degrees,
        "e": lambda x=ONE: call("exp", x),
        "fact": lambda n: call("factorial", n),
        "if": lambda holds, one, other: call("if", holds, one, other),
        "ln": lambda x: call("log", x),
        "log": lambda x, base=TEN: call("log", x, base),
        "mean": lambda first, *others: call("/", _sum(first, *others), Decimal(len(others) + 1)),
        "perm": lambda n, k: call("permutations", n, k),
        "round": lambda x: call("floor", call("+", x, HALF)),  # JavaScript rounds −2.5 to −2
        "sum": _sum,
    },
    signs=(_signs("+ -"), _signs("* /"), {"^": partial(call, "**")}),
)
