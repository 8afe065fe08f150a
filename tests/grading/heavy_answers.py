"""The dearest answers of up to 1,000 characters that are known, each with a key that makes it so."""

from grading import Form, Key, Kind

NUMBER, INTEGER = Key(Form(Kind.NUMBER), "1"), Key(Form(Kind.INTEGER), "1")
FORMULA = Key(Form(Kind.EXPRESSION, {"x": "real", "n": "positive integer"}), "x")
IN_MATRICES = Key(Form(Kind.EXPRESSION, {"A": "matrix 10x10"}), "A")
IN_DATA = Key(Form(Kind.EXPRESSION, {"n": "size", "y": "vector n", "A": "matrix n x n"}), "n")
OF_CHANCE = Key(Form(Kind.EXPRESSION, {"n": "size", "X": "sample(n, 0, 2)", "Y": "sample(n, 1, 3)"}), "n")
MATRIX, DIRECTION = Key(Form(Kind.MATRIX), "[[1, 2], [3, 4]]"), Key(Form(Kind.DIRECTION), "[1, 2]")
SET, INTERVAL = Key(Form(Kind.SET), "{1, 2}"), Key(Form(Kind.INTERVAL), "[1, 2]")

ONE = "(π+1e-500-π)1e500"  # which takes the highest precision to see
TAILS = "+0erfc(50.1)" * 15  # the dearest function, at its dearest argument, as often as the budget allows
PRIMES = [p for p in range(101, 600) if all(p % q for q in range(2, 25))]


def powers(start, count, exponent):
    return f"[{','.join(f'{p}^{exponent}' for p in PRIMES[start : start + count])}]"


def long_fractions(size, exponent):
    """A product of matrices in which no two denominators share a factor."""
    left, right = (f"({powers(at, size, -exponent)}{powers(at + size, size, exponent)}')" for at in (0, 30))
    return f"{ONE}*{left}{right}"


HEAVY = {
    "deep tails": (f"2.01{ONE}{TAILS}", INTEGER),
    "deep tails, as a number": (f"2.01{ONE}{TAILS}", NUMBER),
    "deep tails in a set": (f"3, {ONE}{TAILS}", SET),
    "deep tails in an interval": (f"[{ONE}{TAILS}, 3]", INTERVAL),
    "deep tails in a direction": (f"[{ONE}{TAILS}, 3]", DIRECTION),
    "deep factorials": (ONE + "+0(-400π)!" * 30, INTEGER),
    "long fractions": (long_fractions(12, 1500), MATRIX),
    "long fractions that stay exact": (long_fractions(10, 100), MATRIX),
    "matrix powers": ("-A" + "+0A^-64" * 10, IN_MATRICES),
    "matrix inverses": ("A" + "+0(A+.7^30I)^-1" * 10, IN_MATRICES),
    "a thousand matrices": ("A" * 1000, IN_MATRICES),
    "many kinks": ("x+0(" + "+".join(f"|x^2-{i}|" for i in range(90)) + ")", FORMULA),
    "cancellation at every point": ("(x+1e99π)-1e99π" + "+0C(x,π)" * 12, FORMULA),
    "nested sums": ("n+0" + "".join(f"sum_{i} y_{i} " for i in "ijklmpqrstuv"), IN_DATA),
    "sums of inverses": ("n+0 sum_i sum_j y_i y_j tr(" + "(A+I)^-1" * 40 + ")", IN_DATA),
    "a long sum": ("sum_{k=1}^{9000} erfc(k/99)", NUMBER),
    "kinks in a sum": ("n+0 sum_i(" + "+".join(f"1[y_i^2>{i}]" for i in range(70)) + ")", IN_DATA),
    "nested expectations": ("n+0" + "sum_i Var(X_i Y_i+" * 7 + "1" + ")" * 7, OF_CHANCE),
    "many expectations": ("n" + "+0E[exp(X'Y)]" * 70, OF_CHANCE),
    "a tower": ("9^" * 49 + "9", NUMBER),
    "characters that expand": ("㎯" * 1000, SET),
    "brackets that expand": ("⑴" * 998 + "=1", MATRIX),
}
