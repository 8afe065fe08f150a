"""Draws until a draw is good, and many variants until they run out."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

from questions.drawing.code import Rejected
from questions.drawing.variant import Run, draw_parameters, run_template
from questions.drawing.verifying import verify
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.sandbox.jobs import RETRY_STRIDE, Checked, DrawMany, DrawOne

MAX_REJECTIONS = 500
MAX_REJECTIONS_WHEN_PINNED = 20
MAX_REPEATS = 150


class NoGoodDraw(Problem):
    pass


def draw_one(job: DrawOne) -> Checked:
    template = read_template(job.source)
    for name in job.pinned.keys() - template.parameters.keys():
        raise Problem(1, f"There is no parameter `{name}`. There are: {', '.join(template.parameters)}.")
    run = None
    if not job.pinned and not job.replay:
        run = _first_good_run(template, job.seed, {}, MAX_REJECTIONS)
    elif not job.replay:
        with suppress(NoGoodDraw):  # pinned values need not satisfy `require`
            run = _first_good_run(template, job.seed, job.pinned, MAX_REJECTIONS_WHEN_PINNED)
    if run is None:
        parameters = draw_parameters(template, job.seed) | job.pinned
        with _naming_the_draw(job.seed, parameters):
            run = run_template(template, parameters, job.seed, rejecting=False)
    return _verified(template, run) if job.verify else Checked(run.content, [])


def draw_many(job: DrawMany, before_each: Callable[[], None]) -> Iterator[Checked]:
    template = read_template(job.source)
    seen = set(job.known)
    wanted, repeats = job.count, 0
    for seed in count(job.first_seed):
        if not wanted or repeats == MAX_REPEATS:
            return
        before_each()
        run = _first_good_run(template, seed, {}, MAX_REJECTIONS)
        if run.content.fingerprint in seen:
            repeats += 1
        else:
            seen.add(run.content.fingerprint)
            wanted, repeats = wanted - 1, 0
            yield _verified(template, run)


def _first_good_run(template: Template, first_seed: int, pinned: dict[str, Any], tries: int) -> Run:
    rejections = Counter[tuple[int, str]]()
    for seed in range(first_seed, first_seed + tries * RETRY_STRIDE, RETRY_STRIDE):
        parameters = draw_parameters(template, seed) | pinned
        try:
            with _naming_the_draw(seed, parameters):
                return run_template(template, parameters, seed, rejecting=True)
        except Rejected as rejection:
            rejections[rejection.line, rejection.reason] += 1
    (line, reason), times = rejections.most_common(1)[0]
    raise NoGoodDraw(line, f"No good draw in {tries} tries: {reason} in {times} of them.")


def _verified(template: Template, run: Run) -> Checked:
    with _naming_the_draw(run.content.seed, run.content.parameters):
        return Checked(run.content, verify(template, run))


@contextmanager
def _naming_the_draw(seed: int, parameters: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        values = "".join(f", {name}={value}" for name, value in parameters.items() if len(str(value)) < 30)
        raise Problem(problem.line, f"{problem.message} (seed {seed}{values})") from problem
