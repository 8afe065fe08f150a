"""A drill laid out for its page."""

from dataclasses import dataclass
from functools import cached_property

from exams.grades.marking import WAIVERS
from exams.models import current_grades
from exams.sitting.answers import latest_answers
from exams.sitting.paper import PaperPart, working_of
from practice.assignments.first_checks import was_marked_elsewhere
from practice.assignments.sheet import Line, Sheet, sheets_of
from practice.drills.checks import latest_checks
from practice.drills.solutions import steps_of
from practice.models import Check, Drill
from questions.content import Part


@dataclass
class DrillPart(PaperPart):
    """Its answer is the latest that was saved, and its grade is that of the first try."""

    check: Check | None = None

    @property
    def checked(self) -> PaperPart | None:
        """The part as it was when it was last marked."""
        if not (self.check and self.check.grade):
            return None
        return PaperPart(
            self.item, self.part, self.check.answer, None, self.check.grade, working=self.working
        )

    @property
    def reasons(self) -> list[str]:
        """The author's words on the answer that was last marked."""
        return self.part.reasons_for(self.check.answer.text) if self.check else []

    @property
    def was_regraded(self) -> bool:
        """Whether a regrade has come since it was last marked, so that its check may no longer hold."""
        if not (grade := self.check and self.check.grade):
            return False
        waiver = grade.verdict if grade.verdict in WAIVERS else None
        return (grade.variant_id, waiver) != (self.item.variant_id, self.item.waived.get(self.part.name))

    @property
    def may_self_mark(self) -> bool:
        """Whether it was compared before the solution was seen, and staff have not marked it."""
        return self.grade is not None and self.grade.is_open_to_self_marking

    @cached_property
    def first_try(self) -> PaperPart | None:
        """The part as it was first checked, if its text has changed since."""
        first = self.grade and self.grade.answer
        if not first or first.text == self.text:
            return None
        return PaperPart(self.item, self.part, first, None, self.grade)


class DrillPaper:
    def __init__(self, drill: Drill) -> None:
        self.drill, self.item = drill, drill.item
        self.content, self.question = self.item.variant.content, self.item.variant.version.question

    @cached_property
    def parts(self) -> list[DrillPart]:
        item = self.item
        answers, grades, checks = latest_answers([item]), current_grades([item]), latest_checks(self.drill)

        def drill_part(part: Part) -> DrillPart:
            key, working = (item.pk, part.name), working_of(item, part, answers, {})
            check = checks.get(part.name)
            return DrillPart(item, part, answers.get(key), None, grades.get(key), check, working=working)

        return list(map(drill_part, self.content.parts))

    @cached_property
    def sheet(self) -> Sheet | None:
        """The assignment that this is a try at, if it is one."""
        attempt = self.drill.attempt
        return (
            sheets_of(attempt.enrolment, [attempt.assigned.worksheet.exam])[0] if attempt.assigned else None
        )

    @cached_property
    def line(self) -> Line | None:
        lines = self.sheet.lines if self.sheet else []
        return next((line for line in lines if line.work.assigned == self.drill.attempt.assigned), None)

    @cached_property
    def handed_in(self) -> set[str]:
        """The written parts of an assigned question that were handed in, on any try."""
        marks = self.line.work.marks if self.line else []
        return {mark.part.name for mark in marks if mark.part.is_marked_by_hand}

    @property
    def was_marked_elsewhere(self) -> bool:
        return self.sheet is not None and was_marked_elsewhere(self.item)

    @cached_property
    def steps(self) -> list[str]:
        return steps_of(self.content.solution)

    @property
    def step_count(self) -> int:
        """The keys come with the last step, or alone if there is no worked solution."""
        return len(self.steps) or 1

    @property
    def shown_steps(self) -> list[str]:
        return self.steps[: self.drill.steps_shown]

    @property
    def is_revealed(self) -> bool:
        return self.drill.steps_shown >= self.step_count
