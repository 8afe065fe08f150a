"""A wrong answer beside its key, and the questions that a diagnosis may ask of them."""

from dataclasses import dataclass, replace

from flint import fmpq

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.effort import Budget
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import Real
from grading.equivalence.comparison import Comparison, matches
from grading.forms import Rules
from grading.tree import Node, Number, walk


@dataclass(frozen=True)
class WrongAnswer:
    answer: ParsedAnswer
    key: ParsedAnswer
    rules: Rules
    budget: Budget

    def answer_is(self, guess: Node) -> bool:
        """Whether the answer equals this guess, within the tolerance that the key has."""
        return matches(self.answer, ParsedAnswer.of(guess, self.rules), self.rules, self.budget)

    def key_is(self, mended: Node) -> bool:
        return matches(ParsedAnswer.of(mended, self.rules), self.key, self.rules, self.budget)

    def comparison(self, tolerance: fmpq) -> Comparison:
        return Comparison(self.answer, self.key, replace(self.rules, tolerance=tolerance), self.budget)

    def given(self, point: Point) -> list[Real]:
        return entries(value_of(self.answer.program, point, self.budget))

    def wanted(self, point: Point) -> list[Real]:
        return entries(value_of(self.key.program, point, self.budget))

    def value(self, constant: Node) -> Real:
        return entries(value_of(ParsedAnswer.of(constant, self.rules).program, {}, self.budget))[0]

    def has_rounded_decimal(self) -> bool:
        """Whether the student typed something like 0.33, rather than 0.5 or a fraction."""
        numbers = (node for node in walk(self.answer.typed) if isinstance(node, Number))
        mantissas = (node.digits.lower().partition("e")[0] for node in numbers)
        return any("." in digits and len(digits.replace(".", "").lstrip("0")) >= 2 for digits in mantissas)
