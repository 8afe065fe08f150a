"""Small question files, built around the one thing that a test is about."""

from questions.drawing.draws import draw_one
from questions.sandbox.jobs import DrawOne


def template(code="answer = number(2 * a)", text="## answer\nDouble <<a>>.", a="{from: 1, to: 999}"):
    """The code starts on line 7, and the text on the second line after the code's last."""
    return f"---\ntitle: Test\nparameters:\n  a: {a}\n---\n```python\n{code}\n```\n{text}\n"


def drawn(source, seed=0, verify=False, **pinned):
    """One variant, drawn in this process."""
    return draw_one(DrawOne(source, seed, pinned, verify=verify)).content
