import pytest

from tests.support.templates import drawn, template


def shown(text):
    return drawn(template("answer = number(a / 7)", f"{text}\n## answer\nGo.", a="[37]")).prompt


@pytest.mark.parametrize(
    "rate",
    [
        "round(a / 7, 2)",
        "round(37 / 7, 2)",
        "N(a / 7, 3)",
        "N(37 / 7, 3)",
        "(a / 7).evalf(3)",
        "(a / 7).n(3)",
        "(a / 7).round(2)",
        "np.round(a / 7, 2)",
        "np.array([37 / 7]).round(2)[0]",
        "Float(a / 7, 3)",
        "Float('5.29')",
        "N(Matrix([a / 7]), 3)[0]",
        "Matrix([a / 7]).evalf(3)[0]",
    ],
)
def test_a_rounded_value_is_that_decimal_on_the_page_and_in_the_key(rate):
    content = drawn(template(f"rate = {rate}\nanswer = number(3 * rate)", "## answer\n<<rate>>", a="[37]"))
    assert (content.parts[0].prompt, content.keys["answer"].reference) == ("5.29", "1587/100")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<<round(S(5) / 2)>> <<round(-2.5)>> <<round(25, -1)>> <<round(1.005, 2)>>", "3 −3 30 1.01"),
        ("<<N(S(1) / 8, 2)>> <<N(-0.285, 2)>> <<(S(1) / 8).round(2)>>", "0.13 −0.29 0.13"),
        ("<<np.round([0.5, 2.5, -0.5, 0.49])>>", "1, 3, −1, 0"),
        ("<<S(1) / 8:.2f>> <<-2.5:.0f>> <<-0.001:.2f>> <<3:.1f>>", "0.13 −3 0.00 3.0"),
        ("<<S(81) / 8:~>> <<-0.12345:~>> <<12344.5:~>>", "10.13 −0.1235 12345"),
        (
            "<<S(1) / 3:%>> <<S(1) / 6400:%>> <<sqrt(2) / 2:%>> <<S(3) / 800:%>>",
            "33.33% 0.015625% 70.71% 0.375%",
        ),
        ("<<round(answer, 1)>> <<N(answer, 2)>> <<answer.round(1)>>", "5.3 5.3 5.3"),
    ],
)
def test_halves_round_away_from_zero_and_a_percentage_is_a_decimal(written, expected):
    assert shown(written) == expected


def test_a_half_rounds_up_in_the_key_as_shown():
    answer = drawn(template("answer = number(S(24689) / 2 + 100_000)")).parts[0].answer
    assert answer == r"$\displaystyle \approx 112\,345$"


def test_verify_gets_plain_numbers_from_round():
    check = "def verify(a):\n    return {'answer': np.ones(round(a)).sum() * np.sqrt(round(a / 8, 2) ** 2)}"
    source = template(f"answer = number(a * round(a / 8, 2))\n{check}", a="[1]")
    assert drawn(source, verify=True).keys["answer"].reference == "13/100"
