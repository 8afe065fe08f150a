import pytest

from grading import Verdict, evaluate, mark
from questions.format.files import BUILT_IN_BANK, read_source
from questions.sandbox.jobs import DrawOne
from questions.sandbox.runner import run
from tests.support.templates import drawn


class Pinned:
    """A built-in question with some of its parameters pinned. Write a fraction as "1/3"."""

    def __init__(self, question, /, **parameters):
        [path] = BUILT_IN_BANK.rglob(f"{question}.md")
        self.content = run(DrawOne(read_source(path), seed=0, pinned=parameters), trusted=True)[0].content

    def __getitem__(self, part):
        key = self.content.keys[part]
        return evaluate(key.reference, key.form)

    def accepts(self, part, answer):
        return mark(answer, self.content.keys[part]).verdict == Verdict.CORRECT

    def right_choices(self, part):
        return [option.text for option in self.content.part(part).options if option.right]


@pytest.fixture
def pinned():
    return Pinned


@pytest.fixture
def variants():
    """The first few variants of a built-in question, drawn in this process."""

    def draw(question, count, /, **parameters):
        [path] = BUILT_IN_BANK.rglob(f"{question}.md")
        source = read_source(path)
        return [drawn(source, seed, **parameters) for seed in range(count)]

    return draw
