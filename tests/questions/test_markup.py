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


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        (r"So \(w_1^{2} > 0\).", "So $w_1^{2} > 0$."),
        ("So $ c'(w) $.", "So $c'(w)$."),
        (r"So \[x = [a]\] holds.", "So $$x = [a]$$ holds."),
        ("So\n\\[\na\n+ b\n\\]\nholds.", "So\n$$a + b$$\nholds."),
        (r"\[\begin{aligned} a \\[2pt] b \end{aligned}\]", r"$$\begin{aligned} a \\[2pt] b \end{aligned}$$"),
        ("| $P(A|B)$ |\n|-|", "| $P(A\\|B)$ |\n|-|"),
        ("$ rate + 1 $", "$rate + 1$"),
        (r"$\mathbbm{1}$", r"$\mathbb{1}$"),
        (r"$\widetilde{x}$", r"$\tilde{x}$"),
    ],
)
def test_each_usual_way_to_write_maths_is_typeset(text, same_as):
    assert "<math" in render_markdown(text)
    assert render_markdown(text) == render_markdown(same_as)


def test_escaped_brackets_around_what_is_no_latex_stay_text():
    assert render_markdown(r"\[Q & A\] \(a^\) $ a^ $") == "<p>[Q &amp; A] (a^) $ a^ $</p>"


def test_code_and_alt_text_hold_no_maths():
    assert render_markdown(r"`\[x\]` `$ x $`") == r"<p><code>\[x\]</code> <code>$ x $</code></p>"
    assert 'alt="On [0, 1]"' in render_markdown(r"![On \[0, 1\]](data:image/svg+xml,a)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_boxes_strokes_bold_and_colour_show(browser, scheme):
    styles = [r"{%s}", r"\boxed{%s}", r"\cancel{%s}", r"\bcancel{%s}", r"\xcancel{%s}", r"\bm{%s}"]
    styles += [r"\text{%s}", r"\textbf{%s}", r"\textit{%s}", r"\color{red}%s", r"\textcolor{blue}{%s}"]
    html = render_markdown("\n\n".join(f"${style % 'ab'}$" for style in styles))
    with browser.new_page(color_scheme=scheme) as page:
        page.set_content(f'<!doctype html><div class="prose">{html}</div>')
        for sheet in ("base.css", "paper.css"):
            page.add_style_tag(path=Path(__file__).parents[2] / "static" / "css" / sheet)
        # Each is drawn alone in one place, so that only its own look can tell it from the others.
        page.add_style_tag(content="p { display: none; height: 3rem } p.shown { display: block }")
        pictures = set()
        for paragraph in page.locator("p").all():
            paragraph.evaluate("p => p.className = 'shown'")
            pictures.add(page.screenshot(clip={"x": 0, "y": 0, "width": 80, "height": 80}))
            paragraph.evaluate("p => p.className = ''")
    assert len(pictures) == len(styles)
