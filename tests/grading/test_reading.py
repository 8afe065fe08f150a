import sys
from concurrent.futures import ThreadPoolExecutor

import flint
import pytest

from grading import Form, Key, Kind, Unreadable, hint, mark, read
from tests.grading.case_tables import samples
from tests.grading.heavy_answers import HEAVY

NUMBER = Form(Kind.NUMBER)
FORMULA = Form(Kind.EXPRESSION, {"a": "real", "b": "real", "theta_0": "real", "xbar": "real"})


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a-(b-1)", r"a -\left(b -1\right)"),
        ("((a))b", r"\left(\left(a\right)\right) b"),
        ("(a+b)/(a-b)", r"\frac{a + b}{a -b}"),
        ("(a/b)^2", r"\left(\frac{a}{b}\right)^{2}"),
        ("a/2*b", r"\frac{a}{2} b"),
        ("a^2b", r"a^{2} b"),
        ("2*-3", r"2 \left(-3\right)"),
        ("2*3", r"2 \cdot 3"),
        ("1e3^2", r"\left(1 \times 10^{3}\right)^{2}"),
        ("theta0 xbar", r"\theta_{0} \bar{x}"),
        ("log a", r"\ln\left(a\right)"),
        ("2*e", r"2 \cdot \mathrm{e}"),
        ("θ²₀", r"\theta_{0}^{2}"),
        ("y ≥ a/3 = 0.333a bits", r"\frac{a}{3}"),
    ],
)
def test_the_preview_shows_how_the_text_was_read(text, latex):
    assert read(text, FORMULA).latex == latex


@pytest.mark.parametrize(
    ("text", "approximation", "number"),
    [
        ("-0.25", None, -0.25),
        ("11/122", "0.0901639", 11 / 122),
        ("25%", "0.25", 0.25),
        ("2^40", "1099511627776", 2.0**40),
        ("3/10^9", "3e-9", 3e-9),
        ("sin(pi)", "0", 0),
        ("200!", "7.88658e374", None),
    ],
)
def test_a_calculation_is_shown_with_its_value(text, approximation, number):
    reading = read(text, NUMBER)
    assert (reading.approximation, reading.number) == (approximation, number and pytest.approx(number))


@pytest.mark.parametrize(
    ("kind", "text", "latex"),
    [
        (Kind.NUMBER, "0.09 ≈ 11/122 ≈ 0.09016", r"\frac{11}{122}"),
        (Kind.NUMBER, "0.3 ≈ 0.30 ≈ 0.3", "0.30"),
        (Kind.NUMBER, "37 percent", r"37\%"),
        (Kind.NUMBER, "£2.50 million", r"2.50 \times 10^{6}"),
        (Kind.INTEGER, "n ≥ 184.6 ≈ 185", "185"),
        (Kind.INTERVAL, "3 > t", r"\left[-\infty,\; 3\right]"),
        (Kind.MATRIX, "w0 = 1/2 = 0.5, w1 = 1e-17", r"\left[\frac{1}{2},\; 1 \times 10^{-17}\right]"),
    ],
)
def test_the_preview_shows_only_what_will_be_marked(kind, text, latex):
    assert read(text, Form(kind)).latex == latex


@pytest.mark.parametrize("text", ["C(10, 3) = 120", "120 = C(10, 3)", "n = C(10, 3) = 120"])
def test_a_chain_cannot_hide_a_banned_function(text):
    with pytest.raises(Unreadable, match="without “C”"):
        read(text, Form(Kind.INTEGER, without=("C",)))


def test_an_exact_part_forgives_no_noise():
    assert mark("[1, 1e-17]", Key(Form(Kind.MATRIX, exact=True), "[1, 0]")).verdict == "incorrect"


def test_a_value_is_called_rounded_unless_its_decimal_is_exact():
    assert not any(read(text, NUMBER).is_rounded for text in ["4/5", "-9/4", "2^40", "3/10^9", "0.1+0.2"])
    assert all(read(text, NUMBER).is_rounded for text in ["1/3", "1/1024", "sqrt(2)", "200!", "1+10^-30"])


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("1+a/2b", ["“a/(2*b)”", "“(a/2)*b”"]),
        ("sin 2a", ["“sin(2*a)”", "“sin(2)*a”"]),
        ("2*(a+b", ["“(a+b”", "Add “)”"]),
        ("a+*b", ["after “a+”"]),
        ("sqr(a)", ["“sqr”", "Did you mean sqrt?"]),
        ("A+b", ["“A”", "Did you mean a?"]),
        ("a2", ["a^2", "2*a"]),
        ("|2|a|-1|", ["“abs(2*abs(a)-1)”", "“abs(2)*a*abs(-1)”"]),
        ("1-p = a", ["only the final answer", "“1-p = a”"]),
        ("a = b = 2b", ["do not agree"]),
        ("2.5 E 6", ["“2.5e6”", "“2.5*e*6”"]),
        ("log(27,3)", ["“log(27,3)”", "a space"]),
        ("a\\b", ["backslash", "A^-1 b"]),
        ("a or b", ["one answer"]),
        ("a+1/0", ["divides by zero"]),
        ("a" * 1001, ["1,000 characters"]),
    ],
)
def test_a_refusal_names_the_place_and_the_fix(text, pieces):
    with pytest.raises(Unreadable) as refusal:
        read(text, FORMULA)
    assert [piece for piece in pieces if piece not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("form", "piece"),
    [
        (Form(Kind.NUMBER, tolerance="0.5%"), "0.5%: 3 significant figures"),
        (Form(Kind.INTEGER, figures=6), "Keep 6 significant figures"),
        (Form(Kind.NUMBER, figures=None), "Do not round"),
        (Form(Kind.SET, tolerance="0.01%"), "0.01%: 5 significant figures"),
        (Form(Kind.NUMBER, exact=True), "exact"),
        (FORMULA, "a, b, theta_0, xbar"),
        (Form(Kind.EXPRESSION, {"A": "matrix 2x2"}, without=("inv",)), "order matters. Do not use inv."),
        (Form(Kind.ALL_THAT_APPLY, options=3), "all that apply"),
    ],
)
def test_the_hint_says_what_the_form_asks(form, piece):
    assert piece in hint(form)


@pytest.fixture
def _hasty_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("_hasty_threads")
def test_threads_neither_disturb_each_other_nor_flints_precision():
    cases = samples() * 2
    before = flint.ctx.prec
    alone = [mark(case.answer, case.key) for case in cases]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda case: mark(case.answer, case.key), cases)) == alone
    assert flint.ctx.prec == before


@pytest.mark.parametrize(
    "answer",
    [
        "(" * 400 + "a" + ")" * 400,
        "-" * 999 + "a",
        "a^" * 499 + "a",
        "a" + "+0erf(a)!" * 110,
        "a+0max(" + ",".join(f"a^{i}" for i in range(98)) + ")",
        "a+1e99999999999",
        "a+10^-5000",
    ],
    ids=range(7),
)
def test_what_is_too_much_work_is_refused_rather_than_marked_wrong(answer):
    result = mark(answer, Key(FORMULA, "a"))
    assert result.verdict == "invalid"
    assert "to judge" in result.message


@pytest.mark.parametrize("name", [name for name in HEAVY if "expand" not in name])
def test_the_benchmarks_heavy_answers_get_past_the_parser(name):
    answer, key = HEAVY[name]
    result = mark(answer, key)
    assert result.verdict != "invalid" or "to judge" in result.message
