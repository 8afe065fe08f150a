"""Formulas up to a constant: an added term that does not depend on some variables is ignored."""

import re
from dataclasses import dataclass, replace

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import Budget
from grading.equivalence.comparison import Comparison, Difference
from grading.forms import Rules, rules_of
from grading.parts import Form
from grading.tree import Node, Variable, apply, number, substitute


@dataclass(frozen=True)
class Twins:
    """A second copy of the variables that matter, so that a formula can be valued at two places at once."""

    rules: Rules
    of: dict[str, Node]

    @classmethod
    def for_names(cls, names: tuple[str, ...], form: Form) -> "Twins":
        twins = {name: f"{name}_twin" for name in names}
        for name, domain in form.variables.items():  # such as the rows of a matrix that matters
            if _renamed(domain, twins) != domain:
                twins[name] = f"{name}_twin"
        variables = {twin: _renamed(form.variables[name], twins) for name, twin in twins.items()}
        rules = rules_of(replace(form, variables={**form.variables, **variables}, up_to_constant=()))
        return cls(rules, {name: Variable(twin) for name, twin in twins.items()})

    def difference(self, answer: ParsedAnswer, key: ParsedAnswer, budget: Budget) -> Difference | None:
        """The answer is shifted to meet the key at the twins, and must then equal it everywhere."""
        answer_there, key_there = substitute(answer.typed, self.of), substitute(key.typed, self.of)
        shifted = apply("+", answer.typed, key_there, apply("neg", answer_there))
        # The term that is zero leaves out the points at which the key has no value at the twins.
        wanted = apply("+", key.typed, apply("*", number(0), key_there))
        given, expected = (ParsedAnswer.of(tree, self.rules) for tree in (shifted, wanted))
        return Comparison(given, expected, self.rules, budget).difference() and Difference()


def _renamed(domain: str, twins: dict[str, str]) -> str:
    """The x of `matrix n x d` is no variable."""
    return re.sub(r"(?<!\w)(?!x \w)\w+", lambda word: twins.get(word[0], word[0]), domain)
