import re
from collections.abc import Mapping
from typing import Any

from exams.definition.spec import ExamKind
from exams.models import Exam
from questions.format.files import normalise_newlines
from questions.format.problem import Problem

STARTERS: dict[str, str] = {
    ExamKind.EXAM: "title: New exam\nminutes: 60\n",
    ExamKind.ASSIGNMENT: "title: New assignment\nkind: assignment\n",
}
FIRST_SECTION = """\
sections:
  - title: Probability
    topics: [probability]
    pick: 3
    points: 10
"""


class FileEditor:
    """An exam as its text. It answers to the same calls as `Builder`."""

    name = "file"

    def __init__(self, data: Mapping[str, Any] | None, exam: Exam | None, kind: str) -> None:
        self.is_bound = data is not None
        self.problem: Problem | None = None
        if data is not None:
            text = data.get("source", "")
        elif exam:
            text = exam.source
        else:
            text = STARTERS[kind] + FIRST_SECTION
        self.source = _as_typed(text)

    def is_valid(self) -> bool:
        return self.is_bound

    def as_written_here(self, exam: Exam) -> str:
        return exam.source

    def add_problem(self, problem: Problem) -> None:
        self.problem = problem


def _as_typed(pasted: str) -> str:
    """The text with real spaces where YAML needs them. A copy from a web page has no-break spaces there."""
    text = normalise_newlines(pasted).removeprefix("\ufeff")
    return re.sub(r"(?m)^[- \xa0]*(\w+:\xa0*)?", lambda start: start[0].replace("\xa0", " "), text)
