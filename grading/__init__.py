"""Typed mathematics in, verdict out. Plain Python, with no Django, database or I/O.

>>> key = Key(Form(Kind.EXPRESSION, {"sigma": "positive"}), "9*sigma^2")
>>> mark("(3σ)²", key).verdict.value
'correct'
>>> mark("3 sigma^2", key).message
'Your answer is 1/3 times the right one. At σ = 2 yours gives 12; it should be 36.'
"""

from grading.arithmetic.effort import TooMuchWork, at_a_glance
from grading.errors import BadKey, Unreadable
from grading.feedback.slips import SLIPS
from grading.floats import evaluate, sample_points, with_outcomes
from grading.forms import has_default_tolerance, ignores_tolerance, is_stricter
from grading.parts import (
    FIGURES_KEPT,
    Form,
    Key,
    Kind,
    Mark,
    Misstep,
    Mistake,
    Reading,
    Source,
    Span,
    Verdict,
)
from grading.reading import precision_asked
from grading.registry import hint, is_typed, mark, mark_question, read, trace_working
from grading.relations.trials import trials_of
from grading.working.rules import takes_working

__all__ = [
    "FIGURES_KEPT",
    "SLIPS",
    "BadKey",
    "Form",
    "Key",
    "Kind",
    "Mark",
    "Misstep",
    "Mistake",
    "Reading",
    "Source",
    "Span",
    "TooMuchWork",
    "Unreadable",
    "Verdict",
    "at_a_glance",
    "evaluate",
    "has_default_tolerance",
    "hint",
    "ignores_tolerance",
    "is_stricter",
    "is_typed",
    "mark",
    "mark_question",
    "precision_asked",
    "read",
    "sample_points",
    "takes_working",
    "trace_working",
    "trials_of",
    "with_outcomes",
]
