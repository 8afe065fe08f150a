"""What holds for every built-in question. `mockterm check` goes on to fifty variants of each."""

from statistics import mean

import pytest

from exams.catalogue import core_questions
from questions.checking.report import rendered
from questions.drawing.variant import draw_parameters
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from tests.support.templates import drawn

BANK = {path.stem: read_source(path) for path in question_files(BUILT_IN_BANK)}


@pytest.mark.parametrize("slug", BANK)
def test_a_variant_is_verified_and_renders(slug):
    [checked] = run(DrawMany(BANK[slug], 1), trusted=True)
    assert rendered(checked.content).solution.startswith("<p>")


@pytest.mark.parametrize("slug", core_questions())
def test_a_core_question_has_200_distinct_variants(slug):
    template, seen = read_template(BANK[slug]), set()
    seeds = {str(draw_parameters(template, seed)): seed for seed in range(1000)}  # one for each draw
    for seed in seeds.values():
        seen.add(drawn(BANK[slug], seed).fingerprint)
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
