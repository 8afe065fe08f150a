"""Random formulas from sympy, which shares no code with the grader."""

import sympy as sp

from grading import Form, Kind

x, y = sp.symbols("x y", real=True)
s = sp.Symbol("sigma", positive=True)
n = sp.Symbol("n", positive=True, integer=True)
FORM = Form(Kind.EXPRESSION, {"x": "real", "y": "real", "sigma": "positive", "n": "positive integer"})


def positive_formula(random, depth):
    if depth == 0:
        return random.choice(
            [s, n, s, n, sp.Integer(random.randint(2, 9)), sp.Rational(1, random.randint(2, 7))]
        )
    a, b = positive_formula(random, depth - 1), positive_formula(random, depth - 1)
    real = formula(random, depth - 1)
    return random.choice([a + b, a * b, a / b, sp.sqrt(a), real**2 + a, sp.exp(formula(random, 0)) * a])


def formula(random, depth):
    """A formula that is defined on the whole of FORM's domains."""
    if depth == 0:
        return random.choice([x, y, x, y, -x, positive_formula(random, 0)])
    a, b, p = formula(random, depth - 1), formula(random, depth - 1), positive_formula(random, depth - 1)
    leaf = formula(random, 0) + random.choice([0, y, 1])
    function = random.choice([sp.sin, sp.cos, sp.tanh, sp.cosh, sp.exp, sp.atan, sp.Abs])
    return random.choice(
        [
            a + b,
            a - b,
            a * b,
            a / p,
            (a + b) ** 2,
            a * sp.log(p),
            a + function(leaf),
            b * function(leaf),
            a * sp.sqrt(p),
        ]
    )


def rewritten(expression, random):
    rewrite = random.choice(
        [
            sp.expand,
            sp.together,
            sp.factor_terms,
            sp.expand_trig,
            sp.powsimp,
            sp.logcombine,
            lambda e: sp.together(sp.expand(e)),
            lambda e: e.rewrite([sp.tanh, sp.cosh], sp.exp),
            lambda e: sp.expand(e * (1 + s)) / (1 + s),
        ]
    )
    return rewrite(expression)


def mutated(expression, random):
    part = random.choice(list(sp.preorder_traversal(expression)))
    changed = random.choice([-part, part + 1, 2 * part, part**2, part + sp.Rational(1, 10**12), abs(part), y])
    return expression.xreplace({part: changed})


def reference_value(expression, point):
    """The value to 40 digits, or None where it is not real."""
    value = expression.xreplace({v: sp.Rational(point[v.name]) for v in (x, y, s, n)}).evalf(40)
    return value if value.is_real else None
