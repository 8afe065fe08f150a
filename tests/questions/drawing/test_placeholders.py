import pytest

from tests.support.templates import drawn, template

CODE = """\
x, y = variable("x"), variable("y")
A, M = variable("A", "matrix 2x2"), Matrix([[1, S(1) / 3], [0, 2]])
half, text = S(1) / 2, "A"
answer = number(S(5) / 6)"""


def asked(text):
    return drawn(template(CODE, f"{text}\n## answer\nGo.")).prompt.replace(" ", "")


def explained(text):
    return drawn(template(CODE, f"## answer\nGo.\n## Solution\n{text}")).solution.replace(" ", "")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<<S(7)/200>>, <<S(7)/200:%>>", "0.035, 3.5%"),
        ("<<S(7)/200:frac>>", r"$\frac{7}{200}$"),
        ("<<0.1 + 0.2>>, <<-3>>, <<1234567>>", "0.3, −3, 1,234,567"),
        ("<<0.123456789>>", "0.123456789"),
        ("<<sqrt(2):~>>, <<sqrt(2):.2f>>", "1.414, 1.41"),
        ("<<[1, half]>>", "1, 0.5"),
        ("$5 and $<<10>>", "$5 and $10"),
        ("$<<1>>x + <<-3>>$", "$x - 3$"),
        ("$<<-1>>x - <<-3>>$", "$-x + 3$"),
        (r"$2 \cdot <<-3>>^2$", r"$2 \cdot (-3)^2$"),
        ("$x^<<12>>$", "$x^{12}$"),
        ("$2 - <<x + 1>>$", "$2 - (x + 1)$"),
        ("$<<x + 1>>{}^2$", "$(x + 1){}^2$"),
        ("$<<Derivative(x**2, x)>> y$", r"$\left(\frac{d}{d x} x^{2}\right) y$"),
        ("$<<y - x>>$", "$y - x$"),
        ("$<<0.35 * x - 0.6 / y>>$", r"$0.35x - \frac{0.6}{y}$"),
        ("$<<A / 6>>$", r"$\frac{1}{6} A$"),
        ("$<<x * (x + 1)>>$", "$x (x + 1)$"),
        # A decimal inside a function stays inside it.
        ("$<<exp(-S(3)/5)>>$", "$e^{-0.6}$"),
        ("$<<2 * exp(-S(108)/25)>>$", "$2e^{-4.32}$"),
        ("$<<sin(S(1)/5) + 2 ** (S(3)/5)>>$", r"$\sin{(0.2)} + 2^{0.6}$"),
        # What is one piece already needs no brackets under a power.
        ("$<<M>>^{-1}$", r"${\begin{bmatrix}1 & 1/3 \\ 0 & 2\end{bmatrix}}^{-1}$"),
        ("$<<Symbol('w_0')>>^2$", "$w_{0}^2$"),
        # A value sees its neighbour, even when that comes from a placeholder too.
        ("$<<1>><<text>>$", "$A$"),
        ("$<<-1>><<x>>$", "$-x$"),
        ("$<<x + 1>><<y>>$", "$(x + 1) y$"),
        ("$<<x + 1>><<3>>$", "$(x + 1) 3$"),
        ("$<<2>><<3>>$", r"$2 \cdot 3$"),
        ("$x + <<'<' '<-3>' '>'>>$", "$x - 3$"),
    ],
)
def test_a_prompt_shows_values_as_a_person_would(written, shown):
    assert asked(written) == shown.replace(" ", "")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("$10/12 = <<answer>>$", r"$10/12 = \frac{5}{6} \approx 0.8333$"),
        ("$p = 5/6 = <<answer>>$", r"$p = 5/6 \approx 0.8333$"),
        (r"$p = \frac{<<5>>}{<<6>>} = <<answer>>.$", r"$p = \frac{5}{6} \approx 0.8333.$"),
        ("$p = <<4>> = <<2 + 2>>$", "$p = 4$"),
        ("$e^{<<-0.6>>} = <<exp(-S(3)/5)>>$", r"$e^{-0.6} \approx 0.5488$"),
        ("$1 - 5/6 + 2/3 = <<answer>>$", r"$1 - 5/6 + 2/3 = \frac{5}{6} \approx 0.8333$"),
        (
            r"$$\begin{aligned} p &= 5/6 \\ &= <<answer>> \end{aligned}$$",
            r"$$\begin{aligned} p &= 5/6 \approx 0.8333 \end{aligned}$$",
        ),
        ("$p = <<S(12345)/98767>>$", r"$p \approx 0.1250$"),
        ("$4 - <<-3>>$", "$4 - (-3)$"),
    ],
)
def test_a_solution_ends_a_calculation_once_with_a_decimal(written, shown):
    assert explained(written) == shown.replace(" ", "")


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        ("number(exp(-S(3)/5))", r"e^{-0.6} \approx 0.5488"),
        ("number(S(1)/3, exact=True)", r"\frac{1}{3}"),
        ("set_of([1, 2.5])", r"\left\{1,\; 2.5\right\}"),
        (
            "interval([2 - sqrt(2), 2 + sqrt(2)])",
            r"\left[2 - \sqrt{2},\; 2 + \sqrt{2}\right] \approx \left[0.5858,\; 3.414\right]",
        ),
    ],
)
def test_a_key_is_shown_exactly_and_then_rounded(part, shown):
    assert drawn(template(f"answer = {part}")).part("answer").answer == rf"$\displaystyle {shown}$"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        # A neighbour that is not known gets brackets.
        (r"$\frac{1}{2} <<-3>> w^2$", r"$\frac{1}{2} (-3) w^2$"),
        (r"$\mathbb{E}[X] <<x + 1>>$", r"$\mathbb{E}[X] (x + 1)$"),
        (r"$\frac{d}{dx} <<3 * x>>$", r"$\frac{d}{dx} (3x)$"),
        (r"$\nabla <<3 * x>>$", r"$\nabla (3x)$"),
        (r"$\operatorname*{argmin}_x <<3 * x>>$", r"$\operatorname*{argmin}_x (3x)$"),
        (r"$<<x + 1>> \|v\|^2$", r"$(x + 1) \|v\|^2$"),
        (r"$<<x + 1>> \text{Var}(X)$", r"$(x + 1) \text{Var}(X)$"),
        (r"$\text{learning rate} <<x + 1>>$", r"$\text{learning rate} (x + 1)$"),
        (r"$\textcolor{red}{<<-3>>}^2$", r"$\textcolor{red}{(-3)}^2$"),
        (r"$w \pm <<-3>>$", r"$w \pm (-3)$"),
        (r"$\int_0^1 <<x + 1>> \, dx$", r"$\int_0^1 (x + 1) \, dx$"),
        ("$<<2 * x>>'$", "$(2x)'$"),
        ("$<<2 * x>>!$", "$(2x)!$"),
        ("$x^<<-3:()>>$", "$x^{(-3)}$"),
        # No needless brackets, and no stray dot.
        (r"$\log_2 <<8>>$", r"$\log_2 8$"),
        (r"$\int_0^1 <<3>> x \, dx$", r"$\int_0^1 3x \, dx$"),
        (r"$\|<<x + 1>>\| \le |<<-3>>|$", r"$\|x + 1\| \le |-3|$"),
        (r"$P(A | <<x + 1>>) \in [<<-1>>, <<x + 1>>)$", r"$P(A | x + 1) \in [-1, x + 1)$"),
        (r"$<<x + 1>> \text{ or } <<-3>>$", r"$x + 1 \text{ or } -3$"),
        (r"$\sqrt[<<3>>]{<<x + 1>>}$", r"$\sqrt[3]{x + 1}$"),
        (r"$\frac<<12>><<34>>$", r"$\frac{12}{34}$"),
        ("$a_{<<1>><<2>>}$", "$a_{12}$"),
        (r"$<<3>>\,000$", r"$3\,000$"),
        (r"$<<3>>\frac{1}{3}$", r"$3 \cdot \frac{1}{3}$"),
        # A 1 goes only where it is a coefficient.
        (r"$\frac12 <<1>> w$", r"$\frac12 w$"),
        (r"$\ln <<1>> x$", r"$\ln 1 x$"),
        ("$a_{<<1>>j}$", "$a_{1j}$"),
        (r"$<<1>>\,m$", r"$1\,m$"),
        (r"$\text{after <<1>> step}$", r"$\text{after 1 step}$"),
        ("y = <<1>>x + <<-3>>", "y = x - 3"),
        ("<<1>>x faster, or <<1>>x<<5>>", "1x faster, or 1x5"),
        # In prose, a dash may be no minus, and a star no product.
        ("The low - <<-3>> degrees - was", "The low - (−3) degrees - was"),
        ("- <<-3>>, *<<x + 1>>* or <<-3>>!", "- −3, *$x + 1$* or −3!"),
        ("<<2>><<x>> for $5 (<<S(1)/3>>)", r"2\(x\) for $5 (\(\frac{1}{3}\))"),
    ],
)
def test_a_value_keeps_its_meaning_among_its_neighbours(written, shown):
    assert asked(written) == shown.replace(" ", "")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("<<{3, -1, half}>>", r"\left\{-1,\; 0.5,\; 3\right\}"),
        ("<<FiniteSet(2, sqrt(2)):.1f>>", r"\left\{1.4,\; 2.0\right\}"),
        ("<<Interval.Lopen(0, half)>>", r"\left(0,\; 0.5\right]"),
        ("<<Interval(3, oo)>>", r"\left[3,\; \infty\right)"),
    ],
)
def test_a_set_or_an_interval_is_shown_as_one(written, shown):
    assert asked(written) == f"${shown}$".replace(" ", "")


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        ("set_of([2, 2, -1])", r"\left\{2,\; 2,\; -1\right\}"),
        ("interval([-2, 3])", r"\left[-2,\; 3\right]"),
        ("interval([-oo, 3])", r"\left(-\infty,\; 3\right]"),
        ("interval(Interval.open(0, 1))", r"\left(0,\; 1\right)"),
    ],
)
def test_a_set_or_an_interval_part_is_shown_as_its_key_is(part, shown):
    content = drawn(template(f"answer = {part}", "## answer\nGo.\n## Solution\n<<answer>>, $S = <<answer>>$"))
    assert content.solution == f"${shown}$, $S = {shown}$"
    assert content.part("answer").answer == rf"$\displaystyle {shown}$"
