"""Declares a part of typed mathematics: writes its key and mistakes as a student would, and tries them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from grading import BadKey, Form, Key, Kind, Mistake, Verdict, mark
from questions.checking.evidence import Evidence
from questions.drawing.code import blamed_on
from questions.drawing.display import to_latex, with_approximation
from questions.drawing.key_faults import why_untypable
from questions.drawing.maths_evidence import evidence_for
from questions.drawing.notation import write_answer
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


@dataclass(eq=False)
class MathsDeclaration(Declaration):
    """What `number(...)` and its kin declare. The answer may still hold the symbols of earlier parts."""

    form: Form
    mistakes: Sequence[MistakeDeclaration | None]
    open_ends: tuple[bool, bool]  # of an interval

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> MathsPart:
        prompt = builder.ask(section.prompt)
        with blamed_on(self.line):
            key = self._with_follow_through(self._key(name, builder), builder.part_names)
            key = replace(key, mistakes=self._mistakes(key, builder))
            return MathsPart(name, prompt, self.weight, key, _key_as_shown(self.form, builder.shown(self)))

    def is_computed(self, section: PartSection) -> bool:
        return True

    def evidence(
        self, part: MathsPart, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        return evidence_for(part.name, self.line, part.key, found, seed)

    def _key(self, name: str, builder: PartBuilder) -> Key:
        answer = builder.value(self)
        key = Key(self.form, write_answer(self.form.kind, answer, {}))
        try:
            if mark(key.reference, key).verdict == Verdict.CORRECT:
                return key
            fault = "Marking cannot match it with itself."
        except BadKey as error:
            fault = str(error)
        fault = why_untypable(answer, key.reference, self.form) or fault
        message = f"The key of `{name}` is `{key.reference[:200]}`, which would not earn its own mark."
        raise Problem(self.line, f"{message} {fault}")

    def _with_follow_through(self, key: Key, part_names: dict[Any, str]) -> Key:
        uses = [used for symbol, used in part_names.items() if symbol in self.answer.free_symbols]
        if clash := set(uses) & set(self.form.variables):
            raise Problem(self.line, f"`{clash.pop()}` is both a variable here and a part that is used here.")
        if not uses:
            return key
        key = replace(key, carried=write_answer(self.form.kind, self.answer, part_names), uses=tuple(uses))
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
            if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I):
                continue  # nobody can make this mistake with these numbers
            with blamed_on(declared.line):
                reference = write_answer(key.form.kind, value, {})
            result = mark(reference, key)
            if result.verdict == Verdict.CORRECT:
                builder.reject(declared.line, "this mistake earns the mark")
            elif result.verdict != Verdict.INVALID:
                explanation = builder.explain(Passage(declared.line, declared.explanation))
                mistakes.append(Mistake(declared.name or f"mistake {place}", reference, explanation))
            elif key.form.kind == Kind.EXPRESSION:
                fault = why_untypable(value, reference, key.form) or "It is too hard for marking to judge."
                raise Problem(declared.line, f"No student could type this mistake. {fault}")
        return tuple(mistakes)


def _key_as_shown(form: Form, answer: Any) -> str:
    latex = to_latex(answer) if form.exact else with_approximation(answer).removeprefix("= ")
    shown = rf"$\displaystyle {latex}$"
    if form.kind == Kind.DIRECTION:
        return f"{shown}, or any non-zero multiple"
    return shown
