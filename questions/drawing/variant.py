"""One run of a template: parameters in, variant out."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
import sympy

from questions.content import Content, Part
from questions.drawing.code import Rejected, blamed_on, compiled
from questions.drawing.placeholders import Filler
from questions.drawing.stand_ins import Place
from questions.drawing.values import from_json
from questions.drawing.vocabulary import Vocabulary
from questions.families.declaration import Declaration, PartBuilder
from questions.families.inference import declaration_for
from questions.format.problem import Problem
from questions.format.template import Passage, Template


@dataclass(frozen=True)
class Run:
    """A variant, with what `verify` needs from the run that made it."""

    content: Content
    names: dict[str, Any]
    declared: dict[str, Declaration]
    vocabulary: Vocabulary
    builder: PartBuilder

    @property
    def maths(self) -> dict[str, Declaration]:
        """Each typed part, and each box of a table."""
        return {
            name: each for part, whole in self.declared.items() for name, each in whole.maths(part).items()
        }


def draw_parameters(template: Template, seed: int) -> dict[str, Any]:
    # A stream for each, so that adding a parameter leaves the others as they were.
    return {name: values.draw(Random(f"{seed} {name}")) for name, values in template.parameters.items()}


def run_template(template: Template, parameters: dict[str, Any], seed: int, *, rejecting: bool) -> Run:
    vocabulary = Vocabulary(np.random.default_rng([seed, 0]), rejecting)
    names = vocabulary.names() | {name: from_json(value) for name, value in parameters.items()}
    with blamed_on(template.code.line):
        exec(compiled(template.code.text, template.code.line, "exec"), names)
    if not template.code.text.strip():
        for name, section in template.sections.items():
            names[name] = vocabulary.declare(declaration_for, name, section)

    handles = _match_parts_to_headings(template, vocabulary, names)
    declared = {name: vocabulary.parts[handle] for name, handle in handles.items()}
    builder = _builder(vocabulary, names, handles, seed)
    parts: list[Part] = []
    for name, section in template.sections.items():
        declared[name].check_section(name, section)
        part = declared[name].build(name, Random(f"{seed} ## {name}").choice(section.versions), builder)
        if later := set(part.uses) - {earlier.name for earlier in parts}:
            message = f"`{name}` uses `{later.pop()}`, so its heading must come after that one."
            raise Problem(section.line, message)
        parts.append(part)
    prompt, solution = builder.ask(template.prompt), builder.explain(template.solution)
    facts = tuple(name for name in declared if declared[name].is_a_fact)
    if "verify" not in names:  # then nothing checks even a fixed list
        fixed = [each for each in parts if not declared[each.name].is_computed(template.sections[each.name])]
        facts += tuple(each.name for each in fixed if not each.is_marked_by_hand and each.name not in facts)
    content = Content(seed, parameters, prompt, tuple(parts), solution, facts)
    return Run(content, names, declared, vocabulary, builder)


def _builder(
    vocabulary: Vocabulary, names: dict[str, Any], handles: dict[str, Any], seed: int
) -> PartBuilder:
    evaluate = Filler(names, vocabulary.value, explaining=False).evaluate

    def holds(condition: str, line: int) -> bool:
        with blamed_on(line):
            return bool(evaluate(condition, line))

    def show(value: Any, line: int) -> str:
        filler = Filler(names | {"_shown": value}, vocabulary.shown, explaining=False)
        return filler.fill(Passage(line, "<<_shown>>"))

    def reject(line: int, reason: str) -> None:
        if vocabulary.rejecting:
            raise Rejected(line, reason)

    return PartBuilder(
        ask=Filler(names, vocabulary.shown, explaining=False).fill,
        explain=Filler(names, vocabulary.shown, explaining=True).fill,
        show=show,
        evaluate=evaluate,
        holds=holds,
        reject=reject,
        value=vocabulary.value,
        shown=vocabulary.shown,
        carried=partial(vocabulary.stand_ins.carried, places=_places(vocabulary, handles)),
        random=Random(seed),
    )


def _places(vocabulary: Vocabulary, handles: dict[str, Any]) -> dict[Any, Place]:
    handle_of = {part: handle for handle, part in vocabulary.parts.items()}
    places = {}
    for name, handle in handles.items():
        places[handle] = Place(name)
        for place, box in enumerate(vocabulary.parts[handle].maths(name).values()):
            if box.is_a_box:
                places[handle_of[box]] = Place(name, place)
    return places


def _match_parts_to_headings(
    template: Template, vocabulary: Vocabulary, names: dict[str, Any]
) -> dict[str, Any]:
    handles = {}
    for name, section in template.sections.items():
        handle = names.get(name)
        if not isinstance(handle, Declaration | sympy.Basic) or handle not in vocabulary.parts:
            raise Problem(
                section.line, f"The heading `## {name}` has no part. Declare one: `{name} = number(...)`."
            )
        handles[name] = handle
    for handle, part in vocabulary.parts.items():
        if handle not in handles.values() and not part.is_a_box:
            name = next((name for name, value in names.items() if value is handle), "name")
            raise Problem(part.line, f"This part is never asked. Give it a heading: `## {name}`.")
    if not handles:
        raise Problem(template.code.line, "The question has no parts. Declare one: `answer = number(...)`.")
    return handles
