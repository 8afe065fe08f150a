"""A few sentences, which a person marks by a rubric."""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from questions.families.base import BasePart, Convert
from questions.families.declaration import Declaration, PartBuilder
from questions.format.problem import Problem
from questions.format.template import PartSection


@dataclass(frozen=True)
class Criterion:
    points: int
    text: str


class WrittenDeclaration(Declaration):
    takes_items = True
    takes_model_answers = True

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "WrittenPart":
        prompt = builder.ask(section.prompt)
        if not section.items or not all(item.box.isdigit() and int(item.box) for item in section.items):
            raise Problem(
                section.line, f"`{name}` needs a rubric, with lines such as `- [1] Names the cause.`"
            )
        if not section.model_answers:
            raise Problem(section.line, f"`{name}` needs a `### Model answer`.")
        rubric = tuple(Criterion(int(item.box), builder.explain(item.text)) for item in section.items)
        model_answers = tuple(map(builder.explain, section.model_answers))
        return WrittenPart(name, prompt, self.weight, rubric, model_answers)

    def is_computed(self, section: PartSection) -> bool:
        return False


def written() -> Declaration:
    return WrittenDeclaration()


class WrittenPart(BasePart, frozen=True, tag="written"):
    declared_by = {"written": written}
    is_marked_by_hand = True

    rubric: tuple[Criterion, ...]
    model_answers: tuple[str, ...]

    @property
    def kind(self) -> str:
        return "written"

    @property
    def hint(self) -> str:
        return "Answer in a few sentences."

    @property
    def reference(self) -> str:
        return self.model_answers[0]

    @property
    def points_by_line(self) -> list[int]:
        return [line.points for line in self.rubric]

    def converted(self, convert: Convert) -> Self:
        return structs.replace(
            super().converted(convert),
            rubric=tuple(replace(line, text=convert(line.text)) for line in self.rubric),
            model_answers=tuple(map(convert, self.model_answers)),
        )

    def key_lines(self) -> list[str]:
        rubric = [f"Rubric [{line.points}]: {line.text}" for line in self.rubric]
        return rubric + [f"Model answer: {answer}" for answer in self.model_answers]

    def asks_the_same_as(self, old: BasePart) -> bool:
        return super().asks_the_same_as(old) and self.fitted_to(old) is not None

    @property
    def right_answer(self) -> object:
        return self.rubric

    def fitted_to(self, old: BasePart) -> Self | None:
        # Marks name the rubric's lines by their places.
        fits = isinstance(old, WrittenPart) and old.points_by_line == self.points_by_line
        return self if fits else None
