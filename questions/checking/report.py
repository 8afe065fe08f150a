"""The whole check of one question, as `mockterm check` runs it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from math_core import LatexError

from grading import ignores_tolerance
from questions.checking.proof import biased_keys, toothless_checks
from questions.checking.variety import weaknesses
from questions.content import Content
from questions.format.images import HOW_TO_NAME_AN_IMAGE, ImageDigests, image_name, image_names
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.markup import IMAGE_PREFIX, render_markdown
from questions.sandbox.jobs import Checked, DrawMany, is_exhausted
from questions.sandbox.runner import run
from questions.sizes import check_variant_size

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
    images: ImageDigests | None = None,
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
            rendered(each.content, source, images or {})
    except Problem as problem:
        report.errors.append(problem)
        return report
    evidence = [found for each in report.variants for found in each.evidence]
    report.errors += list(biased_keys(evidence)) or toothless_checks(evidence)
    contents = [each.content for each in report.variants]
    report.warnings += weaknesses(template, contents, count)
    report.warnings += _ignored_tolerances(template, contents)
    if not all(each.is_fully_assessed for each in report.variants):
        report.warnings.append(Problem(template.code.line, UNASSESSED))
    return report


def _ignored_tolerances(template: Template, variants: Sequence[Content]) -> Iterator[Problem]:
    for name, section in template.sections.items():
        keys = (key for variant in variants for key in variant.part(name).maths_keys.values())
        if any(ignores_tolerance(key.form) for key in keys):
            yield Problem(
                section.line,
                f"The `tolerance` in `{name}` has no effect: a formula or an `exact` part must match "
                "exactly. Remove it, and ask for any rounded constant as a number.",
            )


def rendered(content: Content, source: str, images: ImageDigests) -> Content:
    """The variant as HTML. This happens outside the sandbox, whose output is never trusted as markup."""
    locate = partial(_locate_image, source, images)
    check_variant_size(content, source)  # rendering takes time, and only adds to it
    try:
        html = content.converted(lambda text: render_markdown(text, locate))
    except LatexError as error:
        raise Problem(1, f"Bad LaTeX with seed {content.seed}: {error}") from error
    check_variant_size(html, source)
    return html


def _locate_image(source: str, images: ImageDigests, address: str, alt: str) -> str:
    name = image_name(address)
    if name in images and alt.strip():
        return f"{IMAGE_PREFIX}{images[name]}/"
    line = image_names(source).get(name)
    if line is None:
        raise Problem(1, f"The image `{name[:100]}` is not there. {HOW_TO_NAME_AN_IMAGE}")
    if name not in images:
        advice = "Attach it in the editor, or put it beside the question's file."
        raise Problem(line, f"The image `{name}` is not there. {advice}")
    raise Problem(line, "An image needs alt text. Describe it between the square brackets.")
