import ast
from html import escape
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.checking.report import rendered
from questions.spans import PLACEHOLDER
from tests.support.foreign_banks import (
    PNG_IN_BASE64,
    Converted,
    answer,
    datasets,
    field,
    moodle,
    outcome_of,
    png,
    yes_or_no,
)
from tests.support.templates import drawn

MARKDOWN = {
    'd$a and d$b<span class="hidden-readable"><math><maction/></math></span>': r"d\$a and d\$b",
    r"`a' is \(b\) `c' <code>$d$</code>": r"\`a' is $b$ \`c' `$d$`",
    "<p><B>Bold</B><BR/> <i>and</i>&nbsp;&nbsp;<b>a</b><b>b</b></p>": "**Bold**\n\n*and* **ab**",
    r"\(a &lt; b_1 * c\), \(a<b\) and $x^2$ for $2 or $5": r"$a < b_1 * c$, $a<b$ and $x^2$ for \$2 or \$5",
    r"\(\)\[ x <br> = 1 \] [tex]y[/tex] 2\(z\)": r"$$x = 1$$ $y$ 2\(z\)",
    "Let $$x$$ be $$2$$.<p>$$y$$</p>": "Let $x$ be $2$.\n\n$$y$$",
    "\\[a % why\n + 5 % b\\]": r"$$a + 5 \% b$$",
    r"\(\left<\begin{array}{*{20}{c}}a&c\cr b\end{array}\right>\text{if $n$ a_b}\)": (
        r"$\left\langle \begin{array}{cc}a&c\\ b\end{array}\right\rangle \text{if }n\text{ a\_b}$"
    ),
    r"P(X<a) if i<n and n>2, <!-- \( --> \(<b>y</b>\)": "P(X<a) if i<n and n>2, $y$",
    "e<sup>-x<sup>2</sup></sup>, x<sup>–2 </sup>m": "e${}^{-x{}^{2}}$, x⁻² m",
    '<span style="text-decoration: overline">X</span><span style="vertical-align:super">2</span>': (
        r"$\overline{X}$²"
    ),
    '<font face="Symbol">m £</font> \uf073 <span style="font-weight: bold">not</span>': "μ ≤ σ **not**",
    '<ol type="a"><li>x<li><ol type="I" start="4"><li>y</ol></ol>': "(a) x\n\n(b) (IV) y",
    'See!<a href="https://a.example">this </a>page': "See! [this](https://a.example) page",
    "<center>a</center><center>b</center><table><td><p>c<p>d</table>": "a\n\nb\n\nc\n\nd",
    "if a:<br>&nbsp; b<code>c<br>d</code>": "if a:\n\n&nbsp;&nbsp;b\n\n```\nc\nd\n```",
    '<span class="MathJax">x2</span><script type="math/tex">x^2</script>': "$x^2$",
    '<math><mi>x</mi></math><span class="katex-html">x</span>': "$x$",
    "«math xmlns=¨a¨»«msqrt»«mn»2«/mn»«/msqrt»«mo»§#8804;«/mo»«/math»": r"$\sqrt{2} ≤$",
    '<m:math><m:mfenced separators="|"><m:mi>A</m:mi><m:mi>B</m:mi></m:mfenced></m:math>': (
        r"$\left( A| B \right)$"
    ),
    "<math><mover><mi>x</mi><mo>&#x305;</mo></mover><mo>~</mo></math>": r"$\overline{x} \sim$",
    "<math><mmultiscripts><mi>C</mi><mi>k</mi><none/><mprescripts/><mi>n</mi><none/></math>": (
        "${}_{n}C{}_{k}$"
    ),
    '<img class="texrender" alt="a"> <img src="/equation_images/b%255E2?scale=1">': "$a$ $b^2$",
    '<img src="https://latex.codecogs.com/gif.latex?a&space;%5E2">': "$a ^2$",
    r"\begin{eqnarray*}a &amp;=&amp; 5%\end{eqnarray*}": r"$$\begin{array}{rcl}a &=& 5\%\end{array}$$",
    '<img class="equation_image" data-equation-content="a&lt;b" src="https://lms.example/x">': "$a<b$",
    "<math><mfrac><msup><mi>x</mi><mn>2</mn></msup><mi>ln</mi></mfrac></math>": (
        r"$\frac{x^{2}}{\operatorname{ln}}$"
    ),
    '<math><mi>a</mi><annotation encoding="application/x-tex">\\alpha</annotation></math>': r"$\alpha$",
    "L<sub>2</sub>, 10<sup>-3</sup>, x<sub>max</sub>": r"L₂, 10⁻³, x${}_{\text{max}}$",
    "<ol><li>one<li>two<ul><li>[x] three</ul></ol>": "1. one\n2. two\n   - &#91;x] three",
    "<table><tr><td rowspan=2>a<td>b|c<tr><td>d</table>": "| a | b\\|c |\n| --- | --- |\n|  | d |",
    "<pre>if a:<br>    b = $x$ * 2</pre>": "```\nif a:\n    b = $x$ * 2\n```",
    '<a href="https://a.example/(x)">here</a><span style="display: none">42</span>': (
        "[here](https://a.example/%28x%29)"
    ),
}


@pytest.mark.parametrize("text", MARKDOWN)
def test_html_becomes_markdown(text):
    question = Converted(yes_or_no(text))
    assert (question.file.template.prompt.text, question.caveats) == (MARKDOWN[text], "")


@pytest.mark.parametrize(
    ("style", "markdown"),
    [("markdown", "*a* b $c_1$"), ("plain_text", "\\*a\\*\n\n<u>b</u> $c_1$")],
)
def test_other_formats_of_text(style, markdown):
    text = "*a*\n" + ("b" if style == "markdown" else "<u>b</u>") + r" \(c_1\)"
    assert outcome_of(yes_or_no(text, style=style)).file.template.prompt.text == markdown


def test_images_are_kept_once_under_names_of_our_own():
    text = (
        '<img src="@@PLUGINFILE@@/a%20b/my%20plot.png?time=1" alt="A [plot]">'
        f'<IMG SRC="data:image/png;base64,\n{PNG_IN_BASE64[:20]} \n{PNG_IN_BASE64[20:]}">'
    )
    files = f'<file name="my plot.png" path="/a b/" encoding="base64">{PNG_IN_BASE64}</file>'
    question = Converted(yes_or_no(text, files=files))
    assert [image.data for image in question.file.images.values()] == [png(), png()]
    assert [each["alt"] for each in BeautifulSoup(question.page.prompt, "html.parser")("img")] == [
        "A plot",
        "Figure 2",
    ]
    assert (question.caveats, "no alt text" in question.notes) == ("", True)


SCRIPTED_SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'
CAVEATS = {
    '<img src="https://a.example/plot.png">': "“plot.png” is not in the export",
    '<img src="data:image/png;base64,AAAA">': "is damaged",
    '<script>alert(1)</script><b onclick="alert(2)">x</b>': "<script>",
    '<a href="@@PLUGINFILE@@/data.csv">the data</a>': "“the data” led to a file",
    '<video src="a.mp4"></video>': "<video>",
    r"\(\nosuch{x}\)": "cannot be typeset",
    "<del>not</del>": "struck out",
    "<select><option>a</select>": "<select>",
    f'<img src="data:image/svg+xml,{quote(SCRIPTED_SVG)}">': "has a script",
}


@pytest.mark.parametrize("text", CAVEATS)
def test_what_is_lost_is_a_caveat(text):
    question = Converted(yes_or_no(f"Look. {text}"))
    assert CAVEATS[text] in question.caveats
    assert "alert" not in question.source


SIGNS = "<< >> < > ``` ` ## - * _ # | ' \" \\ & &lt; [ ] ( ) ! : --- 1. = x open(1) python Solution"
TRAPS = [*SIGNS.split(), "- [x] ", "### Or", "\n", " ", "\n```python\n", "\U000f0000", "&#xF0000;", "\u2028"]
TEXTS = st.lists(st.sampled_from(TRAPS), min_size=1, max_size=8).map("".join)


def shown(html):
    text = BeautifulSoup(html, "html.parser").get_text()
    return "".join(filter(str.isprintable, text.translate(str.maketrans("‘’“”", "''\"\"")))).replace(" ", "")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from(["p", "li", "pre", "b", "h2"]))
def test_no_text_becomes_code_or_layout(text, tag):
    html = f"<{tag}>{escape(text)}</{tag}><p>{escape(text)}{{a}}</p>"
    answers = answer("{a}", tolerance=0.01), answer("2*{a}", 0, html)
    question = moodle(
        "calculated", html, *answers, field("generalfeedback", html), datasets(a=[1]), name=text
    )
    file = outcome_of(question).file
    assert {found["code"] for found in PLACEHOLDER.finditer(file.source.split("\n---\n", 1)[1])} == {"a"}
    names = {node.id for node in ast.walk(ast.parse(file.template.code.text)) if isinstance(node, ast.Name)}
    assert names == {"answer", "fact", "number", "mistake", "a"}
    page = rendered(drawn(file.source), file.source, {})
    assert page.prompt == page.solution == page.part("answer").mistakes[0].explanation


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXTS, st.sampled_from(["p", "pre"]))
def test_a_choice_shows_its_text_as_it_was(text, tag):
    html = f"<{tag}>{escape(text)}.</{tag}>"
    file = outcome_of(moodle("multichoice", html, answer(html, 100, html), answer("No", 0))).file
    page = rendered(drawn(file.source), file.source, {})
    [option] = [option for option in page.part("answer").options if option.right]
    assert shown(option.text) == shown(option.reason) == shown(page.prompt) == shown(html)
