"""Joins what the block declared for a part with what stands under its heading."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

import sympy

from grading import BadKey, Form, Key, Kind, Mistake, Verdict, mark
from questions.content import Criterion, Option, Part
from questions.drawing.choice_values import meaning_of
from questions.drawing.code import Rejected, blamed_on
from questions.drawing.display import to_latex, with_approximation
from questions.drawing.notation import write_answer
from questions.drawing.placeholders import Filler
from questions.drawing.vocabulary import Declared, Vocabulary
from questions.format.problem import Problem
from questions.format.template import Item, Passage, Section


@dataclass(frozen=True)
class PartBuilder:
    vocabulary: Vocabulary
    part_names: dict[Any, str]
    asking: Filler
    explaining: Filler
    random: Random

    def build(self, name: str, declared: Declared, section: Section) -> Part:
        part = Part(name, self.asking.fill(section.prompt), declared.weight, key=None)
        if declared.form is None:
            return self._written(part, section)
        if section.model_answers:
            raise Problem(section.line, f"`{name}` has a model answer, but is not declared with written().")
        if declared.form.kind in (Kind.CHOICE, Kind.ALL_THAT_APPLY):
            return self._chosen(part, declared, declared.form, section)
        if section.items:
            raise Problem(section.line, f"`{name}` has choices, but is not a choice() or all_that_apply().")
        with blamed_on(declared.line):
            return self._typed(part, declared, declared.form)

    def _typed(self, part: Part, declared: Declared, form: Form) -> Part:
        answer = self.vocabulary.value(declared)
        key = Key(form, write_answer(form.kind, answer, {}))
        try:
            result = mark(key.reference, key)
        except BadKey as error:
            raise Problem(
                declared.line, f"The key of `{part.name}` is `{key.reference[:200]}`. {error}"
            ) from error
        if result.verdict != Verdict.CORRECT:
            raise Problem(
                declared.line, f"The key of `{part.name}` would not earn its own mark. {result.message}"
            )

        uses = [name for symbol, name in self.part_names.items() if symbol in declared.answer.free_symbols]
        if clash := set(uses) & set(form.variables):
            raise Problem(
                declared.line, f"`{clash.pop()}` is both a variable here and a part that is used here."
            )
        if uses:
            key = replace(
                key, carried=write_answer(form.kind, declared.answer, self.part_names), uses=tuple(uses)
            )
        key = replace(key, mistakes=self._mistakes(declared, key))
        return replace(part, key=key, answer=_key_as_shown(form, self.vocabulary.shown(declared)))

    def _mistakes(self, declared: Declared, key: Key) -> tuple[Mistake, ...]:
        mistakes = []
        for place, slip in enumerate(declared.slips, start=1):
            if slip is None:
                continue
            value = self.vocabulary.value(slip.value)
            if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I):
                continue  # nobody can make this mistake with these numbers
            with blamed_on(slip.line):
                reference = write_answer(key.form.kind, value, {})
            result = mark(reference, key)
            if result.verdict == Verdict.CORRECT:
                self._reject(slip.line, "this mistake earns the mark")
            elif result.verdict != Verdict.INVALID:
                explanation = self.explaining.fill(Passage(slip.line, slip.explanation))
                mistakes.append(Mistake(slip.name or f"mistake {place}", reference, explanation))
            elif key.form.kind == Kind.EXPRESSION:
                raise Problem(slip.line, f"No student could type this mistake. {result.message}")
        return tuple(mistakes)

    def _chosen(self, part: Part, declared: Declared, form: Form, section: Section) -> Part:
        truths = [self.is_right(item) for item in section.items]
        right = [index for index, truth in enumerate(truths) if truth]
        wrong = [index for index, truth in enumerate(truths) if not truth]
        count = int(declared.show or len(truths))
        if not 2 <= count <= len(truths):
            raise Problem(
                section.line, f"`{part.name}` needs {max(count, 2)} choices, each as `- [x]` or `- [ ]`."
            )
        if form.kind == Kind.ALL_THAT_APPLY:
            shown = self.random.sample(range(len(truths)), count)
        elif right and len(wrong) >= count - 1:
            shown = [self.random.choice(right), *self.random.sample(wrong, count - 1)]
        else:
            raise Problem(section.line, f"`{part.name}` needs one right choice, but has {len(right)}.")
        shown = self.random.sample(shown, count) if declared.shuffle else sorted(shown)

        options = tuple(self._option(index, section.items[index], truths[index]) for index in shown)
        if len({meaning_of(option.text) for option in options}) < count:
            self._reject(section.line, "two of these choices are the same, or of equal value")
        reference = ",".join(str(place) for place, option in enumerate(options) if option.right) or "none"
        return replace(part, key=Key(replace(form, options=count), reference), options=options)

    def is_right(self, item: Item) -> bool:
        if item.box.isdigit():
            raise Problem(item.text.line, "A choice starts with `- [x]`, `- [ ]` or `- [<<condition>>]`.")
        if not item.box.startswith("<<"):
            return item.box != " "
        judge = replace(self.asking, resolve=self.vocabulary.value)
        with blamed_on(item.text.line):
            return bool(judge.evaluate(item.box[2:-2], item.text.line))

    def _option(self, index: int, item: Item, right: bool) -> Option:
        return Option(index, self.asking.fill(item.text), right, self.explaining.fill(item.reason))

    def _written(self, part: Part, section: Section) -> Part:
        if not section.items or not all(item.box.isdigit() and int(item.box) for item in section.items):
            raise Problem(
                section.line, f"`{part.name}` needs a rubric, with lines such as `- [1] Names the cause.`"
            )
        if not section.model_answers:
            raise Problem(section.line, f"`{part.name}` needs a `### Model answer`.")
        rubric = tuple(Criterion(int(item.box), self.explaining.fill(item.text)) for item in section.items)
        return replace(
            part, rubric=rubric, model_answers=tuple(map(self.explaining.fill, section.model_answers))
        )

    def _reject(self, line: int, reason: str) -> None:
        if self.vocabulary.rejecting:
            raise Rejected(line, reason)


def _key_as_shown(form: Form, answer: Any) -> str:
    latex = to_latex(answer) if form.exact else with_approximation(answer).removeprefix("= ")
    shown = rf"$\displaystyle {latex}$"
    if form.kind == Kind.DIRECTION:
        return f"{shown}, or any non-zero multiple"
    return shown
