"""What a simulated student types. It is only text: the real grader decides what it is worth."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from html import unescape
from random import Random

from django.utils.html import strip_tags

from grading import BadKey, Form, Key, Kind, evaluate
from questions.content import Content, Part
from questions.format.parameters import as_fraction

# Slips that no author declared, by part, for the search among wrong answers to find.
UNDECLARED_SLIPS = {"precision": "tpr * rate / fpr", "mse_mean": "sigma^2 / (n - 1)"}
VAGUE_WRITING = (
    "I think it is because of the noise in the data.",
    "More data would fix it.",
    "The model is too complex, so it overfits.",
    "I am not sure. It depends on the training set.",
)


def answers_to(content: Content, skill: float, random: Random) -> dict[str, str]:
    """The text for each part. Skill is about 0 for an average student, and 2 for a very strong one."""
    texts: dict[str, str] = {}
    for part in content.parts:
        ease = Random(part.name).uniform(0, 1.6) - (part.name in UNDECLARED_SLIPS)
        knows = random.random() < 1 / (1 + math.exp(-1.2 * skill - ease))
        if not knows and random.random() < 0.12:
            texts[part.name] = ""
        elif part.key is None:
            texts[part.name] = _writing(part, knows, random)
        elif knows:
            texts[part.name] = _worked_from_earlier(part.key, texts) or _typed(part.key.reference, part.key)
        else:
            texts[part.name] = _without_knowing(content, part, part.key, random)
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
    with suppress(ValueError):
        if key.carried and key.form.kind == Kind.NUMBER:
            return worked_out(key.carried, {name: float(texts[name]) for name in key.uses})
    return ""


def _without_knowing(content: Content, part: Part, key: Key, random: Random) -> str:
    if part.options:
        is_lucky = part.kind == Kind.CHOICE and random.random() < 1 / len(part.options)
        return key.reference if is_lucky else _wrong_choice(part, random)
    if part.name in UNDECLARED_SLIPS and random.random() < 0.6:
        return worked_out(UNDECLARED_SLIPS[part.name], content.parameters)
    if key.mistakes and random.random() < 0.65:
        weights = [2.5**-place for place in range(len(key.mistakes))]
        return _typed(random.choices(key.mistakes, weights)[0].reference, key)
    if key.form.kind == Kind.NUMBER:
        factor = random.choice([-1, 2, *(round(random.lognormvariate(0, 0.6), 3) for _ in range(6))])
        return worked_out(f"{factor} * ({key.reference})", {})
    if key.form.kind == Kind.EXPRESSION:
        return f"({key.reference}) {random.choice('*/+')} 2"
    return re.sub(r"\d+", lambda n: str(int(n[0]) + random.randint(1, 9)), key.reference, count=1)


def _wrong_choice(part: Part, random: Random) -> str:
    """Those that come early in the question's file tempt the most."""
    right = {place for place, option in enumerate(part.options) if option.right}
    is_single = part.kind == Kind.CHOICE
    places = [place for place in range(len(part.options)) if not (is_single and place in right)]
    (slip,) = random.choices(places, [2.0 ** -part.options[place].id for place in places])
    return ",".join(map(str, sorted({slip} if is_single else right ^ {slip}))) or "none"


def _writing(part: Part, knows: bool, random: Random) -> str:
    model = " ".join(unescape(strip_tags(random.choice(part.model_answers))).split())
    if knows:
        return model
    return random.choice([model.partition(". ")[0].removesuffix(".") + ".", random.choice(VAGUE_WRITING)])
