"""Declares the parts that are judged by whether something holds: a relation, and any valid example."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import sympy

from grading import Key, Kind, read, trials_of
from questions.checking.evidence import Evidence
from questions.drawing.display import to_latex
from questions.drawing.maths import MathsDeclaration
from questions.drawing.maths_evidence import call_at, listed
from questions.drawing.notation import write_answer
from questions.families.declaration import PartBuilder
from questions.families.maths import MathsPart
from questions.format.problem import Problem
from questions.format.template import PartSection

_SIGNS = {"==": "=", "!=": "≠"}


class Typeset(sympy.Symbol):  # type: ignore[misc]
    """LaTeX that a placeholder can show."""

    def _latex(self, printer: Any) -> str:
        return str(self.name)


@dataclass(eq=False)
class RelationDeclaration(MathsDeclaration):
    """What `relation(...)` declares. The answer is text, or sympy's own."""

    def written(self, answer: Any) -> str:
        return write_relation(answer)

    def shown(self, answer: Any) -> Any:
        if isinstance(answer, sympy.Rel):
            return answer
        return Typeset(read(write_relation(answer), replace(self.form, without=())).latex)

    def key_as_shown(self, answer: Any) -> str:
        return rf"$\displaystyle {to_latex(answer)}$"

    def evidence(
        self, part: MathsPart, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        return _evidence(part, self.line, found, seed)


@dataclass(eq=False)
class ExampleDeclaration(MathsDeclaration):
    """What `example(...)` declares. The answer is a column with a value for each name."""

    conditions: Sequence[Any] = ()

    def written(self, answer: Any) -> str:
        if not isinstance(answer, sympy.MatrixBase) or len(answer) != len(self.form.names):
            raise TypeError(f"give a value for each of {', '.join(self.form.names)}")
        pairs = zip(self.form.names, answer, strict=True)
        return ", ".join(f"{name} = {write_answer(Kind.NUMBER, value, {})}" for name, value in pairs)

    def shown(self, answer: Any) -> Any:
        return Typeset(read(self.written(answer), self.form).latex)

    def key_as_shown(self, answer: Any) -> str:
        return f"Any that works, such as ${to_latex(answer)}$"

    def plain_key(self, reference: str, builder: PartBuilder) -> Key:
        # sympy settles p > 0 at once for a positive p, and the domain then sees to it.
        conditions = (builder.value(each) for each in self.conditions)
        texts = tuple(write_relation(each) for each in conditions if each is not sympy.true)
        return Key(self.form, reference, conditions=texts)

    def with_follow_through(self, key: Key, builder: PartBuilder) -> Key:
        return key  # the conditions are the question's own

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> MathsPart:
        if not any(self.mistakes):
            raise Problem(self.line, f"Give `{name}` a mistake(...): an example that must fail.")
        return super().build(name, section, builder)

    def evidence(
        self, part: MathsPart, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        return _evidence(part, self.line, found, seed)


def write_relation(relation: Any) -> str:
    if isinstance(relation, str):
        return relation
    if isinstance(relation, sympy.Or):
        return " or ".join(map(write_relation, relation.args))
    if isinstance(relation, sympy.And) and not relation.has(sympy.Or):
        return " and ".join(map(write_relation, relation.args))
    if isinstance(relation, sympy.And):
        return write_relation(sympy.to_dnf(relation))
    if isinstance(relation, sympy.Rel):
        left, right = (write_answer(Kind.EXPRESSION, side, {}) for side in relation.args)
        return f"{left} {_SIGNS.get(relation.rel_op, relation.rel_op)} {right}"
    if isinstance(relation, sympy.logic.boolalg.BooleanAtom):
        raise TypeError(f"this relation is simply {relation}. Write an equation as Eq(a, b), and not a == b")
    raise TypeError("expected an equation or an inequality, such as Eq(a, b), a < b, or text")


def _evidence(part: MathsPart, line: int, holds: Any, seed: int) -> Evidence:
    """Asks the function that `verify` found at each trial point. The key's verdict is 1 where it holds."""
    if not callable(holds):
        raise TypeError(f"for `{part.name}`, return a function of its variables that gives True or False")
    trials = trials_of(part.key, seed)
    for point, wanted in trials:
        found = call_at(holds, point)
        if not isinstance(found, bool | np.bool_):
            raise TypeError(f"the function for `{part.name}` must give True or False. Try np.isclose(a, b)")
        if found != wanted:
            place = ", ".join(f"{name} = {listed(value)}" for name, value in point.items())
            verdict = "holds" if wanted else "does not hold"
            raise Problem(
                line,
                f"`verify` contradicts the key of `{part.name}` at {place}: "
                f"the key {verdict}, but it found {bool(found)}.",
            )
    verdicts = [float(wanted) for _, wanted in trials]
    return Evidence(part.name, line, verdicts, verdicts, [0.0] * len(verdicts), precision=0, mistakes={})
