"""What a simulated student types. It is only text: the real grader decides what it is worth."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import singledispatch
from html import unescape
from random import Random

from django.utils.html import strip_tags

from grading import BadKey, Form, Key, Kind, evaluate
from grading.families.choice import as_text
from questions.content import Content
from questions.families.base import BasePart
from questions.families.choice import ChoicePart
from questions.families.matching import MatchingPart
from questions.families.maths import MathsPart
from questions.families.ordering import OrderingPart
from questions.families.phrase import PhrasePart
from questions.families.table import TablePart
from questions.families.verdict import VerdictPart
from questions.families.written import WrittenPart
from questions.format.parameters import as_fraction

# Slips that no author declared, by part, for the search among wrong answers to find.
UNDECLARED_SLIPS = {"precision": "tpr * rate / fpr", "mse_mean": "sigma^2 / (n - 1)"}
VAGUE_WRITING = (
    "I think it is because of the noise in the data.",
    "More data would fix it.",
    "The model is too complex, so it overfits.",
    "I am not sure. It depends on the training set.",
)


@dataclass(frozen=True)
class Turn:
    """A simulated student, about to answer one part."""

    content: Content
    earlier: Mapping[str, str]
    knows: bool
    random: Random


def answers_to(content: Content, skill: float, random: Random) -> dict[str, str]:
    """The text for each part. Skill is about 0 for an average student, and 2 for a very strong one."""
    texts: dict[str, str] = {}
    for part in content.parts:
        ease = Random(part.name).uniform(0, 1.6)
        if part.name in UNDECLARED_SLIPS:
            ease -= 1
        knows = random.random() < 1 / (1 + math.exp(-1.2 * skill - ease))
        if not knows and random.random() < 0.12:
            texts[part.name] = ""
        else:
            texts[part.name] = _answer(part, Turn(content, texts, knows, random))
    return texts


def worked_out(formula: str, values: Mapping[str, object]) -> str:
    """A formula's value as a calculator would show it, or nothing if it has none."""
    numbers = {name: float(n) for name, value in values.items() if (n := as_fraction(value)) is not None}
    with suppress(BadKey):
        return f"{evaluate(formula, Form(Kind.NUMBER, dict.fromkeys(numbers, 'real')), numbers):.4g}"
    return ""


def _typed(reference: str, key: Key) -> str:
    may_round = key.form.kind == Kind.NUMBER and not key.form.exact and not key.form.tolerance
    return (may_round and worked_out(reference, {})) or reference


def _worked_from_earlier(key: Key, texts: Mapping[str, str]) -> str:
    """A student who knows the method carries on from their own earlier answers, right or not."""
    with suppress(KeyError, ValueError):  # a box may follow on from its own table
        if key.carried and key.form.kind == Kind.NUMBER:
            return worked_out(key.carried, {name: float(texts[name]) for name in key.uses})
    return ""


@singledispatch
def _answer(part: BasePart, turn: Turn) -> str:
    raise NotImplementedError(f"Simulated students cannot answer a {part.family} part.")


@_answer.register
def _maths(part: MathsPart, turn: Turn) -> str:
    key, random = part.key, turn.random
    if turn.knows:
        return _worked_from_earlier(key, turn.earlier) or _typed(key.reference, key)
    if part.name in UNDECLARED_SLIPS and random.random() < 0.6:
        return worked_out(UNDECLARED_SLIPS[part.name], turn.content.parameters)
    if key.mistakes and random.random() < 0.65:
        weights = [2.5**-place for place in range(len(key.mistakes))]
        return _typed(random.choices(key.mistakes, weights)[0].reference, key)
    if key.form.kind == Kind.NUMBER:
        factor = random.choice([-1, 2, *(round(random.lognormvariate(0, 0.6), 3) for _ in range(6))])
        return worked_out(f"{factor} * ({key.reference})", {})
    if key.form.kind == Kind.EXPRESSION:
        return f"({key.reference}) {random.choice('*/+')} 2"
    return re.sub(r"\d+", lambda n: str(int(n[0]) + random.randint(1, 9)), key.reference, count=1)


@_answer.register
def _choice(part: ChoicePart, turn: Turn) -> str:
    """The wrong options that come early in the question's file tempt the most."""
    if turn.knows or (part.chance and turn.random.random() < part.chance):
        return part.reference
    right = {place for place, option in enumerate(part.options) if option.right}
    places = [place for place in range(len(part.options)) if part.takes_several or place not in right]
    (slip,) = turn.random.choices(places, [2.0 ** -part.options[place].id for place in places])
    return as_text(right ^ {slip} if part.takes_several else {slip})


@_answer.register
def _table(part: TablePart, turn: Turn) -> str:
    """One box goes wrong, more often a late one, and each after it may too."""
    boxes, random = part.key.boxes, turn.random
    (slip,) = random.choices(range(len(boxes)), range(1, len(boxes) + 1))
    texts = []
    for place, key in enumerate(boxes):
        knows = turn.knows or place < slip or (place > slip and random.random() < 0.6)
        texts.append(_maths(MathsPart("box", "", 1, key), replace(turn, knows=knows)))
    return part.joined(texts)


@_answer.register
def _ordering(part: OrderingPart, turn: Turn) -> str:
    """A false step is slipped in, or a true one comes too early."""
    order, random = part.reference.split(","), turn.random
    if turn.knows:
        return part.reference
    false = [str(row.value) for row in part.solved.unused]
    if false and random.random() < 0.5:
        order.insert(random.randrange(len(order)), random.choice(false))
    else:
        late = random.randrange(1, len(order))
        order.insert(random.randrange(late), order.pop(late))
    return ",".join(order)


@_answer.register
def _matching(part: MatchingPart, turn: Turn) -> str:
    """Two options are taken for each other."""
    if turn.knows:
        return part.reference
    right = part.reference.split(",")
    one = turn.random.choice(right)
    other = turn.random.choice([each.value for each in part.lettered if each.value != one])
    return part.joined([{one: other, other: one}.get(value, value) for value in right])


@_answer.register
def _verdict(part: VerdictPart, turn: Turn) -> str:
    if turn.knows:
        return part.reference
    return part.joined([str(turn.random.randrange(box.options)) for box in part.form.boxes])


@_answer.register
def _phrase(part: PhrasePart, turn: Turn) -> str:
    if turn.knows:
        return part.reference
    return turn.random.choice([*(mistake.reference for mistake in part.mistakes), "not sure"])


@_answer.register
def _writing(part: WrittenPart, turn: Turn) -> str:
    random = turn.random
    model = " ".join(unescape(strip_tags(random.choice(part.model_answers))).split())
    if turn.knows:
        return model
    return random.choice([model.partition(". ")[0].removesuffix(".") + ".", random.choice(VAGUE_WRITING)])
