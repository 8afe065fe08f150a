"""Steps to put in order. Any order is right in which each true step comes after those that it needs."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, Self

from msgspec import structs

from grading import Form, Key, Kind, Unreadable
from grading.families.ordering import KINDS, sound_steps, steps_in
from questions.checking.evidence import Evidence
from questions.families.base import BasePart, Convert, Fault, KeyedPart
from questions.families.declaration import Declaration, PartBuilder
from questions.families.options import (
    Option,
    are_distinct,
    has_conditions,
    in_seen_order,
    is_flat_list,
    some_of,
)
from questions.families.steps import as_number, needs_of, number_of, ranks
from questions.format.problem import Problem
from questions.format.template import PartSection


@dataclass(frozen=True)
class StepRow:
    value: int  # how an answer names it
    step: Option
    follows: bool | None = None  # None after the first that does not
    after: tuple[int, ...] = ()  # the numbers, in this order, of the steps that it needs


@dataclass(frozen=True)
class Arrangement:
    """The steps as an answer has them."""

    placed: list[StepRow]
    unused: list[StepRow]

    @property
    def is_right(self) -> bool:
        return all(row.follows for row in self.placed) and not any(row.step.right for row in self.unused)


@dataclass(eq=False)
class OrderingDeclaration(Declaration):
    takes_items = True

    show: int | None
    extra: int | None

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "OrderingPart":
        prompt, random, line = builder.ask(section.prompt), builder.random, section.line
        needs = needs_of(section.items, builder)
        true = some_of([item for item in section.items if item.id in needs], self.show, random, "steps", line)
        false = [item for item in section.items if item.id not in needs]
        if len(true) < 2:
            raise Problem(line, f"`{name}` needs two steps or more, such as `- [1] First` and `- [2] Next`.")
        # Every shuffle is as likely as any other, a right one too, so the page says nothing of the key.
        shown = true + some_of(false, self.extra, random, "false steps", line)
        random.shuffle(shown)

        steps = tuple(Option.of(item, item.id in needs, builder) for item in shown)
        if not are_distinct([step.text for step in steps]):
            builder.reject(line, "two of these steps cannot be told apart")
        key = _key(steps, needs)
        if not any(key.needs):
            builder.reject(line, "no step here needs another, so every order is right")
        return OrderingPart(name, prompt, self.weight, key, steps)

    def is_computed(self, section: PartSection) -> bool:
        return has_conditions(section)

    def evidence(
        self, part: Any, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        if not is_flat_list(found):
            raise TypeError(f"for `{part.name}`, return a number for each step, in the order of the file")
        truths = ranks([number_of(item, builder) for item in section.all_items])
        claims = ranks([as_number(each) for each in found])
        return Evidence(part.name, self.line, truths, claims, [0] * len(claims), 1e-5, {})


def ordering(*, show: int | None = None, extra: int | None = None) -> Declaration:
    return OrderingDeclaration(show, extra)


class OrderingPart(KeyedPart, frozen=True, tag="ordering"):
    declared_by = {"ordering": ordering}
    kinds = KINDS

    steps: tuple[Option, ...]  # as they are shown

    @property
    def offered(self) -> list[str]:
        return [step.text for step in self.steps]

    @property
    def solved(self) -> Arrangement:
        return self.rows(self.reference)

    @property
    def has_other_orders(self) -> bool:
        order = steps_in(self.reference, self.form)
        return any(len(self.key.needs[step]) < count for count, step in enumerate(order))

    @property
    def short_key(self) -> str:
        return ", ".join(str(row.step.id + 1) for row in self.solved.placed)

    def converted(self, convert: Convert) -> Self:
        steps = tuple(step.converted(convert) for step in self.steps)
        return structs.replace(super().converted(convert), steps=steps)

    def rows(self, text: str) -> Arrangement:
        try:
            given = steps_in(text, self.form)
        except Unreadable:
            given = []
        follows = dict(enumerate([True] * sound_steps(given, self.key) + [False]))
        placed = []
        for count, place in enumerate(given):
            after = tuple(number for number, other in enumerate(given, 1) if other in self.key.needs[place])
            placed.append(StepRow(place, self.steps[place], follows.get(count), after))
        unused = [StepRow(place, step) for place, step in enumerate(self.steps) if place not in given]
        return Arrangement(placed, unused)

    def as_exported(self, text: str) -> str:
        return ", then ".join(f"step {row.step.id + 1}" for row in self.rows(text).placed)

    def reasons_for(self, text: str) -> list[str]:
        return [fault.note for fault in self.faults_in(text, ()) if fault.note]

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        for row in self.rows(text).placed:
            if row.follows is False:
                label = "They put this too early:" if row.step.right else "They used this false step:"
                yield Fault(row.step.id, label, row.step.text, row.step.reason)

    def input_lines(self) -> list[str]:
        return [*super().input_lines(), "(The numbers of the steps that belong, first to last: 2,0,1.)"]

    def key_lines(self) -> list[str]:
        reasons = [f"Reason for {place}: {s.reason}" for place, s in enumerate(self.steps) if s.reason]
        return super().key_lines() + reasons

    @property
    def right_answer(self) -> object:
        return {
            step.text: {self.steps[place].text for place in needed}
            for step, needed in zip(self.steps, self.key.needs, strict=True)
            if step.right
        }

    def fitted_to(self, old: BasePart) -> Self | None:
        steps = in_seen_order(self.steps, old.steps) if isinstance(old, OrderingPart) else None
        if steps is None:
            return None
        needs = {
            step.id: {self.steps[place].id for place in needed}
            for step, needed in zip(self.steps, self.key.needs, strict=True)
            if step.right
        }
        return structs.replace(self, key=_key(steps, needs), steps=steps)


def _key(steps: Sequence[Option], needs: Mapping[int, Set[int]]) -> Key:
    """`needs` has, for the id of each true step, those of all that must come before it."""
    places = {step.id: place for place, step in enumerate(steps)}
    needed = tuple(
        tuple(sorted(places[other] for other in needs.get(step.id, ()) if other in places)) for step in steps
    )
    order: list[int] = []
    waiting = [places[step] for step in sorted(needs) if step in places]
    while waiting:  # in the order of the file, as far as that is a right one
        order.append(next(place for place in waiting if set(needed[place]) <= set(order)))
        waiting.remove(order[-1])
    return Key(Form(Kind.ORDERING, options=len(steps)), ",".join(map(str, order)), needs=needed)
