"""Draws one variant or many, trying again where a draw is rejected or unfair."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

from questions.checking.flaws import Flaw
from questions.checking.variety import ENOUGH_VARIANTS
from questions.drawing.code import Rejected
from questions.drawing.fairness.assessment import Assessment, assess
from questions.drawing.variant import Run, draw_parameters, run_template
from questions.drawing.verification import verify
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.sandbox.jobs import RETRY_STRIDE, TRIES, Checked, DrawMany, DrawOne

MAX_REJECTIONS = 500
MAX_REJECTIONS_WHEN_PINNED = 20
MAX_DRAWS_WHEN_PINNED = 3  # only `pick` and `rng` can make them differ
MAX_REPEATS = 150
SECONDS_TO_SEARCH = 6  # of processor time, after which a slow question settles for the best draw so far


class NoGoodDraw(Problem):
    pass


@dataclass(frozen=True)
class Draw:
    run: Run
    assessment: Assessment


@dataclass
class Search:
    """Looks through runs for new ones that have no flaw, other than those that it has had to accept."""

    runs: Iterator[Run]
    assess: Callable[[Run], Assessment]
    restart_clock: Callable[[], None]
    seen: set[str] = field(default_factory=set)
    accepted: set[Flaw] = field(default_factory=set)
    flawed: list[Draw] = field(default_factory=list)

    def next_fair(self, tries: int) -> Draw | None:
        for draw in self.flawed:
            if draw.assessment.flaws <= self.accepted:
                self.flawed.remove(draw)
                return draw
        repeats, started = 0, time.process_time()
        for run in self.runs:
            if run.content.fingerprint in self.seen:
                repeats += 1
            else:
                self.seen.add(run.content.fingerprint)
                self.restart_clock()  # our own work does not count against the author's
                draw = Draw(run, self.assess(run))
                if draw.assessment.flaws <= self.accepted or draw.assessment.problem:
                    return draw
                self.flawed.append(draw)
                tries -= 1
            is_slow = self.flawed and time.process_time() - started > SECONDS_TO_SEARCH
            if not tries or repeats == MAX_REPEATS or is_slow:
                break
            self.restart_clock()
        return None

    def least_flawed(self) -> Draw:
        """The best of the flawed draws. Its flaws are accepted from now on."""
        draw = min(self.flawed, key=lambda draw: len(draw.assessment.flaws - self.accepted))
        self.flawed.remove(draw)
        self.accepted |= draw.assessment.flaws
        return draw


def draw_one(job: DrawOne, restart_clock: Callable[[], None] = lambda: None) -> Checked:
    template = read_template(job.source)
    for name in job.pinned.keys() - template.parameters.keys():
        raise Problem(1, f"There is no parameter `{name}`. There are: {', '.join(template.parameters)}.")
    search = Search(_runs_for(job, template), partial(assess, template), restart_clock)
    draw = search.next_fair(job.tries) or search.least_flawed()
    restart_clock()
    return (
        _checked(template, draw)
        if job.verify
        else Checked(draw.assessment.content, [], sorted(draw.assessment.flaws))
    )


def draw_many(job: DrawMany, restart_clock: Callable[[], None]) -> Iterator[Checked]:
    template = read_template(job.source)
    runs = (_first_good_run(template, seed, {}, MAX_REJECTIONS) for seed in count(job.first_seed))
    judge = partial(assess, template) if job.is_assessed else lambda run: Assessment(run.content, set())
    search = Search(runs, judge, restart_clock, set(job.known), set(job.accepted))
    for drawn in range(len(job.known), len(job.known) + job.count):
        draw = search.next_fair(TRIES)
        if draw is None and search.flawed and drawn < ENOUGH_VARIANTS:
            draw = search.least_flawed()
        if draw is None:
            return
        restart_clock()
        left_out = {each.run.content.fingerprint: sorted(each.assessment.flaws) for each in search.flawed}
        yield replace(_checked(template, draw), left_out=left_out)
        restart_clock()


def _runs_for(job: DrawOne, template: Template) -> Iterator[Run]:
    """The seed's own draw, and then those that would replace it."""
    seed, tries = job.seed, MAX_REJECTIONS_WHEN_PINNED if job.pinned else MAX_REJECTIONS
    is_all_pinned = job.pinned and job.pinned.keys() == template.parameters.keys()
    draws = min(job.tries, MAX_DRAWS_WHEN_PINNED) if is_all_pinned else job.tries
    try:
        for _ in range(0 if job.replay else draws):
            run = _first_good_run(template, seed, job.pinned, tries)
            yield run
            seed = run.content.seed + RETRY_STRIDE
    except NoGoodDraw:
        if seed == job.seed and not job.pinned:  # pinned values need not satisfy `require`
            raise
    if seed == job.seed:
        parameters = draw_parameters(template, seed) | job.pinned
        with _naming_the_draw(seed, parameters):
            run = run_template(template, parameters, seed, rejecting=False)
        yield run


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


def _checked(template: Template, draw: Draw) -> Checked:
    assessment = draw.assessment
    with _naming_the_draw(assessment.content.seed, assessment.content.parameters):
        if assessment.problem:
            raise assessment.problem
        evidence = verify(template, draw.run)
    return Checked(assessment.content, evidence, sorted(assessment.flaws), assessment.is_complete)


@contextmanager
def _naming_the_draw(seed: int, parameters: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        values = "".join(f", {name}={value}" for name, value in parameters.items() if len(str(value)) < 30)
        raise Problem(problem.line, f"{problem.message} (seed {seed}{values})") from problem
