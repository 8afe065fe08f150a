"""Simulated classes for the search among wrong answers. The tests try a few, and the benchmark many."""

from dataclasses import dataclass
from functools import cache
from random import Random
from uuid import uuid4

from grading import evaluate, mark
from mockterm.demo.answers import worked_out
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from review.results.analysis.mistakes import mistakes_in
from review.results.mining.expressions import OWN_KEY
from review.results.responses import Response

STUDENTS = 200
PLANTED = 20
AT_RANDOM = 70


@dataclass(frozen=True)
class Slip:
    question: str
    part: str
    formula: str


SLIPS = [
    Slip("bayes-tpr-fpr", "precision", "tpr * rate / fpr"),
    Slip("variance-of-scaled-sum", "scaled", "a * variance^2"),
    Slip("newton-step", "gradient", "2 * a * w0 + b"),
    Slip("shrinkage-mse", "bias", "-c * mu / n"),
    Slip("shrinkage-mse", "mse_mean", "sigma^2 / (n - 1)"),
    Slip("bayes-tpr-fpr", "flagged", "tpr * (1 - rate) + fpr * rate"),
    Slip("variance-of-scaled-sum", "independent", "variance + a^2"),
]

# Ways to be wrong with no slip behind it, given the key.
NOISES = {
    "anywhere": lambda key, random: f"{random.choice([-1, 1, 1]) * 10 ** random.uniform(-2, 2):.3g}",
    "near the key": lambda key, random: f"{key * random.lognormvariate(0, 0.3):.3g}",
    "near, to two figures": lambda key, random: f"{key * random.uniform(0.5, 1.5):.2g}",
    "a whole number near": lambda key, random: str(round(key) + random.randint(-9, 9)),
    "a common guess": lambda key, random: random.choice(
        ["0", "0.1", "0.25", "0.5", "0.9", "1", "2", "4", "10"]
    ),
}


@cache
def variants_of(question, count):
    path = next(path for path in question_files(BUILT_IN_BANK) if path.stem == question)
    return [each.content for each in run(DrawMany(read_source(path), count), trusted=True)]


def response(content, name, text):
    part = content.part(name)
    result = mark(text, part.key)
    grade = result.verdict.value, float(result.score), result.mistake or "", result.slip or ""
    return Response(uuid4(), 1, "question", "Question", 1, content, part, text, *grade)


def mined_from_a_class(slip, variants, noise, seed, planted=PLANTED):
    """What is mined when `planted` students make the slip, and others are wrong at random."""
    random = Random(f"{slip} {noise} {seed}")
    dealt = random.sample(variants * (STUDENTS // len(variants) + 1), STUDENTS)
    responses = []
    for student, content in enumerate(dealt):
        key = content.part(slip.part).key
        if student < planted:
            text = worked_out(slip.formula, content.parameters)
        elif student < PLANTED + AT_RANDOM:
            text = NOISES[noise](evaluate(key.reference, key.form), random)
        else:
            text = key.reference
        responses.append(response(content, slip.part, text))
    random.shuffle(responses)
    return [finding for finding in mistakes_in(responses) if finding.cause == "mined"]


def is_the_slip(finding, slip, variants):
    """Whether it has the slip's value in every variant, however it is written."""
    for content in variants:
        keys = {
            name: evaluate(key.reference, key.form)
            for name, key in content.keys.items()
            if key.form.kind == "number"
        }
        found = worked_out(finding.python.replace(OWN_KEY, slip.part), content.parameters | keys)
        wanted = float(worked_out(slip.formula, content.parameters))
        if not found or abs(float(found) - wanted) > 2e-3 * abs(wanted) + 1e-9:
            return False
    return True
