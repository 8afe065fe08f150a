import pytest

from questions.markup import render_markdown


def test_prices_stay_text():
    assert render_markdown("$5 and $10") == "<p>$5 and $10</p>"


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", "[a](javascript:alert(1))", "![a](https://example.org/a.png)"],
)
def test_an_author_adds_no_script_and_no_request_to_a_page(text):
    html = render_markdown(text)
    assert not any(markup in html for markup in ("<script", "href=", "src="))


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("x = 1", 1),
        (r"\operatorname{Var}(X) = 0.25", 2),
        (r"\displaystyle \operatorname{Var}(X) = 0.25", 2),
        (r"0.25 \cdot 100 + 0.25 \cdot 200 + 0.5 \cdot 300", 2),
        (r"0.25 \cdot 100 \cdot 200 \cdot -3", 1),
        (r"\frac{0.25 \cdot 100 + 0.25 \cdot 200 + 0.5 \cdot 300}{2}", 1),
    ],
)
def test_a_long_formula_can_wrap_between_its_outermost_terms(latex, pieces):
    assert render_markdown(f"${latex}$").count("<math") == pieces


def test_a_prime_is_not_shrunk_twice():
    assert "<msup>" not in render_markdown("$c''(w)$")


def test_a_full_stop_stays_with_its_formula():
    assert '$<span class="unbroken"><math><mi>x</mi></math>.</span>' in render_markdown(r"\$$x$. So")
