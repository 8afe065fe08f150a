from collections.abc import Sequence

from review.results.analysis.uncertainty import share
from review.results.report import Cause, Finding
from review.results.responses import Response


def finding(cause: Cause, html: str, made_by: Sequence[Response], out_of: int) -> Finding:
    """The first of `made_by` is the example, so `html` should be in that student's numbers."""
    example, students = made_by[0], len(made_by)
    anchor = f"q{example.position}-{example.part.name}"
    return Finding(
        cause, html, students, out_of, share(students, out_of), example.attempt, anchor, example.part.prompt
    )
