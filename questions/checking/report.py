"""The whole check of one question, as `mockterm check` runs it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from math_core import LatexError

from questions.checking.proof import biased_keys, toothless_checks
from questions.checking.variety import weaknesses
from questions.content import Content
from questions.format.problem import Problem
from questions.format.template import read_template
from questions.markup import render_markdown
from questions.sandbox.jobs import Checked, DrawMany, is_exhausted
from questions.sandbox.runner import run

DEFAULT_VARIANTS = 50
BATCH = 10
BATCH_SECONDS = 30  # so that slow variants do not add up to the sandbox's limit for a job
UNASSESSED = (
    "Not every slip and rounding could be tried, so a near miss may be marked unfairly. "
    "The Python block is too long to run many times, reads values back from a plot, or is not repeatable."
)


@dataclass
class Report:
    variants: list[Checked] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def check_question(
    source: str,
    count: int = DEFAULT_VARIANTS,
    *,
    trusted: bool,
    progress: Callable[[int], None] = lambda drawn: None,
) -> Report:
    """Draws up to `count` distinct variants and checks them, each alone and then all together."""
    report = Report()
    try:
        template = read_template(source)
        while wanted := min(BATCH, count - len(report.variants)):
            known = {each.content.fingerprint: each.content.seed for each in report.variants}
            accepted = frozenset(flaw for each in report.variants for flaw in each.flaws)
            job = DrawMany(source, wanted, known, accepted, seconds=BATCH_SECONDS)
            batch = run(job, trusted=trusted)
            report.variants += batch
            progress(len(report.variants))
            if is_exhausted(job, batch):
                break
        for each in report.variants:
            rendered(each.content)
    except Problem as problem:
        report.errors.append(problem)
        return report
    evidence = [found for each in report.variants for found in each.evidence]
    report.errors += list(biased_keys(evidence)) or toothless_checks(evidence)
    report.warnings += weaknesses(template, [each.content for each in report.variants], count)
    if not all(each.is_fully_assessed for each in report.variants):
        report.warnings.append(Problem(template.code.line, UNASSESSED))
    return report


def rendered(content: Content) -> Content:
    """The variant as HTML. This happens outside the sandbox, whose output is never trusted as markup."""
    try:
        return content.converted(render_markdown)
    except LatexError as error:
        raise Problem(1, f"Bad LaTeX with seed {content.seed}: {error}") from error
