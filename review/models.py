"""Each part of `review` keeps its own models. Django finds them here."""

from review.marking.models import Claim, DeclinedText, Query
from review.progress.models import ClassProgress, StudentProgress
from review.regrades.models import Correction, Effect, Regrade, Snapshot
from review.results.models import Analysis

__all__ = [
    "Analysis",
    "Claim",
    "ClassProgress",
    "Correction",
    "DeclinedText",
    "Effect",
    "Query",
    "Regrade",
    "Snapshot",
    "StudentProgress",
]
