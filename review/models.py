"""Each part of `review` keeps its own models. Django finds them here."""

from review.marking.models import Claim, DeclinedText, Query
from review.regrades.models import Correction, Outcome, Regrade

__all__ = ["Claim", "Correction", "DeclinedText", "Outcome", "Query", "Regrade"]
