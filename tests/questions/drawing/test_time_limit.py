"""An interrupt can land anywhere. Each test sends the timer's signal itself, at the worst moment."""

import gc
import signal
import weakref
from contextlib import suppress
from importlib import import_module

import mpmath
import pytest

from questions.drawing.draws import draw_one
from questions.drawing.fairness.time_limit import OutOfTime, within
from questions.sandbox.jobs import DrawOne
from tests.support.templates import template

AMPLE = 600


def ring():
    signal.raise_signal(signal.SIGVTALRM)


def ring_in_a_callback():
    weakref.finalize(set(), ring)


def ring_and_swallow():
    with suppress(BaseException):
        ring()


def ring_at_another_precision():
    mpmath.mp.prec += 100
    ring()


def test_an_endless_run_is_interrupted_again_if_it_swallows_the_first():
    def spin():
        while True:
            pass

    def work():
        with suppress(BaseException):
            spin()
        spin()

    with pytest.raises(OutOfTime):
        within(0.01, work)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("work", [ring, ring_in_a_callback, ring_and_swallow, ring_at_another_precision])
def test_an_interrupted_run_has_no_result_and_leaves_no_trace(work):
    precision = mpmath.mp.prec
    with pytest.raises(OutOfTime):
        within(AMPLE, work)
    assert (mpmath.mp.prec, signal.getitimer(signal.ITIMER_VIRTUAL)) == (precision, (0, 0))


def test_a_signal_that_comes_after_the_run_does_nothing():
    result = within(AMPLE, lambda: 1)
    ring()
    assert result == 1


def test_an_import_is_left_to_finish(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import signal\nsignal.raise_signal(signal.SIGVTALRM)\nend = 1")
    monkeypatch.syspath_prepend(tmp_path)
    assert within(AMPLE, lambda: import_module("slow_to_load").end) == 1


def test_a_run_is_not_charged_for_collecting_garbage():
    assert (within(AMPLE, gc.isenabled), gc.isenabled()) == (False, True)


def test_an_interrupt_costs_only_its_own_slip_and_is_reported():
    code = "import signal\nb = a + 1\nif b == {}: signal.raise_signal(signal.SIGVTALRM)\nanswer = number(b)"
    code += "\nverify = lambda b: {{'answer': b}}"
    outcomes = []
    for stuck_at in 0, 22:
        checked = draw_one(DrawOne(template(code.format(stuck_at), a="[23]"), 0, verify=True))
        slips = {each.values[0] for each in checked.content.keys["answer"].missteps}
        outcomes.append((slips, checked.is_fully_assessed))
    assert outcomes == [({1, 23, 22, -22}, True), ({1, 23, -22}, False)]
