"""Sorts a part's wrong answers by their cause. Each has one cause at most, besides its faults."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape

from exams.models import Grade
from grading import SLIPS, BadKey, Kind, TooMuchWork, at_a_glance, evaluate, sample_points
from questions.echo import echo
from questions.markup import render_maths
from review.results.analysis.findings import finding
from review.results.analysis.wordings import Wordings
from review.results.mining.expressions import Expression, terms_in
from review.results.mining.samples import Sample, sample_of, tolerance_of
from review.results.mining.search import mine
from review.results.report import FEWEST_FOR_A_LESSON, Finding
from review.results.responses import Response

MISSTEP = "misstep"
WRONG = (Grade.Verdict.INCORRECT, Grade.Verdict.PARTIAL)
MOST_FAULTS = 12

Explained = Iterator[tuple[Finding, list[Response]]]


def mistakes_in(responses: Sequence[Response]) -> list[Finding]:
    """What the author foresaw comes first, then what the grader could tell, and the rest is searched."""
    rest = [each for each in responses if each.verdict in WRONG]
    findings = list(_faults(rest, len(responses)))
    for explain in (_declared, _diagnosed, _mined, _missteps, _same_formula):
        explained = list(explain(rest, len(responses)))
        findings += [found for found, _ in explained]
        done = {each.attempt for _, made_by in explained for each in made_by}
        rest = [each for each in rest if each.attempt not in done]
    return findings


def _declared(wrong: Sequence[Response], out_of: int) -> Explained:
    wordings, made_by = Wordings(), defaultdict(list)
    for response in wrong:
        if explanation := _explanation(response):
            made_by[wordings.of(response, response.mistake, explanation)].append(response)
    for each in made_by.values():
        yield finding("declared", _explanation(each[0]), each, out_of), each


def _explanation(response: Response) -> str:
    mistakes = response.part.mistakes
    return next(
        (each.explanation or escape(each.name) for each in mistakes if each.name == response.mistake), ""
    )


def _faults(wrong: Sequence[Response], out_of: int) -> Iterator[Finding]:
    """The commonest wrong boxes, steps, pairs, reasons or phrases. One answer may have several."""
    wordings, made = Wordings(), defaultdict(list)
    for response in wrong:
        for fault in response.part.faults_in(response.text, response.met):
            made[fault.id, fault.label, wordings.of(response, fault.id, fault.html)].append((response, fault))
    for each in sorted(made.values(), key=len, reverse=True)[:MOST_FAULTS]:
        made_by, fault = [response for response, _ in each], each[0][1]
        found = finding("fault", f"{escape(fault.label)} {fault.html}", made_by, out_of)
        yield replace(found, note=fault.note)


def _diagnosed(wrong: Sequence[Response], out_of: int) -> Explained:
    for slip, label in SLIPS.items():
        if slip != MISSTEP and (made_by := [each for each in wrong if each.slip == slip]):
            yield finding("diagnosed", escape(label), made_by, out_of), made_by


def _missteps(wrong: Sequence[Response], out_of: int) -> Explained:
    """Answers with one wrong step. They are taken after mining, which can say which step it was."""
    if made_by := [each for each in wrong if each.slip == MISSTEP]:
        yield finding("diagnosed", escape(SLIPS[MISSTEP]), made_by, out_of), made_by


def _mined(wrong: Sequence[Response], out_of: int) -> Explained:
    samples = [sample for each in wrong if (sample := sample_of(each))]
    if not samples:
        return
    for slip, explained in mine(samples, tolerance_of(samples[0].response.part)):
        made_by = [sample.response for sample in explained]
        found = finding("mined", render_maths(rf"\displaystyle {slip.latex}"), made_by, out_of)
        yield replace(found, note=_worked_example(slip, explained[0]), python=slip.python), made_by


def _worked_example(slip: Expression, sample: Sample) -> str:
    def short(number: float) -> str:
        return f"{number:.4g}".replace("-", "−")

    values = [rf"{term.latex} = \text{{{short(sample.terms[term])}}}" for term in terms_in(slip)]
    return f"One had {', '.join(map(render_maths, values))} and answered {short(sample.answer)}."


def _same_formula(wrong: Sequence[Response], out_of: int) -> Explained:
    """Finds a wrong formula that several students wrote, in any form. It may be too large to mine."""
    made_by = defaultdict(list)
    for response in wrong:
        key = response.content.keys.get(response.part.name)
        if key and key.form.kind == Kind.EXPRESSION and key.form.variables:
            with suppress(BadKey, TooMuchWork), at_a_glance():
                values = [evaluate(response.text, key.form, point) for point in sample_points(key.form, 3, 0)]
                made_by[repr(values)].append(response)
    for each in made_by.values():
        if len(each) >= FEWEST_FOR_A_LESSON:
            yield finding("formula", echo(each[0].part.form, each[0].text).html, each, out_of), each
