from pathlib import Path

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


@pytest.mark.parametrize("text", ["$$a$$ and $$b$$", "$$\na\n$$ and\n\n$$\nb\n+ 1\n$$", "So $$a$$ and $$b$$"])
def test_words_may_follow_an_equation_on_its_line(text):
    html = render_markdown(text)
    assert (html.count('"equation"'), "$" in html, "and" in html) == (2, False, True)


def test_a_prime_is_not_shrunk_twice():
    assert "<msup>" not in render_markdown("$c''(w)$")


def test_a_full_stop_stays_with_its_formula():
    assert '$<span class="unbroken"><math><mi>x</mi></math>.</span>' in render_markdown(r"\$$x$. So")


def test_working_wraps_by_whole_terms_on_a_phone(browser):
    terms = " + ".join([r"0.25 \cdot 100"] * 8)
    html = render_markdown(
        rf"$$x = {terms}$$ and $$\begin{{aligned}} y &= a + b + c \\ &= 1 \end{{aligned}}$$"
    )
    with browser.new_page(viewport={"width": 360, "height": 600}) as page:
        page.set_content(f'<!doctype html><div class="prose">{html}</div>')
        page.add_style_tag(path=Path(__file__).parents[2] / "static" / "css" / "paper.css")
        assert page.locator(".equation").first.evaluate("sum => sum.scrollWidth <= sum.clientWidth")
        first, last = (page.locator("mtable").get_by_text(name).bounding_box() for name in "ac")
        assert abs(first["y"] - last["y"]) < 3
