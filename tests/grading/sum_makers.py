"""Random formulas about data, each written with sums, in matrix form, and in numpy."""

from typing import NamedTuple

from grading import Form, Kind

FORM = Form(
    Kind.EXPRESSION,
    {"n": "size", "d": "size", "X": "matrix n x d", "x": "rows of X"}
    | {"y": "vector n", "r": "vector n in (0, 1)", "w": "vector d", "b": "real"},
)
LETTERS = "ijklm"
ENTRIES = ["{}_{}", "{}_{{{}}}", "{}[{}]", "{}^{{({})}}"]
SUMS = [
    "sum_{i} ({term})",
    r"\sum_{{{i}=1}}^{{{end}}} ({term})",
    "sum({term}, {i}, 1, {end})",
    "Σ_{i}[{term}]",
]


class Formula(NamedTuple):
    indexed: str
    whole: str
    numpy: str


def vector(random, size, depth, level=0):
    """A vector of n or of d, whose entry has the letter of this level for its index."""
    i = LETTERS[level]
    if depth == 0:
        name = "w" if size == "d" else random.choice("yr")
        return Formula(random.choice(ENTRIES).format(name, i), name, name)
    u, v = vector(random, size, depth - 1, level), vector(random, size, 0, level)
    match random.choice(["plus", "times", "shift", "tanh", "square", "X", "X"]):
        case "plus":
            return Formula(*(f"({p} - 2*{q})" for p, q in zip(u, v, strict=True)))
        case "times":
            return Formula(
                f"({u.indexed} {v.indexed})", f"({u.whole} ⊙ {v.whole})", f"({u.numpy} * {v.numpy})"
            )
        case "shift":
            return Formula(*(f"({each} + b)" for each in u))
        case "tanh":
            return Formula(f"tanh({u.indexed})", f"tanh({u.whole})", f"np.tanh({u.numpy})")
        case "square":
            return Formula(f"(({u.indexed})^2)", f"({u.whole}^2)", f"({u.numpy}**2)")
    k, other = LETTERS[level + 1], "d" if size == "n" else "n"
    inner = vector(random, other, depth - 1, level + 1)
    row, column, matrix = (i, k, "X") if size == "n" else (k, i, "X.T")
    entry = random.choice([f"X_{row}{column}", f"x_{{{row},{column}}}", f"x_{column}^{{({row})}}"])
    total = random.choice(SUMS).format(i=k, end=other, term=f"{entry} {inner.indexed}")
    return Formula(f"({total})", f"({matrix} {inner.whole})", f"({matrix} @ {inner.numpy})")


def formula(random):
    size = random.choice("nd")
    u, v = vector(random, size, 3), vector(random, size, 1)
    total = random.choice(SUMS).format(i="i", end=size, term=f"{u.indexed} {v.indexed}")
    return Formula(f"1/{size} {total}", f"{u.whole}^T {v.whole}/{size}", f"np.mean({u.numpy} * {v.numpy})")


def mutated(text, random):
    """One slip that leaves the formula readable. In a formula without cancellation, it changes the value."""
    slips = [("1/n", "1/(n-1)"), ("1/n", "1"), ("1/d", "1/n"), (" - ", " + "), ("+ b", "- b"), ("^2", "^3")]
    slips += [("=1}", "=2}"), (", 1, ", ", 2, "), ("tanh", "sigmoid"), ("r_", "y_"), ("y[", "r[")]
    old, new = random.choice([(old, new) for old, new in slips if old in text])
    return text.replace(old, new, 1)
