"""Declares a part of typed mathematics: writes its key and mistakes as a student would, and tries them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from grading import BadKey, Form, Key, Kind, Mistake, Verdict, mark
from grading.forms import NUMERIC
from grading.working.rules import WorkingRules
from questions.checking.evidence import Evidence
from questions.drawing.code import blamed_on
from questions.drawing.display import to_latex, with_approximation
from questions.drawing.key_faults import why_untypable
from questions.drawing.maths_evidence import evidence_for
from questions.drawing.notation import write_answer
from questions.drawing.sets import as_interval, as_set
from questions.families.declaration import Declaration, PartBuilder
from questions.families.maths import MathsPart
from questions.format.problem import Problem
from questions.format.template import PartSection, Passage


@dataclass(frozen=True)
class MistakeDeclaration:
    """What `mistake(...)` returns."""

    value: Any
    explanation: str
    name: str | None
    line: int
    open_ends: tuple[bool, bool] = (False, False)  # of an interval


@dataclass(eq=False)
class MathsDeclaration(Declaration):
    """What `number(...)` and its kin declare. The answer may still hold the symbols of earlier parts."""

    form: Form
    mistakes: Sequence[MistakeDeclaration | None]
    open_ends: tuple[bool, bool]  # of an interval

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> MathsPart:
        prompt = builder.ask(section.prompt)
        with blamed_on(self.line):
            WorkingRules.of(self.form)  # which reads what was declared for the working
            key = self.with_follow_through(self._key(name, builder), builder)
            key = replace(key, mistakes=self._mistakes(key, builder))
            return MathsPart(name, prompt, self.weight, key, self.key_as_shown(builder.shown(self)))

    def is_computed(self, section: PartSection) -> bool:
        return True

    def evidence(
        self, part: MathsPart, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        return evidence_for(part.name, self.line, part.key, found, seed)

    def written(self, answer: Any) -> str:
        """As a student would type it."""
        is_a_formula = isinstance(answer, sympy.MatrixExpr) and not isinstance(answer, sympy.MatrixBase)
        text = write_answer(Kind.EXPRESSION if is_a_formula else self.form.kind, answer, {})
        if not self.form.brackets_count:
            return text
        return f"{'(' if self.open_ends[0] else '['}{text[1:-1]}{')' if self.open_ends[1] else ']'}"

    def shown(self, answer: Any) -> Any:
        """As a placeholder shows it."""
        if self.form.kind == Kind.SET:
            return as_set(answer)
        if self.form.kind == Kind.INTERVAL:
            return as_interval(answer, self.open_ends)
        return answer

    def key_as_shown(self, answer: Any) -> str:
        latex = to_latex(answer) if self.form.exact else with_approximation(answer).removeprefix("= ")
        shown = rf"$\displaystyle {latex}$"
        if self.form.kind == Kind.DIRECTION:
            return f"{shown}, or any {'positive' if self.form.positive_multiples else 'non-zero'} multiple"
        return f"{shown}, up to a constant" if self.form.up_to_constant else shown

    def plain_key(self, reference: str, builder: PartBuilder) -> Key:
        return Key(self.form, reference)

    def _key(self, name: str, builder: PartBuilder) -> Key:
        answer = builder.value(self)
        key = self.plain_key(self.written(answer), builder)
        try:
            if mark(key.reference, key).verdict == Verdict.CORRECT:
                return key
            fault = "Marking cannot match it with itself."
        except BadKey as error:
            fault = str(error)
        fault = why_untypable(answer, key.reference, self.form) or fault
        message = f"The key of `{name}` is `{key.reference[:200]}`, which would not earn its own mark."
        raise Problem(self.line, f"{message} {fault}")

    def with_follow_through(self, key: Key, builder: PartBuilder) -> Key:
        if isinstance(self.answer, str):
            return key
        formula, uses, sources = builder.carried(self.answer)
        if clash := set(uses) & set(self.form.variables):
            raise Problem(self.line, f"`{clash.pop()}` is both a variable here and a part that is used here.")
        if not uses:
            return key
        key = replace(key, carried=self.written(formula), uses=uses, sources=sources)
        try:
            mark("", key)  # which reads the whole key
        except BadKey as error:
            advice = f"Write value({uses[0]}) to do without follow-through."
            raise Problem(self.line, f"Marking cannot work out `{key.carried}`. {advice}") from error
        return key

    def _mistakes(self, key: Key, builder: PartBuilder) -> tuple[Mistake, ...]:
        mistakes = []
        for place, declared in enumerate(self.mistakes, start=1):
            if declared is None:
                continue
            value = builder.value(declared.value)
            if not self._can_be_typed(value):
                continue  # nobody can make this mistake with these numbers
            with blamed_on(declared.line):
                reference = replace(self, open_ends=declared.open_ends).written(value)
            result = mark(reference, key)
            if result.verdict == Verdict.CORRECT:
                builder.reject(declared.line, "this mistake earns the mark")
            elif result.verdict != Verdict.INVALID:
                explanation = builder.explain(Passage(declared.line, declared.explanation))
                mistakes.append(Mistake(declared.name or f"mistake {place}", reference, explanation))
            elif key.form.kind not in NUMERIC:
                fault = why_untypable(value, reference, key.form) or "It is too hard for marking to judge."
                raise Problem(declared.line, f"No student could type this mistake. {fault}")
        return tuple(mistakes)

    def _can_be_typed(self, value: Any) -> bool:
        if not isinstance(value, sympy.Basic):
            return True
        takes_infinity = self.form.may_be_infinite or self.form.kind == Kind.INTERVAL
        is_real = not value.has(sympy.nan, sympy.zoo, sympy.I)
        return is_real and (takes_infinity or not value.has(sympy.oo, -sympy.oo))
