"""What holds for every built-in question. `mockterm check` goes on to more variants of each."""

from contextlib import suppress
from pathlib import Path
from statistics import mean

import pytest

from exams.definition.catalogue import core_questions
from grading import Verdict, evaluate, has_default_tolerance, mark
from questions.checking.report import rendered
from questions.drawing.code import Rejected
from questions.drawing.variant import draw_parameters, run_template
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run

BANK = {path.stem: read_source(path) for path in question_files(BUILT_IN_BANK)}


@pytest.mark.parametrize("slug", BANK)
def test_variants_are_verified_and_fair_and_render(slug):
    for checked in run(DrawMany(BANK[slug], 2), trusted=True):
        assert rendered(checked.content, source="", images={}).solution.startswith("<p>")
        assert (checked.flaws, checked.is_fully_assessed) == ([], True)
        for key in checked.content.keys.values():
            if key.form.kind in ("number", "integer") and has_default_tolerance(key.form):
                assert_both_rules(key)


def assert_both_rules(key):
    def earns(number, figures):
        text = str(round(number)) if key.form.kind == "integer" else f"{number:.{figures}g}"
        return mark(text, key).verdict == Verdict.CORRECT

    [fair] = key.fair
    assert all(earns(number, 3) for number in (*fair, evaluate(key.reference, key.form)))
    slips = [each.values[0] for each in key.missteps if key.form.kind == "number" or each.values[0] % 1 == 0]
    assert not [slip for slip in slips for figures in (3, 4, 15) if earns(slip, figures)]


@pytest.mark.parametrize("slug", core_questions())
def test_a_core_question_has_200_distinct_variants(slug):
    template, seen = read_template(BANK[slug]), set()
    seeds = {str(draw_parameters(template, seed)): seed for seed in range(1000)}  # one for each draw
    for seed in seeds.values():
        with suppress(Rejected):
            parameters = draw_parameters(template, seed)
            seen.add(run_template(template, parameters, seed, rejecting=True).content.fingerprint)
        if len(seen) == 200:
            break
    assert len(seen) == 200


def test_in_no_pool_of_statements_does_length_tell_the_right_ones():
    shares = {}
    for slug, source in BANK.items():
        for name, section in read_template(source).sections.items():
            right, wrong = ([len(i.text.text) for i in section.items if i.box == box] for box in "x ")
            if len(right) > 1 and wrong:
                shares[slug, name] = mean((r > w) + (r == w) / 2 for r in right for w in wrong)
    assert {part: share for part, share in shares.items() if not 0.25 <= share <= 0.75} == {}
    assert 0.4 <= mean(shares.values()) <= 0.6


def test_a_released_question_keeps_its_topic():
    """Or it would walk into the exams that draw on its new one. To move a question, give it a new id."""
    lines = (Path(__file__).parent / "released_topics.txt").read_text().splitlines()
    released = {slug: topic for slug, topic in map(str.split, lines) if slug in BANK}
    assert {slug: read_template(BANK[slug]).topic for slug in released} == released
