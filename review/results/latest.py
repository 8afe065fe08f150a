"""The latest analysis of each exam, for a page to show."""

from collections.abc import Sequence

from exams.models import Exam
from review.results import tasks
from review.results.models import Analysis
from review.results.refresh import request_refreshes, stored_analyses


def analyses_of(exams: Sequence[Exam]) -> dict[Exam, Analysis]:
    """What is stored now. The worker is asked to redo any that is out of date."""
    analyses = stored_analyses(exams)
    for exam_id in request_refreshes(analyses):
        tasks.refresh.delay_on_commit(exam_id)
    return analyses
